"""Where a door may go in a draft's walls, and putting it there."""

from __future__ import annotations

from lolo.editor.shapes import Area, Cell
from lolo.rules.doors import Door
from lolo.rules.geometry import TILE, UP, Direction
from lolo.rules.room import Room

SIDES = (UP,)
"""The walls in which a room's file can put a door."""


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
    return next((side for side in SIDES if cell_of(nearest(room, side, cell)) == cell), None)


def moved(room: Room, side: Direction, towards: Cell) -> Room:
    """With its door in that wall, as near to a cell as can be. A room with no door is left as it is."""
    door = nearest(room, side, towards)
    return room._replace(door=door.at) if room.exits and door not in room.exits else room


def written_cell(room: Room) -> Cell:
    """Where to mark a mistake in the file's `door`, which may be out of range or not allowed at all."""
    return cell_of(nearest(room, UP, (room.door or 0, 0)))
