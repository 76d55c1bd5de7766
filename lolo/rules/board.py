"""The ground as it is now, and which sub-cells are held."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final
from zlib import crc32

from lolo.rules.geometry import STEP, TILE, Direction, Rect, square
from lolo.rules.kinds import ONE_WAY, STOPS_HEROES
from lolo.rules.terrain import WALL, Tile

if TYPE_CHECKING:
    from mypy_extensions import i64

# These share a sub-cell's byte with the STOPS_ bits of its tile. Lolo's own hold is not marked.
HELD: Final = 64  # by a framer, a monster or an egg
HELD_BY_RAFT: Final = 128
OCCUPIED: Final = HELD | HELD_BY_RAFT

_WALL: Final = Tile(WALL)


@final
class Board:
    """Positions are in pixels. The wall is part of the board, so a look one tile ahead is always on it."""

    def __init__(self, columns: i64, start: list[Tile], cells: bytearray) -> None:
        self.columns = columns  # the walls included
        self.stride = 2 * columns
        self.start = start
        self.tiles = start  # shared between copies, and replaced when one changes
        self.cells = cells
        self.changes = b""  # names the tiles that differ from the start
        self.checksum = 0  # of `changes`

    def copy(self) -> Board:
        twin = Board(self.columns, self.start, self.cells[:])
        twin.tiles = self.tiles
        twin.changes = self.changes
        twin.checksum = self.checksum
        return twin

    def cell(self, x: i64, y: i64) -> i64:
        """The index of the sub-cell that holds a pixel."""
        return ((y >> 3) + 2) * self.stride + (x >> 3) + 2

    def tile_at(self, x: i64, y: i64) -> Tile:
        """The tile that holds a pixel. Its thing is a heart, the chest or None: the rest move."""
        return self.tiles[((y >> 4) + 1) * self.columns + (x >> 4) + 1]

    def set_tile(self, x: i64, y: i64, tile: Tile) -> None:
        self.tiles = self.tiles.copy()
        self.tiles[((y >> 4) + 1) * self.columns + (x >> 4) + 1] = tile
        self.unmark(square(x, y), ~OCCUPIED)
        self.mark(square(x, y), tile.stops)
        # The changes are kept in order of their tiles, five bytes each.
        index = ((y >> 4) + 1) * self.columns + (x >> 4) + 1
        changes = self.changes
        at = 0
        while at < len(changes) and changes[at] << 8 | changes[at + 1] < index:
            at += 5
        end = at + 5 if at < len(changes) and changes[at] << 8 | changes[at + 1] == index else at
        change = [index >> 8, index & 255, ord(tile.terrain.symbol[0]), tile.way.index, tile.stops]
        self.changes = changes[:at] + (b"" if tile == self.start[index] else bytes(change)) + changes[end:]
        self.checksum = crc32(self.changes)

    def front(self, x: i64, y: i64, way: Direction) -> i64:
        """The first of the two sub-cells ahead of a body at (x, y); the other is `beside(way)` further."""
        return self.cell(x + (TILE if way.dx > 0 else way.dx), y + (TILE if way.dy > 0 else way.dy))

    def beside(self, way: Direction) -> i64:
        return self.stride if way.dx else 1

    def ahead(self, x: i64, y: i64, way: Direction) -> i64:
        """The bits of both sub-cells ahead of a body at (x, y)."""
        cell = self.front(x, y, way)
        one: i64 = self.cells[cell]
        return one | self.cells[cell + self.beside(way)]

    def hold_ahead(self, x: i64, y: i64, way: Direction) -> None:
        # Spelt out here and below, since `|=` on a bytearray compiles to a slow generic call.
        cell = self.front(x, y, way)
        self.cells[cell] = self.cells[cell] | HELD
        self.cells[cell + self.beside(way)] = self.cells[cell + self.beside(way)] | HELD

    def release_ahead(self, x: i64, y: i64, way: Direction) -> None:
        cell = self.front(x, y, way)
        self.cells[cell] = self.cells[cell] & ~HELD
        self.cells[cell + self.beside(way)] = self.cells[cell + self.beside(way)] & ~HELD

    def bars_hero(self, x: i64, y: i64, way: Direction, blockers: i64 = HELD) -> bool:
        """Whether the ground, or a sub-cell with one of `blockers`, refuses his step from (x, y)."""
        bits = self.ahead(x, y, way)
        if bits & (STOPS_HEROES | blockers):
            return True
        return bits & ONE_WAY != 0 and self._is_against_arrow(x, y, way)

    def _is_against_arrow(self, x: i64, y: i64, way: Direction) -> bool:
        if way.along(x, y) % TILE:
            return False  # he already overlaps the tiles ahead
        x += way.dx * TILE
        y += way.dy * TILE
        return self._points(x, y, way.opposite) or self._points(x + STEP, y + STEP, way.opposite)

    def _points(self, x: i64, y: i64, way: Direction) -> bool:
        tile = self.tile_at(x, y)
        return tile.stops & ONE_WAY != 0 and tile.way is way

    def tiles_under(self, x: i64, y: i64) -> tuple[Tile, Tile, Tile, Tile]:
        """The tile under each quarter of a body at (x, y)."""
        return (
            self.tile_at(x, y),
            self.tile_at(x + STEP, y),
            self.tile_at(x, y + STEP),
            self.tile_at(x + STEP, y + STEP),
        )

    def pace(self, x: i64, y: i64) -> i64:
        """Ticks for each pixel of a hero's step from (x, y). The fastest ground under him counts."""
        if self.tile_at(x, y).terrain.pace == 1:
            return 1
        return min([tile.terrain.pace for tile in self.tiles_under(x, y)])

    def is_water(self, x: i64, y: i64) -> bool:
        """Whether a raft fits at (x, y), bodies aside."""
        one, two, three, four = self.tiles_under(x, y)
        return one.floats and two.floats and three.floats and four.floats

    def is_free_water(self, x: i64, y: i64) -> bool:
        return self.is_water(x, y) and not self.within(square(x, y)) & OCCUPIED

    def within(self, area: Rect) -> i64:
        """The bits of every sub-cell that `area` intersects."""
        bits: i64 = 0
        if area.left < area.right and area.top < area.bottom:
            first = self.cell(area.left, area.top)
            width = self.cell(area.right - 1, area.top) + 1 - first
            for _ in range(((area.bottom - 1) >> 3) + 1 - (area.top >> 3)):
                for cell in range(first, first + width):
                    bits |= self.cells[cell]
                first += self.stride
        return bits

    def mark(self, area: Rect, bits: i64) -> None:
        for y in range(area.top, area.bottom, STEP):
            for cell in range(self.cell(area.left, y), self.cell(area.right, y)):
                self.cells[cell] = self.cells[cell] | bits

    def unmark(self, area: Rect, bits: i64) -> None:
        for y in range(area.top, area.bottom, STEP):
            for cell in range(self.cell(area.left, y), self.cell(area.right, y)):
                self.cells[cell] = self.cells[cell] & ~bits


def lay_board(rows: tuple[tuple[Tile, ...], ...]) -> Board:
    """The walled board of a room's fixed pieces."""
    columns = len(rows[0]) + 2
    tiles = [_WALL] * columns
    for row in rows:
        tiles.append(_WALL)
        for tile in row:
            tiles.append(tile if tile.thing is None or tile.thing.stops else tile.bare())
        tiles.append(_WALL)
    tiles += [_WALL] * columns
    cells = bytearray(4 * len(tiles))
    stride = 2 * columns
    for index in range(len(tiles)):
        corner = 2 * index + index // columns * stride
        stops = tiles[index].stops
        cells[corner] = cells[corner + 1] = cells[corner + stride] = cells[corner + stride + 1] = stops
    return Board(columns, tiles, cells)
