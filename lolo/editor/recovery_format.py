"""The text of a recovery file: an unsaved room, pack or map, its path, and that file as it was opened."""

from __future__ import annotations

import os
import tomllib
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote_to_bytes

import tomli_w

from lolo.editor import doors, edits, map_edits
from lolo.editor.document import Document
from lolo.editor.map_document import MapDocument
from lolo.editor.map_edits import MapDraft, MapError
from lolo.editor.pack_document import PackDocument
from lolo.files.folders import is_room_name
from lolo.files.pack.labyrinth_map import LabyrinthMap
from lolo.files.pack.model import Floor, Pack
from lolo.files.room.reading import read_draft
from lolo.files.room.writing import room_text
from lolo.files.saves.store import DamagedError, field
from lolo.rules.room import Room

FORMAT = 2  # for a pack or a map. A room's is still 1, since the text inside says its own format.
AnyDocument = Document | PackDocument | MapDocument


class Work(NamedTuple):
    """A snapshot of a document, which another thread may write."""

    draft: Room | Pack | MapDraft
    path: Path | None
    opened: bytes | None

    @staticmethod
    def of(document: AnyDocument) -> Work:
        if isinstance(document, MapDocument):
            return Work(
                document.draft._replace(rooms=document.unsaved_rooms), document.path, document.content
            )
        return Work(document.undo_stack.now, document.path, document.content)


def recovery_text(work: Work) -> str:
    table: dict[str, Any]
    if isinstance(work.draft, Pack):
        table = {"format": FORMAT, "pack": _pack_table(work.draft)}
    elif isinstance(work.draft, MapDraft):
        table = {"format": FORMAT, "map": _map_table(work.draft)}
    else:
        table = {"format": 1, "room": room_text(work.draft)}
    if work.path:
        table["path"] = _quoted(work.path)
    if work.opened is not None:
        table["opened"] = work.opened.decode()
    return tomli_w.dumps(table)


def read_recovery(text: str) -> AnyDocument:
    """The document as it was opened, with the unsaved work as one edit. Raises ValueError."""
    table = tomllib.loads(text)
    if field(table, "format", int) > FORMAT:
        raise DamagedError("it is from a newer Lolo")
    opened = field(table, "opened", str).encode() if "opened" in table else None
    if "pack" in table:
        pack = PackDocument(Path(_unquoted(field(table, "path", str))).parent)
        pack.content = opened  # so that saving asks before it replaces a newer pack.toml
        pack.undo_stack.change(_read_pack(table["pack"], pack.saved))
        return pack
    if "map" in table:
        chart = MapDocument(Path(_unquoted(field(table, "path", str))).parent)
        chart.content = opened
        chart.undo_stack.change(_read_map(table["map"], chart))
        return chart
    path = Path(_unquoted(field(table, "path", str))) if "path" in table else None
    document = Document(edits.blank(), path) if opened is None else Document.from_content(opened, path)
    document.undo_stack.change(read_draft(field(table, "room", str))[0])
    return document


def _pack_table(pack: Pack) -> dict[str, Any]:
    floors = [
        {
            "name": floor.name,
            "theme": floor.theme,
            "story": floor.story,
            "wing": floor.wing,
            "rooms": [*map(_quoted, floor.rooms)],
        }
        for floor in pack.floors
    ]
    return {"name": pack.name, "author": pack.author, "description": pack.description, "floors": floors}


def _read_pack(table: object, on_disk: Pack) -> Pack:
    """Rooms that have gone since are dropped, and new ones join the last floor."""
    unplaced = dict.fromkeys(on_disk.rooms, True)
    floors = []
    for floor in field(table, "floors", list):
        names = [_unquoted(str(room)) for room in field(floor, "rooms", list)]
        rooms = tuple(name for name in names if unplaced.pop(name, False))
        name, theme, story = (field(floor, key, str) for key in ("name", "theme", "story"))
        floors.append(Floor(name, theme, rooms, story, field(floor, "wing", bool, False)))
    if not floors:
        raise DamagedError("it has no floors")
    floors[-1] = floors[-1]._replace(rooms=(*floors[-1].rooms, *unplaced))
    return on_disk._replace(
        name=field(table, "name", str),
        author=field(table, "author", str),
        description=field(table, "description", str),
        floors=tuple(floors),
    )


def _map_table(draft: MapDraft) -> dict[str, Any]:
    start, goal, places, locks = map_edits.from_corner(draft.map)
    return {
        "start": _quoted(start),
        "goal": _quoted(goal),
        "places": [
            {"file": _quoted(file), "column": column, "row": row, "lock": locks.get(file, 0)}
            for file, (column, row) in places.items()
        ],
        "rooms": [{"file": _quoted(file), "text": room_text(room)} for file, room in draft.rooms.items()],
    }


def _read_map(table: object, on_disk: MapDocument) -> MapDraft:
    """Rooms that have gone since are dropped. One that was edited since takes only the map's doors."""
    rooms = dict(on_disk.draft.rooms)
    for each in field(table, "rooms", list):
        file, room = _unquoted(field(each, "file", str)), read_draft(field(each, "text", str))[0]
        if file in rooms:
            rooms[file] = doors.with_doors(rooms[file], {door.side: door.at for door in room.exits})
        elif file == Path(file).name and is_room_name(file) and file not in on_disk.unreadable:
            rooms[file] = room
    places, locks = {}, {}
    for each in field(table, "places", list):
        file = _unquoted(field(each, "file", str))
        if file in rooms or file in on_disk.unreadable:
            places[file] = field(each, "column", int), field(each, "row", int)
            locks[file] = field(each, "lock", int)
    start, goal = (_unquoted(field(table, key, str)) for key in ("start", "goal"))
    try:
        return map_edits.with_map(
            on_disk.draft._replace(rooms=rooms), LabyrinthMap(start, goal, places, locks)
        )
    except MapError as error:
        raise DamagedError(str(error)) from error


def _quoted(path: Path | str) -> str:
    return quote(os.fsencode(path))  # a file's name need not be Unicode


def _unquoted(text: str) -> str:
    return os.fsdecode(unquote_to_bytes(text))
