"""Brushes: the pieces that a designer can place, and what placing each does to a tile."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from lolo.rules.geometry import DOWN, NONE, UP, Direction
from lolo.rules.kinds import CHEST, LALA, LOLO, Kind
from lolo.rules.registry import MONSTERS, SYMBOLS, TERRAINS, THINGS
from lolo.rules.terrain import FLOOR, Terrain, Tile

BARE_FLOOR: Final = Tile(FLOOR)
ONLY_ONE: Final = (LOLO, LALA, CHEST)
"""Placing one of these moves it."""

PALETTE: Final[dict[str, tuple[Kind, ...]]] = {
    "Terrain": TERRAINS,
    "Things": tuple(thing for thing in THINGS if thing not in MONSTERS),
    "Monsters": MONSTERS,
}


class Brush(NamedTuple):
    """A kind of piece, and the way that it faces or flows."""

    kind: Kind
    way: Direction = NONE

    @staticmethod
    def of(kind: Kind) -> Brush:
        """A brush for this kind, turned its usual way."""
        if isinstance(kind, Terrain):
            return Brush(kind, UP if kind.turns == "facing" else NONE)
        return Brush(kind, DOWN)

    @staticmethod
    def on_top_of(tile: Tile) -> Brush:
        return Brush(tile.terrain, tile.way) if tile.thing is None else Brush(tile.thing, tile.facing)

    @staticmethod
    def for_symbol(symbol: str) -> Brush | None:
        """The brush for a map symbol, in upper or lower case."""
        tile = SYMBOLS.get(symbol.upper()) or SYMBOLS.get(symbol.lower())
        return Brush.on_top_of(tile) if tile else None

    @property
    def words(self) -> str:
        if not self.kind.turns or self.way is NONE:
            return self.kind.title
        return f"{self.kind.title} {'flowing' if self.kind.turns == 'current' else 'facing'} {self.way.name}"

    def turned(self, steps: int = 1) -> Brush:
        """Turned clockwise. Water is still once in each round."""
        if not self.kind.turns:
            return self
        ways = [UP, UP.clockwise, DOWN, DOWN.clockwise] + [NONE] * (self.kind.turns == "current")
        return Brush(self.kind, ways[(ways.index(self.way) + steps) % len(ways)])

    def steered(self, steer: Callable[[Direction], Direction]) -> Brush:
        """With its direction passed through `steer`, as for a flip."""
        return Brush(self.kind, steer(self.way)) if self.kind.turns else self

    def over(self, tile: Tile) -> Tile:
        """The tile with this piece placed. What was there stays only if the two can share the tile."""
        if not isinstance(self.kind, Terrain):
            return (tile if tile.terrain.bears_things else BARE_FLOOR).with_thing(self.kind, self.way)
        if self.kind.bears_things and self.kind is not FLOOR:
            return Tile(self.kind, self.way, tile.thing, tile.facing)
        # Floor goes under a thing that stands on something else, and otherwise clears the tile.
        if self.kind is FLOOR and tile.terrain is not FLOOR:
            return Tile(FLOOR, NONE, tile.thing, tile.facing)
        return Tile(self.kind, self.way)


def layers(tile: Tile) -> list[Brush]:
    """The tile's terrain, then any thing on it."""
    return [Brush(tile.terrain, tile.way), *([Brush(tile.thing, tile.facing)] if tile.thing else [])]


def describe(tile: Tile) -> str:
    ground, *things = layers(tile)
    if not things:
        return ground.words
    return things[0].words if tile.terrain is FLOOR else f"{things[0].words}, on {ground.words.lower()}"


def erased(tile: Tile) -> Tile:
    """The tile without its top layer."""
    return BARE_FLOOR if tile.thing is None else tile.bare()


def turned(tile: Tile, steps: int = 1) -> Tile:
    """The tile with its topmost piece that can turn, turned."""
    turning = [layer for layer in layers(tile) if layer.kind.turns]
    return turning[-1].turned(steps).over(tile) if turning else tile


def steered(tile: Tile, steer: Callable[[Direction], Direction]) -> Tile:
    """The tile with every facing and current redirected."""
    ground, *things = (layer.steered(steer) for layer in layers(tile))
    return Tile(tile.terrain, ground.way, tile.thing, things[0].way if things else tile.facing)
