"""What is wrong with a draft, in the words of someone who is drawing it."""

from __future__ import annotations

from pathlib import PurePath
from typing import NamedTuple

from lolo.editor import doors
from lolo.editor.document import Document
from lolo.editor.shapes import Area, Cell
from lolo.files.mistakes import CODE_SOURCE, FileError, Mistake
from lolo.files.room.flaws import Flaw, find_flaws
from lolo.files.text import reason
from lolo.rules.doors import SIDES
from lolo.rules.geometry import TILE
from lolo.rules.kinds import CHEST, LOLO
from lolo.rules.room import Room
from lolo.rules.state import start

_MOST_MISTAKES = 5


class Problem(NamedTuple):
    """Something to mend, and the tile to mark for it."""

    words: str
    cell: Cell | None = None
    stops_play: bool = True


def find_problems(document: Document) -> list[Problem]:
    room = document.room
    misread = [*document.misread_tiles, *(mistake for mistake in document.misread if mistake.tile is None)]
    return (room_flaws(room) or _deadly_start(room)) + [
        Problem(mistake_text(each), each.tile, False) for each in misread
    ]


def mistake_text(mistake: Mistake) -> str:
    return sentence(f"line {mistake.line} of the file: {mistake.message}")


def room_flaws(room: Room) -> list[Problem]:
    """What keeps a room from being played."""
    flaws = find_flaws(room)
    if not flaws:
        return []
    things = {tile.thing for row in room.rows for tile in row}
    missing = ["Lolo" if kind is LOLO else f"a {kind.name}" for kind in (LOLO, CHEST) if kind not in things]
    others = [_worded(flaw, room) for flaw in flaws if flaw.tile or flaw.key != "map"]
    return [Problem(f"Place {' and '.join(missing)}.")] * bool(missing) + others


def _worded(flaw: Flaw, room: Room) -> Problem:
    door = doors.written_cell(room) if flaw.key in ("door", "doors") else None
    if flaw.key == "solutions" and (blocked := room.door_on(SIDES[flaw.side])):
        door = Area.of(room).nearest(blocked.inside)
    return Problem(sentence(flaw.message), flaw.tile or door)


def _deadly_start(room: Room) -> list[Problem]:
    state = start(room)
    if state.death is None:
        return []
    hero = state.lala if state.lala and state.death.victim == state.lala.index else state.lolo
    return [Problem(f"{hero.name.title()} starts in a gaze.", (hero.x // TILE, hero.y // TILE), False)]


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].rstrip('.')}."


def error_text(error: Exception) -> str:
    """Why a file or a code could not be used, for a dialog."""
    if not isinstance(error, FileError):
        return f"{getattr(error, 'filename', None) or 'The system refused'}: {reason(error)}."
    return "\n".join(map(_located, error.mistakes[:_MOST_MISTAKES]))


def _located(mistake: Mistake) -> str:
    if mistake.file == CODE_SOURCE:
        return sentence(mistake.message)
    return f"{PurePath(mistake.file).name}:{mistake.line}:{mistake.column}: {mistake.message}"
