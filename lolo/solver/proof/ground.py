"""What the ground allows, as sets of spots. Hearts and bodies are left to the caller."""

from __future__ import annotations

from typing import final

from lolo.rules.future import future_tiles
from lolo.rules.geometry import DIRECTIONS, TILE
from lolo.rules.kinds import (
    CHEST,
    ONE_WAY,
    STOPS_GAZE,
    STOPS_HEROES,
    STOPS_MONSTERS,
    STOPS_PUSHES,
    STOPS_SHOTS,
)
from lolo.rules.powers.power import PowerKind
from lolo.rules.state import State
from lolo.rules.terrain import Tile
from lolo.solver.proof.grid import Grid, union, without


def tiles_of(state: State, grid: Grid) -> dict[Tile, int]:
    """Where each sort of tile is, with its heart taken off."""
    tiles: dict[Tile, int] = {}
    for y in range(0, state.room.height * TILE, TILE):
        for x in range(0, state.room.width * TILE, TILE):
            tile = state.board.tile_at(x, y)
            if tile.thing is not CHEST:
                tile = tile.bare()
            tiles[tile] = tiles.get(tile, 0) | grid.at(x, y)
    return tiles


@final
class GroundSets:
    """A tile that could change counts, for each question, as whichever of its futures allows the most."""

    def __init__(self, grid: Grid, tiles: dict[Tile, int], powers: list[PowerKind], wear: bool) -> None:
        self.grid = grid
        self.tiles = tiles
        self.futures = {tile: future_tiles(tile, powers, wear) for tile in tiles}
        self.walks = self._steps(STOPS_HEROES)
        self.slides = self._steps(STOPS_PUSHES)
        self.strolls = self._steps(STOPS_MONSTERS)  # a monster's steps
        self.stop_shots = self._always(STOPS_SHOTS)
        self.stop_gazes = self._always(STOPS_GAZE)
        self.may_cover = 0  # tiles that could be cover at some time
        self.may_stop_returns = 0
        self.holes = self.exits = self.weak = 0
        land = 0
        against = [0, 0, 0, 0]
        currents = [0, 0, 0, 0]
        for now, spots in tiles.items():
            futures = self.futures[now]
            self.weak |= spots if now.terrain.wears_to is not None else 0
            land |= 0 if any(tile.floats for tile in futures) else spots
            if all(tile.stops & ONE_WAY and tile.way is now.way for tile in futures):
                against[now.way.opposite.index] |= spots
            for tile in futures:
                self.may_cover |= spots if tile.stops & STOPS_GAZE else 0
                self.may_stop_returns |= spots if tile.stops & STOPS_PUSHES else 0
                self.holes |= spots if tile.terrain.is_hole else 0
                self.exits |= spots if tile.terrain.is_exit else 0
                if tile.floats and tile.way in DIRECTIONS:
                    currents[tile.way.index] |= spots
        self.water = without(grid.inside, grid.overlaps(land))
        self.dry = without(grid.inside, grid.overlaps(self._always(STOPS_HEROES)))
        self.drifts: list[int] = []
        for way in DIRECTIONS:
            head_on = grid.widened(grid.moved(against[way.index], way, -2), way)
            self.walks[way.index] = without(self.walks[way.index], head_on)
            # A raft sets off when two opposite quarters of it are in the current, and goes two steps.
            quarters = currents[way.index] | currents[way.index] << 1
            quarters |= quarters << grid.stride
            starts = quarters & quarters >> grid.stride + 1 & self.water & grid.moved(self.water, way, -2)
            self.drifts.append(starts | grid.moved(starts, way))

    def _always(self, stops: int) -> int:
        tiles = 0
        for now, spots in self.tiles.items():
            if now.stops & stops and all(tile.stops & stops for tile in self.futures[now]):
                tiles |= spots
        return tiles

    def _steps(self, stops: int) -> list[int]:
        """Only the sub-cells in front count, as in the rules: a body can leave a bridge that has fallen."""
        grid = self.grid
        tiles = self._always(stops)
        return [
            without(grid.inside & grid.moved(grid.inside, way, -1), grid.facing(tiles, way))
            for way in DIRECTIONS
        ]

    def course(self, rafts: int) -> int:
        """Everywhere that rafts from these spots could drift."""
        return self.grid.flood(rafts, self.drifts, self.grid.inside)

    def drift(self, spots: int, free: int, courses: list[int]) -> int:
        """With all that rafts on these courses could carry him to."""
        afloat = union(courses)
        return self.grid.flood(spots, [drifts & afloat for drifts in self.drifts], free)

    def hops(self, spots: int, courses: list[int]) -> int:
        """Where he could board a raft from these spots. No raft can be boarded from itself."""
        landings = 0
        for index, course in enumerate(courses):
            elsewhere = self.dry
            for other in range(len(courses)):
                if other != index:
                    elsewhere |= courses[other]
            starts = without(spots, without(course, elsewhere))
            for way in DIRECTIONS:
                landings |= self.grid.moved(starts, way, 2) & course
        return landings

    def travel(self, spots: int, free: int, courses: list[int]) -> int:
        """With all that he could reach over `free` spots, on foot and on rafts that keep to `courses`.

        Getting off a raft counts as two ordinary steps, which the ground allows just when it allows the hop.
        """
        if not courses:
            return self.grid.flood(spots, self.walks, free)
        afloat = union(courses)
        steps = [self.walks[index] | self.drifts[index] & afloat for index in range(4)]
        while True:
            spots = self.grid.flood(spots, steps, free)
            grown = spots | self.hops(spots, courses) & free
            if grown == spots:
                return spots
            spots = grown
