"""What keeps a Labyrinth value from being played, and where that is in its files. The editor asks too."""

from __future__ import annotations

from collections.abc import Iterator

from lolo.files.mistakes import Mistake, quote
from lolo.files.pack.labyrinth_map import LABYRINTH_KEYS, map_words
from lolo.files.room.flaws import Flaw
from lolo.files.room.reading import ROOM_KEYS, add_flaws
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.kinds import LALA
from lolo.rules.labyrinth import Labyrinth

ON_THE_MAP = "labyrinth"  # the key of a flaw that is in a room's place on the map, and not in its file


def labyrinth_flaws(labyrinth: Labyrinth) -> dict[str, list[Flaw]]:
    """The flaws of each room that has any. A room that is placed but missing from `rooms` is passed over."""
    flaws = {name: list(_room_flaws(labyrinth, name)) for name in labyrinth.rooms}
    if len(labyrinth.rooms) == len(labyrinth.places) and labyrinth.start in labyrinth.rooms:
        for name in flaws.keys() - _reached(labyrinth):
            flaws[name].append(Flaw(f"no door leads from the start to {quote(name)}", ON_THE_MAP))
    return {name: found for name, found in flaws.items() if found}


def _room_flaws(labyrinth: Labyrinth, name: str) -> Iterator[Flaw]:
    room = labyrinth.rooms[name]
    exits = room.exits
    if room.has_lala or not exits:
        for column, row, tile in room.tiles():
            if tile.terrain.is_exit:
                yield Flaw("a room in a labyrinth has doors, not stairs", "map", (column, row))
            if tile.thing is LALA:
                yield Flaw(
                    "Lolo walks a labyrinth alone, so Lala cannot be in its rooms", "map", (column, row)
                )
    key = "doors" if room.doors else "map" if room.door is None else "door"
    for door in exits:
        side, facing = door.side.name, door.side.opposite
        beyond = labyrinth.neighbour(name, door.side)
        which = f"the {side} door" + ", which a room without 'doors' has," * (key == "map")
        if beyond is None:
            yield Flaw(
                f"{which} leads nowhere: the map has no room on that side of {quote(name)}", key, side=side
            )
        elif (other := labyrinth.rooms.get(beyond)) and other.exits and not other.door_on(facing):
            yield Flaw(f"{which} leads to {quote(beyond)}, which has no {facing.name} door", key, side=side)
        if obstacle := room.obstacle(door):
            yield Flaw(f"the {obstacle} keeps Lolo off the tile inside the {side} door", "map", door.inside)


def _reached(labyrinth: Labyrinth) -> set[str]:
    reached = {labyrinth.start}
    waiting = [labyrinth.start]
    while waiting:
        name = waiting.pop()
        for door in labyrinth.rooms[name].exits:
            if (beyond := labyrinth.neighbour(name, door.side)) and beyond not in reached:
                reached.add(beyond)
                waiting.append(beyond)
    return reached


def locate_in_room(flaws: list[Flaw], text: str, file: object) -> list[Mistake]:
    """The flaws that are in a room's own file."""
    faults = Faults()
    section = Section(parse_toml(text, str(file)), ROOM_KEYS, faults)
    add_flaws(section, [flaw for flaw in flaws if flaw.key != ON_THE_MAP])
    return faults.locate(text, file)


def locate_on_map(
    labyrinth: Labyrinth, flaws: dict[str, list[Flaw]], text: str, file: object
) -> list[Mistake]:
    """The flaws that are in pack.toml."""
    faults = Faults()
    pack = Section(parse_toml(text, str(file)), ("labyrinth",), Faults())
    section = Section(pack.raw("labyrinth") or {}, LABYRINTH_KEYS, faults, pack.keys_of("labyrinth"))
    offsets = {
        (column, row): word.start()
        for row, words in enumerate(map_words(section.text("map")))
        for column, word in enumerate(words)
    }
    for name, found in flaws.items():
        for flaw in found:
            if flaw.key == ON_THE_MAP:
                section.fault("map", flaw.message, offsets.get(labyrinth.places[name]))
    return faults.locate(text, file)
