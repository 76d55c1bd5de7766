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
_STEPS = [(way, way.dx * STEP, way.dy * STEP) for way in DIRECTIONS]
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
    steps_to_goal, bars_hero = _distance_to(goals), state.board.bars_hero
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
        came, steps = headings[spot], steps + 1
        for way, dx, dy in _STEPS if state.setup.door_at(x, y) is None else ():  # a doorway leads nowhere
            to = (x + dx, y + dy)
            if to in done or bars_hero(x, y, way):
                continue
            before = best.get(to)
            if before is None and not may_stand(to):
                continue
            cost = (disturbed + changes_something(state, x + dx, y + dy), steps, turns + (way not in came))
            if before is None or cost < before:
                best[to], headings[to] = cost, [way]
                heappush(frontier, (cost[0], steps + steps_to_goal(to), cost[2], steps, to))
            elif cost == before:
                headings[to].append(way)
    return None


def find_route_by_playing(
    state: State, goals: Collection[Position], may_stand: Callable[[Position], bool], most_disturbed: int
) -> list[Position] | None:
    """A route on which he comes to no harm, with every step played on the rules, or None if none is found.

    It allows for what changes on the way, such as fire and monsters that wake, but it never waits.
    Short of the goal it disturbs no more than so many things, or it would take the jewel to clear a way.
    """
    may_stand, steps_to_goal = cache(may_stand), cache(_distance_to(goals))
    # Each entry is a step still to be played: most never are. The count keeps states from being compared.
    frontier: list[tuple[int, int, int, int, State, list[Position], Position, Direction]] = []
    reached: set[tuple[Position, bytes, bool]] = set()
    order = count()

    def offer_steps(state: State, route: list[Position], disturbed: int, turns: int, came: Direction) -> None:
        x, y = route[-1]
        board, is_fiery, back = state.board, bool(state.fires), came.opposite
        for way, dx, dy in _STEPS if not state.over else ():
            to = (x + dx, y + dy)
            if way is back or (to, board.changes, is_fiery) in reached:
                continue
            if not board.bars_hero(x, y, way) and may_stand(to):
                changes = disturbed + (to not in goals and changes_something(state, x + dx, y + dy))
                if changes <= most_disturbed:
                    steps, turned = len(route) + steps_to_goal(to), turns + (way is not came)
                    heappush(frontier, (changes, steps, turned, -next(order), state, route, to, way))

    offer_steps(state, [(state.hero.x, state.hero.y)], 0, 0, NONE)
    played = 0
    while frontier and played < _MOST_STEPS_PLAYED:
        disturbed, _, turns, _, before, route, to, way = heappop(frontier)
        key = to, before.board.changes, bool(before.fires)
        if key in reached:
            continue
        played += 1
        after, mishap = try_action(before, way.action)
        hero = hero_at(after, state.hero.index)
        if mishap or (hero.x, hero.y) != to:
            continue
        route = [*route, to]
        if to in goals:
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
        for way, dx, dy in _STEPS if may_stand(spot) else ():
            x, y = source = (spot[0] - dx, spot[1] - dy)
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


def _distance_to(goals: Collection[Position]) -> Callable[[Position], int]:
    """The steps from a spot to the nearest goal, if nothing were in the way."""
    if len(goals) == 1:
        ((x, y),) = goals
        return lambda spot: (abs(x - spot[0]) + abs(y - spot[1])) // STEP
    return lambda spot: min([abs(x - spot[0]) + abs(y - spot[1]) for x, y in goals]) // STEP
