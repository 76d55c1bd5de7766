"""Eases a step that just misses: round a corner into a gap, or on or off a raft that is not yet level."""

from __future__ import annotations

from typing import Final

from lolo.play.heroes import with_turn
from lolo.play.input.safety import try_actions, waits_before_step
from lolo.rules import danger
from lolo.rules.arrival import changes_something
from lolo.rules.board import HELD
from lolo.rules.bodies import NO_RAFT, RAFT, Hero
from lolo.rules.geometry import DIRECTIONS, STEP, Direction
from lolo.rules.rafts import DRIFT_PACE
from lolo.rules.state import State

_WAYS = {way.action: way for way in DIRECTIONS}
_RAFT_PATIENCE: Final = STEP * DRIFT_PACE  # a drifting raft comes level once in so many ticks


def _may_be_aiming(state: State, hero: Hero, way: Direction) -> bool:
    return hero.facing is not way and bool(hero.shots or state.room.powers)


def side_step(state: State, hero: Hero, action: str) -> str | None:
    """The step aside that lets a blocked `action` through, if both are safe and the first changes nothing."""
    way, board = _WAYS.get(action), state.board
    if way is None or hero.raft != NO_RAFT or not board.bars_hero(hero.x, hero.y, way, 0):
        return None
    if board.ahead(hero.x, hero.y, way) & HELD:
        return None  # he may mean to push it or shoot it
    if _may_be_aiming(state, hero, way):
        return None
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


def awaits_raft(state: State, hero: Hero, action: str) -> bool:
    """Whether a blocked `action` would take him safely on or off a drifting raft in a moment."""
    way = _WAYS.get(action)
    if way is None or _may_be_aiming(state, hero, way):
        return False
    if not any(each.form == RAFT and each.ticks_left for each in state.monsters):
        return False
    state = with_turn(state, hero.index)
    if not (waits := waits_before_step(state, action, _RAFT_PATIENCE)):
        return False
    actions = "W" * waits + action
    by_raft = hero.raft != NO_RAFT or state.after(actions).hero.raft != NO_RAFT
    return by_raft and not try_actions(state, actions).mishap
