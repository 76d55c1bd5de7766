"""A room's identity: its tiles, door and powers, which are all that decide how moves go in it.

Saves hold `layout_of` and recordings hold `room_checksum`, so neither may change its value for any room.
"""

from __future__ import annotations

import zlib
from itertools import chain

from lolo.rules.geometry import UP
from lolo.rules.room import Room
from lolo.rules.terrain import Tile


def layout_of(room: Room) -> str:
    """A short name for a room; a new title, hint or version of the rules leaves it the same."""
    from hashlib import sha256  # slow to import, and verifying never needs it

    tiles = [
        (tile.terrain.name, tile.way.name, tile.thing.name if tile.thing else "", tile.facing.name)
        for _, _, tile in room.tiles()
    ]
    powers = [tuple(power) for power in room.powers]
    return sha256(repr((1, room.width, _stored_doors(room), powers, tiles)).encode()).hexdigest()[:12]


def room_checksum(room: Room) -> int:
    """A checksum of what the rules read: not its name, its hint, its solution or its sight."""
    return zlib.crc32("".join(checksum_parts(room)).encode())


def checksum_parts(room: Room) -> list[str]:
    """The text behind a room's checksum: each tile's name and a separator, then the door and the powers."""
    tiles = list(chain.from_iterable(room.rows))
    ids = list(map(id, tiles))  # a room's tiles are a few objects, and slow to hash
    names = {key: tile_name(tile) for key, tile in dict(zip(ids, tiles, strict=True)).items()}
    parts = [","] * (2 * len(tiles))
    parts[::2] = map(names.__getitem__, ids)
    parts[2 * room.width - 1 :: 2 * room.width] = "\n" * room.height
    return [*parts, f"{_stored_doors(room)}", *[f"\n{power.kind} {power.hearts}" for power in room.powers]]


def _stored_doors(room: Room) -> object:
    """Lolo 1.0 stored the column of a door in the top wall, or None for stairs, and those values stay."""
    doors = [door.at if door.side is UP else (door.side.name, door.at) for door in room.exits]
    if room.entrance is not None:
        return doors, room.entrance
    return doors[0] if len(doors) == 1 else doors or None


def tile_name(tile: Tile) -> str:
    return f"{tile.terrain.name} {tile.way.name} {tile.thing and tile.thing.name} {tile.facing.name}"
