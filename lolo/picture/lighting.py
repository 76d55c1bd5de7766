"""The pixels and tiles that the light of heroes and lamps falls on. A set of either is the bits of an int."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

from lolo.picture.shadows import Corner, Light, cast
from lolo.picture.sprite import box_of
from lolo.rules.geometry import TILE, Rect, square
from lolo.rules.state import State


@final
class Occluders:
    """The tiles that cast shadows. The doorway counts as wall: there is nothing beyond it to see."""

    def __init__(self, state: State) -> None:
        board = state.board
        self.setup = state.setup
        self.changes = board.changes
        self.box = box_of(state.room)
        self.changed = [(index, tile) for index, tile in enumerate(board.tiles) if tile != board.start[index]]
        self.blocks: list[Corner] = []
        self.lamps: list[Corner] = []
        for index, tile in enumerate(board.tiles):
            corner = (index % board.columns - 1) * TILE, (index // board.columns - 1) * TILE
            if tile.terrain.provides_cover:
                self.blocks.append(corner)
            if tile.terrain.shines:
                self.lamps.append(corner)

    def light(self, source: Corner, framers: tuple[Corner, ...]) -> Light:
        """The light of a hero or a lamp."""
        box = self.box
        # From a doorway, he still lights the room.
        eye_x = min(max(source[0], 0), box.right - 2 * TILE) + TILE // 2
        eye_y = min(max(source[1], 0), box.bottom - 2 * TILE) + TILE // 2
        light = cast(eye_x, eye_y, [*self.blocks, *framers], box)
        # No ray reaches the wall's corners, but a lit room looks broken without them.
        for x, inward_x in ((box.left, TILE), (box.right - TILE, -TILE)):
            for y, inward_y in ((box.top, TILE), (box.bottom - TILE, -TILE)):
                if (x + inward_x, y) in light.struck and (x, y + inward_y) in light.struck:
                    light.struck.add((x, y))
        light.struck.add(source)
        return light


_latest: Final[list[Occluders]] = []


def occluders_of(state: State) -> Occluders:
    """The same object until a tile changes, so that it can be a key of the caches."""
    for terrain in _latest:
        if terrain.setup is state.setup and terrain.changes == state.board.changes:
            return terrain
    terrain = Occluders(state)
    _latest[:] = [terrain]
    return terrain


@final
class Glow:
    """The lit pixels of a room: for each row from the top wall down, a bit for each from the left wall."""

    def __init__(self, box: Rect) -> None:
        self.box = box
        self.rows = [0] * (box.bottom - box.top)

    def add_light(self, light: Light) -> None:
        rows = self.rows
        for y, first, last in light.rows():
            rows[y + TILE] |= _bits(first + TILE, last + TILE)
        struck: dict[int, int] = {}
        for x, y in light.struck:
            struck[y] = struck.get(y, 0) | _bits(x + TILE, x + 2 * TILE)
        for top, bits in struck.items():
            for row in range(top + TILE, top + 2 * TILE):
                rows[row] |= bits

    def add_glow(self, other: Glow) -> None:
        self.rows = [own | others for own, others in zip(self.rows, other.rows, strict=True)]

    def touches(self, area: Rect) -> bool:
        """Whether any of an area is lit."""
        lit = 0
        for row in self._rows_of(area):
            lit |= row
        return lit != 0 and lit & self._columns_of(area) != 0

    def covers(self, area: Rect) -> bool:
        columns = self._columns_of(area)
        return all(row & columns == columns for row in self._rows_of(area))

    def areas(self) -> list[Rect]:
        """The lit pixels, as rectangles that do not overlap."""
        areas, before = [], 0
        tops: dict[tuple[int, int], int] = {}  # of each run that the last row had
        for index, row in enumerate([*self.rows, 0]):
            if row != before:
                y, before = index - TILE, row
                going_on = {run: tops.pop(run, y) for run in _runs(row)}
                areas += [Rect(first - TILE, top, end - TILE, y) for (first, end), top in tops.items()]
                tops = going_on
        return areas

    def bitmap(self) -> bytes:
        """The rows for drawing. A dark pixel between two lit ones is lit, or it would look like a crack."""
        length, rows = (self.box.right - self.box.left) // 8, [0, *self.rows, 0]
        dark, parts = bytes(length), []
        for index in range(1, len(rows) - 1):
            row = rows[index]
            row |= (row << 1 & row >> 1) | (rows[index - 1] & rows[index + 1])
            parts.append(row.to_bytes(length, "little") if row else dark)
        return b"".join(parts)

    def _rows_of(self, area: Rect) -> list[int]:
        return self.rows[max(area.top + TILE, 0) : max(area.bottom + TILE, 0)]

    def _columns_of(self, area: Rect) -> int:
        left, right = max(area.left, self.box.left), min(area.right, self.box.right)
        return _bits(left + TILE, right + TILE) if left < right else 0


def glow_from(terrain: Occluders, hero: Corner, framers: tuple[Corner, ...]) -> Glow:
    """The light of a hero and of all the lamps."""
    glow = Glow(terrain.box)
    glow.rows = lamplight(terrain, framers).rows.copy()
    glow.add_light(terrain.light(hero, framers))
    return glow


@lru_cache(maxsize=4)
def lamplight(terrain: Occluders, framers: tuple[Corner, ...]) -> Glow:
    """The light of all the lamps. It is the same object until a framer moves within the reach of one."""
    glows = [_lamp_glow(terrain, lamp, _in_reach(terrain, lamp, framers)) for lamp in terrain.lamps]
    return _together(terrain, tuple(glows))


@lru_cache(maxsize=4)
def _together(terrain: Occluders, glows: tuple[Glow, ...]) -> Glow:
    glow = Glow(terrain.box)
    for each in glows:
        glow.add_glow(each)
    return glow


@lru_cache(maxsize=32)
def _lamp_glow(terrain: Occluders, lamp: Corner, framers: tuple[Corner, ...]) -> Glow:
    glow = Glow(terrain.box)
    glow.add_light(terrain.light(lamp, framers))
    return glow


def _in_reach(terrain: Occluders, lamp: Corner, framers: tuple[Corner, ...]) -> tuple[Corner, ...]:
    """The framers that could shade a lamp, so that pushing any other does not cast its light again."""
    reach = _tiles_seen_from(terrain, lamp, ())
    # One that only touches the light with an edge can still close a gap.
    return tuple(
        [
            (x, y)
            for x, y in framers
            if tiles_under(Rect(x - 1, y - 1, x + TILE + 1, y + TILE + 1), terrain.box) & reach
        ]
    )


@lru_cache(maxsize=4096)
def tiles_in_sight(terrain: Occluders, hero: Corner, framers: tuple[Corner, ...]) -> int:
    """The tiles that the light of a hero or of any lamp touches."""
    tiles = _tiles_seen_from(terrain, hero, framers)
    for lamp in terrain.lamps:
        tiles |= _tiles_seen_from(terrain, lamp, _in_reach(terrain, lamp, framers))
    return tiles


@lru_cache(maxsize=4096)
def _tiles_seen_from(terrain: Occluders, source: Corner, framers: tuple[Corner, ...]) -> int:
    light, tiles = terrain.light(source, framers), 0
    for area in light.areas() + [square(x, y) for x, y in light.struck]:
        tiles |= tiles_under(area, terrain.box)
    return tiles


def tiles_under(area: Rect, box: Rect) -> int:
    """A bit for each tile that an area meets, in reading order from the wall's corner."""
    left, right = max(area.left, box.left), min(area.right, box.right)
    top, bottom = max(area.top, box.top), min(area.bottom, box.bottom)
    if left >= right or top >= bottom:
        return 0
    columns = box.right // TILE + 1
    run = _bits(left // TILE + 1, (right - 1) // TILE + 2)
    tiles = 0
    for row in range(top // TILE + 1, (bottom - 1) // TILE + 2):
        shift: int = row * columns  # compiled, a shift by an i64 would lose all but 64 bits
        tiles |= run << shift
    return tiles


def _runs(bits: int) -> list[tuple[int, int]]:
    """The first and the end of each run of set bits, from the highest."""
    runs, edges = [], bits ^ bits << 1
    while edges:
        end = edges.bit_length() - 1
        edges ^= 1 << end
        first = edges.bit_length() - 1
        edges ^= 1 << first
        runs.append((first, end))
    return runs


def _bits(first: int, end: int) -> int:
    return (1 << end) - (1 << first)
