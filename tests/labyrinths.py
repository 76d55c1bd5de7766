"""Labyrinths for tests: sketched, written to a folder, or random."""

from random import Random

from lolo.files.pack.labyrinth_flaws import labyrinth_flaws
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.terrain import FLOOR, Tile
from tests.paths import SAMPLES
from tests.random_rooms import random_doors, random_room

LITTLE_LOOP = SAMPLES / "labyrinth-2"


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def joined(drawing, locks=None, **rooms):
    """The first room named is the start, and the last is the goal. The map's rows are parted by `/`."""
    places = {
        name: (column, row)
        for row, line in enumerate(drawing.split("/"))
        for column, name in enumerate(line.split())
        if name != "."
    }
    labyrinth = Labyrinth("Sketch", rooms, places, next(iter(rooms)), next(reversed(rooms)), locks)
    assert not labyrinth_flaws(labyrinth)
    return labyrinth


def random_labyrinth(seed):
    """Three to five tiny rooms, with a door between every two neighbours."""
    random = Random(seed)
    cells = [(column, row) for column in range(3) for row in range(2)][: random.choice((3, 4, 4, 4, 5))]
    places = {f"r{column}{row}": (column, row) for column, row in cells}
    rooms = {}
    for name, (column, row) in places.items():
        room = random_room(
            random.random(),
            sides=(2, 3),
            terrain=("rock", "rock", "water", "arrow", "arrow", "sand"),
            things=("medusa", "snakey", "heart", "framer"),
            rough=0.5,
            crowded=0.25,
        )
        sides = [side for side in DIRECTIONS if (column + side.dx, row + side.dy) in cells]
        room = room._replace(door=None, doors=random_doors(room, random, sides))
        for door in room.exits:
            if room.obstacle(door):
                room = room.with_tile(*door.inside, Tile(FLOOR, thing=_unless_solid(room, door)))
        rooms[name] = room._replace(powers=tuple(power._replace(hearts=0) for power in room.powers))
    start, goal, other = random.sample(list(places), 3)
    locks = {name: random.randint(1, 3) for name in (goal, other) if random.random() < 0.4}
    return Labyrinth(f"Random {seed}", rooms, places, start, goal, locks)


def _unless_solid(room, door):
    column, row = door.inside
    thing = room.rows[row][column].thing
    return thing if thing and thing.name in ("lolo", "chest") else None
