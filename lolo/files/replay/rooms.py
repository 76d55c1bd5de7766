"""Reading a replay's `room` and `enter`: where its game is played."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lolo.files.built_in import find_built_in
from lolo.files.folders import is_pack_name, is_zip_name
from lolo.files.mistakes import RoomError, quote
from lolo.files.room.reading import MAX_ROOM_BYTES, default_name, read_room, room_from_table
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import AnyPath, read_text
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.rules.doors import SIDES
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room

if TYPE_CHECKING:
    from pathlib import Path

    from lolo.files.toml.positions import Keys

ROOMS_KEPT = 128
_ROOM_EXAMPLE = 'room = "my-room.toml", or a [room] table'

# Given a path from the replay's folder: a room's text, a labyrinth, or None if there is neither.
RoomReader = Callable[[str], str | Labyrinth | None]


def entered(room: Room | Labyrinth, side: str | None) -> Room | Labyrinth:
    """The room as it is played from its door on that side. Raises ValueError if it cannot be."""
    if side is None:
        return room
    if isinstance(room, Labyrinth):
        raise ValueError("a labyrinth begins in its start room; only a single room is entered by a door")
    if plain_word(side) not in SIDES:
        raise ValueError(f"a side is one of {', '.join(SIDES)}, not {quote(side)}")
    return room.entered(SIDES[plain_word(side)])


def read_room_of(
    replay: Section, file: AnyPath, read_zipped: RoomReader | None = None
) -> tuple[Room | Labyrinth | None, str | None]:
    """The room or labyrinth, and its path if it has one. Raises RoomError or PackError for another file."""
    side = replay.word("enter", SIDES)
    room, path = _read_room(replay, file, read_zipped)
    try:
        return room and entered(room, side), path
    except ValueError as error:
        replay.fault("enter", str(error))
        return None, None


def _read_room(
    replay: Section, file: AnyPath, read_zipped: RoomReader | None
) -> tuple[Room | Labyrinth | None, str | None]:
    if not replay.require("room", _ROOM_EXAMPLE):
        return None, None
    source = replay.raw("room")
    if isinstance(source, dict):
        name = default_name(file).removesuffix(".replay")
        return held_room(source, replay.faults, replay.keys_of("room"), name), None
    if not isinstance(source, str):
        replay.fault("room", f"expected {_ROOM_EXAMPLE}, not {quote(source)}")
        return None, None
    if is_share_code(source):
        return load_room(source), None
    # Making a Path would cost a tenth of verifying a short replay.
    relative = source.replace("\\", "/").removeprefix("./") or "." * bool(source)
    path = os.path.join(os.path.dirname(file), relative)  # noqa: PTH118, PTH120
    if read_zipped:
        if (found := read_zipped(relative)) is not None:
            return _room_in(found, path) if isinstance(found, str) else found, None
    elif is_room_file(path):
        return _room_in(read_text(path, MAX_ROOM_BYTES, RoomError), path), path
    elif relative:
        from lolo.files.replay.labyrinths import labyrinth_of, names_pack  # a room should not wait for packs

        built_in = named_built_in(replay, file)
        if names_pack(pack := built_in or path):
            return labyrinth_of(pack), str(pack)
        if built_in and is_room_file(str(built_in)):
            return load_room(built_in), None
    replay.fault("room", f"there is no file {quote(source)}; a room's path starts from the replay's folder")
    return None, None


def named_built_in(replay: Section, file: AnyPath) -> Path | None:
    """The built-in pack or room that a replay's `room` names, if it does."""
    source = replay.raw("room")
    if not isinstance(source, str) or is_share_code(source):
        return None
    return find_built_in(source.removeprefix("./"), os.path.dirname(file))  # noqa: PTH120


def held_room(
    table: Mapping[str, Any], faults: Faults, keys: Keys = (), name: str = ""
) -> Room | Labyrinth | None:
    """The room or labyrinth that a table holds. It is fit to play only if this adds nothing to `faults`."""
    if "labyrinth" not in map(str.lower, table):
        return room_from_table(table, faults, keys, name)
    from lolo.files.replay.labyrinths import labyrinth_from_table

    return labyrinth_from_table(table, faults, keys, name)


def is_room_file(path: str) -> bool:
    """Whether there is a file there that is not a pack. A pipe is not, as it would hang its reader."""
    name = os.path.basename(path)  # noqa: PTH119
    # Not Path.is_file, which raises for a name that is too long.
    return not is_zip_name(name) and not is_pack_name(name) and os.path.isfile(path)  # noqa: PTH113


# Many replays share a few rooms. The text is part of the key, so an edited room is read anew.
_room_in = lru_cache(maxsize=ROOMS_KEPT)(read_room)
