"""A verdict on a room within a limit, and for a win, tidy moves that the rules have played."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import perf_counter
from typing import Literal, NamedTuple

from lolo.rules.moves import MovesError, format_moves, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State
from lolo.solver.attempt import Attempt, best_attempt
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.deadline import run_until
from lolo.solver.portfolio import Portfolio
from lolo.solver.second_core import SecondCore, SecondCoreWon
from lolo.solver.shorten.shortest import shortest as shorten
from lolo.solver.shorten.tidy import tidy

Verdict = Literal["solved", "unsolvable", "unknown"]
Progress = Callable[[int], object]

_SHARE_TO_SEARCH = 0.96
_SHARE_WITH_ATTEMPT = 0.98  # freeing what a long search made takes the rest
_TIDYING = 30_000


class Result(NamedTuple):
    verdict: Verdict
    moves: str | None = None
    reason: str | None = None  # why it is unsolvable
    states: int = 0  # searched before the verdict
    seconds: float = 0.0
    steps: int | None = None  # of `moves`
    proved_shortest: bool = False
    attempt: Attempt | None = None  # how far it got, if not to a win


def solve(
    room: Room,
    seconds: float = 10,
    moves: str = "",
    *,
    states: int | None = None,
    progress: Progress | None = None,
    alone: bool = False,
    shortest: bool = False,
) -> Result:
    """The moves that win after `moves`, whose playing counts towards the `seconds`.

    A long search takes a second core too, unless `alone` or limited in `states`. On one core the same room
    always gives the same search. For the `shortest` it goes on until that is proved or the time is up.
    """
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")
    began = perf_counter()
    state = run_until(began + seconds, room, moves)
    known = _stored_win(room, moves, began + seconds) if shortest and state is not None else None
    opening = perf_counter() - began
    if state is None:
        return Result("unknown", seconds=opening)
    with closing(SecondCore(room, moves, seconds)) as second_core:
        second = None if alone or states is not None else second_core
        result = solve_state(
            state,
            max(seconds - opening, 1e-9),
            states=states,
            progress=progress,
            second_core=second,
            shortest=shortest,
            known=known,
        )
    return result._replace(seconds=opening + result.seconds)


def solve_state(
    start: State,
    seconds: float,
    *,
    states: int | None = None,
    progress: Progress | None = None,
    explains: bool = True,
    second_core: SecondCore | None = None,
    shortest: bool = False,
    known: str | None = None,
) -> Result:
    """`known` is actions that win. If it `explains`, a failure has an attempt."""
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")

    # Compiled loops never look for Ctrl-C, but calling any plain Python function does.
    def look_up(searched: int) -> None:
        if progress is not None:
            progress(searched)
        if second_core is not None:
            second_core.poll()

    budget = Budget(seconds * _SHARE_TO_SEARCH, states, look_up)
    portfolio = Portfolio(start, budget)
    actions, reason, proved = known, None, False
    with no_collections():
        try:
            if actions is None:
                actions, reason = portfolio.decide()
        except SecondCoreWon as news:
            actions = news.actions
            budget.states += news.states
        except OutOfBudget:
            pass
        if second_core is not None:
            second_core.close()
        searched = budget.states
        if actions is None:
            attempt = None
            if explains and not start.over:
                spare = Budget(seconds * _SHARE_WITH_ATTEMPT - budget.elapsed, None, look_up)
                attempt = best_attempt(start, portfolio.furthest, spare)
            verdict: Verdict = "unknown" if reason is None else "unsolvable"
            return Result(verdict, None, reason, searched, budget.elapsed, attempt=attempt)
        del portfolio
        if shortest:
            actions, proved = shorten(start, actions, budget) if actions else ("", True)
            searched = budget.states
        elif actions:
            actions = tidy(start, actions, budget, _TIDYING)
    end = start.after(actions)
    if not end.won:
        raise RuntimeError(f"the solver's own moves do not win: {format_moves(actions)}")
    return Result(
        "solved", format_moves(actions), None, searched, budget.elapsed, end.steps - start.steps, proved
    )


def _stored_win(room: Room, opening: str, deadline: float) -> str | None:
    """The rest of the stored solution, if it begins with the opening and wins."""
    try:
        stored, played = parse_moves(room.solution, room.has_lala), parse_moves(opening)
    except MovesError:  # a draft keeps its solution as it was typed
        return None
    end = run_until(deadline, room, stored) if stored.startswith(played) else None
    return stored[len(played) :] if end is not None and end.won else None


@contextmanager
def no_collections() -> Iterator[None]:
    """A search makes millions of objects and no garbage, so collecting would only stall it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
