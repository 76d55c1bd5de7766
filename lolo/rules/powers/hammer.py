"""The hammer power."""

from __future__ import annotations

from typing import final

from lolo.rules.events import Happening
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import FLOOR, ROCK, Tile


@final
class Hammer(PowerKind):
    name = "hammer"
    rule = "Stand exactly on a tile and face a rock to smash it. One use."

    def used_on(self, tile: Tile) -> Tile | None:
        return tile.with_terrain(FLOOR) if tile.terrain is ROCK else None

    @property
    def happening(self) -> Happening:
        return Happening.ROCK_SMASHED
