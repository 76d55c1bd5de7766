"""Checking rooms and packs: every mistake, and each stored solution played to its win."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lolo.files.built_in import real_path
from lolo.files.folders import belongs_in_pack, find_files, is_inside, is_pack_name
from lolo.files.mistakes import CODE_SOURCE, FileError, Mistake, RoomError, plural
from lolo.files.pack.model import OUTSIDE, Pack
from lolo.files.pack.reading import is_pack, is_zip, load_pack
from lolo.files.room.flaws import Flaw
from lolo.files.room.reading import MAX_ROOM_BYTES, ROOM_KEYS, add_flaws, read_room
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import read_text, reason
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.doors import SIDES
from lolo.rules.room import Room
from lolo.rules.state import State, run
from lolo.testing.wording import victim_of, whereabouts

NO_SOLUTION = "no mistakes, but no stored solution shows that it can be won; `lolo solve --save` stores one"


class CheckResult(NamedTuple):
    """What checking one room or one pack.toml found."""

    file: str
    mistakes: list[Mistake]
    is_room: bool = True
    wins: int = 0  # how many of its stored solutions were played to a win
    seconds: float = 0

    @property
    def solved(self) -> bool:
        return self.wins > 0

    @property
    def is_unproved(self) -> bool:
        """Whether it is a sound room with no solution to show that it can be won."""
        return self.is_room and not self.mistakes and not self.solved

    @property
    def report(self) -> str:
        return NO_SOLUTION if self.is_unproved else "\n".join(map(str, self.mistakes))


class Check(NamedTuple):
    """A room or a pack.toml that is checked when this is called."""

    file: str
    function: Callable[[str], CheckResult]

    def __call__(self) -> CheckResult:
        began = time.perf_counter()
        return self.function(self.file)._replace(seconds=time.perf_counter() - began)


def check(source: str) -> Iterator[CheckResult]:
    """Check a room, a share code, a pack with its rooms, or a folder at any depth."""
    return (each() for each in find_checks(source))


def find_checks(source: str) -> list[Check]:
    """All that `check` would check, without yet reading it."""
    if is_share_code(source):
        return [Check(source, _check_code)]
    source = str(real_path(source))
    path = Path(source)
    if not os.path.lexists(source) or not is_pack(path):
        return [Check(source, _check_room)]
    if is_zip(path):
        return _zip_checks(source)
    folder = path if path.is_dir() else path.parent
    try:
        files = find_files(folder, belongs_in_pack)
    except OSError as cause:
        return [
            Check(str(cause.filename), partial(_refuse, f"cannot read this folder: {reason(cause)}", False))
        ]
    checks = []
    for file in files:
        if is_pack_name(file.name):
            checks.append(Check(str(file), _check_pack))
        elif file.is_symlink() and not is_inside(file, folder):
            checks.append(Check(str(file), partial(_refuse, OUTSIDE, True)))
        else:
            checks.append(Check(str(file), _check_room))
    return checks


def _zip_checks(source: str) -> list[Check]:
    from lolo.files.pack.archive import read_archive  # zipfile is slow to import

    try:
        files = read_archive(Path(source)).files
    except FileError:
        files = {}  # checking the pack says why
    pack = Pack(Path(source), "", (), zipped=files)
    return [Check(source, _check_pack)] + [
        Check(str(pack.path(name)), partial(_check_room, read=partial(pack.text, name)))
        for name in files
        if not is_pack_name(Path(name).name)
    ]


def _refuse(message: str, is_room: bool, file: str) -> CheckResult:
    return CheckResult(file, [Mistake(file, 1, 1, message)], is_room)


def _play_solutions(room: Room) -> tuple[int, list[Flaw]]:
    """How many stored solutions win, if all do, and each key of the room that they show to be wrong."""
    wins, flaws = 0, []
    for side, moves in (("", room.solution), *room.solutions):
        if not moves.strip():
            continue
        key, which = ("solutions", f"the {side} door's solution") if side else ("solution", "the solution")
        state = run(room.entered(SIDES.get(side)), moves)
        wins += state.won
        if not state.won:
            flaws.append(Flaw(f"{which} does not win: {_how_it_ends(state)}", key, side=side))
        elif not side and room.par is not None and state.steps > room.par:
            steps = plural(state.steps, "step")
            flaws.append(Flaw(f"the par is {room.par:,}, but the solution takes {steps}", "par"))
    return wins if all(flaw.key == "par" for flaw in flaws) else 0, flaws


def _how_it_ends(state: State) -> str:
    summary = state.summary()
    if state.death is not None:
        victim, place = victim_of(summary)
        return f"{victim} is dead ({state.death.cause}) at {place} on tick {state.tick}"
    if state.hearts_left:
        return f"it leaves {whereabouts(summary)}, with {plural(state.hearts_left, 'heart')} left"
    return (
        f"it leaves {whereabouts(summary)}, {'short of the exit' if state.has_jewel else 'without the jewel'}"
    )


def _check_room(file: str, read: Callable[[], str] | None = None) -> CheckResult:
    try:
        text = read() if read else read_text(file, MAX_ROOM_BYTES, RoomError)
        room = read_room(text, file)
    except FileError as error:
        return CheckResult(file, error.mistakes)
    wins, flaws = _play_solutions(room)
    faults = Faults()
    if flaws:
        add_flaws(Section(parse_toml(text, file), ROOM_KEYS, faults), flaws)
    return CheckResult(file, faults.locate(text, file), wins=wins)


def _check_code(code: str) -> CheckResult:
    try:
        wins, flaws = _play_solutions(load_room(code))
    except FileError as error:
        return CheckResult(CODE_SOURCE, error.mistakes)
    return CheckResult(CODE_SOURCE, [Mistake(CODE_SOURCE, 1, 1, flaw.message) for flaw in flaws], wins=wins)


def _check_pack(file: str) -> CheckResult:
    from lolo.picture.atlas import themes  # only a pack.toml names a theme

    try:
        pack = load_pack(file, themes())
        # Each room's own check reports the mistakes that it has by itself.
        mistakes = pack.draft_labyrinth()[2] if pack.map else []
    except FileError as error:
        return CheckResult(file, error.mistakes, is_room=False)
    return CheckResult(file, mistakes, is_room=False)
