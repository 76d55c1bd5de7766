"""A verdict on a whole labyrinth, and for a win, moves to its goal that the rules have played."""

from contextlib import suppress

from lolo.rules.labyrinth import Labyrinth
from lolo.rules.moves import format_moves, parse_moves
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.labyrinth.legs import Legs
from lolo.solver.labyrinth.planner import Planner, last_visit
from lolo.solver.solve import Progress, Result

_SHARE_TO_SEARCH = 0.96


def solve_labyrinth(
    labyrinth: Labyrinth,
    seconds: float = 10,
    moves: str = "",
    *,
    states: int | None = None,
    progress: Progress | None = None,
) -> Result:
    """The moves that win after `moves`. They start afresh any room that those leave half done."""
    if not seconds > 0:
        raise ValueError("the time limit must be more than 0 seconds")
    budget = Budget(seconds * _SHARE_TO_SEARCH, states, progress)
    result = Result("unknown")
    with suppress(OutOfBudget):
        visit = last_visit(labyrinth, parse_moves(moves, has_lala=False, can_travel=True), budget)
        result = way_to_goal(Planner(Legs(labyrinth), visit, budget))
    return result._replace(states=budget.states, seconds=budget.elapsed)


def way_to_goal(planner: Planner, searches: bool = True) -> Result:
    """Raises OutOfBudget."""
    journey = planner.journey
    if journey.over:
        return Result("solved", "", steps=0) if journey.won else Result("unsolvable", reason="Lolo is dead")
    verdict, route = planner.plan(journey.labyrinth.goal, searches)
    if verdict == "unsolvable":
        return Result(verdict, reason=planner.why_not(journey.labyrinth.goal))
    end, actions = planner.play(route)
    if not end.won:
        return Result("unknown")
    return Result("solved", format_moves(actions), steps=end.steps - journey.steps)
