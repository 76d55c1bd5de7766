"""One document on the bench, with all that keeps watch on it."""

from __future__ import annotations

from lolo.editor.document import Document
from lolo.editor.problems import Problem, find_problems
from lolo.editor.recovery import Recovery
from lolo.editor.verdicts import Judge, Verdict, readable
from lolo.editor.workbench import Workbench
from lolo.rules.room import Room
from lolo.solver.background import Background

_LOOK_EVERY = 0.4  # seconds between looks at the file


class Desk:
    def __init__(self, document: Document, recovery: Recovery, background: Background) -> None:
        self.document = document
        self.recovery = recovery
        self.bench = Workbench(document.draft)
        self.judge = Judge(background)
        self._problems: list[Problem] = []
        self._checked: tuple[Room, object] | None = None
        self._until_look = 0.0
        self._solution_won = False
        self._abandoned: Room | None = None

    @property
    def room(self) -> Room:
        return self.document.room

    @property
    def problems(self) -> list[Problem]:
        self._catch_up()
        return self._problems

    @property
    def verdict(self) -> Verdict:
        self._catch_up()
        return self.judge.verdict

    @property
    def room_to_play(self) -> Room:
        """Without a solution that cannot be read."""
        return self.room if readable(self.room.solution) else self.room._replace(solution="")

    @property
    def room_to_share(self) -> Room:
        """Without a solution that is known not to win, which would only mislead its player's hints."""
        return self.room._replace(solution="") if self.verdict.solution_wins is False else self.room_to_play

    @property
    def obstacle(self) -> str:
        """Why the draft cannot be played, if it cannot."""
        return next((problem.words for problem in self.problems if problem.stops_play), "")

    def _catch_up(self) -> None:
        room, misread = self.room, self.document.misread
        if self._checked is None or self._checked[0] is not room or self._checked[1] is not misread:
            self._checked = room, misread
            self._problems = find_problems(self.document)
            self.judge.show(None if self.obstacle else room)

    def update(self, seconds: float) -> None:
        self._catch_up()
        self.judge.update(seconds)

    def keep(self) -> None:
        """Brings the copy that outlives a crash up to date."""
        if self.room is not self._abandoned:
            self.recovery.keep(self.document)

    def file_changed(self, seconds: float) -> bool:
        """True once for each change that another program makes."""
        self._until_look -= seconds
        if self._until_look > 0 or self.bench.is_dragging:
            return False
        self._until_look = _LOOK_EVERY
        return self.document.notice_change()

    def solution_broke(self) -> bool:
        """True once each time that an edit stops the stored solution from winning."""
        wins = self.verdict.solution_wins
        if wins is None:
            return False
        broke, self._solution_won = self._solution_won and not wins, wins
        return broke

    def store_solution(self, moves: str) -> None:
        self.bench.change(self.room._replace(solution=moves))

    def abandon(self) -> None:
        """The designer has chosen to lose whatever is unsaved."""
        self._abandoned = self.room
        self.recovery.discard()

    def close(self) -> None:
        """Unsaved work that was not abandoned stays on disk, to be offered back."""
        self.judge.rest()
        self.keep()
        self.recovery.leave()
