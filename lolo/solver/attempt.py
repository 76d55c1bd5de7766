"""How far play can get in a room that was not won, and what stays out of reach."""

from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import NamedTuple

from lolo.rules.geometry import TILE
from lolo.rules.moves import format_moves
from lolo.rules.state import State
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.search.options import Run, carry_out, list_options, list_passes
from lolo.solver.search.spot_map import SpotMap, layout

_MOST_STATES = 3000
_MOST_NAMED = 4


class Attempt(NamedTuple):
    """The game that got furthest, among those tried. Another may get further."""

    moves: str
    words: str
    out_of_reach: list[list[int]]  # the tiles of the next goals, as [column, row]


def best_attempt(start: State, lead: str, budget: Budget) -> Attempt:
    """Goes for goals greedily, from the start and from the end of the actions `lead`."""
    runs = [Run(start.copy(), ""), Run(start.after(lead), lead)]
    best = min(runs, key=_rank)
    order, random = count(), Random(0)
    heap = sorted((_rank(run), next(order), run) for run in runs)
    spot_map = SpotMap(start)
    seen: set[int] = set()
    with suppress(OutOfBudget):
        while heap and len(seen) < _MOST_STATES:
            run = heappop(heap)[-1]
            spot_map.survey(run.state)
            for option in list_options(run.state, spot_map) + list_passes(run.state, spot_map, random):
                budget.spend(0)
                done = carry_out(run.state, option)
                if done is not None and not done.state.over:
                    spot_map.survey(done.state)
                    if (key := layout(done.state, spot_map) + spot_map.anchor.index) not in seen:
                        seen.add(key)
                        done.actions = run.actions + done.actions
                        best = min(best, done, key=_rank)
                        heappush(heap, (_rank(done), next(order), done))
    return _described(start, best)


def _rank(run: Run) -> tuple[int, int]:
    return run.state.hearts_left - run.state.has_jewel + len(run.state.heroes), run.state.steps


def _described(start: State, run: Run) -> Attempt:
    state, setup = run.state, start.setup
    if state.hearts_left:
        goals = [place for place in setup.heart_places if state.board.tile_at(*place).thing is not None]
    elif not state.has_jewel:
        goals = [(setup.chest_x, setup.chest_y)]
    else:
        goals = [(door.inside_x, door.inside_y) for door in setup.doors] or [
            (column * TILE, row * TILE) for column, row, tile in state.room.tiles() if tile.terrain.is_exit
        ]
    tiles = [[x // TILE, y // TILE] for x, y in goals]
    places = ", ".join(map(str, tiles[:_MOST_NAMED])) + " and more" * (len(tiles) > _MOST_NAMED)
    if state.hearts_left:
        got = f"takes {state.hearts_taken} of {setup.hearts} heart{'s' * (setup.hearts > 1)}, and "
        missed = f"the heart{'s' * (len(tiles) > 1)} at {places}"
    elif state.has_jewel:
        got, missed = "takes the jewel, and ", f"the exit at {places}"
    else:
        got, missed = "takes every heart, and " * (setup.hearts > 0), f"the chest at {places}"
    return Attempt(format_moves(run.actions), f"The best attempt {got}does not reach {missed}.", tiles)
