"""Every kind of piece that a room may hold. The loader, the editor, the schema and the docs read this."""

from __future__ import annotations

import copyreg
from typing import Final

from lolo.rules import terrain
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.kinds import CHEST, FRAMER, HEART, LALA, LOLO, SHOT_HEART, Kind
from lolo.rules.monsters import alma, basilisk, don_medusa, gol, leeper, medusa, moby, rocky, skull, snakey
from lolo.rules.monsters.species import Species
from lolo.rules.powers import arrow, bridge, hammer
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import Terrain, Tile

TERRAINS: Final[tuple[Terrain, ...]] = (
    terrain.FLOOR,
    terrain.ROCK,
    terrain.TREE,
    terrain.WATER,
    terrain.LAVA,
    terrain.BRIDGE,
    terrain.CRUMBLING_BRIDGE,
    terrain.SAND,
    terrain.FLOWERS,
    terrain.ARROW,
    terrain.HOLE,
    terrain.STAIRS,
    terrain.LAMP,
)
MONSTERS: Final[tuple[Species, ...]] = (
    snakey.Snakey(),
    medusa.Medusa(),
    don_medusa.DonMedusa(),
    gol.Gol(),
    skull.Skull(),
    alma.Alma(),
    leeper.Leeper(),
    rocky.Rocky(),
    moby.Moby(),
    basilisk.Basilisk(),
)
POWERS: Final[dict[str, PowerKind]] = {
    power.name: power for power in (hammer.Hammer(), bridge.Bridge(), arrow.Arrow())
}
THINGS: Final[tuple[Kind, ...]] = (LOLO, LALA, HEART, SHOT_HEART, FRAMER, CHEST, *MONSTERS)
KINDS: Final[dict[str, Kind]] = {kind.name: kind for kind in (*TERRAINS, *THINGS)}


def _symbols() -> dict[str, Tile]:
    symbols: dict[str, Tile] = {}
    for ground in TERRAINS:
        if ground.turns == "facing":
            symbols.update({ground.symbol[way.index]: Tile(ground, way) for way in DIRECTIONS})
        else:
            symbols[ground.symbol] = Tile(ground)
    symbols.update({thing.symbol: Tile(terrain.FLOOR, thing=thing) for thing in THINGS})
    return symbols


SYMBOLS: Final = _symbols()  # what a map's symbols mean when its legend is silent


def _unpickle_tile(ground: str, way: Direction, thing: str, facing: Direction) -> Tile:
    return Tile(next(kind for kind in TERRAINS if kind.name == ground), way, KINDS.get(thing), facing)


# Rooms travel to solver processes, where their kinds must be that process's shared values.
copyreg.pickle(
    Tile,
    lambda tile: (
        _unpickle_tile,
        (tile.terrain.name, tile.way, tile.thing.name if tile.thing else "", tile.facing),
    ),
)
