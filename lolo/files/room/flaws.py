"""What keeps a Room value from being played. The reader and the editor both ask."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lolo.files.mistakes import plural, quote
from lolo.rules.doors import SIDES
from lolo.rules.kinds import CHEST, HEARTS, LALA, LOLO, Kind
from lolo.rules.room import Room

MAX_POWERS = 32


class Flaw(NamedTuple):
    """One thing wrong with a room, and the part of the room that it is in."""

    message: str
    key: str  # of the room's file: "map", "door", "doors", "solutions", "par" or "powers"
    tile: tuple[int, int] | None = None
    power: int | None = None  # its index
    side: str = ""  # in "doors" or "solutions"


def find_flaws(room: Room) -> list[Flaw]:
    occupied = [tile for row in room.rows for tile in row if tile.thing is not None]
    things = [tile.thing for tile in occupied]
    flaws: list[Flaw] = []
    for kind, name in ((LOLO, "Lolo"), (CHEST, "chest")):
        if things.count(kind) != 1:
            flaws += _exactly_one(room, kind, name)
    if things.count(LALA) > 1:
        flaws += _exactly_one(room, LALA, "Lala")
    if not all(terrain.bears_things for terrain in {tile.terrain for tile in occupied}):
        flaws += [
            Flaw(f"{tile.thing.name} cannot stand on {tile.terrain.name}", "map", (column, row))
            for column, row, tile in room.tiles()
            if tile.thing is not None and not tile.terrain.bears_things
        ]
    if room.door is not None:
        flaws += _door_flaws(room, room.door)
    if room.doors:
        flaws += _doors_flaws(room)
    for side, _ in room.solutions:
        try:
            room.entered(SIDES[side])
        except ValueError as error:
            flaws.append(Flaw(f"no solution can start here: {error}", "solutions", side=side))
    if room.par is not None and room.par < 1:
        flaws.append(Flaw(f"'par' is a count of steps, so it must be 1 or more, not {room.par}", "par"))
    if room.powers:
        flaws += _power_flaws(room, sum(map(things.count, HEARTS)))
    return flaws


def _exactly_one(room: Room, kind: Kind, name: str) -> Iterator[Flaw]:
    places = [(column, row) for column, row, tile in room.tiles() if tile.thing is kind]
    if not places:
        yield Flaw(f"the map has no {name}; it needs one {kind.symbol!r}", "map")
    for place in places[1:]:
        message = f"a second {name}; the map may have one {kind.symbol!r}, and the first is at {[*places[0]]}"
        yield Flaw(message, "map", place)


def _door_flaws(room: Room, door: int) -> Iterator[Flaw]:
    if not room.exits:
        yield Flaw("a room with stairs has no door; remove 'door' or the stairs", "door")
    elif not 0 <= door < room.width:
        message = f"the door is outside the room: its column must be 0 to {room.width - 1}, not {quote(door)}"
        yield Flaw(message, "door")


def _doors_flaws(room: Room) -> Iterator[Flaw]:
    if room.door is not None:
        yield Flaw("'doors' takes the place of 'door'; write this one there, as 'up'", "door")
    if not room.exits:
        yield Flaw("a room with stairs has no doors; remove 'doors' or the stairs", "doors")
    for door in room.exits:
        line, count = ("column", room.width) if door.side.dy else ("row", room.height)
        if not 0 <= door.at < count:
            message = (
                f"the {door.side.name} door is outside the room: "
                f"its {line} must be 0 to {count - 1}, not {quote(door.at)}"
            )
            yield Flaw(message, "doors", side=door.side.name)


def _power_flaws(room: Room, hearts: int) -> Iterator[Flaw]:
    if len(room.powers) > MAX_POWERS:
        yield Flaw(f"too many powers: the limit is {MAX_POWERS}", "powers")
    for index, power in enumerate(room.powers[:MAX_POWERS]):
        if not 0 <= power.hearts <= hearts:
            message = (
                f"the map has {plural(hearts, 'heart')}, so the {power.kind} power's 'hearts' "
                f"must be 0 to {hearts}, not {quote(power.hearts)}"
            )
            yield Flaw(message, "powers", power=index)
