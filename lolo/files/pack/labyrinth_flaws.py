"""What keeps a Labyrinth value from being played, and where that is in its files. The editor asks too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from lolo.files.mistakes import Mistake, quote
from lolo.files.pack.labyrinth_map import LABYRINTH_KEYS, map_words
from lolo.files.room.flaws import Flaw
from lolo.files.room.reading import ROOM_KEYS, add_flaws
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.geometry import Direction
from lolo.rules.kinds import LALA
from lolo.rules.labyrinth import Labyrinth

ON_THE_MAP = "labyrinth"  # the key of a flaw that is in a room's place on the map, and not in its file


def labyrinth_flaws(labyrinth: Labyrinth) -> dict[str, list[Flaw]]:
    """The flaws of each room that has any. A room that is placed but missing from `rooms` is passed over."""
    flaws = {name: list(join_flaws(labyrinth, name)) for name in labyrinth.rooms}
    sides = {name: [door.side for door in room.exits] for name, room in labyrinth.rooms.items()}
    for name, flaw in unreached_flaws(labyrinth, sides).items():
        flaws[name].append(flaw)
    return {name: found for name, found in flaws.items() if found}


def join_flaws(labyrinth: Labyrinth, name: str) -> Iterator[Flaw]:
    """Those that depend only on a room and its four neighbours."""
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


def unreached_flaws(labyrinth: Labyrinth, sides: Mapping[str, Iterable[Direction]]) -> dict[str, Flaw]:
    """A flaw for each room that no door leads to. `sides` are those of each room's doors."""
    if len(labyrinth.rooms) != len(labyrinth.places) or labyrinth.start not in labyrinth.rooms:
        return {}
    reached = {labyrinth.start}
    waiting = [labyrinth.start]
    while waiting:
        name = waiting.pop()
        for side in sides[name]:
            if (beyond := labyrinth.neighbour(name, side)) and beyond not in reached:
                reached.add(beyond)
                waiting.append(beyond)
    return {
        name: Flaw(f"no door leads from the start to {quote(name)}", ON_THE_MAP)
        for name in labyrinth.rooms.keys() - reached
    }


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
