"""A room as its designer drew it: a value that play never changes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from lolo.rules.doors import SIDES, Door
from lolo.rules.geometry import UP, Direction
from lolo.rules.kinds import CHEST, HEARTS, LALA, LOLO, ONE_WAY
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
    door: int | None = None  # as written; `exits` applies the default
    sight: Sight = "lit"
    solution: str = ""
    powers: tuple[Power, ...] = ()
    par: int | None = None  # the steps to beat
    requires: tuple[str, ...] = ()  # its idea, in the words of `ideas.IDEAS`
    note: str = ""  # shown beside it
    doors: tuple[tuple[str, int], ...] = ()  # as written, in place of `door`: a side, and a column or row
    solutions: tuple[tuple[str, str], ...] = ()  # a side, and moves that win from its door
    entrance: tuple[str, int] | None = None  # the door that he starts at; set by `entered`, and in no file

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def exits(self) -> tuple[Door, ...]:
        """Its doors, with where each is. A room with stairs has none."""
        if True in [tile.terrain.is_exit for row in self.rows for tile in row]:
            return ()
        if not self.doors:
            return (Door(UP, self.width // 2 if self.door is None else self.door, self.width, self.height),)
        at = dict(self.doors)
        return tuple(
            [Door(side, at[name], self.width, self.height) for name, side in SIDES.items() if name in at]
        )

    def door_on(self, side: Direction) -> Door | None:
        return next((door for door in self.exits if door.side is side), None)

    def obstacle(self, door: Door) -> str:
        """The name of what keeps Lolo from coming in at a door, if anything does."""
        column, row = door.inside
        if not (0 <= column < self.width and 0 <= row < self.height):
            return "wall"
        tile = self.rows[row][column]
        if tile.thing is not None and tile.thing not in (LOLO, CHEST, *HEARTS):
            return tile.thing.name
        is_against_him = tile.stops & ONE_WAY and tile.way is door.side
        return tile.terrain.name if is_against_him or not tile.terrain.bears_things else ""

    def entered(self, side: Direction | None) -> Room:
        """The room as it is played from its door on one side, with that side's stored win as its `solution`.

        All that takes a room takes this too. Raises ValueError if he cannot come in there.
        """
        if side is None:
            return self
        door = self.door_on(side)
        if door is None:
            sides = ", ".join([each.side.name for each in self.exits])
            raise ValueError(f"the room has no {side.name} door" + (f", only {sides}" if sides else ""))
        if obstacle := self.obstacle(door):
            raise ValueError(f"the {obstacle} keeps Lolo off the tile inside the {side.name} door")
        solution = dict(self.solutions).get(side.name, "")
        return self._replace(entrance=(side.name, door.at), solution=solution, par=None)

    def with_solution(self, moves: str, side: Direction | None = None) -> Room:
        """The room with a stored win from its `@`, or from its door on one side."""
        if side is None:
            return self._replace(solution=moves)
        solutions = dict(self.solutions) | {side.name: moves}
        return self._replace(solutions=tuple([each for each in solutions.items() if each[1]]))

    def without_solutions(self) -> Room:
        return self._replace(solution="", solutions=())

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


SETTINGS = tuple([name for name in Room._fields if name not in ("rows", "entrance")])
"""The fields that are keys of a room's file."""
