"""A hero's steps: walking, pushing, getting on and off rafts, and being moved against his will."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.rules import rafts
from lolo.rules.board import HELD, OCCUPIED
from lolo.rules.bodies import EGG, HATCHED, NO_RAFT, Body, Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import STEP, TILE, Direction
from lolo.rules.kinds import STOPS_PUSHES

if TYPE_CHECKING:
    from lolo.rules.state import State


def walk(state: State, hero: Hero, way: Direction) -> None:
    """Face that way, and set off if he can."""
    hero.facing = way
    if hero.ticks_left or (state.has_graspers and is_held(state, hero)):
        return
    if hero.raft == NO_RAFT and is_open(state, hero, way):
        hero.set_off(way, state.board.pace(hero.x, hero.y), STEP)
    elif not (
        _board_raft(state, hero, way) or _leave_raft(state, hero, way) or _push_on_land(state, hero, way)
    ):
        state.report(Happening.BUMPED, hero.x, hero.y, hero)
        return
    hero.steps += 1 if abs(hero.to_x - hero.x + hero.to_y - hero.y) == STEP else 2
    if state.events is not None:
        state.report(Happening.STEPPED, hero.x, hero.y, hero)


def is_open(state: State, hero: Hero, way: Direction) -> bool:
    """Whether nothing is in the way of a plain step."""
    if state.board.bars_hero(hero.x, hero.y, way):
        return False
    return not state.other_in_way(hero, hero.x + way.dx * STEP, hero.y + way.dy * STEP)


def is_held(state: State, hero: Hero) -> bool:
    for monster in state.monsters:
        if monster.form == HATCHED and monster.species.holds(monster, state, hero):
            return True
    return False


def force(state: State, hero: Hero, way: Direction) -> bool:
    """Have a monster move him one step, from the next tick, if he is at rest and the way is open."""
    if hero.ticks_left or hero.raft != NO_RAFT or not is_open(state, hero, way):
        return False
    if state.setup.door_at(hero.x + way.dx * STEP, hero.y + way.dy * STEP) is not None:
        return False  # he leaves a room only of his own will
    hero.set_off(way, 1, STEP)
    hero.forced = True
    return True


def pushable_at(state: State, x: int, y: int) -> Body | None:
    """The framer or egg that rests exactly there."""
    for framer in state.framers:
        if framer.x == x and framer.y == y and not framer.ticks_left:
            return framer
    for monster in state.monsters:
        if monster.x == x and monster.y == y and monster.form == EGG and not monster.ticks_left:
            return monster
    return None


def can_slide(state: State, x: int, y: int, way: Direction) -> bool:
    """Whether something pushed from (x, y) has room for one step over land."""
    if state.board.ahead(x, y, way) & (STOPS_PUSHES | OCCUPIED):
        return False
    return state.hero_in_way(x + way.dx * STEP, y + way.dy * STEP) is None


def _push_on_land(state: State, hero: Hero, way: Direction) -> bool:
    if hero.raft != NO_RAFT or state.board.bars_hero(hero.x, hero.y, way, 0):
        return False
    pace = state.board.pace(hero.x, hero.y)
    if not _push(state, hero, way, pace, STEP):
        return False
    hero.set_off(way, pace, STEP)
    return True


def _push(state: State, hero: Hero, way: Direction, pace: int, distance: int) -> bool:
    """Start what he is lined up with on its way, if it can go that far."""
    x = hero.x + way.dx * TILE
    y = hero.y + way.dy * TILE
    load = pushable_at(state, x, y)
    if load is None:
        return False
    if isinstance(load, Monster) and rafts.launch(state, load, way):
        return True
    for gone in range(0, distance, STEP):
        if not can_slide(state, x + way.dx * gone, y + way.dy * gone, way):
            return False
    if not isinstance(load, Monster):
        # Framers at rest are shared between copies of the state, so move a new one.
        index = state.framers.index(load)
        load = state.framers[index] = Body(x, y)
    load.start_step(state.board, way, pace, distance)
    hero.load = load
    state.report(Happening.PUSHED, x, y)
    return True


def _board_raft(state: State, hero: Hero, way: Direction) -> bool:
    raft = rafts.moored_at(state, hero.x + way.dx * TILE, hero.y + way.dy * TILE)
    other = state.other(hero)
    if raft is None or (other is not None and rafts.carries(raft, other)):
        return False
    _hop(hero, way, raft.index)
    state.report(Happening.RAFT_BOARDED, raft.x, raft.y)
    return True


def _leave_raft(state: State, hero: Hero, way: Direction) -> bool:
    if hero.raft == NO_RAFT or (hero.x | hero.y) % STEP:
        return False
    if state.other_in_way(hero, hero.x + way.dx * TILE, hero.y + way.dy * TILE):
        return False
    blocked = 0
    for gone in range(0, TILE, STEP):
        x = hero.x + way.dx * gone
        y = hero.y + way.dy * gone
        if state.board.bars_hero(x, y, way, 0):
            return False
        blocked |= state.board.ahead(x, y, way) & HELD
    if blocked and not _push(state, hero, way, 1, TILE):
        return False
    _hop(hero, way, NO_RAFT)
    return True


def _hop(hero: Hero, way: Direction, raft: int) -> None:
    hero.raft_behind = hero.raft
    hero.raft = raft
    hero.set_off(way, 1, TILE)
