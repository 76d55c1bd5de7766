"""The table of terrain, and the tile: one terrain with whatever stands on it."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.geometry import DOWN, NONE, Direction
from lolo.rules.kinds import (
    ONE_WAY,
    STOPS_BODIES,
    STOPS_GAZE,
    STOPS_HEROES,
    STOPS_MONSTERS,
    STOPS_SHOTS,
    Kind,
)


@final
class Terrain(Kind):
    """A kind of ground. Its traits are all that the rules and the solver know of it."""

    def __init__(
        self,
        name: str,
        symbol: str,
        rule: str,
        stops: int = 0,
        turns: str = "",
        *,
        pace: int = 1,
        floats: bool = False,
        is_exit: bool = False,
        is_hole: bool = False,
        shines: bool = False,
        wears_to: Terrain | None = None,
        burns_to: Terrain | None = None,
    ) -> None:
        self.name = name
        self.symbol = symbol
        self.rule = rule
        self.stops = stops
        self.turns = turns
        self.provides_cover = bool(stops & STOPS_GAZE)
        self.pace = pace  # ticks for each pixel while a hero stands on nothing faster: 1, 2 or 4
        self.floats = floats  # an egg pushed onto it becomes a raft
        self.is_exit = is_exit  # once the jewel is taken; a room that has it has no door
        self.is_hole = is_hole  # a monster whose home is covered can return here
        self.shines = shines  # in darkness and fog, whatever it can see is on show
        self.wears_to = wears_to  # what it becomes when a hero has stood on it and left
        self.burns_to = burns_to  # what it becomes soon after a power has laid it

    @property
    def bears_things(self) -> bool:
        """Whether a room may start with something standing on it."""
        return not self.stops & STOPS_HEROES


_SOLID: Final = STOPS_BODIES | STOPS_SHOTS | STOPS_GAZE

FLOOR: Final = Terrain("floor", ".", "Open to everyone.")
ROCK: Final = Terrain("rock", "#", "Stops everything, gazes and fire too.", _SOLID)
TREE: Final = Terrain(
    "tree", "T", "Stops walkers and shots, but gazes and fire pass through.", STOPS_BODIES | STOPS_SHOTS
)
WATER: Final = Terrain(
    "water",
    "~",
    "Gazes, fire and shots cross it. An egg pushed in becomes a raft, which follows any current and sinks "
    "after about 4 seconds at rest.",
    STOPS_BODIES,
    turns="current",
    floats=True,
)
LAVA: Final = Terrain(
    "lava", "%", "Nothing walks or floats on it. Gazes, fire and shots cross it.", STOPS_BODIES
)
BRIDGE: Final = Terrain("bridge", "=", "As good as floor.")
# It appears only during play.
CRACKED_BRIDGE: Final = Terrain(
    "cracked_bridge", "_", "Stand exactly on it, then get all the way off, and it falls.", wears_to=WATER
)
CRUMBLING_BRIDGE: Final = Terrain(
    "crumbling_bridge",
    "-",
    "Stand exactly on it, then get all the way off, and it cracks. The second time, it falls.",
    wears_to=CRACKED_BRIDGE,
)
SAND: Final = Terrain(
    "sand", ":", "Lolo walks at half speed while he stands only on sand. Monsters do not slow.", pace=2
)
FLOWERS: Final = Terrain(
    "flowers", "*", "Monsters will not step on them. Gazes and fire still cross.", STOPS_MONSTERS
)
ARROW: Final = Terrain(
    "arrow",
    "^>v<",  # one for each direction
    "Lolo cannot step onto it against its point. From the side or behind he can, and once on it he may go "
    "any way.",
    ONE_WAY,
    turns="facing",
)
HOLE: Final = Terrain(
    "hole", "O", "Floor. A monster whose home is covered returns at the first free hole.", is_hole=True
)
STAIRS: Final = Terrain("stairs", "X", "The exit, once the jewel is taken. Until then, floor.", is_exit=True)
LAMP: Final = Terrain(
    "lamp",
    ";",
    "Lights all that it can see; rocks and framers cast its shadows. Like a tree, it stops walkers and "
    "shots, but not gazes or fire.",
    STOPS_BODIES | STOPS_SHOTS,
    shines=True,
)

# These appear only during play.
WALL: Final = Terrain("wall", "#", "Stops everything.", _SOLID)
OPEN_DOOR: Final = Terrain("door", " ", "The exit.", _SOLID & ~STOPS_HEROES)
BURNING_BRIDGE: Final = Terrain(
    "burning_bridge", "!", "A bridge on lava. It burns away after about 4 seconds.", burns_to=LAVA
)


@final
class Tile:
    """A terrain that points or flows one `way`, and perhaps a `thing` on it. Never changed once made."""

    def __init__(
        self, terrain: Terrain, way: Direction = NONE, thing: Kind | None = None, facing: Direction = DOWN
    ) -> None:
        self.terrain = terrain
        self.way = way
        self.thing = thing
        self.facing = facing
        self.floats = terrain.floats and thing is None  # a chest whose bridge has fallen is in the way
        self.stops = terrain.stops
        if thing is not None and thing.stops:
            self.stops |= thing.stops | (STOPS_GAZE if thing.provides_cover else 0)

    def bare(self) -> Tile:
        """The same ground with nothing on it."""
        return self if self.thing is None else Tile(self.terrain, self.way)

    def with_terrain(self, terrain: Terrain, way: Direction = NONE) -> Tile:
        """Other ground under the same thing."""
        return Tile(terrain, way, self.thing)

    def with_thing(self, thing: Kind, facing: Direction = DOWN) -> Tile:
        return Tile(self.terrain, self.way, thing, facing)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Tile)
            and self.terrain is other.terrain
            and self.way is other.way
            and self.thing is other.thing
            and self.facing is other.facing
        )

    def __hash__(self) -> int:
        return hash((self.terrain, self.way, self.thing, self.facing))

    def __repr__(self) -> str:
        return f"Tile({self.terrain!r}, {self.way!r}, {self.thing!r}, {self.facing!r})"
