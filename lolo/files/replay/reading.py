"""Reading a replay's file: a room, moves, what they should lead to and perhaps a recording."""

from __future__ import annotations

from typing import Any, NamedTuple

from lolo.files.mistakes import FileError, Mistake, PackError, RoomError, quote
from lolo.files.replay.expect import read_expect
from lolo.files.replay.games import notation_of, start_game
from lolo.files.replay.recording import Recording, read_recording
from lolo.files.replay.room_edits import as_recorded
from lolo.files.replay.rooms import ROOMS_KEPT, RoomReader, named_built_in, read_room_of
from lolo.files.text import MEGABYTE, AnyPath, check_size, plain_lines, read_text
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.moves import MAX_ACTIONS
from lolo.rules.playable import Playable
from lolo.rules.room import Room

REPLAY_FORMAT = 2  # the newest
MAX_REPLAY_BYTES = 16 * MEGABYTE
REPLAY_KEYS = ("format", "room", "enter", "moves", "expect", "checkpoints", "recording")
_CHECKPOINT_EXAMPLE = '{ moves = "R4", expect = { tick = 32 } }'


class ReplayError(FileError):
    """A replay that cannot be used. `mistakes` lists all that is wrong with it and with its room."""


class Checkpoint(NamedTuple):
    """A moment in a replay, and what should be true then."""

    name: str  # may be empty
    action: int  # how many actions have been played by then, from the start of the game
    expect: dict[str, Any]


class Replay(NamedTuple):
    """A room or a labyrinth, and the actions of one game in it."""

    room: Room | Labyrinth  # a room that is entered by a door has its `entrance`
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
            _starts[id(self.room)] = start_game(self.room)  # the game holds its room, so the id is not reused
        return _starts[id(self.room)].copy()


_starts: dict[int, Playable] = {}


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
        room, room_file = read_room_of(section, file, read_zipped)
    except (RoomError, PackError) as error:
        in_room_file = error.mistakes
        section.fault("room", f"the room {quote(section.raw('room'))} cannot be used")
    recording = read_recording(section)
    # A player cannot keep a built-in labyrinth from being redrawn, and must not lose a game when it is.
    if recording and isinstance(room, Labyrinth) and room_file and named_built_in(section, file):
        recorded = as_recorded(room, recording.pieces, recording.room)
        room, room_file = recorded, room_file if recorded is room else None
    if "checkpoints" in section:
        actions, checkpoints = _read_checkpoints(section, room)
        expect = checkpoints[-1].expect if checkpoints else {}
    else:
        section.require("moves", 'moves = "R4 U2"')
        actions, expect, checkpoints = (
            section.actions("moves", *notation_of(room)),
            read_expect(section, room),
            (),
        )
    if faults or room is None:
        raise ReplayError(faults.locate(text, file) + in_room_file)
    return Replay(room, actions, expect, recording, checkpoints, room_file)


def _read_checkpoints(replay: Section, room: Room | Labyrinth | None) -> tuple[str, tuple[Checkpoint, ...]]:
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
    notation = notation_of(room)
    for section in replay.sections("checkpoints", ("name", "moves", "expect"), _CHECKPOINT_EXAMPLE):
        parts.append(section.actions("moves", *notation))
        count += len(parts[-1])
        if count > MAX_ACTIONS:
            section.fault("moves", f"too many moves: the limit is {MAX_ACTIONS:,} actions in all")
            break
        checkpoints.append(Checkpoint(section.text("name"), count, read_expect(section, room)))
    return "".join(parts), tuple(checkpoints)
