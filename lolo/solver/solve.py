"""A verdict on a room within a limit, and for a win, tidy moves that the rules have played."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import monotonic
from typing import Literal, NamedTuple

from lolo.rules.moves import format_moves
from lolo.rules.room import Room
from lolo.rules.state import State
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.deadline import run_until
from lolo.solver.portfolio import decide
from lolo.solver.second_core import SecondCore, SecondCoreWon
from lolo.solver.shorten.tidy import tidy

Verdict = Literal["solved", "unsolvable", "unknown"]
Progress = Callable[[int], object]

_SHARE_TO_SEARCH = 0.98  # freeing what a long search made takes the rest
_TIDYING = 30_000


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
    alone: bool = False,
) -> Result:
    """The moves that win after `moves`, whose playing counts towards the `seconds`.

    A long search takes a second core too, unless `alone` or limited in `states`. On one core the same room
    always gives the same search.
    """
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")
    began = monotonic()
    state = run_until(began + seconds, room, moves)
    opening = monotonic() - began
    if state is None:
        return Result("unknown", seconds=opening)
    with closing(SecondCore(room, moves, seconds)) as second_core:
        second = None if alone or states is not None else second_core
        result = solve_state(
            state, max(seconds - opening, 1e-9), states=states, progress=progress, second_core=second
        )
    return result._replace(seconds=opening + result.seconds)


def solve_state(
    start: State,
    seconds: float,
    *,
    states: int | None = None,
    progress: Progress | None = None,
    neat: bool = True,
    second_core: SecondCore | None = None,
) -> Result:
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")

    # Compiled loops never look for Ctrl-C, but calling any plain Python function does.
    def look_up(searched: int) -> None:
        if progress is not None:
            progress(searched)
        if second_core is not None:
            second_core.poll()

    budget = Budget(seconds * _SHARE_TO_SEARCH, states, look_up)
    with _no_collections():
        try:
            actions, reason = decide(start, budget)
        except SecondCoreWon as news:
            actions, reason = news.actions, None
            budget.states += news.states
        except OutOfBudget:
            return Result("unknown", states=budget.states, seconds=budget.elapsed)
        if second_core is not None:
            second_core.close()
        searched = budget.states
        if actions is None:
            return Result("unsolvable", None, reason, searched, budget.elapsed)
        if neat and actions:
            actions = tidy(start, actions, budget, _TIDYING)
    if not start.after(actions).won:
        raise RuntimeError(f"the solver's own moves do not win: {format_moves(actions)}")
    return Result("solved", format_moves(actions), None, searched, budget.elapsed)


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
