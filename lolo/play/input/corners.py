"""Eases a hero round a corner into a gap that he has missed by half a tile."""

from __future__ import annotations

from lolo.play.heroes import with_turn
from lolo.play.input.safety import try_actions
from lolo.rules import danger
from lolo.rules.arrival import changes_something
from lolo.rules.board import HELD
from lolo.rules.bodies import NO_RAFT, Hero
from lolo.rules.geometry import DIRECTIONS, STEP
from lolo.rules.state import State

_WAYS = {way.action: way for way in DIRECTIONS}


def side_step(state: State, hero: Hero, action: str) -> str | None:
    """The step aside that lets a blocked `action` through, if both are safe and the first changes nothing."""
    way, board = _WAYS.get(action), state.board
    if way is None or hero.raft != NO_RAFT or not board.bars_hero(hero.x, hero.y, way, 0):
        return None
    if board.ahead(hero.x, hero.y, way) & HELD:
        return None  # he may mean to push it or shoot it
    if hero.facing is not way and (hero.shots or state.room.powers):
        return None  # he may only be taking aim
    for side in (way.clockwise, way.anticlockwise):
        x, y = hero.x + side.dx * STEP, hero.y + side.dy * STEP
        if board.bars_hero(hero.x, hero.y, side) or changes_something(state, x, y):
            continue
        if board.bars_hero(x, y, way):
            continue
        spots = {(x, y), (x + way.dx * STEP, y + way.dy * STEP)}
        if all(spots.isdisjoint(lane.spots()) for lane in danger.lanes(state, hero)):
            trial = try_actions(with_turn(state, hero.index), side.action + action, may_push=False)
            return None if trial.mishap else side.action
    return None
