"""The base of dialogs that wait for a long job of the solver's, and then show its answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from lolo.editor.workspace import Workspace
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room
from lolo.ui.editor.dialogs.base import Dialog
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.window import Window

Answer = TypeVar("Answer")
Subject = TypeVar("Subject", Room, Labyrinth)


class SearchDialog(Dialog, Generic[Answer]):
    """Closing it stops the job."""

    looking_for = ""

    def __init__(self, window: Window, workspace: Workspace, heading: str, width: int, height: int) -> None:
        super().__init__(window, heading, width, height)
        self.workspace = workspace
        self.answer: Answer | None = None
        self.seconds = self._waited = 0.0

    def start(self, job: Callable[[Subject, float], Answer], subject: Subject, seconds: float) -> None:
        self.answer, self.seconds, self._waited = None, seconds, 0.0
        self.clear()
        self.add_close()
        self.workspace.pause()  # the live solver shares the one worker, and starts again when this closes
        self.workspace.background.start(job, subject, seconds)

    def show_answer(self, answer: Answer) -> None:
        """Adds the widgets for it."""
        raise NotImplementedError

    def on_remove(self) -> None:
        self.workspace.background.cancel()

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self.answer is None and (answer := self.workspace.background.poll()):
            self.answer = answer
            self.show_answer(answer)

    def draw_body(self, painter: Painter) -> None:
        if self.answer is not None:
            return
        body = self.body
        if not self.workspace.background.busy:
            painter.text(
                "The system stopped the solver.", body.centre_x, body.centre_y, "orange", align="centre"
            )
            return
        words = f"Looking for {self.looking_for}, for up to {self.seconds:g} seconds."
        painter.text(words, body.centre_x, body.centre_y - 20, "silver", align="centre")
        bar = Box(body.centre_x - 100, body.centre_y, 200, 4)
        painter.rect(bar, "ink")
        painter.rect(bar._replace(width=bar.width * min(self._waited / self.seconds, 1)), "gold")
