"""What comes of a hero finishing a step: worn bridges, hearts, the jewel and the exit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules import eggs
from lolo.rules.bodies import AWAY, NO_RAFT, Hero
from lolo.rules.doors import Door
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE
from lolo.rules.kinds import CHEST, SHOT_HEART
from lolo.rules.terrain import OPEN_DOOR, Tile

if TYPE_CHECKING:
    from lolo.rules.state import State

SHOTS_IN_A_HEART: Final = 2


def arrive(state: State, hero: Hero) -> None:
    if hero.on_weak_bridge and not hero.is_in_way(hero.weak_x, hero.weak_y):
        _wear_bridge(state, hero)
    if state.setup.door_at(hero.x, hero.y) is not None:
        state.leave(hero)
    elif hero.on_tile:
        stand(state, hero)


def stand(state: State, hero: Hero) -> None:
    """He is exactly on a tile."""
    tile = state.board.tile_at(hero.x, hero.y)
    if tile.thing is CHEST:
        if not state.hearts_left and not state.has_jewel:
            _take_jewel(state, hero)
    elif tile.thing is not None:
        _take_heart(state, hero, tile)
    if tile.terrain.is_exit and state.has_jewel:
        state.leave(hero)
    elif tile.terrain.wears_to is not None:
        hero.on_weak_bridge = True
        hero.weak_x = hero.x
        hero.weak_y = hero.y


def changes_something(state: State, x: int, y: int) -> bool:
    """Whether `stand` would do anything if a step ended at (x, y): take something, wear a bridge or win."""
    if (x | y) % TILE:
        return state.setup.door_at(x, y) is not None
    tile = state.board.tile_at(x, y)
    if tile.terrain.wears_to is not None:
        return True
    if state.has_jewel:
        return tile.terrain.is_exit
    return tile.thing is not None and (tile.thing is not CHEST or not state.hearts_left)


def _take_heart(state: State, hero: Hero, tile: Tile) -> None:
    state.board.set_tile(hero.x, hero.y, tile.bare())
    state.hearts_left -= 1
    state.report(Happening.HEART_TAKEN, hero.x, hero.y, hero)
    if tile.thing is SHOT_HEART:
        hero.shots += SHOTS_IN_A_HEART
        state.report(Happening.SHOTS_GAINED, hero.x, hero.y, hero)
    if state.hearts_taken in state.setup.power_hearts:
        state.report(Happening.POWER_GRANTED, hero.x, hero.y, hero)
    if not state.hearts_left:
        state.report(Happening.CHEST_OPENED, state.setup.chest_x, state.setup.chest_y)


def _take_jewel(state: State, hero: Hero) -> None:
    state.has_jewel = True
    state.report(Happening.JEWEL_TAKEN, hero.x, hero.y, hero)
    for monster in state.monsters:
        if monster.form < AWAY:
            state.report(Happening.MONSTER_VANISHED, monster.x, monster.y)
        eggs.remove(state, monster)
    state.fires = []
    for other in state.heroes:
        if other.raft != NO_RAFT:  # it has gone with the rest
            state.kill(other, Happening.DROWNED, "drowned", other.rect)
    open_doors(state)


def open_doors(state: State) -> None:
    for door in state.setup.doors:
        if door.side not in state.setup.locked:
            open_door(state, door)


def open_door(state: State, door: Door) -> None:
    state.board.set_tile(door.x, door.y, Tile(OPEN_DOOR))


def _wear_bridge(state: State, hero: Hero) -> None:
    x, y = hero.weak_x, hero.weak_y
    tile = state.board.tile_at(x, y)
    worn = tile.terrain.wears_to or tile.terrain
    hero.on_weak_bridge = False
    state.board.set_tile(x, y, tile.with_terrain(worn))
    state.report(Happening.BRIDGE_CRACKED if worn.bears_things else Happening.BRIDGE_FELL, x, y)
