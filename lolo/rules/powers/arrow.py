"""The arrow power."""

from __future__ import annotations

from typing import final

from lolo.rules.events import Happening
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import ARROW, Tile


@final
class Arrow(PowerKind):
    name = "arrow"
    rule = "Stand exactly on a tile and face an arrow to turn it clockwise. One use."

    def used_on(self, tile: Tile) -> Tile | None:
        return tile.with_terrain(ARROW, tile.way.clockwise) if tile.terrain is ARROW else None

    @property
    def happening(self) -> Happening:
        return Happening.ARROW_TURNED
