"""What the mouse is about to do: the route of a click, the pushes of a drag, and the piece under it."""

from __future__ import annotations

from collections.abc import Generator
from time import perf_counter
from typing import Final

from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, Sprite, outline
from lolo.picture.vision import Vision
from lolo.play.input.click_to_walk import Obstacle, Walk, foresee_walk, snapped
from lolo.play.input.dragging import DragPlanner, Pushes
from lolo.play.input.routes import Position
from lolo.play.pieces import Piece, piece_at
from lolo.rules.geometry import STEP, square
from lolo.rules.kinds import LALA, LOLO
from lolo.rules.state import State

REST_SECONDS: Final = 0.4
"""How long the pointer rests on a piece before its rule is shown."""
_STALE_SECONDS: Final = 0.25  # while monsters move, a route is planned again this often
_SEARCH_SECONDS: Final = 0.003  # of each frame
_DRAG_PIXELS: Final = 5  # a press that strays less is a click
_FAINT: Final = 150


class Hover:
    """The pointer over a pixel of the room, in one hero's view. It shows only what that hero knows."""

    def __init__(self, view: int) -> None:
        self.view = view
        self.at = (0, 0)
        self._piece: Piece | None = None
        self._rested = 0.0
        self._walk: Walk | None = None
        self._planned_for: tuple[object, ...] = ()
        self._planned_ago = 0.0

    @property
    def piece(self) -> Piece | None:
        """The one that it has rested on."""
        return self._piece if self._rested >= REST_SECONDS else None

    def update(self, seconds: float, state: State, vision: Vision, may_walk: bool) -> None:
        before, piece = self._piece, piece_at(Knowledge(state, vision), *self.at)
        self._piece = None if piece is None or piece.kind in (LOLO, LALA) else piece
        self._rested = self._rested + seconds if before and piece and before.kind is piece.kind else 0
        self._planned_ago += seconds
        hero, (x, y) = state.hero, self.at
        if not may_walk or state.over or hero.moving or (piece and not self._piece):
            self._walk, self._planned_for = None, ()
            return
        asked = snapped(x), snapped(y), x // STEP, y // STEP, hero.index, hero.x, hero.y, state.setup
        is_stale = self._planned_ago >= _STALE_SECONDS and self._planned_for[-1:] != (state.key(),)
        if asked != self._planned_for[:-1] or is_stale:
            self._walk = foresee_walk(state, x, y, vision)
            self._planned_for, self._planned_ago = (*asked, state.key()), 0

    def marks(self) -> list[Mark]:
        marks: list[Mark] = []
        if self._walk and (route := list(dict.fromkeys(self._walk.route))):
            marks += [Sprite("ui.path", x, y, 0, _FAINT) for x, y in route[:-1]]
            marks.append(Sprite("ui.target", *route[-1], 0, _FAINT))
        if self._walk and self._walk.obstacle and not self._piece:
            marks.append(Sprite("icon.cross", *self._walk.obstacle.at, 0, _FAINT))
        return marks + (outline(self.piece.area, "white") if self.piece else [])


class Drag:
    """A press on a framer. It is a click unless the pointer moves away with it."""

    def __init__(self, framer: Position, pressed_at: Position, view: int) -> None:
        self.view, self.pressed_at = view, pressed_at
        self.has_moved = self.is_dropped = False
        self._framer = self._goal = framer
        self._search: tuple[DragPlanner, Generator[None, None, Pushes]] | None = None
        self._plan: Pushes | None = None

    @property
    def obstacle(self) -> Obstacle | None:
        return self._plan.obstacle if self._plan else None

    def move(self, x: int, y: int) -> None:
        across, down = x - self.pressed_at[0], y - self.pressed_at[1]
        self.has_moved |= max(abs(across), abs(down)) >= _DRAG_PIXELS
        goal = snapped(self._framer[0] + STEP + across), snapped(self._framer[1] + STEP + down)
        if self.has_moved and goal != self._goal:
            self._goal, self._search, self._plan = goal, None, None

    def update(self, state: State, vision: Vision) -> Walk | None:
        """Plans a little more, while time stands still. Returns the walk once it is dropped and planned."""
        if self._search is None:
            planner = DragPlanner(state, vision)
            self._search = planner, planner.search(self._framer, self._goal)
        planner, search = self._search
        if self._plan is not None:
            return planner.walk(self._plan) if self.is_dropped else None
        deadline = perf_counter() + _SEARCH_SECONDS
        try:
            while perf_counter() < deadline:
                next(search)
        except StopIteration as finished:
            self._plan = finished.value
        return None

    def marks(self) -> list[Mark]:
        if not self.has_moved:
            return []
        marks: list[Mark] = [Sprite("ui.path", x, y) for x, y in (self._plan.track if self._plan else ())]
        marks.append(Sprite("framer", *self._goal, 0, _FAINT))
        marks += outline(square(*self._goal), "red" if self.obstacle else "white")
        return marks + ([Sprite("icon.cross", *self.obstacle.at)] if self.obstacle else [])
