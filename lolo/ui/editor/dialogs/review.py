"""The solver's review of the draft, with each way round the room's idea there to be watched."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from lolo.editor.workspace import Workspace
from lolo.picture import lettering
from lolo.rules.ideas import IDEAS
from lolo.rules.registry import MONSTERS
from lolo.rules.room import Room
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review, room_without
from lolo.ui.editor.dialogs.search import SearchDialog
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu, Widget
from lolo.ui.toolkit.window import Window

SECONDS = 30
_LINE = 18


class TextRow(Widget):
    def __init__(self, words: str, colour: str) -> None:
        super().__init__()
        self.label, self.colour = words, colour

    def draw(self, painter: Painter) -> None:
        if self.focused:
            painter.rect(self.box, "dusk")
        painter.text(self.label, self.box.x + 7, self.text_y, self.colour)


class ReviewDialog(SearchDialog[Review]):
    looking_for = "shortcuts, idle pieces and tight timing"

    def __init__(self, window: Window, workspace: Workspace, watch: Callable[[str, Room], object]) -> None:
        super().__init__(window, workspace, "Review", 540, 300)
        self._watch = watch
        self.start(review, SECONDS)

    def show_answer(self, answer: Review) -> None:
        wins, findings = answer.wins(), answer.findings()
        rows: list[Widget] = []
        for line in answer.lines():
            words, _, moves = line.rpartition(": ")
            if moves in wins:
                watch = partial(self._watch, moves, self._room_of(answer, words, moves))
                rows.append(Button(f"! {words}.", watch, detail="Watch it"))
            else:
                text, colour = (f"! {line}", "orange") if line in findings else (line, "white")
                rows += [TextRow(part, colour) for part in lettering.wrapped(text, self.body.width - 20)]
        self.focus = self.add(Menu(self.body, rows, row_height=_LINE, gap=0))

    def _room_of(self, report: Review, words: str, moves: str) -> Room:
        """The room that a finding's moves win: the draft, or the draft less a kind of monster."""
        room = self.workspace.room_to_play
        gone = [skip.what for skip in report.unneeded if skip.moves == moves and skip.what in words]
        return next((room_without(room, kind.name) for kind in MONSTERS if IDEAS[kind.name] in gone), room)
