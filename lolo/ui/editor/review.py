"""The solver's review of the draft, with each way round the room's idea there to be watched."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lolo.picture import lettering
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review
from lolo.ui.editor.sheets import Sheet
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu, Widget

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen

SECONDS = 30
_LINE = 18


class Words(Widget):
    def __init__(self, words: str, colour: str) -> None:
        super().__init__()
        self.label, self.colour = words, colour

    def draw(self, painter: Painter) -> None:
        if self.focused:
            painter.rect(self.box, "dusk")
        painter.text(self.label, self.box.x + 7, self.text_y, self.colour)


class ReviewSheet(Sheet):
    def __init__(self, editor: EditorScreen) -> None:
        super().__init__(editor, "Review", 500, 280)
        self.report: Review | None = None
        self._waited = 0.0
        self.add_close()
        editor.desk.judge.rest()  # it shares the one worker, and starts again when this closes
        editor.background.start(review, editor.desk.room_to_play, SECONDS)

    def on_remove(self) -> None:
        self.editor.background.cancel()

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self.report is None and (report := self.editor.background.poll()):
            self.report = report
            self.focus = self.add(Menu(self.body, self._rows(report), row_height=_LINE, gap=0))

    def _rows(self, report: Review) -> list[Widget]:
        wins = report.wins()
        findings = report.findings()
        rows: list[Widget] = []
        for line in report.lines():
            words, _, moves = line.rpartition(": ")
            if moves in wins:
                rows.append(Button(f"! {words}.", partial(self.editor.trials.show, moves), detail="Watch it"))
            else:
                text, colour = (f"! {line}", "orange") if line in findings else (line, "white")
                rows += [Words(part, colour) for part in lettering.wrapped(text, self.body.width - 20)]
        return rows

    def draw_body(self, painter: Painter) -> None:
        if self.report is not None:
            return
        body = self.body
        if not self.editor.background.busy:
            painter.text(
                "The system stopped the solver.", body.centre_x, body.centre_y, "orange", align="centre"
            )
            return
        words = f"Looking for shortcuts, idle pieces and tight timing, for up to {SECONDS} seconds."
        painter.text(words, body.centre_x, body.centre_y - 20, "silver", align="centre")
        bar = Box(body.centre_x - 100, body.centre_y, 200, 4)
        painter.rect(bar, "ink")
        painter.rect(bar._replace(width=bar.width * min(self._waited / SECONDS, 1)), "gold")
