"""The solver's review of the draft, with each way round the room's idea there to be watched."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from lolo.editor.workspace import Workspace
from lolo.picture import lettering
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review
from lolo.ui.editor.dialogs.base import Dialog
from lolo.ui.toolkit.box import Box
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


class ReviewDialog(Dialog):
    def __init__(self, window: Window, workspace: Workspace, watch: Callable[[str], object]) -> None:
        super().__init__(window, "Review", 500, 280)
        self._background, self._watch = workspace.background, watch
        self.report: Review | None = None
        self._waited = 0.0
        self.add_close()
        workspace.solver.pause()  # it shares the one worker, and starts again when this closes
        self._background.start(review, workspace.room_to_play, SECONDS)

    def on_remove(self) -> None:
        self._background.cancel()

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self.report is None and (report := self._background.poll()):
            self.report = report
            self.focus = self.add(Menu(self.body, self._rows(report), row_height=_LINE, gap=0))

    def _rows(self, report: Review) -> list[Widget]:
        wins = report.wins()
        findings = report.findings()
        rows: list[Widget] = []
        for line in report.lines():
            words, _, moves = line.rpartition(": ")
            if moves in wins:
                rows.append(Button(f"! {words}.", partial(self._watch, moves), detail="Watch it"))
            else:
                text, colour = (f"! {line}", "orange") if line in findings else (line, "white")
                rows += [TextRow(part, colour) for part in lettering.wrapped(text, self.body.width - 20)]
        return rows

    def draw_body(self, painter: Painter) -> None:
        if self.report is not None:
            return
        body = self.body
        if not self._background.busy:
            painter.text(
                "The system stopped the solver.", body.centre_x, body.centre_y, "orange", align="centre"
            )
            return
        words = f"Looking for shortcuts, idle pieces and tight timing, for up to {SECONDS} seconds."
        painter.text(words, body.centre_x, body.centre_y - 20, "silver", align="centre")
        bar = Box(body.centre_x - 100, body.centre_y, 200, 4)
        painter.rect(bar, "ink")
        painter.rect(bar._replace(width=bar.width * min(self._waited / SECONDS, 1)), "gold")
