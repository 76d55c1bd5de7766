"""Seeded random rooms and moves: the same seed gives the same room on every machine."""

from random import Random

from lolo.rules.geometry import DIRECTIONS, DOWN, NONE
from lolo.rules.registry import KINDS, MONSTERS, POWERS, TERRAINS
from lolo.rules.room import Power, Room
from lolo.rules.terrain import FLOOR, STAIRS, WATER, Tile

# A name that is listed twice is twice as likely.
EVERY_TERRAIN = (*(kind.name for kind in TERRAINS if kind is not STAIRS), "water", "water")
EVERY_THING = (*(kind.name for kind in MONSTERS), "heart", *["shot_heart", "framer"] * 3)
STILL_TERRAIN = ("rock", "tree", "water")
STILL_THINGS = ("medusa", "snakey", "heart", "framer", "framer")


def random_room(
    seed, *, sides=(4, 8), terrain=EVERY_TERRAIN, things=EVERY_THING, rough=0.25, crowded=0.18, powers=True
):
    """A playable room. About `rough` of its tiles are drawn from `terrain`, and `crowded` from `things`."""
    random = Random(seed)
    width, height = random.randint(*sides), random.randint(*sides)
    tiles = []
    for _ in range(width * height):
        tile = _ground(random, terrain) if terrain and random.random() < rough else Tile(FLOOR)
        if things and tile.terrain.bears_things and random.random() < crowded:
            thing = KINDS[random.choice(things)]
            tile = tile.with_thing(thing, random.choice(DIRECTIONS) if thing.turns else DOWN)
        tiles.append(tile)
    for place, name in zip(random.sample(range(len(tiles)), 2), ("lolo", "chest"), strict=True):
        tiles[place] = Tile(FLOOR, thing=KINDS[name])
    hearts = sum(tile.thing in (KINDS["heart"], KINDS["shot_heart"]) for tile in tiles)
    granted = [kind for kind in POWERS if powers and random.random() < 0.4]
    return Room(
        tuple(tuple(tiles[row * width : (row + 1) * width]) for row in range(height)),
        name=f"Random {seed}",
        door=random.randrange(width),
        powers=tuple(Power(kind, random.randint(0, min(hearts, 1))) for kind in granted),
    )


def random_actions(seed, count=200):
    """Actions in runs, as people play, with a few waits long enough for timers to run out."""
    random = Random(seed)
    actions = ""
    while len(actions) < count:
        action = random.choice("UDLRUDLRUDLRSSPW")
        longest = {"S": 1, "P": 1, "W": random.choice((3, 3, 20, count // 3 + 1))}.get(action, 5)
        actions += action * random.randint(1, longest)
    return actions[:count]


def with_lala(room, seed):
    """The room with Lala on a random tile, other than Lolo's and the chest's."""
    taken = (KINDS["lolo"], KINDS["chest"])
    column, row = Random(seed).choice([place for *place, tile in room.tiles() if tile.thing not in taken])
    room = room.with_tile(column, row, Tile(FLOOR, thing=KINDS["lala"]))
    hearts = sum(tile.thing in (KINDS["heart"], KINDS["shot_heart"]) for _, _, tile in room.tiles())
    return room._replace(powers=tuple(power for power in room.powers if power.hearts <= hearts))


def random_doors(room, random, sides=None):
    """A room's `doors`: on the sides given, or else on one or two."""
    sides = random.sample(DIRECTIONS, random.randint(1, 2)) if sides is None else sides
    return tuple((side.name, random.randrange(room.width if side.dy else room.height)) for side in sides)


def _ground(random, names):
    terrain = KINDS[random.choice(names)]
    if terrain is WATER:
        return Tile(WATER, random.choice([*DIRECTIONS, NONE, NONE]))
    return Tile(terrain, random.choice(DIRECTIONS) if terrain.turns else NONE)
