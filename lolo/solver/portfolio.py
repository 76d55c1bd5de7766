"""Lets several searches and the prover take turns, until one finds a win or proves that there is none."""

from lolo.rules.state import State
from lolo.solver.budget import Budget
from lolo.solver.proof.prover import Prover
from lolo.solver.search.best_first import Search
from lolo.solver.search.heuristic.estimate import Heuristic
from lolo.solver.search.heuristic.waypoints import Waypoints

_TURN = 60_000  # units of work
_RUNS_OF_A_LENGTH = 3
_SLICE = 2000


class Portfolio:
    """It can go on after its budget has run out, if that is given more time.

    With another `first_seed` it tries other strategies, and leaves the slower proofs to the usual one.
    """

    def __init__(self, start: State, budget: Budget, first_seed: int = 0) -> None:
        self.start = start
        self.budget = budget
        self._first_seed = first_seed
        self._runs = self._guided_runs = 0
        self._prover: Prover | None = None
        self._heuristic: Heuristic | None = None
        self._steady: Search | None = None

    def decide(self) -> tuple[str | None, str | None]:
        """Winning actions, or else the reason why there are none. Raises OutOfBudget."""
        prover = self._prover = self._prover or Prover(self.start, self.budget)
        while not prover.is_decided:
            if self._heuristic is None:
                heuristic = Heuristic(self.start, self.budget)
                self._steady = Search(self.start, heuristic, self.budget, self._first_seed)
                self._heuristic = heuristic
            self.budget.look()
            self._runs += 1
            turn = _TURN * luby((self._runs + _RUNS_OF_A_LENGTH - 1) // _RUNS_OF_A_LENGTH)
            # The steady search goes deep, while fresh ones with other strategies try their luck.
            if (steady := self._steady) is not None:
                if take_turn(steady, turn // 3) is not None:
                    return steady.win, None
                self._steady = None if steady.exhausted or steady.full else steady
            if not self._first_seed:
                # Once the steady search has run dry, a proof is the likelier outcome.
                prover.go_on(turn * 2 if self._steady is None else turn // 2)
            if not prover.is_decided:
                waypoints = None
                if (
                    prover.reach is not None
                    and prover.relaxed_win is not None
                    and self._guided_runs <= self._runs // 4
                ):
                    waypoints = Waypoints(prover.reach, prover.relaxed_win)
                    self._guided_runs += 1
                seed = self._first_seed + self._runs
                fresh = Search(self.start, self._heuristic, self.budget, seed, waypoints=waypoints)
                if take_turn(fresh, turn) is not None:
                    return fresh.win, None
        return prover.win, prover.reason

    @property
    def furthest(self) -> str:
        """The actions that have taken the most hearts so far, without plainly losing."""
        return "" if self._steady is None else self._steady.furthest()


def take_turn(search: Search, work: int) -> str | None:
    for _ in range(0, work, _SLICE):
        search.go_on(_SLICE)
        if search.win is not None or search.exhausted or search.full:
            break
    return search.win


def luby(number: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, ...: near the best schedule of restarts when nothing is known of the odds."""
    while (number + 1) & number:
        number -= (1 << number.bit_length() - 1) - 1
    return (number + 1) // 2
