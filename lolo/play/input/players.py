"""Whether a second player has joined, and whose each controller is."""

from __future__ import annotations

from collections.abc import Sequence


class Players:
    """It lasts from room to room. Controllers go by number, and None is the keyboard."""

    def __init__(self) -> None:
        self.are_two = False
        self.steered_with: int | None = None
        """What the first player last walked with while alone. It stays Lolo's."""
        self._lalas: int | None = None

    def join_or_leave(self, controller: int | None) -> None:
        """`controller` is what it was asked with."""
        self.are_two = not self.are_two
        self._lalas = None if controller == self.steered_with else controller

    def controllers(self, plugged_in: Sequence[int]) -> tuple[int | None, int | None]:
        """Lolo's and Lala's. She keeps hers while it is plugged in, and else takes the newest but his."""
        if self._lalas not in plugged_in:
            self._lalas = next((each for each in reversed(plugged_in) if each != self.steered_with), None)
        return next((each for each in plugged_in if each != self._lalas), None), self._lalas
