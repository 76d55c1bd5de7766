"""The words round the map: its title, the report on the chosen room, and what the pointer would do."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor import doors
from lolo.editor.goal_solver import GoalSolver
from lolo.editor.live_solver import SECONDS
from lolo.editor.map_document import MapDocument
from lolo.editor.map_report import RoomReport
from lolo.editor.problems import sentence
from lolo.files.mistakes import plural
from lolo.picture.lettering import LINE
from lolo.ui.editor import layout
from lolo.ui.editor.panels.bars import draw_heading
from lolo.ui.editor.panels.entrances import draw_verdict
from lolo.ui.editor.panels.solver import LOOKS
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button

MAP = Box(0, layout.TOP.bottom, layout.CANVAS.right, layout.CANVAS.height)
SIDE = Box(MAP.right, MAP.y, layout.TOOLS.width, MAP.height)
INSIDE = SIDE.inset(5, 4)
_KEYS = (("arrows", "Choose"), ("shift+arrows", "Move"), ("ctrl+arrows", "Door"), ("home", "Fit"))


def row(line: int, share: float = 1, left: float = 0) -> Box:
    """A button's place in the side panel, on a line counted from the bottom."""
    width = INSIDE.width + 2
    return Box(INSIDE.x + round(width * left), INSIDE.bottom + 2 - 21 * line, round(width * share) - 2, 19)


def draw_title(painter: Painter, document: MapDocument) -> None:
    where = f"{document.path.parent.name}/{document.path.name}"
    draw_heading(painter, document.draft.name, where, document.has_unsaved_work)


def draw_status(painter: Painter, words: str) -> None:
    box = layout.STATUS.inset(6, 2)
    x = box.x + 288
    painter.text(words, box.x, box.y + 1, "silver", fit=x - box.x - 6)
    for key, does in _KEYS:
        x += painter.key_hint(key, does, x, box.y) + 7


class GoalBadge(Button):
    """The verdict on the whole labyrinth."""

    def __init__(self, goal: GoalSolver, watch: Callable[[], object], box: Box) -> None:
        super().__init__("", watch, box, focusable=False)
        self._goal = goal

    def tooltip_at(self, x: float, y: float) -> str:
        known = self._goal.solvability
        if known.status == "solved":
            return f"Click to watch the solver reach the goal in {plural(known.steps, 'step')}."
        if known.status == "unknown":
            return f"No way was found in {SECONDS} s. Storing a win from each hard entrance helps."
        return sentence(known.reason or "the solver is searching")

    def draw(self, painter: Painter) -> None:
        status, box = self._goal.solvability.status, self.box
        look = LOOKS[status]
        painter.rect(box, look.ground)
        painter.outline(box, look.border)
        painter.sprite(look.icon, box.x + 4, box.centre_y - 8)
        painter.text(f"Goal: {look.words.lower()}", box.x + 24, box.centre_y - 7)
        if status == "solved":
            painter.key_cap("f6", box.right - 23, box.y + 2)


def draw_report(painter: Painter, document: MapDocument, file: str, report: RoomReport, box: Box) -> None:
    chart = document.draft.map
    painter.text(report.name, box.x + 1, box.y, "gold", fit=box.width)
    roles = ["the start"] * (file == chart.start) + ["the goal"] * (file == chart.goal)
    lines = [(f"It is {' and '.join(roles)}.", "sky")] * bool(roles)
    if count := chart.locks.get(file):
        lines.append((f"Opens after {plural(count, 'room')}.", "sky"))
    lines += [(mistake.words, "orange") for mistake in report.mistakes]
    if len(chart.places) == 1:
        lines.append(("Click a + to add the next room. Their doors are made for you.", "white"))
    y = box.y + LINE + 2
    for side, entrance in report.entrances.items():
        known = entrance.solvability
        draw_verdict(painter, known, box.x + 7, y + 7)
        words = f"{doors.WALLS[side].title() if side else 'Start'}: {LOOKS[known.status].words.lower()}"
        painter.text(words, box.x + 17, y, "silver", fit=box.width - 17)
        y += 14
    if any(each.solvability.solution_wins is False for each in report.entrances.values()):
        lines.append(("A stored solution no longer wins.", "orange"))
    for words, colour in lines:
        if box.bottom - y >= LINE:
            y += painter.paragraph(words, Box(box.x + 1, y, box.width - 2, box.bottom - y), colour) + 2
