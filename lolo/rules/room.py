"""A room as its designer drew it: a value that play never changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from lolo.rules.doors import Door
from lolo.rules.geometry import UP
from lolo.rules.kinds import LALA
from lolo.rules.terrain import Tile

MAX_SIDE = 32
Sight = Literal["lit", "dark", "fog"]
SIGHTS: tuple[Sight, ...] = ("lit", "dark", "fog")


class Power(NamedTuple):
    kind: str
    hearts: int


class Room(NamedTuple):
    """Any rectangle of tiles is a Room, so that drafts are too; only one with a Lolo can be played."""

    rows: tuple[tuple[Tile, ...], ...]
    name: str = ""
    author: str = ""
    hint: str = ""
    door: int | None = None  # as written; `door_column` applies the default
    sight: Sight = "lit"
    solution: str = ""
    powers: tuple[Power, ...] = ()
    par: int | None = None  # the steps to beat
    requires: tuple[str, ...] = ()  # its idea, in the words of `ideas.IDEAS`
    note: str = ""  # shown beside it

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def door_column(self) -> int | None:
        """None in a room with stairs."""
        if True in [tile.terrain.is_exit for row in self.rows for tile in row]:
            return None
        return self.width // 2 if self.door is None else self.door

    @property
    def exits(self) -> tuple[Door, ...]:
        """Its doors, with where each is. A room with stairs has none."""
        column = self.door_column
        return () if column is None else (Door(UP, column, self.width, self.height),)

    @property
    def has_lala(self) -> bool:
        return LALA in [tile.thing for row in self.rows for tile in row]

    def tiles(self) -> Iterator[tuple[int, int, Tile]]:
        """Each column, row and tile, in reading order."""
        for row, tiles in enumerate(self.rows):
            for column, tile in enumerate(tiles):
                yield column, row, tile

    def with_tile(self, column: int, row: int, tile: Tile) -> Room:
        changed = (*self.rows[row][:column], tile, *self.rows[row][column + 1 :])
        return self._replace(rows=(*self.rows[:row], changed, *self.rows[row + 1 :]))
