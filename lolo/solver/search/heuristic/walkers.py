"""Counts the deadly walkers that threaten the goals, since the estimate ignores walkers."""

from __future__ import annotations

from typing import final

from lolo.rules.bodies import EGG, HATCHED, Monster
from lolo.rules.geometry import DIRECTIONS, Direction, dominant_direction, square
from lolo.rules.kinds import STOPS_MONSTERS
from lolo.rules.state import State
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import SpotMap


@final
class WalkerPressure:
    def __init__(self, bare: State, spot_map: SpotMap) -> None:
        """`bare` is the room with its hearts and everything movable gone."""
        self.spot_map = spot_map
        self.open = bytearray(len(spot_map.spots))
        for spot in spot_map.inside:
            self.open[spot.index] = not bare.board.within(square(spot.x, spot.y)) & STOPS_MONSTERS
        # Of the last state taken stock of:
        self.chasers: list[Monster] = []
        self.beats: list[tuple[Monster, Spot, Spot]] = []  # each patrol, and the two ends of its beat
        self.patrols = 0  # a hash of those ends
        self.free = self.open

    def take_stock(self, state: State) -> None:
        walkers = [
            monster
            for monster in state.monsters
            if monster.form == HATCHED and monster.species.walks and monster.species.deadly
        ]
        self.chasers = []
        self.beats = []
        self.patrols = 0
        if walkers:
            self.free = self._free_spots(state)
        for walker in walkers:
            if walker.species.patrols:
                here = self.spot_map.at(walker.to_x, walker.to_y)
                one = self._end(here, walker.facing)
                other = self._end(here, walker.facing.opposite)
                self.beats.append((walker, one, other))
                self.patrols += one.zobrist + other.zobrist
            else:
                self.chasers.append(walker)

    def measure(self, state: State, goals: list[Spot]) -> int:
        """The chasers that can get at a goal, and the goals that a patrol's gaze sweeps over."""
        pressure = self._loose(goals) if self.chasers else 0
        for patrol, one, other in self.beats:
            for goal in goals:
                # The nearest that he comes to it.
                x = min(max(goal.x, min(one.x, other.x)), max(one.x, other.x))
                y = min(max(goal.y, min(one.y, other.y)), max(one.y, other.y))
                if x == goal.x or y == goal.y:
                    gap = dominant_direction((x, y), (goal.x, goal.y)).gap(
                        square(x, y), square(goal.x, goal.y)
                    )
                    pressure += int(not state.is_covered(gap, patrol))
        return pressure

    def _free_spots(self, state: State) -> bytearray:
        free = self.open[:]
        blocks = [self.spot_map.at(framer.to_x, framer.to_y) for framer in state.framers]
        for monster in state.monsters:
            if monster.form == EGG or (
                monster.form == HATCHED
                and (not monster.species.walks or (not monster.species.deadly and monster.asleep))
            ):
                blocks.append(self.spot_map.at(monster.to_x, monster.to_y))
        for block in blocks:
            for spot in block.overlaps:
                free[spot.index] = 0
        return free

    def _end(self, spot: Spot, way: Direction) -> Spot:
        while self.free[spot.next(way).index]:
            spot = spot.next(way)
        return spot

    def _loose(self, goals: list[Spot]) -> int:
        unreached = self.free[:]
        queue = [goal.next(way).next(way) for goal in goals for way in DIRECTIONS]
        for spot in queue:
            if unreached[spot.index]:
                unreached[spot.index] = 0
                queue.append(spot.up)
                queue.append(spot.right)
                queue.append(spot.down)
                queue.append(spot.left)
        loose = 0
        for chaser in self.chasers:
            loose += int(not unreached[self.spot_map.at(chaser.to_x, chaser.to_y).index])
        return loose
