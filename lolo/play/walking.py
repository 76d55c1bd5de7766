"""Click-to-walk: turns a click into ordinary actions, using nothing that the player cannot see."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from lolo.play.cues import Sees, sees_all
from lolo.play.routes import Spot, find_route
from lolo.rules import eggs
from lolo.rules.board import HELD
from lolo.rules.bodies import AWAY, NO_RAFT
from lolo.rules.danger import deadly_spots
from lolo.rules.geometry import DIRECTIONS, STEP, TILE, Direction, Rect, dominant_direction, square
from lolo.rules.kinds import STOPS_LOLO
from lolo.rules.state import State
from lolo.rules.terrain import STAIRS

_EDGE = 3  # a click within this many pixels of a tile's edge means the half step between two tiles
_FIRE_TICKS = 120  # long enough for fire that he has drawn to catch up with him


@dataclass
class Walk:
    """A walk under way. `points` is where Lolo stands and then every spot still ahead of him."""

    points: deque[Spot]
    is_nudge: bool = False  # one step at what he is touching, whatever comes of it

    @property
    def actions(self) -> str:
        return "".join(dominant_direction(*step).action for step in pairwise(self.points))

    def next_action(self, state: State) -> str | None:
        """Ask whenever Lolo is free. None once he has arrived, or the next step is not clear and safe."""
        if len(self.points) < 2 or self.points.popleft() != (state.lolo.x, state.lolo.y):
            self.points.clear()
            return None
        way = dominant_direction((state.lolo.x, state.lolo.y), self.points[0])
        if not (self.is_nudge or _is_clear(state, way)):
            self.points.clear()
            return None
        return way.action


def plan_walk(state: State, x: int, y: int, sees: Sees = sees_all, knows: Sees | None = None) -> Walk | None:
    """The walk for a click on the room's pixel (x, y), or None if there is no safe way there.

    `sees` tells what is in sight now, and `knows` what ground is on the screen, which in fog is more.
    A click on something solid leads up to it; a second click, once he touches it, steps at it.
    """
    chart = _Chart(state, sees, knows or sees)
    here = (state.lolo.to_x, state.lolo.to_y)
    if state.over or not chart.bounds.intersects(Rect(x, y, x + 1, y + 1)):
        return None
    solid = chart.solid_at(x, y)
    if state.lolo.raft != NO_RAFT or (solid is not None and here in _sides_of(solid)):
        way = dominant_direction(
            here, solid if solid and state.lolo.raft == NO_RAFT else (x - STEP, y - STEP)
        )
        return Walk(deque([here, (here[0] + way.dx * STEP, here[1] + way.dy * STEP)]), is_nudge=True)
    choices = [_sides_of(solid)] if solid else [[spot] for spot in chart.spots_meant_by(x, y)]
    for goals in choices:
        if walk := chart.walk_to(goals):
            return walk
    return None


def _sides_of(spot: Spot) -> list[Spot]:
    return [(spot[0] + way.dx * TILE, spot[1] + way.dy * TILE) for way in DIRECTIONS]


def _is_clear(state: State, way: Direction) -> bool:
    lolo = state.lolo
    if state.board.bars_lolo(lolo.x, lolo.y, way):
        return False
    later = state.after(way.action)
    return later.death is None and (later.lolo.x, later.lolo.y) != (lolo.x, lolo.y)


class _Chart:
    """The room as far as the player knows it."""

    def __init__(self, state: State, sees: Sees, knows: Sees) -> None:
        self.state = state.copy()
        for monster in self.state.monsters:
            if not sees(monster.rect):
                eggs.remove(self.state, monster)
        for framer in state.framers:
            if not sees(framer.rect):
                self.state.board.unmark(framer.held, HELD)
        self.sees = sees
        self.knows = knows
        self._known = cache(lambda x, y: knows(Rect(x, y, x + STEP, y + STEP)))
        self.bounds = Rect(-TILE, -TILE, (state.room.width + 1) * TILE, (state.room.height + 1) * TILE)

    def solid_at(self, x: int, y: int) -> Spot | None:
        """The corner of whatever he cannot walk onto at a pixel."""
        pixel = Rect(x, y, x + 1, y + 1)
        for body in [*self.state.framers, *(m for m in self.state.monsters if m.form < AWAY)]:
            if body.rect.intersects(pixel) and self.sees(body.rect):
                return body.to_x, body.to_y
        tile = (x & -TILE, y & -TILE)
        return tile if self.state.board.within(pixel) & STOPS_LOLO and self.knows(square(*tile)) else None

    def spots_meant_by(self, x: int, y: int) -> list[Spot]:
        """Where a click on open ground may mean, likeliest first."""
        left, top = x & -TILE, y & -TILE
        tile = self.state.board.tile_at(x, y)
        if y < 0:
            return [(left, -STEP)]
        if tile.thing is not None or tile.terrain is STAIRS:
            return [(left, top)]
        return list(dict.fromkeys([(_snapped(x), _snapped(y)), (left, top)]))

    def walk_to(self, goals: list[Spot]) -> Walk | None:
        """Round all deadly floor if he can; else across a line of fire, if he would live."""
        deadly = deadly_spots(self.state)
        goals = [goal for goal in goals if goal not in deadly]
        if walk := self._walk_round(deadly, goals):
            return walk
        gazers = [monster for monster in self.state.monsters if monster.form < AWAY and monster.species.gazes]
        gazes = {spot for spot in deadly if any(gazer.rect.is_level_with(square(*spot)) for gazer in gazers)}
        walk = self._walk_round(gazes, goals) if gazes != deadly else None
        if walk and self.state.after(f"{walk.actions} W{_FIRE_TICKS}").death is None:
            return walk
        return None

    def _walk_round(self, avoided: set[Spot], goals: list[Spot]) -> Walk | None:
        def may_stand(spot: Spot) -> bool:
            x, y = spot
            if spot in avoided or not (known(x, y) and known(x + STEP, y)):
                return False
            return known(x, y + STEP) and known(x + STEP, y + STEP)

        known = self._known
        route = find_route(self.state, goals, may_stand)
        return Walk(deque(route)) if route else None


def _snapped(pixel: int) -> int:
    within = pixel % TILE
    return pixel - within + (-STEP if within < _EDGE else STEP if within >= TILE - _EDGE else 0)
