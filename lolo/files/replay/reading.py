"""Replay files: a room, moves, what they should lead to and, in a recorded one, each state on the way."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from lolo.files.folders import REPLAY_SUFFIX as REPLAY_SUFFIX
from lolo.files.mistakes import FileError, Mistake, RoomError, quote
from lolo.files.outputs import Output, write_output
from lolo.files.replay.edits import is_untouched_recording
from lolo.files.replay.expect import read_expect
from lolo.files.replay.recording import Recording, read_recording, record
from lolo.files.room.reading import MAX_ROOM_BYTES, default_name, read_room, room_from_table
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.room.writing import pair_text, room_text
from lolo.files.text import MEGABYTE, AnyPath, check_size, plain_lines, read_text
from lolo.files.toml.reading import Faults, Section, parse_toml
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room

REPLAY_FORMAT = 1
MAX_REPLAY_BYTES = 16 * MEGABYTE
REPLAY_KEYS = ("format", "room", "moves", "expect", "recording")
ROOMS_KEPT = 128
_ROOM_EXAMPLE = 'room = "my-room.toml", or a [room] table'


class ReplayError(FileError):
    """A replay that cannot be used. `mistakes` lists all that is wrong with it and with its room."""


class Replay(NamedTuple):
    room: Room
    actions: str
    expect: dict[str, Any]  # empty in a replay that can be watched but is no test
    recording: Recording | None = None


def load_replay(path: AnyPath) -> Replay:
    """Raises ReplayError."""
    return read_replay(read_text(path, MAX_REPLAY_BYTES, ReplayError), path)


def read_replay(text: str, file: AnyPath = "replay") -> Replay:
    """The replay in a TOML text. `file` stands in its mistakes, and a room's file is sought beside it."""
    check_size(len(text), MAX_REPLAY_BYTES, file, ReplayError)
    text = plain_lines(text.removeprefix("\ufeff"))
    table = parse_toml(text, file, ReplayError)
    if "map" in table and "moves" not in table:
        raise ReplayError.about(file, "this is a room, not a replay; try 'lolo check' or 'lolo play'")
    faults = Faults()
    section = Section(table, REPLAY_KEYS, faults)
    if not section.check_format(REPLAY_FORMAT):
        raise ReplayError(Faults(faults[-1:]).locate(text, file))
    room, in_room_file = None, list[Mistake]()
    try:
        room = _read_room(section, file)
    except RoomError as error:
        in_room_file = error.mistakes
        section.fault("room", f"the room {quote(section.raw('room'))} cannot be used")
    section.require("moves", 'moves = "R4 U2"')
    actions, expect, recording = section.actions("moves"), read_expect(section), read_recording(section)
    if faults or room is None:
        raise ReplayError(faults.locate(text, file) + in_room_file)
    return Replay(room, actions, expect, recording)


def _read_room(replay: Section, file: AnyPath) -> Room | None:
    if not replay.require("room", _ROOM_EXAMPLE):
        return None
    source = replay.raw("room")
    if isinstance(source, dict):
        name = default_name(file).removesuffix(".replay")
        return room_from_table(source, replay.faults, replay.keys_of("room"), name)
    if not isinstance(source, str):
        replay.fault("room", f"expected {_ROOM_EXAMPLE}, not {quote(source)}")
        return None
    if is_share_code(source):
        return load_room(source)
    # Making a Path would cost a tenth of verifying a short replay.
    path = os.path.join(os.path.dirname(file), source.replace("\\", "/"))  # noqa: PTH118, PTH120
    # Not Path.is_file, which raises for a name that is too long. A pipe or a device would hang its reader.
    if not os.path.isfile(path):  # noqa: PTH113
        replay.fault(
            "room", f"there is no file {quote(source)}; a room's path starts from the replay's folder"
        )
        return None
    return _room_in(read_text(path, MAX_ROOM_BYTES, RoomError), path)


# Many replays share a few rooms. The text is part of the key, so an edited room is read anew.
_room_in = lru_cache(maxsize=ROOMS_KEPT)(read_room)


def save_recording(path: AnyPath, room: Room, actions: str, room_file: AnyPath | None = None) -> None:
    """Record a game, in a file that holds the room or else names `room_file`. `actions` are any moves.

    Raises MovesError, OSError, or ReplayError if the file there is not an untouched recording.
    """
    named = None if room_file is None else _path_from(Path(path).parent, room_file)
    write_output(path, recording_text(room, parse_moves(actions), named), RECORDING, [room_file])


def _is_recording(path: Path) -> bool:
    return is_untouched_recording(read_text(path, MAX_REPLAY_BYTES), path, REPLAY_KEYS)


RECORDING = Output("a recording as Lolo wrote it", _is_recording, ReplayError)


def recording_text(room: Room, actions: str, room_file: str | None = None) -> str:
    text = pair_text("format", REPLAY_FORMAT)
    if room_file is not None:
        text += pair_text("room", room_file)
    text += pair_text("moves", _moves_text(actions))
    if room_file is None:
        text += "\n" + room_text(room._replace(solution=""), under="room")
    try:
        recording, end = record(room, actions)
    except Exception:  # the replay is wanted most of all when it reproduces a crash
        return f"{text}\n# The rules crashed on these moves.\n{_table_text('expect', {'outcome': 'playing'})}"
    expect = {key: value for key, value in end.summary().items() if value is not None}
    return f"{text}\n{_table_text('expect', expect)}\n{_table_text('recording', recording.table())}"


def _table_text(name: str, table: dict[str, Any]) -> str:
    return f"[{name}]\n" + "".join([pair_text(key, value) for key, value in table.items()])


def _moves_text(actions: str) -> str:
    moves = format_moves(actions)
    lines = re.sub(r"(.{90}\S*) ", "\\1\n", moves)
    # Without its spaces even the longest list of moves fits in a file.
    return lines.replace(" ", "") if len(lines) > MAX_REPLAY_BYTES // 2 else lines + "\n" * (lines != moves)


def _path_from(folder: Path, file: AnyPath) -> str | None:
    """With forward slashes, to open on any system. None if TOML cannot hold the name."""
    target = Path(file).parent.resolve() / Path(file).name
    start = folder.resolve()
    way = PurePath(os.path.relpath(target, start) if target.drive == start.drive else target).as_posix()
    return way if way.isprintable() and "\\" not in way and target.is_file() else None
