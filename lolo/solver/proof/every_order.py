"""The second proof: a search of every order of deeds in the relaxed game."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from lolo.solver.proof.grid import each, without
from lolo.solver.proof.relaxed import Position, RelaxedGame, Surroundings

_WORK_TO_EXPAND: Final = 8
_MOST_BYTES: Final = 200_000_000


@final
class EveryOrder:
    """Resumable. It ends as `won`, which proves nothing, as `full`, or as `exhausted`, which is a proof."""

    def __init__(self, game: RelaxedGame) -> None:
        self.game = game
        # By the hearts left, so that a win comes soon if there is one.
        self.queues: list[deque[Position]] = [deque() for _ in range(game.reach.hearts.bit_count() + 2)]
        self.waiting = 0
        self.win: Position | None = None
        self._add(game.start(), None)

    @property
    def won(self) -> bool:
        return self.win is not None

    @property
    def exhausted(self) -> bool:
        return not self.won and not self.waiting

    @property
    def full(self) -> bool:
        return self.game.bytes_for(self.waiting) > _MOST_BYTES

    def go_on(self, work: int) -> None:
        for _ in range(work // _WORK_TO_EXPAND):
            if self.won or not self.waiting:
                return
            for queue in self.queues:
                if queue:
                    self.waiting -= 1
                    self._expand(queue.popleft())
                    break

    def _add(self, position: Position, before: Position | None) -> None:
        layout = position.layout
        if layout.visited & position.lolo != position.lolo:
            position.before = before
            self.waiting += 1
            self.queues[0 if layout.phase.has_jewel else 1 + layout.phase.hearts.bit_count()].append(position)

    def _expand(self, position: Position) -> None:
        game, layout = self.game, position.layout
        if layout.visited & position.lolo == position.lolo:
            return
        game.budget.spend(1, _WORK_TO_EXPAND)
        around = game.surroundings(layout)
        lolo = layout.phase.ground.travel(position.lolo, around.plain, around.courses)
        lolo = without(lolo, layout.visited)  # all that he could do from the rest has been tried
        layout.visited |= lolo
        if layout.phase.has_jewel and lolo & game.reach.exits:
            self.win = position
        halts = game.halts(layout, around, lolo)
        if heart := self._free_heart(position, around, halts):
            self._add(game.arrive(layout, heart), position)
            return
        for halt in each(halts):
            self._add(game.arrive(layout, halt), position)
        for later in game.pushes(layout, around, lolo) + game.stepless_moves(layout, around, lolo):
            self._add(later, position)

    def _free_heart(self, position: Position, around: Surroundings, halts: int) -> int:
        """A heart that is never cover, and that he can come back from; or 0.

        It is better taken than left: he can then still do all that he could, since the jewel can wait.
        """
        phase = position.layout.phase
        for heart in (
            [] if phase.weak else each(without(halts & phase.hearts, self.game.lanes | phase.ground.weak))
        ):
            if phase.ground.travel(heart, around.plain, around.courses) & position.lolo == position.lolo:
                return heart
        return 0
