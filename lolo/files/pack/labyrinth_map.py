"""A pack's `[labyrinth]` table: where its rooms lie. Reading it opens none of them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from lolo.files.mistakes import plural, quote
from lolo.files.toml.reading import Section

MAX_MAP_SIDE = 64
LABYRINTH_KEYS = ("start", "goal", "locks", "map")
NO_ROOM = "."

FindRoom = Callable[[str], tuple[str | None, str]]
"""Takes a name as typed, and gives the room's path, or else None and why there is no such room."""


class LabyrinthMap(NamedTuple):
    """Rooms go by their paths from the pack's folder, as on a floor."""

    start: str
    goal: str
    places: Mapping[str, tuple[int, int]]  # column and row
    locks: Mapping[str, int]  # how many rooms must be cleared first


def map_name(room: str) -> str:
    """What the map and the game call the room at a path: one word, without `.toml`."""
    return re.sub(r"\s", "_", room[: -len(".toml")] if room.lower().endswith(".toml") else room)


def map_table(chart: LabyrinthMap) -> dict[str, object]:
    """What `read_map` reads back as this map."""
    names = {place: map_name(room) for room, place in chart.places.items()}
    columns, rows = (range(min(0, *each), max(each) + 1) for each in zip((0, 0), *names, strict=True))
    grid = [[names.get((column, row), NO_ROOM) for column in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    table: dict[str, object] = {"start": map_name(chart.start), "goal": map_name(chart.goal)}
    if chart.locks:
        table["locks"] = {map_name(room): count for room, count in chart.locks.items()}
    return table | {"map": "".join(["  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in grid])}


def labyrinth_section(pack: Section) -> Section | None:
    table = pack.get("labyrinth", dict)
    return None if table is None else Section(table, LABYRINTH_KEYS, pack.faults, pack.keys_of("labyrinth"))


def map_words(drawing: str) -> list[list[re.Match[str]]]:
    """The words in each row of a map, as far as just past the largest."""
    lines = islice(re.finditer(r"\S.*", drawing), MAX_MAP_SIDE + 1)
    word = re.compile(r"\S+")
    return [list(islice(word.finditer(drawing, *line.span()), MAX_MAP_SIDE + 1)) for line in lines]


def read_map(section: Section, find: FindRoom) -> LabyrinthMap:
    """It is fit to use only if this adds nothing to the section's faults."""
    places = _read_places(section, find)

    def on_map(name: str) -> tuple[str, str]:
        room, why = find(name)
        if room is not None and places and room not in places:
            return "", f"{quote(name)} is not on the map"
        return room or "", why

    ends = []
    for key in ("start", "goal"):
        name = section.get(key, str) if section.require(key, f'{key} = "hall"') else None
        room, why = ("", "") if name is None else on_map(name)
        if why:
            section.fault(key, why)
        ends.append(room)
    locks: dict[str, int] = {}
    for name, count in (section.get("locks", dict) or {}).items():
        if section.faults.full:
            break
        keys = (*section.keys_of("locks"), name)
        if isinstance(count, dict) and [key.lower() for key in count] == ["toml"]:
            (count,) = count.values()  # TOML reads `hall.toml = 3` as a table
        room, why = on_map(name)
        if why or room in locks:
            section.faults.add(keys, why or f"{quote(name)} is locked twice", at_key=True)
        elif type(count) is not int or count < 0:
            section.faults.add(keys, f"a lock is a count of rooms, such as 3, not {quote(count)}")
        elif count and room == ends[0]:
            section.faults.add(keys, "the start room cannot be locked", at_key=True)
        elif places and count >= len(places):
            others = plural(len(places) - 1, "other room")
            section.faults.add(keys, f"this lock can never open: it wants {quote(count)}, of {others}")
        else:
            locks[room] = count
    return LabyrinthMap(ends[0], ends[1], places, locks)


def _read_places(section: Section, find: FindRoom) -> dict[str, tuple[int, int]]:
    drawing = section.get("map", str) if section.require("map", 'map = "gate hall"') else None
    if drawing is None:
        return {}
    rows = map_words(drawing)
    if past := [row[MAX_MAP_SIDE] for row in rows if row[MAX_MAP_SIDE:]] or [
        r[0] for r in rows[MAX_MAP_SIDE:]
    ]:
        message = f"the map is too large: the limit is {MAX_MAP_SIDE} x {MAX_MAP_SIDE} rooms"
        section.fault("map", message, past[0].start())
        return {}
    if all(word[0] == NO_ROOM for row in rows for word in row):
        section.fault("map", "the map has no rooms")
        return {}
    width = Counter(map(len, rows)).most_common(1)[0][0]
    places: dict[str, tuple[int, int]] = {}
    for row, words in enumerate(rows):
        if len(words) != width:
            message = (
                f"this row has {plural(len(words), 'place')}, but the map is {width} wide; '.' is no room"
            )
            section.fault("map", message, words[min(width, len(words) - 1)].start())
        for column, word in enumerate(words):
            if word[0] == NO_ROOM:
                continue
            room, why = find(word[0])
            if room is None or room in places:
                section.fault("map", why or f"{quote(word[0])} is on the map twice", word.start())
            else:
                places[room] = column, row
    return places
