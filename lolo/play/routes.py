"""The best way to walk somewhere, by A* over half steps."""

from __future__ import annotations

from collections.abc import Callable, Collection
from heapq import heappop, heappush

from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction
from lolo.rules.kinds import CHEST
from lolo.rules.state import State
from lolo.rules.terrain import CRACKED_BRIDGE, CRUMBLING_BRIDGE, STAIRS

Spot = tuple[int, int]
"""Where Lolo's top-left corner is, in pixels."""

_Node = tuple[int, int, int]  # a spot, and the index of the direction that led there
_Cost = tuple[int, int, int]  # things disturbed, steps, turns: each matters more than all that follow


def find_route(
    state: State, goals: Collection[Spot], may_step: Callable[[Spot, Direction], bool]
) -> list[Spot] | None:
    """Every spot from where Lolo will next rest to the nearest goal, or None if no goal can be reached."""
    start = (state.lolo.to_x, state.lolo.to_y, NONE.index)
    best: dict[_Node, _Cost] = {start: (0, 0, 0)}
    came_from: dict[_Node, _Node] = {}
    exits: dict[Spot, list[tuple[_Node, bool, int]]] = {}
    frontier = [((0, 0, 0), start)] if goals else []

    def exits_of(x: int, y: int) -> list[tuple[_Node, bool, int]]:
        if (x, y) not in exits:
            ahead = [(x + w.dx * STEP, y + w.dy * STEP, w.index) for w in DIRECTIONS if may_step((x, y), w)]
            exits[x, y] = [(to, _disturbs(state, to[:2]), _steps_to(goals, to[:2])) for to in ahead]
        return exits[x, y]

    while frontier:
        _, node = heappop(frontier)
        x, y, heading = node
        if (x, y) in goals:
            route = [(x, y)]
            while node != start:
                node = came_from[node]
                route.append(node[:2])
            return route[::-1]
        disturbed, steps, turns = best[node]
        for to, disturbs, steps_left in exits_of(x, y):
            cost = (disturbed + disturbs, steps + 1, turns + (to[2] != heading))
            if to not in best or cost < best[to]:
                best[to] = cost
                came_from[to] = node
                heappush(frontier, ((cost[0], cost[1] + steps_left, cost[2]), to))
    return None


def _steps_to(goals: Collection[Spot], spot: Spot) -> int:
    return min(abs(x - spot[0]) + abs(y - spot[1]) for x, y in goals) // STEP


def _disturbs(state: State, spot: Spot) -> bool:
    """Whether standing there would take something, wear a bridge or end the room."""
    x, y = spot
    if (x | y) % TILE:
        return False
    tile = state.board.tile_at(x, y)
    if tile.thing is not None and (tile.thing is not CHEST or state.chest == "open"):
        return True
    return tile.terrain in (CRUMBLING_BRIDGE, CRACKED_BRIDGE) or (tile.terrain is STAIRS and state.has_jewel)
