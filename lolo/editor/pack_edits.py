"""Ordering a folder's rooms into floors. Each edit takes a pack and gives another."""

from __future__ import annotations

from typing import NamedTuple

from lolo.files.pack.model import Floor, Pack


class Entry(NamedTuple):
    """A line in the list: a room, or with no room the heading of its floor."""

    floor: int
    room: str = ""


def entries(pack: Pack) -> list[Entry]:
    return [Entry(index, room) for index, floor in enumerate(pack.floors) for room in ("", *floor.rooms)]


def with_floor(pack: Pack, index: int, floor: Floor) -> Pack:
    return pack._replace(floors=(*pack.floors[:index], floor, *pack.floors[index + 1 :]))


def moved(pack: Pack, entry: Entry, way: int) -> tuple[Pack, Entry]:
    """A floor or a room, one place up (-1) or down (1). A room may cross to the next floor."""
    floors, beside = list(pack.floors), entry.floor + way
    rooms = list(floors[entry.floor].rooms)
    if entry.room and 0 <= (place := rooms.index(entry.room) + way) < len(rooms):
        rooms[place - way], rooms[place] = rooms[place], entry.room
        return with_floor(pack, entry.floor, floors[entry.floor]._replace(rooms=tuple(rooms))), entry
    if not 0 <= beside < len(floors):
        return pack, entry
    if entry.room:
        rooms.remove(entry.room)
        others = floors[beside].rooms
        floors[entry.floor] = floors[entry.floor]._replace(rooms=tuple(rooms))
        floors[beside] = floors[beside]._replace(
            rooms=(entry.room, *others) if way > 0 else (*others, entry.room)
        )
    else:
        floors[entry.floor], floors[beside] = floors[beside], floors[entry.floor]
    return pack._replace(floors=tuple(floors)), entry._replace(floor=beside)


def split(pack: Pack, entry: Entry) -> tuple[Pack, Entry]:
    """A new floor, which takes this room and those after it on its floor."""
    floor, after = pack.floors[entry.floor], entry.floor + 1
    cut = floor.rooms.index(entry.room) if entry.room else len(floor.rooms)
    halves = (
        floor._replace(rooms=floor.rooms[:cut]),
        Floor(f"Floor {after + 1}", floor.theme, floor.rooms[cut:], wing=floor.wing),
    )
    return pack._replace(floors=(*pack.floors[: entry.floor], *halves, *pack.floors[after:])), Entry(after)


def joined(pack: Pack, entry: Entry) -> tuple[Pack, Entry]:
    """Without the entry's floor. Its rooms join the floor before it; the first floor's join the next."""
    if len(pack.floors) == 1:
        return pack, entry
    first = max(entry.floor - 1, 0)
    upper, lower = pack.floors[first : first + 2]
    one = (upper if entry.floor else lower)._replace(rooms=upper.rooms + lower.rooms)
    floors = (*pack.floors[:first], one, *pack.floors[first + 2 :])
    return pack._replace(floors=floors), Entry(first, entry.room)
