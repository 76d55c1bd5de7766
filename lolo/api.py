"""`lolo.run` and `lolo.solve`, which take a room as the commands do: also by its path or share code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.room.sources import load_room
from lolo.files.text import AnyPath
from lolo.rules import state
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.solver.solve import Progress, Result


def run(room: Room | AnyPath, moves: str = "") -> state.State:
    """The state that some moves lead to from the start of a room."""
    return state.run(_loaded(room), moves)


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

    return solve_room(
        _loaded(room), seconds, moves, states=states, progress=progress, alone=alone, shortest=shortest
    )


def _loaded(room: Room | AnyPath) -> Room:
    return room if isinstance(room, Room) else load_room(room)
