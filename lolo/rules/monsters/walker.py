"""Walking and chasing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import NONE, STEP, Direction
from lolo.rules.kinds import STOPS_MONSTERS
from lolo.rules.monsters.species import is_in_line, way_to

if TYPE_CHECKING:
    from lolo.rules.state import State


def is_open(monster: Monster, state: State, way: Direction) -> bool:
    """Whether nothing, heroes aside, stops a step that way."""
    return way is not NONE and not state.board.ahead(monster.x, monster.y, way) & (STOPS_MONSTERS | OCCUPIED)


def step(monster: Monster, state: State, way: Direction, pace: int = 1) -> bool:
    """Turn that way and set off, if the step is free."""
    if not is_open(monster, state, way):
        return False
    hero = state.hero_in_way(monster.x + way.dx * STEP, monster.y + way.dy * STEP)
    if hero is not None:
        if not monster.species.deadly:
            return False
        state.kill(hero, Happening.CAUGHT, monster.species.name, monster.rect)
    monster.facing = way
    monster.start_step(state.board, way, pace)
    return True


def chase(monster: Monster, state: State) -> bool:
    hero = state.target(monster)
    if is_in_line(monster, hero) and step(monster, state, way_to(monster, hero)):
        return True
    facing = monster.facing
    if step(monster, state, facing):
        return True
    side = facing.clockwise
    if side.along(hero.x - monster.x, hero.y - monster.y) < 0:
        side = side.opposite
    return (
        step(monster, state, side)
        or step(monster, state, side.opposite)
        or step(monster, state, facing.opposite)
    )
