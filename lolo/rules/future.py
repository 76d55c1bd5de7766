"""What could ever happen from a state on: what can move, leave or return, and what ground can become.

Every "no" here is certain, and a "yes" only means that it cannot be ruled out without a search.
"""

from __future__ import annotations

from lolo.rules.arrival import SHOTS_IN_A_HEART
from lolo.rules.bodies import EGG, GONE, HATCHED, RAFT, Monster
from lolo.rules.kinds import SHOT_HEART
from lolo.rules.powers.power import PowerKind
from lolo.rules.state import State
from lolo.rules.terrain import Tile


def is_predictable(state: State) -> bool:
    """Whether every monster that is left has said that its flags tell all that it can do."""
    return all(monster.form == GONE or monster.species.is_predictable(monster) for monster in state.monsters)


def is_mimicked(state: State) -> bool:
    """Whether some monster still copies the heroes' steps."""
    return any(monster.species.mimics and may_walk(monster) for monster in state.monsters)


def shots_to_come(state: State) -> int:
    """Those in hand, in flight and still in hearts."""
    shots = sum([hero.shots + int(hero.shot is not None) for hero in state.heroes])
    for x, y in state.setup.shot_hearts:
        if state.board.tile_at(x, y).thing is SHOT_HEART:
            shots += SHOTS_IN_A_HEART
    return shots


def may_walk(monster: Monster) -> bool:
    """Now, or once it has woken, hatched or returned."""
    return monster.form != GONE and monster.species.walks and not monster.asleep


def may_be_egg(monster: Monster, shots: int) -> bool:
    """Whether it is an egg, or so many shots could make it one."""
    if monster.form == EGG:
        return True
    return shots > 0 and monster.form != GONE and monster.species.can_be_egged(monster)


def may_leave(monster: Monster, shots: int) -> bool:
    """Whether it is off the floor, or could be blasted or floated off it, and so could return elsewhere."""
    return monster.form != GONE and (monster.form != HATCHED or may_be_egg(monster, shots))


def is_fixed(monster: Monster, shots: int) -> bool:
    """Whether it stays where it is, as an obstacle and as cover, until the jewel is taken."""
    return monster.form == HATCHED and not may_walk(monster) and not may_leave(monster, shots)


def can_make_eggs(state: State) -> bool:
    """Whether there is, or could ever be, an egg or a raft."""
    shots = shots_to_come(state)
    return any(monster.form == RAFT or may_be_egg(monster, shots) for monster in state.monsters)


def future_tiles(tile: Tile, powers: list[PowerKind], wear: bool = True) -> list[Tile]:
    """A tile, and all that it could become by burning, by `wear` and by these powers."""
    tiles = [tile]
    for now in tiles:
        made = [power.used_on(now) for power in powers]
        for terrain in (now.terrain.burns_to, now.terrain.wears_to if wear else None):
            if terrain is not None:
                made.append(now.with_terrain(terrain))
        for later in made:
            if later is not None and later not in tiles:
                tiles.append(later)
    return tiles
