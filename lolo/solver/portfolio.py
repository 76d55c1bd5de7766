"""Lets several searches take turns, until one finds a win or proves that there is none."""

from itertools import count

from lolo.rules.state import State
from lolo.solver.proof import eased, is_timeless, plain_reason
from lolo.solver.search.best_first import Search
from lolo.solver.search.budget import Budget
from lolo.solver.search.estimate import Estimator
from lolo.solver.search.exhaustive import Exhaustive

_TURN = 60_000  # units of work
_RUNS_OF_A_LENGTH = 3
_SLICE = 2000
_ALL_TRIED = "every way of playing it has been tried"


def decide(start: State, budget: Budget, first_seed: int = 0) -> tuple[str | None, str | None]:
    """Winning actions, or else the reason why there are none. Raises OutOfBudget.

    With another `first_seed` it tries other styles, and leaves the slower proofs to the usual one.
    """
    if start.won:
        return "", None
    if start.death is not None:
        return None, "Lolo is dead" if start.tick else "Lolo starts in a gaze"
    estimator = Estimator(start, budget)
    if reason := plain_reason(start, estimator):
        return None, reason
    timeless = is_timeless(start)
    steady: Search | None = Search(start, estimator, budget, first_seed, timeless)
    prover = None
    for run in count(1):
        # The steady search goes deep, while fresh ones in other styles try their luck.
        turn = _TURN * _luby((run + _RUNS_OF_A_LENGTH - 1) // _RUNS_OF_A_LENGTH)
        for search in (steady, Search(start, estimator, budget, first_seed + run, timeless)):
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
        if prover is None and not timeless and not first_seed:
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
