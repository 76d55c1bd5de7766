"""Where a door may go in a draft's walls, and adding, moving and removing one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from lolo.editor.shapes import Area, Cell, Flip, Mirror
from lolo.rules.doors import SIDES, Door
from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, TILE, UP, Direction
from lolo.rules.room import Room

WALLS = {UP: "top", DOWN: "bottom", LEFT: "left", RIGHT: "right"}
"""What a designer calls the wall on each side."""


def cell_of(door: Door) -> Cell:
    return door.x // TILE, door.y // TILE


def nearest(room: Room, side: Direction, cell: Cell) -> Door:
    """The door in that wall that would be nearest to a cell."""
    column, row = Area.of(room).nearest(cell)
    return Door(side, column if side.dy else row, room.width, room.height)


def side_at(room: Room, cell: Cell) -> Direction | None:
    """The wall that a cell is part of, if a door may go there."""
    if 0 <= cell[0] < room.width and 0 <= cell[1] < room.height:  # asked at every move of the pointer
        return None
    return next((side for side in DIRECTIONS if cell_of(nearest(room, side, cell)) == cell), None)


def with_doors(room: Room, places: Mapping[Direction, int]) -> Room:
    """With exactly these doors. A room with stairs takes none, and any other keeps at least one.

    The stored win from a door goes with that door.
    """
    if not places or not room.exits or places == _places(room):
        return room
    if set(places) == {UP} and not room.doors:  # so that its file still opens in Lolo 1.0
        return room._replace(door=places[UP])
    order = dict.fromkeys([*(SIDES[name] for name, _ in room.doors), *DIRECTIONS])
    written = tuple((side.name, places[side]) for side in order if side in places)
    solutions = tuple((name, moves) for name, moves in room.solutions if SIDES[name] in places)
    return room._replace(door=None, doors=written, solutions=solutions)


def _places(room: Room) -> dict[Direction, int]:
    return {door.side: door.at for door in room.exits}


def placed(room: Room, doors: Iterable[Door]) -> Room:
    """Each door is added, or replaces the one in its wall."""
    return with_doors(room, _places(room) | {door.side: door.at for door in doors})


def mirrored(room: Room, side: Direction, towards: Cell, mirror: Mirror = Mirror.OFF) -> list[Door]:
    """The door in that wall nearest to a cell, and its mirror image if that is in another wall."""
    images = [nearest(room, flip.way(side), flip.cell(towards, room)) for flip in mirror.value]
    return list({door.side: door for door in images}.values())


def moved(room: Room, side: Direction, towards: Cell, mirror: Mirror = Mirror.OFF) -> Room:
    """With a door in that wall, as near to a cell as can be."""
    return placed(room, mirrored(room, side, towards, mirror))


def removed(room: Room, side: Direction, mirror: Mirror = Mirror.OFF) -> Room:
    """Without the door in that wall, or its mirror image, unless that would leave no door."""
    for flip in reversed(mirror.value):
        room = with_doors(
            room, {other: at for other, at in _places(room).items() if other is not flip.way(side)}
        )
    return room


def flipped(room: Room, flip: Flip) -> Room:
    images = [nearest(room, flip.way(door.side), flip.cell(cell_of(door), room)) for door in room.exits]
    return with_doors(room, {door.side: door.at for door in images})


def rotated(room: Room) -> Room:
    """With the doors of a square room a quarter turn clockwise."""
    cells = {door.side.clockwise: cell_of(door) for door in room.exits}
    return with_doors(
        room, {side: nearest(room, side, (room.height - 1 - y, x)).at for side, (x, y) in cells.items()}
    )


def written_cell(room: Room) -> Cell:
    """Where to mark a mistake in the file's doors, which may be out of range or not allowed at all."""
    for door in room.exits:
        if (shown := nearest(room, door.side, cell_of(door))) != door:
            return cell_of(shown)
    return cell_of(nearest(room, UP, (room.door or 0, 0)))
