"""A lower bound on the steps that a win still needs: the shortest tour of the goals."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.geometry import DIRECTIONS
from lolo.rules.state import State
from lolo.solver.proof.grid import each, union
from lolo.solver.proof.reach import Reach

FAR: Final = 1 << 20
_EXIT: Final = 0  # as a goal, since its spot may be that of the chest or a heart too
_MOST_HEARTS_TOURED: Final = 10


@final
class Tour:
    """Boarding a raft is two steps and drifting is none. With a second hero, or a Moby, the bound is 0."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.courses = reach.courses(reach.ranges)
        self.last_step = int(len(reach.state.setup.doors) > 0)
        self.rings: dict[int, list[int]] = {}
        self.lengths: dict[tuple[int, int], int] = {}
        self.bands: dict[tuple[int, bool, int], int] = {}

    def steps(self, state: State) -> int:
        """Never more than a win from there takes."""
        if state.over or not self.reach.counts_steps:
            return 0
        lolo = self.reach.grid.at(state.hero.x, state.hero.y)
        if state.has_jewel:
            return self._distance(lolo, _EXIT) + self.last_step
        return self._length(lolo, self.reach.hearts_in(state))

    def within(self, hearts: int, has_jewel: bool, steps: int) -> int:
        """The spots from which the tour takes no more than so many steps."""
        key = hearts, has_jewel, steps
        spots = self.bands.get(key)
        if spots is None:
            if has_jewel:
                spots = self._near(_EXIT, steps - self.last_step)
            elif not hearts:
                spots = self._near(self.reach.chest, steps - self._way_out())
            elif hearts.bit_count() > _MOST_HEARTS_TOURED:
                spots = self.reach.grid.inside
                for heart in each(hearts):
                    spots &= self._near(heart, steps - self._length(heart, 0))
            else:
                spots = 0
                for heart in each(hearts):
                    spots |= self._near(heart, steps - self._length(heart, hearts ^ heart))
            self.bands[key] = spots
        return spots

    def _length(self, spot: int, hearts: int) -> int:
        """From a spot, over these hearts and the chest, and out. Of many hearts, only the farthest counts."""
        length = self.lengths.get((spot, hearts))
        if length is None:
            self.reach.budget.spend(0)
            if not hearts:
                length = self._distance(spot, self.reach.chest) + self._way_out()
            elif hearts.bit_count() > _MOST_HEARTS_TOURED:
                length = max([self._distance(spot, heart) + self._length(heart, 0) for heart in each(hearts)])
            else:
                length = min(
                    [
                        self._distance(spot, heart) + self._length(heart, hearts ^ heart)
                        for heart in each(hearts)
                    ]
                )
            self.lengths[spot, hearts] = length
        return length

    def _way_out(self) -> int:
        return self._distance(self.reach.chest, _EXIT) + self.last_step

    def _distance(self, spot: int, goal: int) -> int:
        for steps, ring in enumerate(self._rings(goal)):
            if ring & spot:
                return steps
        return FAR

    def _near(self, goal: int, steps: int) -> int:
        rings = self._rings(goal)
        return 0 if steps < 0 else rings[min(steps, len(rings) - 1)]

    def _rings(self, goal: int) -> list[int]:
        """For each number of steps, the spots that are no farther from a goal."""
        if goal in self.rings:
            return self.rings[goal]
        reach = self.reach
        grid, ground = reach.grid, reach.ground
        # Monsters and their gazes are gone by the time that he makes for the exit.
        is_exit = goal == _EXIT
        free = reach.lolo_after_jewel if is_exit else reach.lolo
        afloat = 0 if is_exit else union(self.courses)
        upstream = [
            grid.moved(ground.drifts[way.opposite.index] & afloat, way.opposite) for way in DIRECTIONS
        ]
        rings = [reach.exits if is_exit else goal]
        while len(rings) < 3 or rings[-1] != rings[-3]:
            spots = rings[-1]
            for way in DIRECTIONS:
                spots |= grid.moved(rings[-1], way, -1) & ground.walks[way.index] & free
                if len(rings) > 1:
                    spots |= grid.moved(rings[-2] & afloat, way, -2) & free
            rings.append(grid.flood(spots, upstream, free) if afloat else spots)
        self.rings[goal] = rings
        return rings
