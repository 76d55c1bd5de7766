"""One of the player's files as the running game sees it, with the changes that have yet to reach the disk."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from lolo.files.saves.store import Store
from lolo.player.autosave import Autosaver

T = TypeVar("T")


class SaveFile(Generic[T]):
    def __init__(self, store: Store[T], value: T, autosaver: Autosaver) -> None:
        self.path = store.path
        self.value = value
        self._store, self._autosaver = store, autosaver
        self._unsaved: deque[Callable[[T], T]] = deque()

    def change(self, change: Callable[[T], T], within: float = 0.0) -> None:
        """Changes the value now, and the file `within` so many seconds.

        The change is made again to what is on disk, so what another copy of the game adds stays.
        A failed write is tried again, so making the change twice must do no harm.
        """
        self.value = change(self.value)
        self._unsaved.append(change)
        self._autosaver.submit(self.path, self._write, within)

    def replace(self, value: T, within: float = 0.0) -> None:
        self.value = value
        self._autosaver.submit(self.path, self._overwrite, within)

    def _overwrite(self) -> None:
        self._store.update(lambda _: self.value)

    def _write(self) -> None:
        unsaved = self._unsaved.copy()

        def changed(value: T) -> T:
            for change in unsaved:
                value = change(value)
            return value

        self._store.update(changed)
        for _ in unsaved:
            self._unsaved.popleft()
