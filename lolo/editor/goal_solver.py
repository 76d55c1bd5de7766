"""Whether a labyrinth's goal can be won from its start, worked out in another process."""

from __future__ import annotations

from lolo.editor.live_solver import SECONDS, Solvability
from lolo.rules.labyrinth import Labyrinth
from lolo.solver.background import Background
from lolo.solver.labyrinth.solve import solve_labyrinth

_PAUSE = 0.3  # a held key edits many times a second


class GoalSolver:
    """`solvability` is always about the labyrinth last given to `show`."""

    def __init__(self, background: Background) -> None:
        self.solvability = Solvability("unfinished")
        self._background = background
        self._waiting: Labyrinth | None = None
        self._wait = 0.0

    def show(self, labyrinth: Labyrinth | None) -> None:
        """None stands for one that has mistakes."""
        self._background.cancel()
        self._waiting, self._wait = labyrinth, _PAUSE
        self.solvability = Solvability("searching" if labyrinth else "unfinished")

    def update(self, seconds: float) -> None:
        if self._waiting:
            self._wait -= seconds
            if self._wait <= 0:
                self._background.start(solve_labyrinth, self._waiting, SECONDS)
                self._waiting = None
        elif self.solvability.status == "searching":
            if result := self._background.poll():
                self.solvability = Solvability(
                    result.verdict, result.moves or "", result.reason or "", steps=result.steps or 0
                )
            elif not self._background.busy:  # the system ended the worker
                self.solvability = Solvability("unknown")
