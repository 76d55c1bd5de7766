"""Playing a list of moves, which may be millions long, within a time limit."""

from time import perf_counter

from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.solver.budget import Budget, OutOfBudget


def run_until(deadline: float, room: Room, moves: str) -> State | None:
    """The state that the moves lead to, or None if `time.perf_counter` passes the deadline first."""
    state = start(room)
    try:
        Budget(deadline - perf_counter()).play(state, parse_moves(moves, room.has_lala))
    except OutOfBudget:
        return None
    return state
