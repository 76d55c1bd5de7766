"""Eggs afloat: launching, drifting and sinking."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules import eggs
from lolo.rules.board import HELD, HELD_BY_RAFT
from lolo.rules.bodies import RAFT, Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import NONE, STEP, TILE, Direction

if TYPE_CHECKING:
    from lolo.rules.state import State

SETTLE_TICKS: Final = 56
SINK_TICKS: Final = 256
DRIFT_PACE: Final = 4


def launch(state: State, egg: Monster, way: Direction) -> bool:
    """Slide a pushed egg out as a raft, if there is free water ahead of it."""
    if not _has_room(state, egg.x + way.dx * TILE, egg.y + way.dy * TILE):
        return False
    state.board.unmark(egg.held, HELD)
    egg.form = RAFT
    egg.adrift = False
    _set_off(state, egg, way, 1)
    state.report(Happening.RAFT_LAUNCHED, egg.to_x, egg.to_y)
    return True


def moored_at(state: State, x: int, y: int) -> Monster | None:
    """The raft that a hero could step onto there: exactly on a sub-cell, and no longer sliding in."""
    if (x | y) % STEP == 0:
        for raft in state.monsters:
            if raft.form == RAFT and raft.x == x and raft.y == y and (raft.adrift or not raft.ticks_left):
                return raft
    return None


def carries(raft: Monster, hero: Hero) -> bool:
    """Whether he is on it, or getting on or off."""
    return raft.index == hero.raft or raft.index == hero.raft_behind


def current_under(state: State, raft: Monster) -> Direction:
    """NONE unless all of its tiles flow the same way."""
    board = state.board
    current = board.tile_at(raft.x, raft.y).way
    return current if board.tile_at(raft.x + STEP, raft.y + STEP).way is current else NONE


def drift(state: State, raft: Monster) -> None:
    """A raft's part of a tick."""
    for hero in state.heroes:
        if carries(raft, hero) and (hero.ticks_left or hero.arrived):
            raft.due += 1
            return
    if not raft.ticks_left:
        current = current_under(state, raft)
        settled = raft.adrift or raft.due - state.tick < SINK_TICKS - SETTLE_TICKS
        if current is NONE or not settled:
            return
        if not _has_room(state, raft.x + current.dx * TILE, raft.y + current.dy * TILE):
            return
        raft.adrift = True
        _set_off(state, raft, current, DRIFT_PACE)
    raft.glide(1)
    raft.due = state.tick + SINK_TICKS
    if not raft.ticks_left:
        state.board.unmark(raft.held, HELD_BY_RAFT)
        raft.place(raft.x, raft.y)
        state.board.mark(raft.held, HELD_BY_RAFT)
    for hero in state.heroes:
        if raft.index == hero.raft:
            hero.place(raft.x, raft.y)


def sink(state: State, raft: Monster) -> None:
    state.report(Happening.RAFT_SANK, raft.x, raft.y)
    for hero in state.heroes:
        if raft.index == hero.raft:
            state.kill(hero, Happening.DROWNED, "drowned", raft.rect)
    eggs.send_away(state, raft)


def _has_room(state: State, x: int, y: int) -> bool:
    """A hero may be half over water, where the other has worn a bridge away."""
    return state.board.is_free_water(x, y) and state.hero_in_way(x, y) is None


def _set_off(state: State, raft: Monster, way: Direction, pace: int) -> None:
    raft.set_off(way, pace, TILE)
    state.board.mark(raft.held, HELD_BY_RAFT)
