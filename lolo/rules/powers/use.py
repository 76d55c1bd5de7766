"""Earning a power and using it, and the burning of what one has laid."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules.board import HELD_BY_RAFT
from lolo.rules.bodies import Hero
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE, square
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import Tile

if TYPE_CHECKING:
    from lolo.rules.state import State

BURN_TICKS: Final = 256
_EVERY_HEART: Final = 1 << 16


def is_ready(state: State, index: int) -> bool:
    """Whether the room's power at that index is granted and unspent."""
    return _is_in_hand(state, index, state.hearts_taken)


def ready_powers(state: State) -> list[PowerKind]:
    return unspent_powers(state, state.hearts_taken)


def unspent_powers(state: State, hearts: int = _EVERY_HEART) -> list[PowerKind]:
    """Those that he has, or will have once he has taken so many hearts in all."""
    kinds = state.setup.power_kinds
    return [kinds[index] for index in range(len(kinds)) if _is_in_hand(state, index, hearts)]


def _is_in_hand(state: State, index: int, hearts: int) -> bool:
    return not state.spent >> index & 1 and hearts >= state.setup.power_hearts[index]


def effect(state: State, kind: PowerKind, x: int, y: int) -> Tile | None:
    """What a power would make of the tile at (x, y), if it fits. None works under a raft."""
    tile = state.board.tile_at(x, y)
    if tile.terrain.floats and state.board.within(square(x, y)) & HELD_BY_RAFT:
        return None
    return kind.used_on(tile)


def use_power(state: State, hero: Hero) -> None:
    if not hero.on_tile:
        return
    x = hero.x + hero.facing.dx * TILE
    y = hero.y + hero.facing.dy * TILE
    for index, kind in enumerate(state.setup.power_kinds):
        tile = effect(state, kind, x, y) if is_ready(state, index) else None
        if tile is not None:
            state.spent |= 1 << index
            state.board.set_tile(x, y, tile)
            if tile.terrain.burns_to is not None:
                state.burning = [*state.burning, (x, y, state.tick + BURN_TICKS)]
            state.report(kind.happening, x, y)
            return


def burn_bridges(state: State) -> None:
    """Bridges are listed as they were laid, so only the first can be due."""
    x, y, due = state.burning[0]
    if state.tick >= due:
        state.burning = state.burning[1:]
        tile = state.board.tile_at(x, y)
        state.board.set_tile(x, y, tile.with_terrain(tile.terrain.burns_to or tile.terrain))
        state.report(Happening.BRIDGE_BURNED, x, y)
        victim = state.hero_in_way(x, y)
        if victim is not None:
            state.kill(victim, Happening.BURNED, "burned", square(x, y))
