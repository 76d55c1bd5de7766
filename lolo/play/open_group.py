"""Writes down what two players do at once, from one moment when both are at rest to the next."""

from __future__ import annotations


class OpenGroup:
    """A `( | )` group that is still being played."""

    def __init__(self, turn: int) -> None:
        self._turn = turn
        self._actions = ["", ""]
        self._ticks = 0

    def note(self, lolos: str, lalas: str) -> None:
        """What each begins on one tick: nothing for one who is in the middle of a step."""
        self._ticks += 1
        self._actions[0] += lolos
        self._actions[1] += lalas

    @property
    def actions(self) -> str:
        """It in as few actions as play the same. Whoever runs out first waits, so last waits are left out."""
        own, others = self._actions[self._turn], self._actions[1 - self._turn]
        if len(own) == 1 and others == "W" * self._ticks:
            return own
        lolos, lalas = (each.rstrip("W") for each in self._actions)
        return f"({lolos or 'W' * (not lalas)}|{lalas})"
