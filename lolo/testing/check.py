"""Checking rooms and packs: every mistake, and each stored solution played to its win."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from lolo.files.folders import belongs_in_pack, find_files, is_inside, is_pack_name
from lolo.files.mistakes import FileError, Mistake, RoomError, plural
from lolo.files.pack.reading import OUTSIDE, is_pack, load_pack
from lolo.files.room.reading import MAX_ROOM_BYTES, ROOM_KEYS, read_room
from lolo.files.room.sources import CODE_SOURCE, is_share_code, load_room
from lolo.files.text import read_text, reason
from lolo.files.toml.reading import Faults, Section, parse_toml
from lolo.rules.room import Room
from lolo.rules.state import run

Themes = Callable[[], Collection[str]]  # asked only if there is a pack.toml


class CheckResult(NamedTuple):
    """What checking one room or one pack.toml found."""

    mistakes: list[Mistake]
    is_room: bool = True
    solved: bool = False


def check(source: str, themes: Themes = tuple) -> Iterator[CheckResult]:
    """Check a room, a share code, a pack.toml with its rooms, or a folder at any depth."""
    if is_share_code(source):
        yield _check_code(source)
        return
    path = Path(source)
    if not os.path.lexists(source) or not is_pack(path):
        yield _check_room(source)
        return
    folder = path if path.is_dir() else path.parent
    try:
        files = find_files(folder, belongs_in_pack)
    except OSError as cause:
        message = f"cannot read this folder: {reason(cause)}"
        yield CheckResult([Mistake(str(cause.filename), 1, 1, message)], is_room=False)
        return
    for file in files:
        if is_pack_name(file.name):
            yield _check_pack(file, themes())
        elif file.is_symlink() and not is_inside(file, folder):
            yield CheckResult([Mistake(str(file), 1, 1, OUTSIDE)])
        else:
            yield _check_room(str(file))


def solution_failure(room: Room) -> str:
    """Why the room's solution does not win, or nothing if it does or there is none."""
    if not room.solution.strip():
        return ""
    state = run(room, room.solution)
    if state.won:
        return ""
    place = state.summary()["lolo"]
    if state.death is not None:
        return (
            f"the solution does not win: Lolo is dead ({state.death.cause}) at {place} on tick {state.tick}"
        )
    left = (
        f"with {plural(state.hearts_left, 'heart')} left"
        if state.hearts_left
        else "short of the exit"
        if state.has_jewel
        else "without the jewel"
    )
    return f"the solution does not win: it leaves Lolo at {place}, {left}"


def _check_room(file: str) -> CheckResult:
    try:
        text = read_text(file, MAX_ROOM_BYTES, RoomError)
        room = read_room(text, file)
    except FileError as error:
        return CheckResult(error.mistakes)
    if failure := solution_failure(room):
        faults = Faults()
        Section(parse_toml(text, file), ROOM_KEYS, faults).fault("solution", failure)
        return CheckResult(faults.locate(text, file))
    return CheckResult([], solved=bool(room.solution.strip()))


def _check_code(code: str) -> CheckResult:
    try:
        room = load_room(code)
    except FileError as error:
        return CheckResult(error.mistakes)
    if failure := solution_failure(room):
        return CheckResult([Mistake(CODE_SOURCE, 1, 1, failure)])
    return CheckResult([], solved=bool(room.solution.strip()))


def _check_pack(file: Path, themes: Collection[str]) -> CheckResult:
    try:
        load_pack(file, themes)
    except FileError as error:
        return CheckResult(error.mistakes, is_room=False)
    return CheckResult([], is_room=False)
