"""Writes down what two players do at once, from one moment when both are at rest to the next."""

from __future__ import annotations

from copy import copy
from typing import Final

from lolo.rules.state import State

UNDO_TICKS: Final = 24
"""About how much of a long group one undo takes back."""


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


def shortened(state: State, group: str) -> str:
    """A group that begins in `state`, without its last moves; or nothing, if it is short already.

    Both finish the steps that they have begun, so it ends at a moment of rest that the game never had.
    """
    sides = [iter(side) for side in group[1:-1].split("|")]
    left = sum(action in "UDLRSP" for action in group)
    cut, begun = OpenGroup(state.hero.index), []
    while left and not state.over:
        actions = ["", ""]
        for hero in state.heroes:
            actions[hero.index] = next(sides[hero.index], "W") if hero.is_free else ""
        left -= sum(action not in ("", "W") for action in actions)
        begun.append(actions)
        state.advance_both(actions[0] or "W", actions[1] or "W")
        if len(state.heroes) == 1:  # whatever the one who left had still to do is never done
            left = sum(action != "W" for action in copy(sides[state.hero.index]))
    if len(begun) <= UNDO_TICKS:
        return ""
    for actions in begun[:-UNDO_TICKS]:
        cut.note(*actions)
    return cut.actions
