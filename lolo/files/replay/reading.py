"""Reading a replay's file: a room, moves, what they should lead to and perhaps a recording."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from lolo.files.mistakes import FileError, Mistake, RoomError, quote
from lolo.files.replay.expect import read_expect
from lolo.files.replay.recording import Recording, read_recording
from lolo.files.room.reading import MAX_ROOM_BYTES, default_name, read_room, room_from_table
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import MEGABYTE, AnyPath, check_size, plain_lines, read_text
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.moves import MAX_ACTIONS
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.rules.state import State, start

REPLAY_FORMAT = 2  # the newest
MAX_REPLAY_BYTES = 16 * MEGABYTE
REPLAY_KEYS = ("format", "room", "moves", "expect", "checkpoints", "recording")
ROOMS_KEPT = 128
_CHECKPOINT_EXAMPLE = '{ moves = "R4", expect = { tick = 32 } }'
_ROOM_EXAMPLE = 'room = "my-room.toml", or a [room] table'

# Gives a room's text by its path from the replay's folder, or None if there is no such room.
RoomReader = Callable[[str], str | None]


class ReplayError(FileError):
    """A replay that cannot be used. `mistakes` lists all that is wrong with it and with its room."""


class Checkpoint(NamedTuple):
    """A moment in a replay, and what should be true then."""

    name: str  # may be empty
    action: int  # how many actions have been played by then, from the start of the game
    expect: dict[str, Any]


class Replay(NamedTuple):
    """A room and the actions of one game in it."""

    room: Room
    actions: str
    expect: dict[str, Any]  # at its end; empty in a replay that can be watched but is no test
    recording: Recording | None = None
    checkpoints: tuple[Checkpoint, ...] = ()  # if it has any, the last is its end
    room_file: str | None = None  # the room's path, unless the replay holds the room or its share code

    @property
    def expectations(self) -> tuple[Checkpoint, ...]:
        """Its checkpoints, or else its end as the only one."""
        return self.checkpoints or (Checkpoint("", len(self.actions), self.expect),)

    def start(self) -> Playable:
        """Its game, before the first action."""
        # Replays that name one file share its Room, so its start is kept. Hashing a room would be slow.
        if id(self.room) not in _starts:
            if len(_starts) >= ROOMS_KEPT:
                _starts.clear()
            _starts[id(self.room)] = start(self.room)  # the state holds its room, so the id is not reused
        return _starts[id(self.room)].copy()


_starts: dict[int, State] = {}


def load_replay(path: AnyPath) -> Replay:
    """Raises ReplayError."""
    return read_replay(read_text(path, MAX_REPLAY_BYTES, ReplayError), path)


def read_replay(text: str, file: AnyPath = "replay", read_zipped: RoomReader | None = None) -> Replay:
    """The replay in a TOML text. Mistakes name `file`, and a room's path starts from its folder."""
    check_size(len(text), MAX_REPLAY_BYTES, file, ReplayError)
    text = plain_lines(text.removeprefix("\ufeff"))
    table = parse_toml(text, file, ReplayError)
    if "map" in table and "moves" not in table:
        raise ReplayError.about(file, "this is a room, not a replay; try 'lolo check' or 'lolo play'")
    faults = Faults()
    section = Section(table, REPLAY_KEYS, faults)
    if not section.check_format(REPLAY_FORMAT):
        raise ReplayError(Faults(faults[-1:]).locate(text, file))
    room, room_file, in_room_file = None, None, list[Mistake]()
    try:
        room, room_file = _read_room(section, file, read_zipped)
    except RoomError as error:
        in_room_file = error.mistakes
        section.fault("room", f"the room {quote(section.raw('room'))} cannot be used")
    has_lala = room is None or room.has_lala
    if "checkpoints" in section:
        actions, checkpoints = _read_checkpoints(section, has_lala)
        expect = checkpoints[-1].expect if checkpoints else {}
    else:
        section.require("moves", 'moves = "R4 U2"')
        actions, expect, checkpoints = section.actions("moves", has_lala), read_expect(section, has_lala), ()
    recording = read_recording(section)
    if faults or room is None:
        raise ReplayError(faults.locate(text, file) + in_room_file)
    return Replay(room, actions, expect, recording, checkpoints, room_file)


def _read_checkpoints(replay: Section, has_lala: bool) -> tuple[str, tuple[Checkpoint, ...]]:
    """The actions of them all, and the checkpoints."""
    for key in ("moves", "expect"):
        if key in replay:
            replay.faults.add(replay.keys_of(key), f"with checkpoints, each has its own {key!r}", at_key=True)
    if replay.raw("checkpoints") == []:
        replay.fault("checkpoints", "there are no checkpoints in this list")
    if isinstance(replay.raw("checkpoints"), dict):
        replay.fault("checkpoints", "begin each checkpoint with [[checkpoints]], in two pairs of brackets")
        return "", ()
    parts, checkpoints, count = [], [], 0
    for section in replay.sections("checkpoints", ("name", "moves", "expect"), _CHECKPOINT_EXAMPLE):
        parts.append(section.actions("moves", has_lala))
        count += len(parts[-1])
        if count > MAX_ACTIONS:
            section.fault("moves", f"too many moves: the limit is {MAX_ACTIONS:,} actions in all")
            break
        checkpoints.append(Checkpoint(section.text("name"), count, read_expect(section, has_lala)))
    return "".join(parts), tuple(checkpoints)


def _read_room(
    replay: Section, file: AnyPath, read_zipped: RoomReader | None
) -> tuple[Room | None, str | None]:
    """The room, and its path if it has a file of its own."""
    if not replay.require("room", _ROOM_EXAMPLE):
        return None, None
    source = replay.raw("room")
    if isinstance(source, dict):
        name = default_name(file).removesuffix(".replay")
        return room_from_table(source, replay.faults, replay.keys_of("room"), name), None
    if not isinstance(source, str):
        replay.fault("room", f"expected {_ROOM_EXAMPLE}, not {quote(source)}")
        return None, None
    if is_share_code(source):
        return load_room(source), None
    # Making a Path would cost a tenth of verifying a short replay.
    relative = source.replace("\\", "/").removeprefix("./")
    path = os.path.join(os.path.dirname(file), relative)  # noqa: PTH118, PTH120
    if read_zipped:
        text = read_zipped(relative)
    else:
        # Not Path.is_file, which raises for a name that is too long. A pipe would hang its reader.
        text = read_text(path, MAX_ROOM_BYTES, RoomError) if os.path.isfile(path) else None  # noqa: PTH113
    if text is None:
        replay.fault(
            "room", f"there is no file {quote(source)}; a room's path starts from the replay's folder"
        )
        return None, None
    return _room_in(text, path), None if read_zipped else path


# Many replays share a few rooms. The text is part of the key, so an edited room is read anew.
_room_in = lru_cache(maxsize=ROOMS_KEPT)(read_room)
