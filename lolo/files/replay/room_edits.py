"""Finding what has been edited in a room since a game in it was recorded."""

from __future__ import annotations

from typing import NamedTuple
from zlib import crc32

from lolo.files.room.layout import checksum_parts, tile_name
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import Room
from lolo.rules.terrain import Tile


class TileEdit(NamedTuple):
    column: int
    row: int
    was: Tile
    now: Tile


def edited_tile(room: Room, checksum: int) -> TileEdit | None:
    """The one tile whose change explains a room's old checksum, or None if no single change does.

    A recording holds only that checksum, so each likely tile is tried in each place. A wrong guess fits
    less than once in 50,000 times, in the largest room.
    """
    parts = [part.encode() for part in checksum_parts(room)]
    candidates = {tile_name(tile).encode(): tile for tile in _likely_tiles(room)}
    after, before = memoryview(b"".join(parts)), 0
    for index, (column, row, now) in enumerate(room.tiles()):
        after = after[len(parts[2 * index]) :]
        for name, was in candidates.items():
            if was != now and crc32(after, crc32(name, before)) == checksum:
                return TileEdit(column, row, was, now)
        after = after[len(parts[2 * index + 1]) :]
        before = crc32(parts[2 * index] + parts[2 * index + 1], before)
    return None


def _likely_tiles(room: Room) -> list[Tile]:
    usual = list(SYMBOLS.values())
    turned = [
        tile.with_thing(tile.thing, way) if tile.thing else Tile(tile.terrain, way)
        for tile in usual
        if tile.thing or tile.terrain.turns
        for way in DIRECTIONS
    ]
    return [*usual, *turned, *[tile for _, _, tile in room.tiles()]]
