"""Labyrinths to play: a way through the Little Loop, and large ones that are fully explored."""

from lolo.files.room.reading import read_room
from lolo.rules.labyrinth import Journey, Labyrinth, start_journey

# Each clears the room that he is in, and goes on to the next.
TO_YARD = "U2 R2 L2 D2 L2 L"
TO_WELL = "L2 U2 L2 U"
TO_HALL = "U2 R4 R"
TO_GOAL = "R4 L2 U U2"

_TILES = """
. . . . . . . . . . .
. T T . E . . ~ ~ ~ .
. T S . . . . ~ ~ ~ .
. . . . # . E . . . .
. E . . . . . . # . .
@ . . . H . . C . . .
. . # . . . . . . E .
. . . . : : . . . . .
. # . . : : . S . T .
. # # . . . . . . T .
. . . . . . . . . . .
"""
CROSS_A_ROOM = "R" * 19
"""Clears one of them from its left side, and stops two steps short of its right door."""


def grid_labyrinth(columns: int, rows: int) -> Labyrinth:
    """Rooms of the usual size, each with a door in the middle of every wall that has a room behind it."""
    places = {f"{column}-{row}": (column, row) for row in range(rows) for column in range(columns)}
    room, rooms = read_room(f'map = """{_TILES}"""'), {}
    for name, (column, row) in places.items():
        sides = {"up": row > 0, "down": row < rows - 1, "left": column > 0, "right": column < columns - 1}
        rooms[name] = room._replace(name=name, doors=tuple((side, 5) for side, has in sides.items() if has))
    return Labyrinth("Grid", rooms, places, "0-0", f"{columns - 1}-{rows - 1}")


def grid(columns: int, rows: int) -> Journey:
    """A game in which every room of such a labyrinth has been entered, as the map sees it."""
    journey = start_journey(grid_labyrinth(columns, rows))
    journey.entrances += tuple((name, room.exits[0].side) for name, room in journey.labyrinth.rooms.items())
    journey.cleared = tuple(journey.labyrinth.rooms)[1::2]
    return journey
