"""Plays whole actions. It skips the ticks in which nothing can happen, to the same result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.rules import arrival, eggs, walking
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, RAFT, Hero
from lolo.rules.events import Happening
from lolo.rules.geometry import NONE, Direction
from lolo.rules.group import OPEN, TURN, Group
from lolo.rules.interrupts import allow_interrupt
from lolo.rules.moves import NEEDS_LALA, MovesError
from lolo.rules.tick import WAIT, WAYS, glide, test_gazes, tick

if TYPE_CHECKING:
    from lolo.rules.state import State


def play(state: State, actions: str) -> None:
    quiet = False
    index = done = 0
    while index < len(actions) and not state.over:
        action = ord(actions[index])
        index += 1
        if done & 7 == 0 and not quiet:
            quiet = is_quiet(state)
        if quiet and (WAYS[action] is not NONE or action == WAIT):
            quiet = _act_quietly(state, WAYS[action])
        else:
            quiet = False
            act(state, action)
            if action == WAIT and done & 7 == 1:
                index += _skip_waits(state, actions, index)
        done += 1
        if done & 63 == 0:
            allow_interrupt()


def act(state: State, action: int) -> None:
    if not state.is_free:  # only after `advance`
        _finish(state)
        if state.over:
            return
    advance(state, action)
    hero = state.hero
    if hero.ticks_left > 1 and not hero.forced and not state.over and _is_calm(state, hero):
        state.tick += hero.ticks_left - 1
        glide(state, hero, hero.ticks_left - 1)
    _finish(state)


def _finish(state: State) -> None:
    while not state.is_free and not state.over:
        advance(state, WAIT)
        if state.group is not None and state.tick & 255 == 0:
            allow_interrupt()


def advance(state: State, action: int) -> None:
    group = state.group
    if group is not None:
        _advance_group(state, group, action)
    elif action in (TURN, OPEN) and state.hero.is_free:
        if state.lala is None:
            raise MovesError(f"{chr(action)!r} {NEEDS_LALA}", 0)
        if action == OPEN:
            state.group = Group()
        elif (other := state.other(state.hero)) is not None:
            state.hero = other
            state.report(Happening.TURN_PASSED, other.x, other.y, other)
    elif state.hero.index:
        tick(state, WAIT, action)
    else:
        tick(state, action, WAIT)


def _advance_group(state: State, group: Group, action: int) -> None:
    if not group.is_playing:
        group.read(action)
    if group.is_playing and not _is_done(state, group):
        actions = [WAIT, WAIT]
        for hero in state.heroes:
            if hero.is_free:
                actions[hero.index] = group.take(hero.index)
        tick(state, actions[0], actions[1])
    if group.is_playing and (state.over or _is_done(state, group)):
        state.group = None


def _is_done(state: State, group: Group) -> bool:
    return not any(group.has_more(hero.index) or not hero.is_free for hero in state.heroes)


def _is_settled(state: State, mover: Hero | None) -> bool:
    """Whether no missile flies, no bridge burns, and no hero but the `mover` is on the move."""
    for hero in state.heroes:
        if hero.shot is not None or (hero.ticks_left and hero is not mover):
            return False
    return not state.fires and not state.burning and state.group is None


def is_quiet(state: State) -> bool:
    """Whether nothing but a hero and what he pushes will move, until a shot, a power or a heart."""
    for monster in state.monsters:
        if monster.form != GONE and (
            monster.form != HATCHED or monster.ticks_left or monster.species.may_act(monster, state)
        ):
            return False
    return _is_settled(state, None)


def _act_quietly(state: State, way: Direction) -> bool:
    """A whole step or a wait at once, in a quiet state. Says whether it is still quiet."""
    hero = state.hero
    state.tick += 1
    if way is not NONE:
        walking.walk(state, hero, way)
    hero.arrived = hero.ticks_left > 0
    if not hero.arrived:
        return True
    state.tick += hero.ticks_left - 1
    if hero.load is not None:
        glide(state, hero, hero.ticks_left)
        hero.load = None
    hero.place(hero.to_x, hero.to_y)
    if state.setup.gazers:
        test_gazes(state)
    hearts = state.hearts_left
    if not state.over:
        arrival.arrive(state, hero)
    return state.hearts_left == hearts


def _is_calm(state: State, hero: Hero) -> bool:
    """Whether nothing but he and his load can change before the last tick of his step."""
    alone = len(state.heroes) == 1  # else a monster might act on the other, who is not between sub-cells
    for monster in state.monsters:
        species = monster.species
        if monster.form == HATCHED:
            if not species.is_inert and (
                not species.is_still(monster, state) or (not alone and species.may_act(monster, state))
            ):
                return False
        elif monster.form != GONE and not eggs.is_quiet(state, monster, hero.ticks_left):
            return False
    return _is_settled(state, hero)


def _skip_waits(state: State, actions: str, index: int) -> int:
    """Do at once the waits from there on in which only timers would run, and count them."""
    ticks = 0 if state.over or not _is_settled(state, None) else _idle_ticks(state)
    waits = 0
    while waits < ticks and index + waits < len(actions) and ord(actions[index + waits]) == WAIT:
        waits += 1
    state.tick += waits
    return waits


def _idle_ticks(state: State) -> int:
    """For how long no monster will do anything."""
    ticks = eggs.RETURN_TICKS
    for monster in state.monsters:
        acts = monster.form == HATCHED and monster.species.may_act(monster, state)
        if acts or monster.ticks_left or monster.form == RAFT:
            return 0
        if monster.form == EGG or monster.form == AWAY:
            ticks = min(ticks, eggs.quiet_ticks(state, monster))
    return ticks
