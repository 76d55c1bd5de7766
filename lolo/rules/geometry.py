"""Pixels, directions and rectangles. The origin is the top-left tile's corner, and y grows downward.

Positions are annotated `i64`, which mypyc compiles to machine integers. In plain Python they are `int`s.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

if TYPE_CHECKING:
    from mypy_extensions import i64

TILE: Final = 16
STEP: Final = 8


@final
class Rect:
    """A rectangle that includes its left and top edges, but not its right and bottom ones."""

    def __init__(self, left: i64, top: i64, right: i64, bottom: i64) -> None:
        self.left = left
        self.top = top
        self.right = right
        self.bottom = bottom

    def intersects(self, other: Rect) -> bool:
        """Strictly: touching edges do not count, and an empty rectangle meets nothing."""
        return max(self.left, other.left) < min(self.right, other.right) and (
            max(self.top, other.top) < min(self.bottom, other.bottom)
        )

    def contains(self, other: Rect) -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rect) and self.contains(other) and other.contains(self)

    def __hash__(self) -> int:
        return hash((self.left, self.top, self.right, self.bottom))

    def __repr__(self) -> str:
        return f"Rect({self.left}, {self.top}, {self.right}, {self.bottom})"


def square(x: i64, y: i64) -> Rect:
    """The tile-sized rectangle whose corner is at (x, y)."""
    return Rect(x, y, x + TILE, y + TILE)


@final
class Direction:
    """One of five shared values, so compare with `is`. Not an Enum, whose fields are slow when compiled."""

    UP: ClassVar[Direction]
    RIGHT: ClassVar[Direction]
    DOWN: ClassVar[Direction]
    LEFT: ClassVar[Direction]
    NONE: ClassVar[Direction]

    def __init__(self, name: str, index: i64, dx: i64, dy: i64) -> None:
        self.name = name
        self.index = index
        self.dx = dx
        self.dy = dy
        self.action = name[0].upper() if dx or dy else "W"
        self.opposite = self
        self.clockwise = self
        self.anticlockwise = self

    def ahead(self, body: Rect, length: i64) -> Rect:
        """The rectangle as wide as `body` that runs `length` pixels this way from its face."""
        if self is NONE:
            return Rect(body.left, body.top, body.left, body.top)
        left, right = _span_ahead(body.left, body.right, self.dx, length)
        top, bottom = _span_ahead(body.top, body.bottom, self.dy, length)
        return Rect(left, top, right, bottom)

    def along(self, dx: i64, dy: i64) -> i64:
        """How far an offset goes this way."""
        return dx * self.dx + dy * self.dy

    def gap(self, body: Rect, other: Rect) -> Rect:
        """The rectangle between two tile-sized bodies, in the first one's lane."""
        distance = self.along(other.left - body.left, other.top - body.top)
        return self.ahead(body, max(distance - TILE, 0))

    def __reduce__(self) -> str:
        return self.name.upper()

    def __repr__(self) -> str:
        return f"Direction.{self.name.upper()}"


def _span_ahead(low: i64, high: i64, sign: i64, length: i64) -> tuple[int, int]:
    if sign > 0:
        return high, high + length
    if sign < 0:
        return low - length, low
    return low, high


UP: Final = Direction("up", 0, 0, -1)
RIGHT: Final = Direction("right", 1, 1, 0)
DOWN: Final = Direction("down", 2, 0, 1)
LEFT: Final = Direction("left", 3, -1, 0)
NONE: Final = Direction("none", 4, 0, 0)
DIRECTIONS: Final[list[Direction]] = [UP, RIGHT, DOWN, LEFT]

for _direction in DIRECTIONS:
    _direction.clockwise = DIRECTIONS[(_direction.index + 1) % 4]
    _direction.opposite = DIRECTIONS[(_direction.index + 2) % 4]
    _direction.anticlockwise = DIRECTIONS[(_direction.index + 3) % 4]
for _direction in [*DIRECTIONS, NONE]:
    setattr(Direction, _direction.name.upper(), _direction)


def dominant_direction(origin: tuple[int, int], target: tuple[int, int]) -> Direction:
    """The way along the axis of the greater distance; a tie is horizontal."""
    dx = target[0] - origin[0]
    dy = target[1] - origin[1]
    if abs(dy) > abs(dx):
        return DOWN if dy > 0 else UP
    if dx == 0:
        return NONE
    return RIGHT if dx > 0 else LEFT
