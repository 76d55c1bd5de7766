"""The things that move: where each is, and the step that it is taking."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from lolo.rules.board import Board
from lolo.rules.geometry import DOWN, NONE, STEP, TILE, Direction, Rect, square

if TYPE_CHECKING:
    from mypy_extensions import i64

    from lolo.rules.missiles import Missile
    from lolo.rules.monsters.species import Species

# A monster's forms.
HATCHED: Final = 0
EGG: Final = 1
RAFT: Final = 2
AWAY: Final = 3  # it will return
GONE: Final = 4

NO_RAFT: Final = -1


class Body:
    """A tile-sized thing. A plain Body is an emerald framer."""

    def __init__(self, x: i64, y: i64) -> None:
        self.x = x
        self.y = y
        self.from_x = x  # where its step began and will end; both are its place while it rests
        self.from_y = y
        self.to_x = x
        self.to_y = y
        self.heading = NONE
        self.ticks_left: i64 = 0
        self.pace: i64 = 1  # ticks for each pixel: 1, 2 or 4
        self.was_x = x  # where a hero or a gazer was when this tick began
        self.was_y = y

    @property
    def moving(self) -> bool:
        return self.ticks_left > 0

    @property
    def rect(self) -> Rect:
        return square(self.x, self.y)

    @property
    def held(self) -> Rect:
        """The sub-cells that it holds: those it is leaving and those it is entering."""
        return Rect(
            min(self.from_x, self.to_x),
            min(self.from_y, self.to_y),
            max(self.from_x, self.to_x) + TILE,
            max(self.from_y, self.to_y) + TILE,
        )

    def remember_place(self) -> None:
        self.was_x = self.x
        self.was_y = self.y

    def set_off(self, heading: Direction, pace: i64, distance: i64) -> None:
        self.heading = heading
        self.pace = pace
        self.ticks_left = distance * pace
        self.to_x = self.x + heading.dx * distance
        self.to_y = self.y + heading.dy * distance

    def glide(self, ticks: i64) -> None:
        """Go on with the step under way."""
        self.ticks_left -= ticks
        pixels_left = (self.ticks_left + self.pace - 1) >> (self.pace >> 1)
        self.x = self.to_x - self.heading.dx * pixels_left
        self.y = self.to_y - self.heading.dy * pixels_left

    def place(self, x: i64, y: i64) -> None:
        """Rest at (x, y)."""
        self.x = self.from_x = self.to_x = x
        self.y = self.from_y = self.to_y = y
        self.ticks_left = 0

    def start_step(self, board: Board, heading: Direction, pace: i64 = 1, distance: i64 = STEP) -> None:
        """Set off over land, holding the sub-cells ahead."""
        board.hold_ahead(self.x, self.y, heading)
        self.set_off(heading, pace, distance)
        if distance > STEP:
            board.hold_ahead(self.x + heading.dx * STEP, self.y + heading.dy * STEP, heading)

    def finish_step(self, board: Board) -> None:
        """Let go of the sub-cells behind."""
        back = self.heading.opposite
        board.release_ahead(self.x, self.y, back)
        if abs(self.x - self.from_x + self.y - self.from_y) > STEP:
            board.release_ahead(self.x + back.dx * STEP, self.y + back.dy * STEP, back)
        self.place(self.x, self.y)

    def take_motion_of(self, other: Body) -> None:
        if other.ticks_left:
            self.from_x = other.from_x
            self.from_y = other.from_y
            self.to_x = other.to_x
            self.to_y = other.to_y
            self.heading = other.heading
            self.ticks_left = other.ticks_left
            self.pace = other.pace


@final
class Hero(Body):
    """A character that a player moves: Lolo, or Lala. The comments say "he" of either."""

    def __init__(self, x: i64, y: i64, index: i64 = 0) -> None:
        super().__init__(x, y)
        self.index = index  # 0 for Lolo and 1 for Lala
        self.has_left = False  # by the exit, before the other
        self.facing = DOWN
        self.shots = 0
        self.steps: i64 = 0  # half tiles that he has walked; being dragged or adrift is not walking
        self.forced = False  # his step is a monster's doing, so he is free to act meanwhile
        self.load: Body | None = None  # what he is pushing
        self.raft: i64 = NO_RAFT  # the index of the monster that he rides, or is stepping onto
        self.raft_behind: i64 = NO_RAFT  # and of the one that he is stepping off
        self.shot: Missile | None = None  # his shot in flight
        self.arrived = False  # he finished a step on this tick
        self.on_weak_bridge = False  # he has stood exactly on the one at (weak_x, weak_y), and not left it
        self.weak_x = self.weak_y = 0

    @property
    def name(self) -> str:
        return "lala" if self.index else "lolo"

    @property
    def is_free(self) -> bool:
        """Whether he can begin an action."""
        return not self.ticks_left or self.forced

    @property
    def on_tile(self) -> bool:
        return (self.x | self.y) & (TILE - 1) == 0

    def is_in_way(self, x: i64, y: i64) -> bool:
        """Whether a body at (x, y) would share a sub-cell with him."""
        return (
            (x < self.from_x + TILE or x < self.to_x + TILE)
            and (x > self.from_x - TILE or x > self.to_x - TILE)
            and (y < self.from_y + TILE or y < self.to_y + TILE)
            and (y > self.from_y - TILE or y > self.to_y - TILE)
        )

    def copy(self) -> Hero:
        """His load belongs to the state, which copies it."""
        twin = Hero(self.x, self.y, self.index)
        twin.has_left = self.has_left
        twin.take_motion_of(self)
        twin.facing = self.facing
        twin.shots = self.shots
        twin.steps = self.steps
        twin.forced = self.forced
        twin.raft = self.raft
        twin.raft_behind = self.raft_behind
        twin.shot = self.shot
        twin.on_weak_bridge = self.on_weak_bridge
        twin.weak_x = self.weak_x
        twin.weak_y = self.weak_y
        return twin


@final
class Monster(Body):
    """One monster, in whatever form. Its species decides what it does."""

    def __init__(self, species: Species, index: i64, x: i64, y: i64, facing: Direction) -> None:
        super().__init__(x, y)
        self.species = species
        self.index = index  # its place in reading order
        self.facing = facing
        self.form: i64 = HATCHED
        self.due = 0  # the tick on which its egg hatches, its raft sinks or it returns
        self.rolling = False  # it keeps on the way that it faces
        self.asleep = False  # for good
        self.adrift = False  # its raft has drifted, so it need not settle again

    @property
    def provides_cover(self) -> bool:
        return self.form == EGG or (self.form == HATCHED and self.species.provides_cover)

    def copy(self) -> Monster:
        twin = Monster(self.species, self.index, self.x, self.y, self.facing)
        twin.take_motion_of(self)
        twin.form = self.form
        twin.due = self.due
        twin.rolling = self.rolling
        twin.asleep = self.asleep
        twin.adrift = self.adrift
        return twin
