"""Labyrinths to play: a way through the Little Loop, and large ones that are fully explored."""

from collections.abc import Iterator

from lolo.files.room.reading import read_room
from lolo.rules.geometry import UP
from lolo.rules.labyrinth import Journey, Labyrinth, start_journey
from lolo.rules.moves import parse_moves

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


def through_a_grid(columns: int, rows: int, waits: int = 0) -> Iterator[str]:
    """The actions in each room of such a labyrinth but the goal: he clears it, and goes on to the next.

    He goes along each row, then travels back to its first room and goes down.
    """
    journey = start_journey(grid_labyrinth(columns, rows))
    for number in range(columns * rows - 1):
        row, column = divmod(number, columns)
        actions = "W" * waits + ("D10 L2 R6" if row and not column else "R14")
        actions = parse_moves(actions + (" R7" if column < columns - 1 else ""))
        journey.play(actions)
        if column == columns - 1:
            down = journey.travel_to(f"0-{row}", UP if row else None) + "R" * 10 * (not row)
            down += "D" * (21 if row else 11)
            journey.play(down)
            actions += down
        assert len(journey.cleared) == number + 1
        yield actions
