"""`lolo.run` and `lolo.solve`, which take a room, or its path, its share code or a replay in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.replay.opening import load_opening
from lolo.files.text import AnyPath
from lolo.rules import state
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.solver.solve import Progress, Result


def run(room: Room | AnyPath, moves: str = "") -> state.State:
    """The state that some moves lead to from the start of a room, or from the end of a replay."""
    return state.run(*_room_and_moves(room, moves))


def solve(
    room: Room | AnyPath,
    seconds: float = 10,
    moves: str = "",
    *,
    states: int | None = None,
    progress: Progress | None = None,
    alone: bool = False,
    shortest: bool = False,
) -> Result:
    """The moves that win after `moves`. It takes a second core too, unless `alone` or limited in `states`."""
    from lolo.solver.solve import solve as solve_room  # `run` should not wait for the solver's import

    room, moves = _room_and_moves(room, moves)
    return solve_room(room, seconds, moves, states=states, progress=progress, alone=alone, shortest=shortest)


def _room_and_moves(source: Room | AnyPath, moves: str) -> tuple[Room, str]:
    """The moves are all those since the start of the room."""
    if isinstance(source, Room):
        return source, moves
    room, actions, _ = load_opening(source)
    return room, actions + parse_moves(moves, room.has_lala) if actions else moves
