"""One of the editor's commands, with its keys and its words."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class KeyCommand(NamedTuple):
    words: str
    """Empty to leave it out of the list of keys."""
    keys: tuple[str, ...]
    do: Callable[[], object]
    shown_as: str = ""

    @property
    def cap(self) -> str:
        """The key to show for it."""
        return self.shown_as or self.keys[0]
