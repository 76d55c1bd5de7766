"""A game is played in a room or in a labyrinth. This is where the two differ for a replay."""

from __future__ import annotations

import zlib
from typing import NamedTuple

from lolo.files.room.layout import room_checksum
from lolo.rules.labyrinth import Journey, Labyrinth, start_journey
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.rules.state import State, start


class Notation(NamedTuple):
    """The moves that a game has besides the usual ones, as `parse_moves` takes them."""

    has_lala: bool
    can_travel: bool


def notation_of(room: Room | Labyrinth | None) -> Notation:
    """Every move is allowed in a room that could not be read."""
    if isinstance(room, Room):
        return Notation(room.has_lala, can_travel=False)
    return Notation(has_lala=room is None, can_travel=True)


def start_game(room: Room | Labyrinth) -> State | Journey:
    return start(room) if isinstance(room, Room) else start_journey(room)


def played_in(game: Playable) -> Room | Labyrinth:
    return game.labyrinth if isinstance(game, Journey) else game.current.room


def checksum_of(room: Room | Labyrinth) -> int:
    """A checksum of what the rules read. Recordings hold it, so it may not change."""
    if isinstance(room, Room):
        return room_checksum(room)
    rooms = [
        (name, room.places[name], room.locks.get(name, 0), room_checksum(room.rooms[name]))
        for name in sorted(room.rooms)
    ]
    return zlib.crc32(ascii((room.start, room.goal, rooms)).encode())
