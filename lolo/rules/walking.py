"""Lolo's steps: walking, pushing, getting on and off rafts, and being moved against his will."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.rules import rafts
from lolo.rules.board import HELD, OCCUPIED
from lolo.rules.bodies import EGG, HATCHED, NO_RAFT, Body, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import STEP, TILE, Direction
from lolo.rules.kinds import STOPS_PUSHES

if TYPE_CHECKING:
    from lolo.rules.state import State


def walk(state: State, way: Direction) -> None:
    """Face that way, and set off if he can."""
    lolo = state.lolo
    lolo.facing = way
    if lolo.ticks_left or (state.has_graspers and is_held(state)):
        return
    if lolo.raft == NO_RAFT and not state.board.bars_lolo(lolo.x, lolo.y, way):
        lolo.set_off(way, state.board.pace(lolo.x, lolo.y), STEP)
    elif not (_board_raft(state, way) or _leave_raft(state, way) or _push_on_land(state, way)):
        state.report(Happening.BUMPED, lolo.x, lolo.y)
        return
    lolo.steps += 1 if abs(lolo.to_x - lolo.x + lolo.to_y - lolo.y) == STEP else 2
    if state.events is not None:
        state.report(Happening.STEPPED, lolo.x, lolo.y)


def is_held(state: State) -> bool:
    for monster in state.monsters:
        if monster.form == HATCHED and monster.species.holds_lolo(monster, state):
            return True
    return False


def force(state: State, way: Direction) -> bool:
    """Have a monster move him one step, from the next tick, if he is at rest and the way is open."""
    lolo = state.lolo
    if lolo.ticks_left or lolo.raft != NO_RAFT or state.board.bars_lolo(lolo.x, lolo.y, way):
        return False
    lolo.set_off(way, 1, STEP)
    lolo.forced = True
    return True


def pushable_at(state: State, x: int, y: int) -> Body | None:
    """The framer or egg that rests exactly there."""
    for framer in state.framers:
        if framer.x == x and framer.y == y:
            return framer
    for monster in state.monsters:
        if monster.x == x and monster.y == y and monster.form == EGG and not monster.ticks_left:
            return monster
    return None


def can_slide(state: State, x: int, y: int, way: Direction) -> bool:
    """Whether something pushed from (x, y) has room for one step over land."""
    return not state.board.ahead(x, y, way) & (STOPS_PUSHES | OCCUPIED)


def _push_on_land(state: State, way: Direction) -> bool:
    lolo = state.lolo
    if lolo.raft != NO_RAFT or state.board.bars_lolo(lolo.x, lolo.y, way, 0):
        return False
    pace = state.board.pace(lolo.x, lolo.y)
    if not _push(state, way, pace, STEP):
        return False
    lolo.set_off(way, pace, STEP)
    return True


def _push(state: State, way: Direction, pace: int, distance: int) -> bool:
    """Start what he is lined up with on its way, if it can go that far."""
    x = state.lolo.x + way.dx * TILE
    y = state.lolo.y + way.dy * TILE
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
    state.lolo.load = load
    state.report(Happening.PUSHED, x, y)
    return True


def _board_raft(state: State, way: Direction) -> bool:
    lolo = state.lolo
    raft = rafts.moored_at(state, lolo.x + way.dx * TILE, lolo.y + way.dy * TILE)
    if raft is None:
        return False
    _hop(state, way, raft.index)
    state.report(Happening.RAFT_BOARDED, raft.x, raft.y)
    return True


def _leave_raft(state: State, way: Direction) -> bool:
    lolo = state.lolo
    if lolo.raft == NO_RAFT or (lolo.x | lolo.y) % STEP:
        return False
    blocked = 0
    for gone in range(0, TILE, STEP):
        x = lolo.x + way.dx * gone
        y = lolo.y + way.dy * gone
        if state.board.bars_lolo(x, y, way, 0):
            return False
        blocked |= state.board.ahead(x, y, way) & HELD
    if blocked and not _push(state, way, 1, TILE):
        return False
    _hop(state, way, NO_RAFT)
    return True


def _hop(state: State, way: Direction, raft: int) -> None:
    lolo = state.lolo
    lolo.raft_behind = lolo.raft
    lolo.raft = raft
    lolo.set_off(way, 1, TILE)
