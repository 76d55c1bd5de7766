"""A door in a room's wall."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.geometry import DIRECTIONS, STEP, TILE, Direction

SIDES: Final = {side.name: side for side in DIRECTIONS}


@final
class Door:
    """It is in the wall on one `side`, `at` a column or a row. Positions are in pixels."""

    def __init__(self, side: Direction, at: int, width: int, height: int) -> None:
        self.side = side
        self.at = at
        # The tile inside it, from which one step leads out.
        self.inside_x = TILE * (at if side.dy else width - 1 if side.dx > 0 else 0)
        self.inside_y = TILE * (at if side.dx else height - 1 if side.dy > 0 else 0)
        # Where that step ends.
        self.doorway_x: int = self.inside_x + side.dx * STEP
        self.doorway_y: int = self.inside_y + side.dy * STEP
        # Its own tile of the wall.
        self.x: int = self.inside_x + side.dx * TILE
        self.y: int = self.inside_y + side.dy * TILE

    @property
    def inside(self) -> tuple[int, int]:
        """The column and row of the tile inside it."""
        return self.inside_x // TILE, self.inside_y // TILE

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Door) and (self.x, self.y) == (other.x, other.y)

    def __hash__(self) -> int:
        return hash((self.x, self.y))

    def __repr__(self) -> str:
        return f"Door({self.side.name}, {self.at})"
