"""The best way to walk somewhere, by A* over half steps."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import islice

from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction
from lolo.rules.kinds import CHEST
from lolo.rules.state import State
from lolo.rules.terrain import CRACKED_BRIDGE, CRUMBLING_BRIDGE, STAIRS

Spot = tuple[int, int]
"""Where Lolo's top-left corner is, in pixels."""

_FLOOD_PACE = 4  # spots flooded for each one searched, which costs about as much
_Cost = tuple[int, int, int]  # things disturbed, steps, turns: each matters more than all that follow


def find_route(state: State, goals: Collection[Spot], may_stand: Callable[[Spot], bool]) -> list[Spot] | None:
    """Every spot from where Lolo will next rest to the nearest goal, or None if no goal can be reached."""
    if not goals:
        return None
    start = (state.lolo.to_x, state.lolo.to_y)
    best: dict[Spot, _Cost] = {start: (0, 0, 0)}
    # Arriving with more turns never helps, since one turn then gives any heading: only the ties are kept.
    headings: dict[Spot, list[Direction]] = {start: [NONE]}
    done: set[Spot] = set()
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
        for way in DIRECTIONS if y >= 0 else ():  # the doorway leads nowhere
            to = (x + way.dx * STEP, y + way.dy * STEP)
            if to in done or state.board.bars_lolo(x, y, way) or not may_stand(to):
                continue
            cost = (disturbed + _disturbs(state, to), steps + 1, turns + (way not in headings[spot]))
            if to not in best or cost < best[to]:
                best[to], headings[to] = cost, [way]
                heappush(frontier, (cost[0], cost[1] + _steps_to(goals, to), cost[2], cost[1], to))
            elif cost == best[to]:
                headings[to].append(way)
    return None


def _flood_back(state: State, goals: Collection[Spot], may_stand: Callable[[Spot], bool]) -> Iterator[Spot]:
    """Every spot from which a goal can be reached, and a few within walls, nearest first."""
    right, bottom = state.room.width * TILE - TILE, state.room.height * TILE - TILE
    spots, found = list(goals), set(goals)
    for spot in spots:
        yield spot
        for way in DIRECTIONS if may_stand(spot) else ():
            x, y = source = (spot[0] - way.dx * STEP, spot[1] - way.dy * STEP)
            if source in found or not (0 <= x <= right and 0 <= y <= bottom):
                continue
            if not state.board.bars_lolo(x, y, way):
                found.add(source)
                spots.append(source)


def _traced(start: Spot, goal: Spot, headings: dict[Spot, list[Direction]]) -> list[Spot]:
    route, way = [goal], NONE
    while (spot := route[-1]) != start:
        way = way if way in headings[spot] else headings[spot][0]
        route.append((spot[0] - way.dx * STEP, spot[1] - way.dy * STEP))
    return route[::-1]


def _steps_to(goals: Collection[Spot], spot: Spot) -> int:
    return min([abs(x - spot[0]) + abs(y - spot[1]) for x, y in goals]) // STEP


def _disturbs(state: State, spot: Spot) -> bool:
    """Whether standing there would take something, wear a bridge or end the room."""
    x, y = spot
    if (x | y) % TILE:
        return False
    tile = state.board.tile_at(x, y)
    if tile.thing is not None and (tile.thing is not CHEST or state.chest == "open"):
        return True
    return tile.terrain in (CRUMBLING_BRIDGE, CRACKED_BRIDGE) or (tile.terrain is STAIRS and state.has_jewel)
