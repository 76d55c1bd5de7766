"""Proves that no win is shorter than a known one, by breadth-first search of the relaxed game."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.geometry import DIRECTIONS
from lolo.solver.proof.grid import each, without
from lolo.solver.proof.relaxed import Position, RelaxedGame, Surroundings
from lolo.solver.proof.tour import Tour

_WORK_TO_SPREAD: Final = 1
_MOST_BYTES: Final = 450_000_000


@final
class Wave:
    """Lolo walking outward from one position, which a move made from its `parent` led to."""

    def __init__(self, position: Position, parent: Wave | None) -> None:
        self.position = position
        self.parent = parent
        self.front = position.lolo
        self.hops = 0  # where he will be two steps on, by boarding a raft
        self.around: Surroundings | None = None


@final
class FewestSteps:
    """Resumable. Unless it finds a `win` of the relaxed game, no real one takes under `limit` steps.

    It does not hold where a monster can move Lolo.
    """

    def __init__(self, game: RelaxedGame, tour: Tour, limit: int) -> None:
        self.game = game
        self.tour = tour
        self.limit = limit  # it may be lowered at any time
        self.steps = 0
        self.now = [Wave(game.start(), None)]
        self.next: list[Wave] = []
        self.waves = 0
        self.win: Wave | None = None

    @property
    def exhausted(self) -> bool:
        return self.win is None and not self.now and not self.next

    @property
    def full(self) -> bool:
        return self.game.bytes_for(self.waves // 2 + 2 * (len(self.now) + len(self.next))) > _MOST_BYTES

    def go_on(self, work: int) -> None:
        for _ in range(work // _WORK_TO_SPREAD):
            if self.win is not None or self.exhausted:
                return
            if not self.now:
                self.now, self.next = self.next, self.now
                self.steps += 1
            self._spread(self.now.pop())

    def _useful(self, position: Position, spots: int, steps: int) -> int:
        """Those that nothing has come to as soon, and that a shorter win could pass through."""
        phase = position.layout.phase
        near = self.tour.within(phase.hearts, phase.has_jewel, self.limit - 1 - steps)
        return without(spots & near, position.layout.visited)

    def _spread(self, wave: Wave) -> None:
        game, position = self.game, wave.position
        grid, layout = game.grid, position.layout
        ground = layout.phase.ground
        lolo = self._useful(position, wave.front, self.steps)
        if not lolo and not wave.hops:
            wave.around = None
            return
        game.budget.spend(1, _WORK_TO_SPREAD)
        around = wave.around = wave.around or game.surroundings(layout)
        if around.courses:
            lolo = without(ground.drift(lolo, around.plain, around.courses), layout.visited)
        layout.visited |= lolo
        if layout.phase.has_jewel and lolo & game.reach.exits:
            self.win = wave
            return
        ahead = 0
        for way in DIRECTIONS:
            ahead |= grid.moved(lolo & ground.walks[way.index], way)
        wave.front = ahead & around.plain | wave.hops
        wave.hops = ground.hops(lolo, around.courses) & around.plain if around.courses else 0
        self.next.append(wave)
        if around.courses or ahead & layout.phase.halts:
            for halt in each(game.halts(layout, around, lolo)):
                self._add(self.next, game.arrive(layout, halt), wave, self.steps + 1)
        if without(ahead, around.safe):
            for later in game.pushes(layout, around, lolo):
                self._add(self.next, later, wave, self.steps + 1)
        for later in game.stepless_moves(layout, around, lolo):
            self._add(self.now, later, wave, self.steps)

    def _add(self, waves: list[Wave], position: Position, parent: Wave, steps: int) -> None:
        if self._useful(position, position.lolo, steps):
            self.waves += 1
            waves.append(Wave(position, parent))
