"""What a kind of power decides."""

from __future__ import annotations

from lolo.rules.events import Happening
from lolo.rules.kinds import Kind
from lolo.rules.terrain import Tile


class PowerKind(Kind):
    """A power changes the one tile that the hero faces, and does nothing else."""

    def used_on(self, tile: Tile) -> Tile | None:
        """What it makes of a tile, or None if it does not fit."""
        raise NotImplementedError

    @property
    def happening(self) -> Happening:
        """The event that it reports, which chooses its sound and its effect."""
        raise NotImplementedError
