"""All that undo, saves and replays need of a game. One room's `State` is such a game."""

from __future__ import annotations

from typing import Any, Protocol, Self

from lolo.rules.events import Event
from lolo.rules.state import State


class Playable(Protocol):
    """A game at one moment, which actions change in the same way every time."""

    events: list[Event] | None

    @property
    def current(self) -> State:
        """The room that is being played now."""

    @property
    def tick(self) -> int: ...

    @property
    def steps(self) -> int: ...

    @property
    def over(self) -> bool: ...

    @property
    def won(self) -> bool: ...

    @property
    def is_free(self) -> bool:
        """Whether the next tick begins an action."""

    def copy(self) -> Self: ...

    def play(self, actions: str) -> None: ...

    def act(self, action: str) -> None:
        """Do one whole action."""

    def advance(self, action: str = "W") -> None:
        """Let one tick pass, and begin the action if the game `is_free`."""

    def summary(self) -> dict[str, Any]: ...

    def fingerprint(self) -> int:
        """A checksum that is the same on every machine and build."""
