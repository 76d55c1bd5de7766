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
        self._labyrinth: Labyrinth | None = None
        self._wait: float | None = None

    def show(self, labyrinth: Labyrinth | None) -> None:
        """None stands for one that has mistakes."""
        self.pause()
        self._labyrinth = labyrinth
        self.solvability = Solvability("searching" if labyrinth else "unfinished")

    def pause(self) -> None:
        """Stops searching until the next `update`."""
        self._background.cancel()
        self._wait = _PAUSE

    def update(self, seconds: float) -> None:
        if self.solvability.status != "searching":
            return
        if self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._wait = None
                self._background.start(solve_labyrinth, self._labyrinth, SECONDS)
        elif result := self._background.poll():
            self.solvability = Solvability(
                result.verdict, result.moves or "", result.reason or "", steps=result.steps or 0
            )
        elif not self._background.busy:  # the system ended the worker
            self.solvability = Solvability("unknown")
