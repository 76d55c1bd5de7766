"""Tries each proof in turn, the cheapest first."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.state import State
from lolo.rules.summary import in_tiles
from lolo.solver.budget import Budget
from lolo.solver.proof.every_order import EveryOrder
from lolo.solver.proof.exhaustive import Exhaustive
from lolo.solver.proof.reach import PieceRange, Reach, reach_of
from lolo.solver.proof.relaxed import Position, RelaxedGame, trackable

ALL_TRIED: Final = "every way of playing it has been tried"
_SLICE: Final = 500


@final
class Prover:
    """Resumable. It sets `reason` once the room is proved lost, or `win` if it happens on one."""

    def __init__(self, start: State, budget: Budget) -> None:
        self.start = start
        self.budget = budget
        self.reason: str | None = None
        self.win: str | None = None
        self.reach = reach = reach_of(start, budget)
        self.untracked: list[PieceRange] = []
        self.relaxed: EveryOrder | None = None
        self.exhaustive: Exhaustive | None = None
        self.relaxed_win: Position | None = None  # with every piece tracked; a real win may be like it
        self.is_midway = False
        if start.death is not None:
            victim = ("Lolo", "Lala")[start.death.victim]
            self.reason = f"{victim} is dead" if start.tick else f"{victim} starts in a gaze"
        elif start.won:
            self.win = ""
        elif reach is not None and reach.lost_goal:
            self.reason = _out_of_reach(reach)
        elif reach is not None and len(start.heroes) == 1:  # the relaxed game has only one
            self.untracked = trackable(reach)
            self.relaxed = EveryOrder(RelaxedGame(reach, [], budget))

    @property
    def is_decided(self) -> bool:
        return self.reason is not None or self.win is not None

    def go_on(self, work: int) -> None:
        if self.is_midway:
            # It was stopped in mid-move, so the search under way may have lost some states.
            self.relaxed = self.relaxed and EveryOrder(self.relaxed.game.tracking(None))
            self.exhaustive = None
        until = self.budget.work + work
        while not self.is_decided and self.budget.work < until:
            self.is_midway = False
            self.budget.spend(0)
            self.is_midway = True
            if self.relaxed is not None:
                self._relax(self.relaxed)
                if self.relaxed_win is not None:
                    break
            elif not self._exhaust():
                break
        self.is_midway = False

    def _relax(self, search: EveryOrder) -> None:
        """Each time that the relaxed game is won, track one more piece."""
        search.go_on(_SLICE)
        if search.exhausted:
            self.reason = ALL_TRIED
        elif search.won and self.untracked:
            self.relaxed = EveryOrder(search.game.tracking(self.untracked.pop()))
        elif search.won or search.full:
            self.relaxed, self.relaxed_win = None, search.win

    def _exhaust(self) -> bool:
        """False once it has run out of memory."""
        if self.exhaustive is None:
            self.exhaustive = Exhaustive(self.start, self.budget, True)
        self.exhaustive.go_on(_SLICE)
        self.win = self.exhaustive.win
        if self.win is None and self.exhaustive.exhausted:
            self.reason = ALL_TRIED
        return not self.exhaustive.full


def _out_of_reach(reach: Reach) -> str:
    goal = reach.lost_goal
    heroes = reach.state.heroes
    alone = heroes[0].name.title() if len(heroes) == 1 else ""
    if reach.lost_exit:
        return f"{alone} cannot reach the exit" if alone else "Lolo and Lala cannot both reach the exit"
    x, y = reach.grid.position(goal)
    what = f"the {'chest' if goal == reach.chest else 'heart'} at {in_tiles(x, y)}"
    if reach.lost_to_gaze:
        return f"no cover can reach {what}"
    return f"{alone} cannot reach {what} alive" if alone else f"neither Lolo nor Lala can reach {what} alive"
