import json
import zlib
from random import Random

import pytest

from lolo.files.replay.recording import record
from lolo.files.replay.room_edits import room_edits
from lolo.files.room.layout import room_checksum
from lolo.rules.registry import SYMBOLS
from lolo.rules.state import start
from lolo.testing.report import report
from lolo.testing.verify import verify
from tests.random_rooms import random_room

LAVA = SYMBOLS["%"]


def places_to_edit(room, seed, count):
    places = [(x, y) for x, y, tile in room.tiles() if tile in [SYMBOLS[symbol] for symbol in ".#TEH"]]
    return Random(seed).sample(places, min(count, len(places)))


@pytest.mark.parametrize("seed", range(20))
def test_every_edited_tile_is_named(seed):
    room = edited = random_room(seed)
    recording, _ = record(start(room), "RULD")
    places = places_to_edit(room, seed, seed + 1)
    for place in places:
        edited = edited.with_tile(*place, LAVA)
    found = room_edits(edited, recording.pieces, recording.room).tiles
    assert set(found) == {(x, y, room.rows[y][x], LAVA) for x, y in places}


@pytest.mark.parametrize("seed", range(20))
def test_with_only_a_checksum_one_edited_tile_is_found_and_two_are_not_guessed_at(seed):
    room = random_room(seed)
    (x, y), other = places_to_edit(room, seed, 2)
    edited = room.with_tile(x, y, LAVA)
    assert room_edits(edited, b"", room_checksum(room)).tiles == ((x, y, room.rows[y][x], LAVA),)
    assert room_edits(edited.with_tile(*other, LAVA), b"", room_checksum(room)).tiles == ()


@pytest.mark.parametrize("layout", [[], {"map": 3}, {"map": "@C", "door": None}, {"map": "@#C"}])
def test_a_layout_that_is_not_the_recorded_rooms_is_ignored(layout):
    pieces = zlib.compress(b"{}") + zlib.compress(json.dumps(layout).encode())
    assert room_edits(random_room(1), pieces, 0) == ((), None)


def test_a_moved_door_and_a_new_row_are_named(project):
    path = project.record()
    project.edit(project.room, "door = 2", "door = 3")
    project.edit(project.room, "T . . . @", "T . . . @\n. . . . .")
    assert report(verify(path)).splitlines()[1:3] == [
        "The room's size: was 5 x 4, and is now 5 x 5.",
        "The room's door: was up at 2, and is now up at 3.",
    ]
