"""Which parts of a room a hero can see, by his own light or a lamp's, and which he remembers.

`knowledge` tells what is there.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from PIL import Image

from lolo.picture import fog_of_war
from lolo.picture.lighting import (
    Glow,
    Occluders,
    glow_from,
    lamplight,
    occluders_of,
    tiles_in_sight,
    tiles_under,
)
from lolo.picture.shadows import Corner
from lolo.picture.sprite import box_of
from lolo.rules.bodies import AWAY, HATCHED, Body, Hero, Monster
from lolo.rules.geometry import STEP, TILE, Direction, Rect, square
from lolo.rules.setup import Setup
from lolo.rules.state import State
from lolo.rules.terrain import Tile

StillMonster = tuple[int, int, int, Direction, bool]  # its index, x, y and facing, and whether it is asleep


class Memory(NamedTuple):
    """What he has seen of a room. Each piece is where he last saw it."""

    tiles: int = 0  # a bit for each
    framers: frozenset[Corner] = frozenset()
    monsters: frozenset[StillMonster] = frozenset()
    changes: frozenset[tuple[int, Tile]] = frozenset()  # by index, tiles seen to differ from their start


NOTHING_SEEN = Memory()


class Vision:
    """Which parts of a room one hero can see. This base class is for a lit room, which hides nothing."""

    hides = False
    memory = NOTHING_SEEN
    hero: int | None = None  # whose it is; a lit room looks the same to both
    lamplight: Glow | None = None  # in the dark

    def sees(self, area: Rect) -> bool:
        """Whether any of an area is in sight now."""
        return True

    def sees_part(self, area: Rect) -> bool:
        """Whether some of an area is in sight now, and some is not."""
        return False

    def knows(self, area: Rect) -> bool:
        """Whether any of an area's ground is on the screen. In fog, that is all that he has ever seen."""
        return self.sees(area)

    @cached_property
    def fog_of_war(self) -> Image.Image | None:
        return None


LIT = Vision()


def is_remembered(state: State) -> bool:
    """Whether memory matters: in fog, and in the dark for two, whose lanes come from what each has seen."""
    return state.room.sight == "fog" or (state.room.sight == "dark" and state.lala is not None)


def look(state: State, seen: Memory = NOTHING_SEEN, hero: int | None = None) -> Vision:
    """What a hero sees: 0 for Lolo, 1 for Lala, or whoever's turn it is. `seen` comes from `explore`."""
    if state.room.sight == "lit":
        return LIT
    viewer = hero_at(state, hero)
    if state.room.sight == "fog":
        return _fog(state.setup, _in_sight(state, viewer), explore(state, seen, hero), viewer.index)
    dark = _dark_for(state, viewer)
    return dark if state.lala is None else _dark_remembered(dark, explore(state, seen, hero))


def explore(state: State, seen: Memory = NOTHING_SEEN, hero: int | None = None) -> Memory:
    """Add what is in sight to what he has `seen`. Call it at the start and after each action."""
    viewer, setup = hero_at(state, hero), state.setup
    if state.room.sight == "fog":
        in_sight = _in_sight(state, viewer)
        return _remember(
            state, viewer, in_sight, lambda x, y: _tiles_under_piece(setup, x, y) & in_sight, seen
        )
    if state.room.sight == "lit" or state.lala is None:
        return NOTHING_SEEN
    dark = _dark_for(state, viewer)
    in_sight = tiles_in_sight(occluders_of(state), (viewer.x, viewer.y), _corners(state.framers))
    return _remember(state, viewer, in_sight, lambda x, y: dark.sees(square(x, y)), seen)


def hero_at(state: State, index: int | None) -> Hero:
    """Lolo for 0 and Lala for 1, even after they have left; for None, whoever's turn it is."""
    return state.hero if index is None else state.lala if index and state.lala else state.lolo


def woken_by(state: State, hero: Hero) -> list[Monster]:
    """The gazers that this hero keeps awake. Their eyes show to him through any darkness."""
    if not state.setup.gazers:
        return []
    alone = state.copy()
    alone.heroes = [hero]
    gazers = [state.monsters[index] for index in state.setup.gazers]
    return [each for each in gazers if each.form == HATCHED and each.species.is_awake(each, alone)]


def _corners(framers: list[Body]) -> tuple[Corner, ...]:
    return tuple([(framer.x, framer.y) for framer in framers])


def _dark_for(state: State, hero: Hero) -> Vision:
    return _dark(occluders_of(state), (hero.x, hero.y), _corners(state.framers), hero.index)


def _in_sight(state: State, hero: Hero) -> int:
    framers = tuple([(framer.from_x, framer.from_y) for framer in state.framers])
    return tiles_in_sight(occluders_of(state), _last_stop(hero), framers)


def _remember(
    state: State, hero: Hero, in_sight: int, shows: Callable[[int, int], int], seen: Memory
) -> Memory:
    """What is in sight takes the place of what he remembered there. `shows` asks it of a piece's corner."""
    framers = [corner for corner in seen.framers if not shows(*corner)]
    framers += [(each.from_x, each.from_y) for each in state.framers if shows(each.from_x, each.from_y)]
    # The jewel is known to take every monster away.
    monsters = {each[0]: each for each in seen.monsters if not (state.has_jewel or shows(each[1], each[2]))}
    glaring = [] if state.lala is None else woken_by(state, hero)
    for each in state.monsters:
        if each.form < AWAY and (shows(each.x, each.y) or each in glaring):
            monsters.pop(each.index, None)
            if each.form == HATCHED and not each.species.roams(each, state):
                monsters[each.index] = each.index, each.x, each.y, each.facing, each.asleep
    changes = []
    if state.lala is not None:  # only the other hero can change the ground behind his back
        changes = [change for change in seen.changes if not in_sight >> change[0] & 1]
        changes += [change for change in occluders_of(state).changed if in_sight >> change[0] & 1]
    tiles = seen.tiles | in_sight
    return Memory(tiles, frozenset(framers), frozenset(monsters.values()), frozenset(changes))


def _last_stop(hero: Body) -> Corner:
    """Fog lifts when a step ends, so that what is shown on the way is always remembered."""
    return (hero.from_x + STEP // 2) & -STEP, (hero.from_y + STEP // 2) & -STEP


class _Dark(Vision):
    hides = True

    def __init__(self, glow: Glow, lamps: Glow, hero: int) -> None:
        self.hero = hero
        self.lamplight = lamps
        self._glow = glow

    def sees(self, area: Rect) -> bool:
        return self._glow.touches(area)

    def sees_part(self, area: Rect) -> bool:
        return self._glow.touches(area) and not self._glow.covers(area)

    @cached_property
    def fog_of_war(self) -> Image.Image:
        return fog_of_war.darkness(self._glow)


class _DarkRemembered(Vision):
    """The dark, for a hero who keeps in mind what it hides."""

    hides = True

    def __init__(self, dark: Vision, memory: Memory) -> None:
        self._dark = dark
        self.hero = dark.hero
        self.lamplight = dark.lamplight
        self.memory = memory

    def sees(self, area: Rect) -> bool:
        return self._dark.sees(area)

    def sees_part(self, area: Rect) -> bool:
        return self._dark.sees_part(area)

    @cached_property
    def fog_of_war(self) -> Image.Image | None:
        return self._dark.fog_of_war


class _Fog(Vision):
    hides = True

    def __init__(self, box: Rect, in_sight: int, memory: Memory, hero: int) -> None:
        self.hero = hero
        self._box = box
        self._in_sight = in_sight
        self._seen = memory.tiles
        self.memory = memory

    def sees(self, area: Rect) -> bool:
        return tiles_under(area, self._box) & self._in_sight != 0

    def sees_part(self, area: Rect) -> bool:
        tiles = tiles_under(area, self._box)
        return tiles & self._in_sight not in (0, tiles)

    def knows(self, area: Rect) -> bool:
        return tiles_under(area, self._box) & self._seen != 0

    @cached_property
    def fog_of_war(self) -> Image.Image:
        box = self._box
        return fog_of_war.fog(box.right // TILE + 1, box.bottom // TILE + 1, self._in_sight, self._seen)


@lru_cache(maxsize=4096)
def _tiles_under_piece(setup: Setup, x: int, y: int) -> int:
    return tiles_under(square(x, y), box_of(setup.room))


@lru_cache(maxsize=32)  # two heroes' memories are worked out to the end of a step, before it is drawn
def _dark(terrain: Occluders, place: Corner, framers: tuple[Corner, ...], hero: int) -> Vision:
    return _Dark(glow_from(terrain, place, framers), lamplight(terrain, framers), hero)


_dark_remembered = lru_cache(maxsize=4)(_DarkRemembered)


@lru_cache(maxsize=4)
def _fog(setup: Setup, in_sight: int, seen: Memory, hero: int) -> Vision:
    return _Fog(box_of(setup.room), in_sight, seen, hero)
