"""The labyrinth of a game: a pack that is named by its path, or a table that holds its map and its rooms."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lolo.files.folders import is_pack_name, is_zip_name
from lolo.files.mistakes import PackError, quote
from lolo.files.pack.labyrinth_flaws import ON_THE_MAP, labyrinth_flaws
from lolo.files.pack.labyrinth_map import LabyrinthMap, labyrinth_section, map_table, read_map
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import load_pack, loose_name
from lolo.files.room.reading import ROOM_KEYS, add_flaws, room_from_table
from lolo.files.room.writing import room_text
from lolo.files.text import AnyPath
from lolo.files.toml.reading import Faults, Section
from lolo.files.toml.writing import pair_text, value_text
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

_KEYS = ("name", "labyrinth", "rooms")


def names_pack(path: AnyPath) -> bool:
    """Whether there is a zip or a pack.toml there, or a folder with a pack.toml of its own."""
    with suppress(OSError, ValueError):
        if path and Path(path).is_dir():
            return any(is_pack_name(entry.name) for entry in Path(path).iterdir())
        return (is_zip_name(str(path)) or is_pack_name(Path(path).name)) and Path(path).is_file()
    return False


def labyrinth_of(pack: Pack | AnyPath) -> Labyrinth:
    """Raises PackError."""
    pack = pack if isinstance(pack, Pack) else load_pack(pack)
    labyrinth = pack.labyrinth()
    if labyrinth is None:
        advice = "name one of its rooms" + "".join([f", such as {room!r}" for room in pack.rooms[:1]])
        raise PackError.about(pack.folder, f"this pack has no [labyrinth] to play in; {advice}")
    return labyrinth


def labyrinth_table(labyrinth: Labyrinth, room_table: Callable[[Room], object]) -> dict[str, Any]:
    """What `labyrinth_from_table` reads back, with each room as `room_table` gives it."""
    return {
        "labyrinth": _map_table(labyrinth),
        "rooms": {name: room_table(room) for name, room in labyrinth.rooms.items()},
    }


def labyrinth_text(labyrinth: Labyrinth, under: str) -> str:
    """A labyrinth, less its solutions, as the table of that name in another file."""
    parts = [
        f"[{under}]\n{pair_text('name', labyrinth.name)}",
        f"[{under}.labyrinth]\n" + "".join([pair_text(*pair) for pair in _map_table(labyrinth).items()]),
    ]
    for name, room in labyrinth.rooms.items():
        parts.append(room_text(room.without_solutions(), f"{under}.rooms.{value_text(name)}"))
    return "\n".join(parts)


def _map_table(labyrinth: Labyrinth) -> dict[str, object]:
    return map_table(LabyrinthMap(labyrinth.start, labyrinth.goal, labyrinth.places, labyrinth.locks))


def labyrinth_from_table(
    table: Mapping[str, Any], faults: Faults, keys: Keys = (), name: str = ""
) -> Labyrinth | None:
    """The labyrinth at `keys` of a document, or None if that adds to `faults`."""
    before = len(faults)
    section = Section(table, _KEYS, faults, keys)
    tables, rooms_keys = section.get("rooms", dict) or {}, section.keys_of("rooms")

    loose = {loose_name(each): each for each in tables}

    def find(word: str) -> tuple[str | None, str]:
        found = word if word in tables else loose.get(loose_name(word.strip()), word)
        if isinstance(tables.get(found), dict):
            return found, ""
        return None, f"there is no table for {quote(word)} under 'rooms'"

    chart = labyrinth_section(section)
    if chart is None:
        return None
    start, goal, places, locks = read_map(chart, find)
    rooms = {}
    for each in places:
        if not faults.full and (room := room_from_table(tables[each], faults, (*rooms_keys, each), each)):
            rooms[each] = room
    labyrinth = Labyrinth(section.text("name", name), rooms, places, start, goal, locks)
    if len(faults) > before or faults.full:
        return None
    for each, flaws in labyrinth_flaws(labyrinth).items():
        own = Section(tables[each], ROOM_KEYS, faults, (*rooms_keys, each))
        add_flaws(own, [flaw for flaw in flaws if flaw.key != ON_THE_MAP])
        for flaw in flaws:
            if flaw.key == ON_THE_MAP:
                chart.fault("map", flaw.message)
    return None if len(faults) > before else labyrinth
