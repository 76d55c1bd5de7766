"""The bridge power."""

from __future__ import annotations

from typing import final

from lolo.rules.events import Happening
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import BRIDGE, BURNING_BRIDGE, LAVA, WATER, Tile


@final
class Bridge(PowerKind):
    name = "bridge"
    rule = (
        "Stand exactly on a tile and face water or lava to bridge it. On lava it burns away after "
        "about 4 seconds. One use."
    )

    def used_on(self, tile: Tile) -> Tile | None:
        if tile.terrain is LAVA:
            return tile.with_terrain(BURNING_BRIDGE)
        return tile.with_terrain(BRIDGE) if tile.terrain is WATER else None

    @property
    def happening(self) -> Happening:
        return Happening.BRIDGE_BUILT
