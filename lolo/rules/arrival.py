"""What comes of Lolo finishing a step: worn bridges, hearts, the jewel and the exit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules import eggs
from lolo.rules.bodies import AWAY
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE
from lolo.rules.kinds import CHEST, SHOT_HEART
from lolo.rules.terrain import OPEN_DOOR, Tile

if TYPE_CHECKING:
    from lolo.rules.state import State

SHOTS_IN_A_HEART: Final = 2


def arrive(state: State) -> None:
    lolo = state.lolo
    if state.on_weak_bridge and not lolo.is_in_way(state.weak_x, state.weak_y):
        _wear_bridge(state)
    if lolo.y < 0:
        state.win()
    elif lolo.on_tile:
        stand(state)


def stand(state: State) -> None:
    """Lolo is exactly on a tile."""
    lolo = state.lolo
    tile = state.board.tile_at(lolo.x, lolo.y)
    if tile.thing is CHEST:
        if not state.hearts_left and not state.has_jewel:
            _take_jewel(state)
    elif tile.thing is not None:
        _take_heart(state, tile)
    if tile.terrain.is_exit and state.has_jewel:
        state.win()
    elif tile.terrain.wears_to is not None:
        state.on_weak_bridge = True
        state.weak_x = lolo.x
        state.weak_y = lolo.y


def changes_something(state: State, x: int, y: int) -> bool:
    """Whether `stand` would do anything if a step ended at (x, y): take something, wear a bridge or win."""
    if (x | y) % TILE:
        return False
    tile = state.board.tile_at(x, y)
    if tile.terrain.wears_to is not None:
        return True
    if state.has_jewel:
        return tile.terrain.is_exit
    return tile.thing is not None and (tile.thing is not CHEST or not state.hearts_left)


def _take_heart(state: State, tile: Tile) -> None:
    lolo = state.lolo
    state.board.set_tile(lolo.x, lolo.y, tile.bare())
    state.hearts_left -= 1
    state.report(Happening.HEART_TAKEN, lolo.x, lolo.y)
    if tile.thing is SHOT_HEART:
        lolo.shots += SHOTS_IN_A_HEART
        state.report(Happening.SHOTS_GAINED, lolo.x, lolo.y)
    if state.hearts_taken in state.setup.power_hearts:
        state.report(Happening.POWER_GRANTED, lolo.x, lolo.y)
    if not state.hearts_left:
        state.report(Happening.CHEST_OPENED, state.setup.chest_x, state.setup.chest_y)


def _take_jewel(state: State) -> None:
    state.has_jewel = True
    state.report(Happening.JEWEL_TAKEN, state.lolo.x, state.lolo.y)
    for monster in state.monsters:
        if monster.form < AWAY:
            state.report(Happening.MONSTER_VANISHED, monster.x, monster.y)
        eggs.remove(state, monster)
    state.fires = []
    if state.setup.door is not None:
        state.board.set_tile(state.setup.door * TILE, -TILE, Tile(OPEN_DOOR))


def _wear_bridge(state: State) -> None:
    x, y = state.weak_x, state.weak_y
    tile = state.board.tile_at(x, y)
    worn = tile.terrain.wears_to or tile.terrain
    state.on_weak_bridge = False
    state.board.set_tile(x, y, tile.with_terrain(worn))
    state.report(Happening.BRIDGE_CRACKED if worn.bears_things else Happening.BRIDGE_FELL, x, y)
