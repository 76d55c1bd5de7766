"""A place where a body can rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.geometry import DOWN, NONE, RIGHT, UP, Direction

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Spot:
    """A sub-cell as the corner of a body, linked to its neighbours.

    Floods keep their notes on it, which is much faster than tables beside it. A flag is the number of the
    last flood that set it, so that none needs wiping.
    """

    def __init__(self, index: int, x: int, y: int, zobrist: int) -> None:
        self.index = index
        self.x = x
        self.y = y
        # For hashing. Compiled, a product of big `int`s is slow, and aborts if Ctrl-C lands in it.
        self.zobrist: i64 = zobrist
        self.up = self
        self.right = self
        self.down = self
        self.left = self
        self.overlaps: list[Spot] = []  # where another body would overlap one here
        self.exposed = False  # some lane could pass through it
        self.following = self  # in a flood's queue

        # The survey's notes.
        self.closed = 0
        self.reached = 0
        self.came_from = self
        self.came_by = NONE
        self.steps = 0
        self.returnable = False

        # The estimate's notes.
        self.wanted = 0  # a heart is here
        self.rafted = 0
        self.holding = 0  # `piece` rests exactly here
        self.piece = 0
        self.blocked = 0  # pieces overlap it, or did until freed
        self.blockers = 0
        self.last_blocker = 0
        self.hindered = 0
        self.offered = 0
        self.settled = 0
        self.traced = 0
        self.cost = 0
        self.toll = 0  # the price of the step from its parent, cover aside
        self.parent = self
        self.entered_by = NONE

    def next(self, way: Direction) -> Spot:
        if way is UP:
            return self.up
        return self.right if way is RIGHT else self.down if way is DOWN else self.left
