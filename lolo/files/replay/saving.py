"""Writing a game as a recorded replay, over nothing but an earlier recording that nobody has edited."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePath
from typing import Any

from lolo.files.built_in import built_in_folders
from lolo.files.outputs import Output, write_output
from lolo.files.replay.expect import LABYRINTH_KEYS, LALA_KEYS, NULLABLE_KEYS, SUMMARY_KEYS, read_expect
from lolo.files.replay.games import checksum_of, notation_of, start_game
from lolo.files.replay.labyrinths import labyrinth_text
from lolo.files.replay.pieces import recorded_pieces, summary_pieces
from lolo.files.replay.reading import MAX_REPLAY_BYTES, REPLAY_FORMAT, REPLAY_KEYS, ReplayError
from lolo.files.replay.recording import MAX_RECORDED, Recording, moves_checksum, read_recording, record
from lolo.files.replay.rooms import read_room_of
from lolo.files.room.writing import room_text
from lolo.files.text import AnyPath, read_text
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.files.toml.writing import pair_text
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.playable import Playable
from lolo.rules.room import Room


def save_recording(
    path: AnyPath, room: Room | Labyrinth, actions: str, room_file: AnyPath | None = None
) -> None:
    """Record a game, in a file that holds its room or labyrinth, or else names `room_file`.

    `actions` are any moves. Raises MovesError, OSError, or ReplayError if the file there is not an
    untouched recording.
    """
    named = None if room_file is None else _path_from(Path(path).parent, room_file)
    write_output(
        path, recording_text(room, parse_moves(actions, *notation_of(room)), named), RECORDING, [room_file]
    )


def recording_text(room: Room | Labyrinth, actions: str, room_file: str | None = None) -> str:
    """The file that `save_recording` writes."""
    is_new = isinstance(room, Labyrinth) or room.has_lala or room.doors or room.entrance
    text = pair_text("format", REPLAY_FORMAT if is_new else 1)
    if room_file is not None:
        text += pair_text("room", room_file)
    if isinstance(room, Room) and room.entrance:
        text += pair_text("enter", room.entrance[0])
    text += pair_text("moves", _moves_text(actions))
    if room_file is None and isinstance(room, Labyrinth):
        text += "\n" + labyrinth_text(room, under="room")
    elif room_file is None and isinstance(room, Room):
        text += "\n" + room_text(room.without_solutions(), under="room")
    try:
        recording, end = record(start_game(room), actions)
    except Exception:  # the replay is wanted most of all when it reproduces a crash
        return f"{text}\n# The rules crashed on these moves.\n{_table_text('expect', {'outcome': 'playing'})}"
    expect = whole_summary(end)
    return f"{text}\n{_table_text('expect', expect)}\n{_table_text('recording', recording.table())}"


def whole_summary(game: Playable) -> dict[str, Any]:
    """An `expect` table that holds a game to all of its summary."""
    return {key: value for key, value in game.summary().items() if value is not None}


def _table_text(name: str, table: dict[str, Any]) -> str:
    return f"[{name}]\n" + "".join([pair_text(key, value) for key, value in table.items()])


def _moves_text(actions: str) -> str:
    moves = format_moves(actions)
    lines = re.sub(r"(.{90}\S*) ", "\\1\n", moves)
    # Without its spaces even the longest list of moves fits in a file.
    return lines.replace(" ", "") if len(lines) > MAX_REPLAY_BYTES // 2 else lines + "\n" * (lines != moves)


def _path_from(folder: Path, file: AnyPath) -> str | None:
    """With forward slashes, to open on any system. None if TOML cannot hold the name."""
    target = Path(file).resolve() if Path(file).is_dir() else Path(file).parent.resolve() / Path(file).name
    for name, built_in in built_in_folders().items() if target.is_dir() else ():
        if built_in.resolve() == target and not os.path.lexists(folder / name):
            return name
    base = folder.resolve()
    way = PurePath(os.path.relpath(target, base) if target.drive == base.drive else target).as_posix()
    return way if way.isprintable() and "\\" not in way and (target.is_file() or target.is_dir()) else None


def _is_untouched_recording(file: Path) -> bool:
    """Whether a replay holds only what recording it wrote. Raises FileError if it is not TOML."""
    from lolo.files.toml.positions import comments  # slow to import

    text = read_text(file, MAX_REPLAY_BYTES)
    table, faults = parse_toml(text, file), Faults()
    replay = Section(table, REPLAY_KEYS, faults)
    recording = read_recording(replay)
    if recording is None or "checkpoints" in replay or comments(text) or "#" in replay.text("moves"):
        return False
    if isinstance(replay.raw("room"), dict):
        held = read_room_of(replay, file)[0]
        if held is None or checksum_of(held) != recording.room:
            return False
        if any(
            room.solution or room.solutions
            for room in ([held] if isinstance(held, Room) else held.rooms.values())
        ):
            return False
    return (
        moves_checksum(replay.actions("moves", *notation_of(None))) == recording.moves
        and _expects_what_was_recorded(replay, recording)
        and not faults
    )


def _expects_what_was_recorded(replay: Section, recording: Recording) -> bool:
    expect = read_expect(replay)
    keys = {*SUMMARY_KEYS, *LALA_KEYS * ("lala" in expect), *LABYRINTH_KEYS * ("room" in expect)}
    if replay.faults or expect.keys() - NULLABLE_KEYS != keys.difference(NULLABLE_KEYS):
        return False
    if any(isinstance(value, dict) for value in expect.values()):
        return False  # a person has put in a range, or picked some pieces
    end = recording.point_after(recording.length)
    if end is None or recording.length == MAX_RECORDED:
        return True  # its end was not recorded
    recorded = end.summary() | (recorded_pieces(recording.pieces, recording.length) or {})
    return all(recorded.get(key, value) == value for key, value in (expect | summary_pieces(expect)).items())


RECORDING = Output("a recording as Lolo wrote it", _is_untouched_recording, ReplayError)
