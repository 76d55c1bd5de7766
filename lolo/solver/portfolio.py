"""Lets several searches take turns, until one finds a win or proves that there is none."""

from itertools import count

from lolo.rules.state import State
from lolo.solver.budget import Budget
from lolo.solver.proof.prover import Prover
from lolo.solver.search.best_first import Search
from lolo.solver.search.heuristic.estimate import Heuristic

_TURN = 60_000  # units of work
_RUNS_OF_A_LENGTH = 3
_SLICE = 2000


def decide(start: State, budget: Budget, first_seed: int = 0) -> tuple[str | None, str | None]:
    """Winning actions, or else the reason why there are none. Raises OutOfBudget.

    With another `first_seed` it tries other strategies, and leaves the slower proofs to the usual one.
    """
    prover = Prover(start, budget)
    if prover.is_decided:
        return prover.win, prover.reason
    heuristic = Heuristic(start, budget)
    steady: Search | None = Search(start, heuristic, budget, first_seed)
    for run in count(1):
        # The steady search goes deep, while fresh ones in other strategies try their luck.
        turn = _TURN * _luby((run + _RUNS_OF_A_LENGTH - 1) // _RUNS_OF_A_LENGTH)
        for search in (steady, Search(start, heuristic, budget, first_seed + run)):
            if search is None:
                continue
            for _ in range(0, turn // (3 if search is steady else 1), _SLICE):
                search.go_on(_SLICE)
                if search.win is not None:
                    return search.win, None
                if search.exhausted or search.full:
                    steady = None if search is steady else steady
                    break
        if not first_seed:
            # Once the steady search has run dry, a proof is the likelier outcome.
            prover.go_on(turn * 2 if steady is None else turn // 2)
            if prover.is_decided:
                return prover.win, prover.reason
    raise AssertionError("only the budget ends that loop")


def _luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: near the best schedule of restarts when nothing is known of the odds."""
    while (number + 1) & number:
        number -= (1 << number.bit_length() - 1) - 1
    return (number + 1) // 2
