"""Sets of tiles: the shapes that tools draw, and their mirror images."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.room import Room

Cell = tuple[int, int]
"""A column and a row. The wall is at -1, and at the room's width and height."""


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @staticmethod
    def of(room: Room) -> Area:
        return Area(0, 0, room.width, room.height)

    @staticmethod
    def between(corner: Cell, opposite: Cell) -> Area:
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        return Area(left, top, right - left + 1, bottom - top + 1)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.left < self.width and 0 <= cell[1] - self.top < self.height

    def cells(self) -> Iterator[Cell]:
        for row in range(self.top, self.top + self.height):
            for column in range(self.left, self.left + self.width):
                yield column, row

    def rim(self) -> list[Cell]:
        inside = Area(self.left + 1, self.top + 1, self.width - 2, self.height - 2)
        return [cell for cell in self.cells() if not inside.holds(cell)]

    def nearest(self, cell: Cell) -> Cell:
        return (
            max(self.left, min(cell[0], self.left + self.width - 1)),
            max(self.top, min(cell[1], self.top + self.height - 1)),
        )

    def at(self, column: int, row: int) -> Area:
        return self._replace(left=column, top=row)

    def kept_in(self, other: Area) -> Area:
        """Slid until it lies inside `other`; one too large for that starts at its corner."""
        corners = Area(other.left, other.top, other.width - self.width + 1, other.height - self.height + 1)
        return self.at(*corners.nearest((self.left, self.top)))

    def cut_to(self, other: Area) -> Area:
        far_corner = self.left + self.width - 1, self.top + self.height - 1
        return Area.between(other.nearest((self.left, self.top)), other.nearest(far_corner))


def line(start: Cell, end: Cell) -> list[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [
        (start[0] + round(across * step / steps), start[1] + round(down * step / steps))
        for step in range(steps + 1)
    ]


def flood(room: Room, start: Cell) -> list[Cell]:
    """The tiles like the one at `start` that join it side by side, with that one last."""
    area, tile = Area.of(room), room.rows[start[1]][start[0]]
    found, seen = [start], {start}
    for column, row in found:
        for way in DIRECTIONS:
            cell = column + way.dx, row + way.dy
            if cell not in seen and area.holds(cell) and room.rows[cell[1]][cell[0]] == tile:
                seen.add(cell)
                found.append(cell)
    return found[::-1]


class Flip(NamedTuple):
    """A reflection: `across` swaps left and right, and `down` swaps top and bottom."""

    across: bool = False
    down: bool = False

    def cell(self, cell: Cell, room: Room) -> Cell:
        column, row = cell
        return room.width - 1 - column if self.across else column, room.height - 1 - row if self.down else row

    def way(self, way: Direction) -> Direction:
        return way.opposite if (self.across and way.dx) or (self.down and way.dy) else way


class Mirror(Enum):
    """Each value is the reflections to draw. The stroke itself comes last, so it wins where they meet."""

    OFF = (Flip(),)
    ACROSS = (Flip(across=True), Flip())
    DOWN = (Flip(down=True), Flip())
    BOTH = (Flip(across=True, down=True), Flip(down=True), Flip(across=True), Flip())

    @property
    def next(self) -> Mirror:
        mirrors = list(Mirror)
        return mirrors[(mirrors.index(self) + 1) % len(mirrors)]
