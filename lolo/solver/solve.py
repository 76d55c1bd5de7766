"""Finds a win, or proves that there is none, by letting several searches take turns."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from lolo.rules.moves import format_moves
from lolo.rules.room import Room
from lolo.rules.state import State, run
from lolo.solver.proof import eased, is_timeless, plain_reason
from lolo.solver.search.best_first import Search
from lolo.solver.search.budget import Budget, OutOfBudget
from lolo.solver.search.estimate import Estimator
from lolo.solver.search.exhaustive import Exhaustive
from lolo.solver.search.floor import Floor
from lolo.solver.search.tidy import tidy

Verdict = Literal["solved", "unsolvable", "unknown"]
Progress = Callable[[int], object]

_TURN = 2000  # states
_TIDYING = 30_000
_ALL_TRIED = "every way of playing it has been tried"


class Result(NamedTuple):
    verdict: Verdict
    moves: str | None = None
    reason: str | None = None  # why it is unsolvable
    states: int = 0  # searched before the verdict
    seconds: float = 0.0


def solve(
    room: Room,
    seconds: float = 10,
    moves: str = "",
    *,
    states: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """The moves that win after `moves`. A limit in `states` gives the same result on every machine."""
    return solve_state(run(room, moves), seconds, states=states, progress=progress)


def solve_state(
    start: State,
    seconds: float,
    *,
    states: int | None = None,
    progress: Progress | None = None,
    neat: bool = True,
) -> Result:
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")
    budget = Budget(seconds, states, progress or _heed_signals)
    with _no_collections():
        try:
            actions, reason = _decide(start, budget)
        except OutOfBudget:
            return Result("unknown", states=budget.states, seconds=budget.elapsed)
        searched = budget.states
        if actions is None:
            return Result("unsolvable", None, reason, searched, budget.elapsed)
        if neat and actions:
            actions = tidy(start, actions, budget, _TIDYING)
    if not start.after(actions).won:
        raise RuntimeError(f"the solver's own moves do not win: {format_moves(actions)}")
    return Result("solved", format_moves(actions), None, searched, budget.elapsed)


def _heed_signals(states: int) -> None:
    """Compiled loops never look for Ctrl-C, but calling any plain Python function does."""


@contextmanager
def _no_collections() -> Iterator[None]:
    """A search makes millions of objects and no garbage, so collecting would only stall it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _decide(start: State, budget: Budget) -> tuple[str | None, str | None]:
    """Winning actions, or else the reason why there are none."""
    if start.won:
        return "", None
    estimator = Estimator(start, Floor(start))
    if reason := plain_reason(start, estimator):
        return None, reason
    timeless = is_timeless(start)
    searches = [Search(start, budget, foresee, int(foresee), timeless) for foresee in (False, True)]
    easier = None if timeless else Search(eased(start), budget, False, 0, True)
    exhaustive = None if timeless else Exhaustive(start, budget, estimator)
    seed = 2
    while True:
        for index, search in enumerate(searches):
            search.go_on(_TURN)
            if search.win is not None:
                return search.win, None
            if search.exhausted and timeless:
                return None, _ALL_TRIED
            if search.exhausted or search.full:
                searches[index] = Search(start, budget, search.foresee, seed, timeless)
                seed += 1
        if easier is not None:
            easier.go_on(_TURN // 4)
            if easier.win is None and easier.exhausted:
                return None, _ALL_TRIED
            if easier.win is not None or easier.full:
                easier = None
        if exhaustive is not None:
            # Searches that keep running dry are a sign that a proof is wanted.
            exhaustive.go_on(_TURN // 4 * min(seed - 1, 64))
            if exhaustive.win is not None:
                return exhaustive.win, None
            if exhaustive.exhausted:
                return None, _ALL_TRIED
            if exhaustive.full:
                exhaustive = None
