"""The hammer, the bridge and the arrow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules.board import HELD_BY_RAFT
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE, square
from lolo.rules.terrain import ARROW, BRIDGE, BURNING_BRIDGE, FLOOR, LAVA, ROCK, WATER, Tile

if TYPE_CHECKING:
    from lolo.rules.state import State

BURN_TICKS: Final = 256
_EVERY_HEART: Final = 1 << 16

# Each power's whole rule, in a player's words.
POWERS: Final[dict[str, str]] = {
    "hammer": "Stand exactly on a tile and face a rock to smash it. One use.",
    "bridge": "Stand exactly on a tile and face water or lava to bridge it. On lava it burns away after "
    "about 4 seconds. One use.",
    "arrow": "Stand exactly on a tile and face an arrow to turn it clockwise. One use.",
}


def is_ready(state: State, index: int) -> bool:
    """Whether the room's power at that index is granted and unspent."""
    return _is_in_hand(state, index, state.hearts_taken)


def ready_powers(state: State) -> list[str]:
    return unspent_powers(state, state.hearts_taken)


def unspent_powers(state: State, hearts: int = _EVERY_HEART) -> list[str]:
    """Those that he has, or will have once he has taken so many hearts in all."""
    kinds = state.setup.power_kinds
    return [kinds[index] for index in range(len(kinds)) if _is_in_hand(state, index, hearts)]


def _is_in_hand(state: State, index: int, hearts: int) -> bool:
    return not state.spent >> index & 1 and hearts >= state.setup.power_hearts[index]


def effect(state: State, kind: str, x: int, y: int) -> Tile | None:
    """What a power would make of the tile at (x, y), if it fits."""
    tile = state.board.tile_at(x, y)
    if tile.terrain is WATER and state.board.within(square(x, y)) & HELD_BY_RAFT:
        return None
    return _made_of(kind, tile)


def can_change(kinds: list[str], tile: Tile) -> bool:
    """Whether one of these powers fits such a tile, with no raft on it."""
    for kind in kinds:  # noqa: SIM110
        if _made_of(kind, tile) is not None:
            return True
    return False


def _made_of(kind: str, tile: Tile) -> Tile | None:
    if kind == "hammer" and tile.terrain is ROCK:
        return Tile(FLOOR)
    if kind == "arrow" and tile.terrain is ARROW:
        return Tile(ARROW, tile.way.clockwise, tile.thing)
    if kind == "bridge" and tile.terrain is LAVA:
        return Tile(BURNING_BRIDGE, thing=tile.thing)
    if kind == "bridge" and tile.terrain is WATER:
        return Tile(BRIDGE, thing=tile.thing)
    return None


def use_power(state: State) -> None:
    lolo = state.lolo
    if not lolo.on_tile:
        return
    x = lolo.x + lolo.facing.dx * TILE
    y = lolo.y + lolo.facing.dy * TILE
    for index, kind in enumerate(state.setup.power_kinds):
        tile = effect(state, kind, x, y) if is_ready(state, index) else None
        if tile is not None:
            state.spent |= 1 << index
            state.board.set_tile(x, y, tile)
            if tile.terrain is BURNING_BRIDGE:
                state.burning = [*state.burning, (x, y, state.tick + BURN_TICKS)]
            state.report(_HAPPENINGS[kind], x, y)
            return


def burn_bridges(state: State) -> None:
    """Bridges are listed as they were laid, so only the first can be due."""
    x, y, due = state.burning[0]
    if state.tick >= due:
        state.burning = state.burning[1:]
        state.board.set_tile(x, y, Tile(LAVA))
        state.report(Happening.BRIDGE_BURNED, x, y)
        if state.lolo.is_in_way(x, y):
            state.kill(Happening.BURNED, "burned", square(x, y))


_HAPPENINGS: Final = {
    "hammer": Happening.ROCK_SMASHED,
    "bridge": Happening.BRIDGE_BUILT,
    "arrow": Happening.ARROW_TURNED,
}
