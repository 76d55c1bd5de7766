"""Finding what a person has changed since a game was recorded: in the replay's file, or in its room."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from lolo.files.replay.expect import SUMMARY_KEYS, read_expect
from lolo.files.replay.pieces import recorded_pieces, summary_pieces
from lolo.files.replay.recording import MAX_RECORDED, Recording, moves_checksum, read_recording
from lolo.files.room.layout import checksum_parts, room_checksum, tile_name
from lolo.files.room.reading import room_from_table
from lolo.files.toml.reading import Faults, Section, parse_toml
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


def is_untouched_recording(text: str, file: Path, keys: tuple[str, ...]) -> bool:
    """Whether a replay holds only what recording it wrote. Raises FileError if it is not TOML."""
    from lolo.files.toml.positions import comments  # slow to import

    table, faults = parse_toml(text, file), Faults()
    replay = Section(table, keys, faults)
    recording = read_recording(replay)
    if recording is None or comments(text) or "#" in replay.text("moves"):
        return False
    if isinstance(drawn := replay.raw("room"), dict):
        room = room_from_table(drawn, faults)
        if room is None or room.solution or room_checksum(room) != recording.room:
            return False
    return (
        moves_checksum(replay.actions("moves")) == recording.moves
        and _expects_what_was_recorded(replay, recording)
        and not faults
    )


def _expects_what_was_recorded(replay: Section, recording: Recording) -> bool:
    expect = read_expect(replay)
    if replay.faults or {*expect, "cause"} != set(SUMMARY_KEYS):
        return False
    end = recording.stand_after(recording.length)
    if end is None or recording.length == MAX_RECORDED:
        return True  # its end was not recorded
    recorded = end.summary() | (recorded_pieces(recording.pieces, recording.length) or {})
    return all(recorded.get(key, value) == value for key, value in (expect | summary_pieces(expect)).items())
