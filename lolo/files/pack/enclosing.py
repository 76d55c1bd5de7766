"""The pack that a room's file lies in, for a room that was opened by itself."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from lolo.files.folders import PACK_FILE, is_inside
from lolo.files.mistakes import PackError
from lolo.files.pack.model import OUTSIDE
from lolo.files.pack.reading import MAX_PACK_BYTES, PACK_KEYS, floor_sections, loose_name
from lolo.files.text import read_text
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section, plain_word


def pack_above(room: Path) -> Path | None:
    """The nearest folder above a room's file that has a pack.toml."""
    return next((parent for parent in room.parents if (parent / PACK_FILE).is_file()), None)


def theme_of(room: Path) -> str:
    """The theme of the floor that lists a room's file, if one does. Raises PackError.

    It reads only pack.toml: a list of rooms asks this of each, and must not search the folder each time.
    """
    room = room.resolve()
    folder = pack_above(room)
    if folder is None:
        return ""
    themes = _themes_by_room(_read_index(folder / PACK_FILE), folder / PACK_FILE)
    return themes.get(loose_name(room.relative_to(folder).as_posix()), "")


@lru_cache(maxsize=4)
def _themes_by_room(text: str, file: Path) -> dict[str, str]:
    faults = Faults()
    themes = {
        loose_name(name): plain_word(floor.text("theme"))
        for floor in floor_sections(Section(parse_toml(text, file, PackError), PACK_KEYS, faults))
        for name in floor.get("rooms", list) or ()
        if isinstance(name, str)
    }
    faults.raise_any(text, file, PackError)
    return themes


def _read_index(file: Path) -> str:
    if not is_inside(file, file.parent):
        raise PackError.about(file, OUTSIDE)
    return read_text(file, MAX_PACK_BYTES, PackError)
