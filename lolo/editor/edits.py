"""Edits to a room's tiles and size: each takes a room and gives another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from lolo.editor import brushes, doors
from lolo.editor.brushes import BARE_FLOOR, ONLY_ONE, Brush
from lolo.editor.shapes import Area, Cell, Flip, Mirror
from lolo.files.room.reading import Rows
from lolo.rules.geometry import Direction
from lolo.rules.room import MAX_SIDE, Room
from lolo.rules.setup import Setup
from lolo.rules.terrain import Tile

USUAL_SIDE = 11


def blank(width: int = USUAL_SIDE, height: int = USUAL_SIDE) -> Room:
    return Room(((BARE_FLOOR,) * width,) * height)


def count_hearts(room: Room) -> int:
    return Setup(room).hearts


def with_tiles(room: Room, tiles: Mapping[Cell, Tile]) -> Room:
    """Sets tiles, ignoring any outside the room. The last of each hero or chest becomes the only one."""
    area = Area.of(room)
    changes = {cell: tile for cell, tile in tiles.items() if area.holds(cell)}
    homes = {tile.thing: cell for cell, tile in changes.items() if tile.thing in ONLY_ONE}
    if homes:
        for column, row, tile in room.tiles():
            tile = changes.get((column, row), tile)
            if tile.thing in homes and homes[tile.thing] != (column, row):
                changes[column, row] = tile.bare()
    # Rows that do not change are shared with the room before, which keeps a long history small.
    rows: dict[int, list[Tile]] = {}
    for (column, row), tile in changes.items():
        if tile != room.rows[row][column]:
            if row not in rows:
                rows[row] = list(room.rows[row])
            rows[row][column] = tile
    if not rows:
        return room
    room = room._replace(
        rows=tuple(tuple(rows[at]) if at in rows else row for at, row in enumerate(room.rows))
    )
    # Stairs take the place of the doors.
    if (room.door is None and not room.doors and not room.solutions) or room.exits:
        return room
    return room._replace(door=None, doors=(), solutions=())


def _reflected(room: Room, cells: Iterable[Cell], mirror: Mirror) -> list[tuple[Cell, Flip]]:
    inside = list(filter(Area.of(room).holds, cells))
    return [(flip.cell(cell, room), flip) for flip in mirror.value for cell in inside]


def strokes(room: Room, cells: Iterable[Cell], brush: Brush, mirror: Mirror = Mirror.OFF) -> dict[Cell, Tile]:
    """What the brush would make of each of these tiles, and of their mirror images."""
    if brush.kind in ONLY_ONE:
        places = _reflected(room, cells, Mirror.OFF)[-1:]
    else:
        places = _reflected(room, cells, mirror)
    turned = {flip: brush.steered(flip.way) for flip in mirror.value}
    return {cell: turned[flip].over(room.rows[cell[1]][cell[0]]) for cell, flip in places}


def paint(room: Room, cells: Iterable[Cell], brush: Brush, mirror: Mirror = Mirror.OFF) -> Room:
    return with_tiles(room, strokes(room, cells, brush, mirror))


def erase(room: Room, cells: Iterable[Cell], mirror: Mirror = Mirror.OFF) -> Room:
    """Takes the thing off each tile, or the terrain where there is no thing."""
    places = _reflected(room, cells, mirror)
    return with_tiles(room, {cell: brushes.erased(room.rows[cell[1]][cell[0]]) for cell, _ in places})


def turn(room: Room, cell: Cell, steps: int = 1, mirror: Mirror = Mirror.OFF) -> Room:
    """Turns a facing or a current; mirror images that matched it turn to match again."""
    before = room.rows[cell[1]][cell[0]]
    after = brushes.turned(before, steps)
    changes = {
        (column, row): brushes.steered(after, flip.way)
        for (column, row), flip in _reflected(room, [cell], mirror)
        if room.rows[row][column] == brushes.steered(before, flip.way)
    }
    return with_tiles(room, changes)


def move_wall(room: Room, side: Direction, outward: int) -> Room:
    """Adds tiles of floor on one side or, for a negative count, takes tiles away; within the limits."""
    length = room.width if side.dx else room.height
    outward = max(1, min(length + outward, MAX_SIDE)) - length
    if not outward:
        return room
    width, height = room.width + outward * abs(side.dx), room.height + outward * abs(side.dy)
    left, top = outward * (side.dx < 0), outward * (side.dy < 0)
    tiles = {(column + left, row + top): tile for column, row, tile in room.tiles()}
    rows = tuple(
        tuple(tiles.get((column, row), BARE_FLOOR) for column in range(width)) for row in range(height)
    )
    resized = room._replace(rows=rows)
    for door in room.exits:  # each stays beside the same tile, for as long as there is one
        column, row = doors.cell_of(door)
        resized = doors.moved(resized, door.side, (column + left, row + top))
    return resized


def copy(room: Room, area: Area) -> Rows:
    return tuple(
        row[area.left : area.left + area.width] for row in room.rows[area.top : area.top + area.height]
    )


def clear(room: Room, area: Area) -> Room:
    return with_tiles(room, dict.fromkeys(area.cells(), BARE_FLOOR))


def paste(room: Room, rows: Rows, corner: Cell) -> Room:
    tiles = {(corner[0] + column, corner[1] + row): tile for column, row, tile in Room(rows).tiles()}
    return with_tiles(room, tiles)


def flipped(rows: Rows, flip: Flip) -> Rows:
    return tuple(
        tuple(brushes.steered(tile, flip.way) for tile in (row[::-1] if flip.across else row))
        for row in (rows[::-1] if flip.down else rows)
    )


def rotated(rows: Rows) -> Rows:
    """A quarter turn clockwise."""
    return tuple(
        tuple(brushes.steered(tile, lambda way: way.clockwise) for tile in column)
        for column in zip(*rows[::-1], strict=True)
    )
