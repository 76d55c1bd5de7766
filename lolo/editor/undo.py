"""Undo and redo for a room or a pack that is being edited."""

from __future__ import annotations

from typing import Generic, TypeVar

T = TypeVar("T")


class UndoStack(Generic[T]):
    """Every version so far. Rooms and packs are immutable, so undo is a step back along this list."""

    def __init__(self, first: T) -> None:
        self._versions = [first]
        self._at = 0
        self._gesture: object = None
        self._undone: list[T] = []

    @property
    def now(self) -> T:
        return self._versions[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._versions) - 1

    def change(self, version: T, gesture: object = None) -> None:
        """Changes in a row that name the same gesture, such as one drag, are undone as one."""
        if version == self.now:
            return
        if gesture is not None and gesture is self._gesture:
            self._at -= 1
        else:
            self._undone = self._versions[self._at + 1 :]
        del self._versions[self._at + 1 :]
        if version == self.now:
            # The gesture has come back to where it began, so it leaves no step and costs no redo.
            self._versions += self._undone
            self._gesture = None
        else:
            self._versions.append(version)
            self._at += 1
            self._gesture = gesture

    def undo(self) -> None:
        self._at -= self.can_undo
        self._gesture = None

    def redo(self) -> None:
        self._at += self.can_redo
        self._gesture = None
