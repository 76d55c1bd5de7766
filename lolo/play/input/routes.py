"""The best way to walk somewhere, by A* over half steps."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count, islice

from lolo.picture.vision import hero_at
from lolo.play.input.safety import harm_in_standing, try_action
from lolo.rules.arrival import changes_something
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction
from lolo.rules.state import State

Position = tuple[int, int]
"""The top-left corner of a hero or of a tile-sized square, in pixels."""

_FLOOD_PACE = 4  # spots flooded for each one searched, which costs about as much
_MOST_STEPS_PLAYED = 600  # by one search, so that a click fits in a frame
_STEPS_FOR_STANDING = 8  # about what it costs to try standing at a goal
_Cost = tuple[int, int, int]  # things disturbed, steps, turns: each matters more than all that follow


def find_route(
    state: State, goals: Collection[Position], may_stand: Callable[[Position], bool]
) -> list[Position] | None:
    """Every spot from where the hero will next rest to the nearest goal, or None if none can be reached."""
    if not goals:
        return None
    start = (state.hero.to_x, state.hero.to_y)
    best: dict[Position, _Cost] = {start: (0, 0, 0)}
    # Arriving with more turns never helps, since one turn then gives any heading: only the ties are kept.
    headings: dict[Position, list[Direction]] = {start: [NONE]}
    done: set[Position] = set()
    frontier = [(0, 0, 0, 0, start)]
    may_stand = cache(may_stand)
    leads_to_goal = _flood_back(state, goals, may_stand)
    may_fail = True
    while frontier:
        # A goal that is shut in shows it long before the search has been through the whole room.
        if may_fail:
            sources = list(islice(leads_to_goal, _FLOOD_PACE))
            if not sources:
                return None
            may_fail = best.keys().isdisjoint(sources)
        disturbed, _, turns, steps, spot = heappop(frontier)
        if spot in done:
            continue
        if spot in goals:
            return _traced(start, spot, headings)
        done.add(spot)
        x, y = spot
        for way in DIRECTIONS if state.setup.door_at(x, y) is None else ():  # a doorway leads nowhere
            to = (x + way.dx * STEP, y + way.dy * STEP)
            if to in done or state.board.bars_hero(x, y, way) or not may_stand(to):
                continue
            cost = (disturbed + changes_something(state, *to), steps + 1, turns + (way not in headings[spot]))
            if to not in best or cost < best[to]:
                best[to], headings[to] = cost, [way]
                heappush(frontier, (cost[0], cost[1] + _steps_to(goals, to), cost[2], cost[1], to))
            elif cost == best[to]:
                headings[to].append(way)
    return None


def find_route_by_playing(
    state: State, goals: Collection[Position], may_stand: Callable[[Position], bool], most_disturbed: int
) -> list[Position] | None:
    """A route on which he comes to no harm, with every step played on the rules, or None if none is found.

    It allows for what changes on the way, such as fire and monsters that wake, but it never waits.
    Short of the goal it disturbs no more than so many things, or it would take the jewel to clear a way.
    """
    may_stand = cache(may_stand)
    # Each entry is a step still to be played: most never are. The count keeps states from being compared.
    frontier: list[tuple[tuple[int, int, int, int], State, list[Position], Direction]] = []
    order = count()

    def offer_steps(state: State, route: list[Position], disturbed: int, turns: int, came: Direction) -> None:
        x, y = route[-1]
        for way in DIRECTIONS if not state.over else ():
            to = (x + way.dx * STEP, y + way.dy * STEP)
            if to not in route[-2:] and not state.board.bars_hero(x, y, way) and may_stand(to):
                changes = disturbed + (to not in goals and changes_something(state, *to))
                cost = changes, len(route) + _steps_to(goals, to), turns + (way is not came), -next(order)
                if changes <= most_disturbed:
                    heappush(frontier, (cost, state, [*route, to], way))

    offer_steps(state, [(state.hero.x, state.hero.y)], 0, 0, NONE)
    reached: set[tuple[Position, bytes, bool]] = set()
    played = 0
    while frontier and played < _MOST_STEPS_PLAYED:
        (disturbed, _, turns, _), before, route, way = heappop(frontier)
        key = route[-1], before.board.changes, bool(before.fires)
        if key in reached:
            continue
        played += 1
        after, mishap = try_action(before, way.action)
        hero = hero_at(after, state.hero.index)
        if mishap or (hero.x, hero.y) != route[-1]:
            continue
        if route[-1] in goals:
            played += _STEPS_FOR_STANDING
            if harm_in_standing(after) is None:
                return route
        elif not hero.has_left:
            reached.add(key)
            offer_steps(after, route, disturbed, turns, way)
    return None


def _flood_back(
    state: State, goals: Collection[Position], may_stand: Callable[[Position], bool]
) -> Iterator[Position]:
    """Every spot from which a goal can be reached, and a few within walls, nearest first."""
    right, bottom = state.room.width * TILE - TILE, state.room.height * TILE - TILE
    spots, found = list(goals), set(goals)
    for spot in spots:
        yield spot
        for way in DIRECTIONS if may_stand(spot) else ():
            x, y = source = (spot[0] - way.dx * STEP, spot[1] - way.dy * STEP)
            if source in found or not (0 <= x <= right and 0 <= y <= bottom):
                continue
            if not state.board.bars_hero(x, y, way):
                found.add(source)
                spots.append(source)


def _traced(start: Position, goal: Position, headings: dict[Position, list[Direction]]) -> list[Position]:
    route, way = [goal], NONE
    while (spot := route[-1]) != start:
        way = way if way in headings[spot] else headings[spot][0]
        route.append((spot[0] - way.dx * STEP, spot[1] - way.dy * STEP))
    return route[::-1]


def _steps_to(goals: Collection[Position], spot: Position) -> int:
    return min([abs(x - spot[0]) + abs(y - spot[1]) for x, y in goals]) // STEP
