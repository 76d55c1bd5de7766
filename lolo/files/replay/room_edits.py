"""Finding what has been edited in a room since a game in it was recorded.

A recording holds its room's layout as a second deflated stream after its `pieces`. Releases that do not know
of it stop reading at the end of the first, so the replay's format is still 1.
"""

from __future__ import annotations

import json
import zlib
from typing import Any, NamedTuple

from lolo.files.replay.games import checksum_of
from lolo.files.replay.pieces import MAX_PIECES_BYTES
from lolo.files.replay.rooms import entered, held_room
from lolo.files.room.layout import checksum_parts, room_checksum, tile_name
from lolo.files.room.writing import room_table
from lolo.files.toml.reading import Faults
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import Room
from lolo.rules.terrain import Tile

_LAYOUT_KEYS = ("door", "doors", "powers", "map", "legend")


class TileEdit(NamedTuple):
    column: int
    row: int
    was: Tile
    now: Tile


class RoomEdits(NamedTuple):
    """How a room differs from the one that a game was recorded in."""

    tiles: tuple[TileEdit, ...] = ()  # those that both rooms have, in reading order
    recorded: Room | None = None  # None if the recording does not hold its layout


class LabyrinthEdits(NamedTuple):
    """How a labyrinth differs from the one that a game was recorded in."""

    recorded: Labyrinth
    rooms: dict[str, RoomEdits]  # those that both have, and that differ


def pack_layout(room: Room | Labyrinth) -> bytes:
    """What the rules read of a room or a labyrinth, and none of its words or its solutions."""
    if isinstance(room, Room):
        table = _layout_table(room) | ({"entrance": room.entrance[0]} if room.entrance else {})
    else:
        from lolo.files.replay.labyrinths import labyrinth_table  # a room should not wait for packs

        table = labyrinth_table(room, _layout_table)
    return zlib.compress(json.dumps(table).encode())


def _layout_table(room: Room) -> dict[str, Any]:
    table = room_table(room)
    return {key: table[key] for key in _LAYOUT_KEYS if key in table}


def room_edits(room: Room, pieces: bytes, checksum: int) -> RoomEdits:
    """`pieces` and `checksum` are a recording's."""
    recorded = _unpack_layout(pieces, checksum)
    if isinstance(recorded, Room):
        return _between(recorded, room)
    edit = _only_edited_tile(room, checksum)
    return RoomEdits((edit,) if edit else ())


def labyrinth_edits(labyrinth: Labyrinth, pieces: bytes, checksum: int) -> LabyrinthEdits | None:
    """As `room_edits`. None if the recording does not hold a labyrinth."""
    recorded = _unpack_layout(pieces, checksum)
    if not isinstance(recorded, Labyrinth):
        return None
    rooms = {
        name: _between(then, now)
        for name, then in recorded.rooms.items()
        if (now := labyrinth.rooms.get(name)) and room_checksum(then) != room_checksum(now)
    }
    return LabyrinthEdits(recorded, rooms)


def as_recorded(labyrinth: Labyrinth, pieces: bytes, checksum: int) -> Labyrinth:
    """A labyrinth with its edits since a recording undone. Its rooms keep their present words and sight."""
    edits = None if checksum_of(labyrinth) == checksum else labyrinth_edits(labyrinth, pieces, checksum)
    if edits is None:
        return labyrinth
    then = edits.recorded
    rooms = {name: labyrinth.rooms.get(name, room) for name, room in then.rooms.items()}
    for name in edits.rooms:
        rooms[name] = then.rooms[name]._replace(name=rooms[name].name, sight=rooms[name].sight)
    return Labyrinth(labyrinth.name, rooms, then.places, then.start, then.goal, then.locks)


def _between(recorded: Room, room: Room) -> RoomEdits:
    edits = [
        TileEdit(column, row, was, room.rows[row][column])
        for column, row, was in recorded.tiles()
        if column < room.width and row < room.height and was != room.rows[row][column]
    ]
    return RoomEdits(tuple(edits), recorded)


def _unpack_layout(pieces: bytes, checksum: int) -> Room | Labyrinth | None:
    first = zlib.decompressobj()
    try:
        first.decompress(pieces, MAX_PIECES_BYTES)
        table = json.loads(zlib.decompressobj().decompress(first.unused_data, MAX_PIECES_BYTES))
        if not isinstance(table, dict):
            return None
        side = table.pop("entrance", None)
        room = held_room(table, Faults())
        room = room and entered(room, side and str(side))
    except (zlib.error, ValueError, RecursionError):
        return None
    return room if room and checksum_of(room) == checksum else None


def _only_edited_tile(room: Room, checksum: int) -> TileEdit | None:
    """The one tile whose change explains a room's old checksum, or None if no single change does.

    An older recording holds only that checksum, so each likely tile is tried in each place. A wrong guess
    fits less than once in 50,000 times, in the largest room.
    """
    parts = [part.encode() for part in checksum_parts(room)]
    candidates = {tile_name(tile).encode(): tile for tile in _likely_tiles(room)}
    after, before = memoryview(b"".join(parts)), 0
    for index, (column, row, now) in enumerate(room.tiles()):
        after = after[len(parts[2 * index]) :]
        for name, was in candidates.items():
            if was != now and zlib.crc32(after, zlib.crc32(name, before)) == checksum:
                return TileEdit(column, row, was, now)
        after = after[len(parts[2 * index + 1]) :]
        before = zlib.crc32(parts[2 * index] + parts[2 * index + 1], before)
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
