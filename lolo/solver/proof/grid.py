"""Sets of spots as bitboards.

A spot is a place where a body can rest. A set of them is an integer with a bit for each, numbered as the
board numbers its sub-cells. A list of four sets has one for each direction, by `Direction.index`.
"""

from __future__ import annotations

from typing import final

from lolo.rules.geometry import DIRECTIONS, STEP, TILE, Direction
from lolo.rules.state import State


@final
class Grid:
    def __init__(self, state: State) -> None:
        self.stride: int = state.board.stride
        self.bans_half_cover = state.setup.bans_half_cover
        self.offsets: list[int] = [way.dx + way.dy * self.stride for way in DIRECTIONS]
        row = (1 << 2 * state.room.width - 1) - 1
        self.inside = 0
        for y in range(2 * state.room.height - 1):
            self.inside |= row << (y + 2) * self.stride + 2

    def at(self, x: int, y: int) -> int:
        """The set of the one spot that holds a pixel."""
        return 1 << ((y >> 3) + 2) * self.stride + (x >> 3) + 2

    def position(self, spot: int) -> tuple[int, int]:
        index = spot.bit_length() - 1
        return index % self.stride * STEP - TILE, index // self.stride * STEP - TILE

    def moved(self, spots: int, way: Direction, steps: int = 1) -> int:
        return _shift(spots, self.offsets[way.index] * steps)

    def widened(self, spots: int, way: Direction) -> int:
        """With the spots a step to either side of a line that goes that way."""
        side = self.stride if way.dx else 1
        return spots | spots << side | spots >> side

    def overlaps(self, spots: int) -> int:
        """Where a body would overlap one at any of these."""
        spots |= spots << 1 | spots >> 1
        return spots | spots << self.stride | spots >> self.stride

    def facing(self, tiles: int, way: Direction) -> int:
        """Where a step that way needs a sub-cell of one of these tiles."""
        return self.widened(self.moved(tiles, way, -1) | self.moved(tiles, way, -2), way)

    def slide(self, spots: int, leaves: int, way: Direction) -> int:
        """With all that they lead to in a straight line, where a step is possible from each of `leaves`."""
        offset = self.offsets[way.index]
        while movers := spots & leaves:
            spots |= _shift(movers, offset)
            leaves &= _shift(leaves, -offset)  # from which twice as many steps are possible
            offset += offset
        return spots

    def flood(self, spots: int, steps: list[int], free: int) -> int:
        """With all that they lead to, by `steps` that end on `free` spots."""
        leaves = [steps[way.index] & self.moved(free, way, -1) for way in DIRECTIONS]
        index = settled = 0
        while settled < 4:
            grown = self.slide(spots, leaves[index], DIRECTIONS[index])
            settled = settled + 1 if grown == spots else 1
            spots = grown
            index = (index + 1) & 3
        return spots


def _shift(spots: int, offset: int) -> int:
    return spots << offset if offset > 0 else spots >> -offset


def without(spots: int, others: int) -> int:
    return spots ^ (spots & others)  # `~` makes a negative integer, which is slow


def each(spots: int) -> list[int]:
    """A set for each single spot."""
    singles: list[int] = []
    while spots:
        singles.append(1 << spots.bit_length() - 1)
        spots ^= singles[-1]
    return singles


def union(sets: list[int]) -> int:
    spots = 0
    for more in sets:
        spots |= more
    return spots
