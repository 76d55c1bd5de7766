"""`lolo.run` and `lolo.solve`, which take a room or a labyrinth, its path or code, or a replay in it."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, overload

from lolo.files.replay.games import notation_of, start_game
from lolo.files.replay.opening import Opening, load_opening
from lolo.files.replay.rooms import entered
from lolo.files.text import AnyPath
from lolo.rules.labyrinth import Journey, Labyrinth
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State

if TYPE_CHECKING:
    from lolo.files.pack.model import Pack
    from lolo.solver.solve import Progress, Result


@overload
def run(room: Room, moves: str = "", *, enter: str | None = None) -> State: ...
@overload
def run(
    room: Labyrinth | Pack | AnyPath, moves: str = "", *, enter: str | None = None
) -> State | Journey: ...
def run(
    room: Room | Labyrinth | Pack | AnyPath, moves: str = "", *, enter: str | None = None
) -> State | Journey:
    """Where some moves lead from the start of a room or a labyrinth, or from the end of a replay.

    `enter` names the side of the door at which a single room begins.
    """
    place, actions, _ = _opening(room, enter)
    game = start_game(place)
    game.play(actions + parse_moves(moves, *notation_of(place)))
    return game


def solve(
    room: Room | Labyrinth | Pack | AnyPath,
    seconds: float = 10,
    moves: str = "",
    *,
    states: int | None = None,
    progress: Progress | None = None,
    alone: bool = False,
    shortest: bool = False,
    enter: str | None = None,
) -> Result:
    """The moves that win after `moves`. A room takes a second core, unless `alone` or limited in `states`."""
    from lolo.solver.solve import solve as solve_room  # `run` should not wait for the solver's import

    place, actions, _ = _opening(room, enter)
    moves = actions + parse_moves(moves, *notation_of(place)) if actions else moves
    if isinstance(place, Labyrinth):
        from lolo.solver.labyrinth.solve import solve_labyrinth

        if shortest:
            raise ValueError("the shortest win is sought in a single room, not in a labyrinth")
        return solve_labyrinth(place, seconds, moves, states=states, progress=progress)
    return solve_room(place, seconds, moves, states=states, progress=progress, alone=alone, shortest=shortest)


def _opening(source: Room | Labyrinth | Pack | AnyPath, enter: str | None = None) -> Opening:
    if isinstance(source, str | PathLike):
        return load_opening(source, enter)
    if not isinstance(source, Room | Labyrinth):
        from lolo.files.replay.labyrinths import labyrinth_of  # a room should not wait for packs

        source = labyrinth_of(source)
    return Opening(entered(source, enter))
