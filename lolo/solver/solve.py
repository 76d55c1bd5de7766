"""Finds a win, or proves that there is none, by letting several searches take turns."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Literal, NamedTuple

from lolo.rules.moves import format_moves
from lolo.rules.room import Room
from lolo.rules.state import State, run
from lolo.solver.proof import eased, is_timeless, plain_reason
from lolo.solver.search.best_first import Search
from lolo.solver.search.budget import Budget, OutOfBudget
from lolo.solver.search.estimate import Estimator
from lolo.solver.search.exhaustive import Exhaustive
from lolo.solver.search.tidy import tidy

Verdict = Literal["solved", "unsolvable", "unknown"]
Progress = Callable[[int], object]

_TURN = 60_000  # units of work
_RUNS_OF_A_LENGTH = 3
_SLICE = 2000
_SHARE_TO_SEARCH = 0.98  # freeing what a long search made takes the rest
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
    budget = Budget(seconds * _SHARE_TO_SEARCH, states, progress or _heed_signals)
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
    if start.death is not None:
        return None, "Lolo is dead" if start.tick else "Lolo starts in a gaze"
    estimator = Estimator(start, budget)
    if reason := plain_reason(start, estimator):
        return None, reason
    timeless = is_timeless(start)
    steady: Search | None = Search(start, estimator, budget, 0, timeless)
    prover = None
    for seed in count(1):
        # The steady search goes deep, while fresh ones in other styles try their luck.
        turn = _TURN * _luby((seed + _RUNS_OF_A_LENGTH - 1) // _RUNS_OF_A_LENGTH)
        for search in (steady, Search(start, estimator, budget, seed, timeless)):
            if search is None:
                continue
            for _ in range(0, turn // (3 if search is steady else 1), _SLICE):
                search.go_on(_SLICE)
                if search.win is not None:
                    return search.win, None
                if search.proves_loss:
                    return None, _ALL_TRIED
                if search.exhausted or search.full:
                    steady = None if search is steady else steady
                    break
        if prover is None and not timeless:
            prover = _Prover(start, estimator, budget)
        # Once the steady search has run dry, a proof is the likelier outcome.
        if prover is not None and prover.go_on(turn * 2 if steady is None else turn // 8):
            return prover.win, None if prover.win else _ALL_TRIED
    raise AssertionError("only the budget ends that loop")


def _luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: near the best schedule of restarts when nothing is known of the odds."""
    while (number + 1) & number:
        number -= (1 << number.bit_length() - 1) - 1
    return (number + 1) // 2


class _Prover:
    """For a room where timing matters: searches an easier room that is timeless, and every real state."""

    def __init__(self, start: State, estimator: Estimator, budget: Budget) -> None:
        easy = eased(start)
        self.easier: Search | None = Search(easy, Estimator(easy, budget), budget, 0, True)
        self.exhaustive = Exhaustive(start, budget, estimator)

    @property
    def win(self) -> str | None:
        return self.exhaustive.win

    def go_on(self, work: int) -> bool:
        """True once the room is decided: by a `win`, or else as unsolvable."""
        for _ in range(0, work, _SLICE):
            if self.easier is not None:
                self.easier.go_on(_SLICE)
                if self.easier.proves_loss:
                    return True
                if self.easier.win is not None or self.easier.full:
                    self.easier = None
            self.exhaustive.go_on(_SLICE)
        return self.win is not None or self.exhaustive.exhausted
