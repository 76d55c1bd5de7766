"""One tick of the rules, in order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules import arrival, eggs, missiles, rafts, walking
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, NO_RAFT, RAFT, Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import DIRECTIONS, NONE, Direction
from lolo.rules.powers.use import burn_bridges, use_power

if TYPE_CHECKING:
    from lolo.rules.state import State

# Actions, by their characters' codes.
SHOOT: Final = 83
POWER: Final = 80
WAIT: Final = 87
WAYS: Final[list[Direction]] = [
    next((way for way in DIRECTIONS if way.action == chr(code)), NONE) for code in range(128)
]


def tick(state: State, lolos: int, lalas: int) -> None:
    """Each hero who is free begins the action given."""
    state.tick += 1
    heroes = state.heroes
    for hero in heroes:
        _move_hero(state, hero, lalas if hero.index else lolos)
    for hero in heroes:
        if hero.shot is not None:
            missiles.fly_shot(state, hero, hero.shot)
    for index in state.setup.roaming_gazers:
        state.monsters[index].remember_place()
    timers = _move_monsters(state) if state.monsters else False
    if state.fires:
        missiles.fly_fires(state)
    if timers:
        _run_timers(state)
    if state.burning:
        burn_bridges(state)
    if state.setup.gazers:
        test_gazes(state)
    if state.fires:
        for hero in heroes:
            missiles.scorch(state, hero)
    for hero in heroes:
        if hero.arrived and not state.over:
            hero.raft_behind = NO_RAFT
            arrival.arrive(state, hero)


def glide(state: State, hero: Hero, ticks: int) -> None:
    """Go on with his step, and with what he pushes."""
    hero.glide(ticks)
    load = hero.load
    if load is not None and load.ticks_left:
        load.glide(ticks)
        if not load.ticks_left:
            load.finish_step(state.board)


def _move_hero(state: State, hero: Hero, action: int) -> None:
    hero.remember_place()
    if action != WAIT and hero.is_free:
        if action == SHOOT:
            missiles.shoot(state, hero)
        elif action == POWER:
            use_power(state, hero)
        elif WAYS[action] is not NONE:
            walking.walk(state, hero, WAYS[action])
    hero.arrived = hero.ticks_left == 1
    if hero.ticks_left:
        glide(state, hero, 1)
        if hero.arrived:
            hero.place(hero.x, hero.y)
            hero.forced = False
            hero.load = None


def _move_monsters(state: State) -> bool:
    """Give each its turn, and say whether any has a timer running."""
    timers = False
    for monster in state.monsters:
        if monster.form == HATCHED:
            species = monster.species
            if monster.ticks_left == 0 and (species.is_inert or not species.decide(monster, state)):
                continue
            monster.glide(1)
            if monster.ticks_left == 0:
                monster.finish_step(state.board)
                species.arrive(monster, state)
        elif monster.form != GONE:
            timers = True
            if monster.form == RAFT:
                rafts.drift(state, monster)
            elif monster.ticks_left and not state.is_pushed(monster):
                monster.glide(1)
                if monster.ticks_left == 0:
                    monster.finish_step(state.board)
    return timers


def _run_timers(state: State) -> None:
    for monster in state.monsters:
        if monster.form == EGG:
            eggs.incubate(state, monster)
        elif monster.form == RAFT and state.tick >= monster.due:
            rafts.sink(state, monster)
        elif monster.form == AWAY and state.tick >= monster.due:
            eggs.come_back(state, monster)


def test_gazes(state: State) -> None:
    for index in state.setup.gazers:
        gazer = state.monsters[index]
        for hero in state.heroes:
            if gazer.x == hero.x or gazer.y == hero.y or not gazer.species.is_inert:
                _test_gaze(state, gazer, hero)


def _test_gaze(state: State, gazer: Monster, hero: Hero) -> None:
    if gazer.form == HATCHED and gazer.species.petrifies(gazer, state, hero):
        state.kill(hero, Happening.PETRIFIED, gazer.species.name, gazer.rect)
