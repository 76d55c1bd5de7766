"""Looks for the win with the fewest steps, and for a proof that none has fewer."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.bodies import HATCHED
from lolo.rules.geometry import NONE, TILE, Direction
from lolo.rules.state import State
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.portfolio import luby, take_turn
from lolo.solver.proof.exhaustive import Exhaustive
from lolo.solver.proof.fewest_steps import FewestSteps, Wave
from lolo.solver.proof.reach import PieceRange, reach_of
from lolo.solver.proof.relaxed import RelaxedGame, trackable
from lolo.solver.proof.tour import Tour
from lolo.solver.search.best_first import Search
from lolo.solver.search.heuristic.estimate import Heuristic
from lolo.solver.search.options import POWER, SHOOT, Run, approach, finish
from lolo.solver.search.spot_map import SpotMap
from lolo.solver.shorten.tidy import tidy

_TURN: Final = 30_000  # units of work
_SLICE: Final = 2000
_TIDYING: Final = 20_000  # states


def shortest(start: State, actions: str, budget: Budget) -> tuple[str, bool]:
    """A win that is no longer than `actions`, and whether it is proved shortest."""
    shortener = _Shortener(start, actions, budget)
    try:  # noqa: SIM105
        shortener.run()
    except OutOfBudget:
        pass
    return shortener.actions, shortener.proved


@final
class _Shortener:
    """Three searches take turns, each bounded by the best win so far."""

    def __init__(self, start: State, actions: str, budget: Budget) -> None:
        self.start = start
        self.budget = budget
        self.actions = actions
        self.steps = 0  # in all, with those taken before `start`
        self.proved = False
        self.relaxed: FewestSteps | None = None
        self.untracked: list[PieceRange] = []

    def run(self) -> None:
        start, budget = self.start, self.budget
        end = start.copy()
        budget.play(end, self.actions)
        self.steps = end.steps
        self._offer(self.actions)
        reach = reach_of(start, budget)
        tour = None if reach is None else Tour(reach)
        if reach is not None and tour is not None and reach.counts_steps:
            self.untracked = trackable(reach)
            self.relaxed = FewestSteps(RelaxedGame(reach, [], budget), tour, self.steps - start.steps)
        exact = Exhaustive(start, budget, True, tour)
        heuristic = Heuristic(start, budget)
        runs = 0
        while not self.proved:
            if tour is not None and self.steps <= start.steps + tour.steps(start):
                self.proved = True
                return
            budget.look()  # a turn in which no search has anything to do spends nothing
            runs += 1
            turn = _TURN * luby(runs)
            self._relax(8 * turn)
            if not self.proved and not exact.full:
                self._exhaust(exact, turn // 4 if self.relaxed is not None else turn)
            if not self.proved:
                win = take_turn(Search(start, heuristic, budget, runs - 1, tour, self.steps), turn)
                if win is not None:
                    self._offer(win)

    def _offer(self, actions: str) -> None:
        """Keep a win, made as short as small changes can make it, if it is no longer than the best."""
        for candidate in (actions, tidy(self.start, actions, self.budget, _TIDYING, True)):
            end = self.start.copy()
            self.budget.play(end, candidate)
            if end.won and end.steps <= self.steps:
                self.actions, self.steps = candidate, end.steps

    def _exhaust(self, search: Exhaustive, work: int) -> None:
        search.limit = self.steps
        search.go_on(work)
        if search.win is not None:
            win, search.win = search.win, None
            self._offer(win)
        self.proved = search.exhausted

    def _relax(self, work: int) -> None:
        """A shorter win of the relaxed game may be real. If it is not, track one more piece."""
        until = self.budget.work + work
        while self.relaxed is not None and not self.proved and self.budget.work < until:
            search = self.relaxed
            search.limit = self.steps - self.start.steps
            self.budget.spend(0)
            search.go_on(_SLICE)
            self.proved = search.exhausted
            if search.win is not None:
                actions = _play_out(self.start, search, search.win)
                if actions is not None:
                    self._offer(actions)
                self.proved = self.steps - self.start.steps <= search.steps + search.tour.last_step
                game = search.game.tracking(self.untracked.pop()) if self.untracked else None
                self.relaxed = None if game is None else FewestSteps(game, search.tour, search.limit)
            elif search.full:
                self.relaxed = None


def _play_out(start: State, search: FewestSteps, last: Wave) -> str | None:
    """The actions that win as a game of the relaxed rules did, where walks, pushes and powers are enough."""
    waves: list[Wave] = []
    while last.parent is not None:
        waves.append(last)
        last = last.parent
    grid = search.game.grid
    spot_map = SpotMap(start)
    run = Run(start.copy(), "")
    spent = start.spent
    for wave in reversed(waves):
        position = wave.position
        if position.lolo.bit_count() != 1:
            return None
        uses_power = position.layout.phase.spent != spent
        spent = position.layout.phase.spent
        way = position.way
        x, y = grid.position(
            position.lolo if uses_power or way is NONE else grid.moved(position.lolo, way, -1)
        )
        spot_map.survey(run.state)
        spot = spot_map.at(x, y)
        if run.state.over or not spot_map.reaches(spot):
            break
        run.play(approach(run.state, spot_map, spot, way) if uses_power else spot_map.walk_to(spot))
        if uses_power:
            finish(run, POWER, way)
        elif way is not NONE:
            if _is_hatched_ahead(run.state, way):
                finish(run, SHOOT, way)
            run.play(way.action)
    spot_map.survey(run.state)
    ends = [run.actions + spot_map.walk_to(spot) for spot in spot_map.halts]
    return next((actions for actions in [run.actions, *ends] if start.after(actions).won), None)


def _is_hatched_ahead(state: State, way: Direction) -> bool:
    x, y = state.hero.x + way.dx * TILE, state.hero.y + way.dy * TILE
    return any(monster.form == HATCHED and monster.x == x and monster.y == y for monster in state.monsters)
