"""Tiles as text, so that they travel between rooms, windows and text editors."""

from __future__ import annotations

from lolo.files.mistakes import RoomError
from lolo.files.room.reading import MAX_ROOM_BYTES, Rows, read_draft
from lolo.files.room.writing import room_text
from lolo.files.toml.writing import pair_text
from lolo.rules.room import Room


def tiles_text(rows: Rows) -> str:
    """The tiles as rows of map symbols, with a legend only if they need one."""
    text = room_text(Room(rows))
    text = text[text.index("map =") :]
    return text if "[legend]" in text else text.split('"""')[1].lstrip("\n")


def tiles_from(text: str) -> Rows | None:
    """The tiles in some rows of a map, or in a whole room's text; None for anything else."""
    if len(text) > MAX_ROOM_BYTES:
        return None
    for attempt in (text, pair_text("map", text.encode(errors="replace").decode())):
        try:
            room, mistakes = read_draft(attempt)
        except RoomError:
            continue
        misread = [each for each in mistakes if each.tile and not room.rows[each.tile[1]][each.tile[0]].thing]
        return None if misread else room.rows
    return None
