"""Where a gaze is certain to kill, however the things that might be cover are placed."""

from __future__ import annotations

from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.solver.proof.grid import Grid, each, without


def gaze(grid: Grid, gazers: int, ways: list[Direction], tiles: int, bodies: int) -> int:
    """What gazers on these spots see, if all of `tiles` and `bodies` were cover at once.

    A tile shields him once he is past its near edge, since he can stand on a heart. A body must fit between.
    """
    seen = 0
    for way in ways:
        ends = grid.moved(bodies, way)
        ends = grid.widened(tiles, way) | ends if grid.bans_half_cover else grid.widened(tiles | ends, way)
        seen |= grid.slide(grid.moved(gazers, way, 2), without(grid.inside, ends), way)
    return seen & grid.inside


def roaming_gaze(grid: Grid, places: int, tiles: int, bodies: int) -> int:
    """Where he cannot be, whichever of these places a gazer is in or between."""
    deadly = grid.inside
    for place in each(places):
        if deadly:
            deadly &= gaze(grid, place, DIRECTIONS, tiles, bodies) | grid.overlaps(place)
    return deadly
