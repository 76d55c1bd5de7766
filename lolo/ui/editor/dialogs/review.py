"""The solver's review of a room, with each shortcut there to be watched; and its review of a labyrinth."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import partial

from lolo.editor.problems import sentence
from lolo.editor.workspace import Workspace
from lolo.picture import lettering
from lolo.rules.ideas import IDEAS
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.registry import MONSTERS
from lolo.rules.room import Room
from lolo.solver.labyrinth.review import LabyrinthReview, review_labyrinth
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review, room_without
from lolo.ui.editor.dialogs.search import SearchDialog
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu, Widget
from lolo.ui.toolkit.window import Window

SECONDS = 30
_LINE = 18


class TextRow(Widget):
    def __init__(self, words: str, colour: str, indent: int) -> None:
        super().__init__()
        self.label, self.colour, self.indent = words, colour, indent

    def draw(self, painter: Painter) -> None:
        if self.focused:
            painter.rect(self.box, "dusk")
        painter.text(self.label, self.box.x + 7 + self.indent, self.text_y, self.colour)


def _text_rows(words: str, colour: str, box: Box, indent: int = 0) -> list[TextRow]:
    return [TextRow(part, colour, indent) for part in lettering.wrapped(words, box.width - 20 - indent)]


def _line_rows(line: str, findings: Container[str], box: Box) -> list[TextRow]:
    return _text_rows(f"! {line}", "orange", box) if line in findings else _text_rows(line, "white", box)


class ReviewDialog(SearchDialog[Review]):
    looking_for = "shortcuts, idle pieces and tight timing"

    def __init__(self, window: Window, workspace: Workspace, watch: Callable[[str, Room], object]) -> None:
        super().__init__(window, workspace, "Review", 540, 300)
        self._watch = watch
        self.start(review, workspace.room_to_play, SECONDS)

    def show_answer(self, answer: Review) -> None:
        wins, findings = answer.wins(), answer.findings()
        rows: list[Widget] = []
        for line in answer.lines():
            words, _, moves = line.rpartition(": ")
            if moves in wins:
                watch = partial(self._watch, moves, self._room_of(answer, words, moves))
                rows.append(Button(f"! {words}.", watch, detail="Watch it"))
            else:
                rows += _line_rows(line, findings, self.body)
        self.focus = self.add(Menu(self.body, rows, row_height=_LINE, gap=0))

    def _room_of(self, report: Review, words: str, moves: str) -> Room:
        """The room that a finding's moves win: the draft, or the draft less a kind of monster."""
        room = self.workspace.room_to_play
        gone = [skip.what for skip in report.unneeded if skip.moves == moves and skip.what in words]
        return next((room_without(room, kind.name) for kind in MONSTERS if IDEAS[kind.name] in gone), room)


class LabyrinthReviewDialog(SearchDialog[LabyrinthReview]):
    looking_for = "the ways through every room"

    def __init__(self, window: Window, workspace: Workspace, labyrinth: Labyrinth) -> None:
        super().__init__(window, workspace, "Review", 540, 300)
        self._labyrinth = labyrinth
        self.start(review_labyrinth, labyrinth, SECONDS)

    def show_answer(self, answer: LabyrinthReview) -> None:
        """The conclusions come first, since the list of rooms may be long."""
        rows: list[Widget] = []
        findings = set(answer.findings())
        about_rooms = sum(1 + len(room.entrances) for room in answer.rooms.values())
        *conclusions, goal = answer.lines()[about_rooms:]
        for line in (goal, *conclusions):
            rows += _line_rows(line, findings, self.body)
        for name, room in answer.rooms.items():
            rows += _text_rows(self._labyrinth.rooms[name].name or name, "sky", self.body)
            for entrance in room.entrances:
                rows += _text_rows(sentence(str(entrance)), "silver", self.body, indent=12)
        self.focus = self.add(Menu(self.body, rows, row_height=_LINE, gap=0))
