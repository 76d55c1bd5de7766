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
from lolo.solver.partner import Partner, PartnerWon
from lolo.solver.portfolio import decide
from lolo.solver.search.tidy import tidy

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
    with closing(Partner(room, moves, seconds)) as partner:
        second = None if alone or states is not None else partner
        result = solve_state(
            state, max(seconds - opening, 1e-9), states=states, progress=progress, partner=second
        )
    return result._replace(seconds=opening + result.seconds)


def solve_state(
    start: State,
    seconds: float,
    *,
    states: int | None = None,
    progress: Progress | None = None,
    neat: bool = True,
    partner: Partner | None = None,
) -> Result:
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")

    # Compiled loops never look for Ctrl-C, but calling any plain Python function does.
    def look_up(searched: int) -> None:
        if progress is not None:
            progress(searched)
        if partner is not None:
            partner.heed()

    budget = Budget(seconds * _SHARE_TO_SEARCH, states, look_up)
    with _no_collections():
        try:
            actions, reason = decide(start, budget)
        except PartnerWon as news:
            actions, reason = news.actions, None
            budget.states += news.states
        except OutOfBudget:
            return Result("unknown", states=budget.states, seconds=budget.elapsed)
        if partner is not None:
            partner.close()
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
