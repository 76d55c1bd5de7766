"""The badge that says whether the room can be won, and the words and buttons below it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lolo.editor.problems import sentence
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.picture.lettering import LINE
from lolo.ui.editor import layout
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button

INSIDE = layout.SOLVER.inset(5, 4)
BADGE = INSIDE._replace(height=24)
ENTRANCES = Box(INSIDE.x, BADGE.bottom + 2, INSIDE.width, 18)


class Look(NamedTuple):
    """How a verdict is shown."""

    words: str
    icon: str
    ground: str
    border: str
    tip: str = ""


_LONGER_TIP = "Click to search for longer. A win in a play-test would settle it too."
LOOKS = {
    "solved": Look("Can be won", "icon.solved", "pine", "lime", "Click to watch a win."),
    "unsolvable": Look("Cannot be won", "icon.cross", "maroon", "rose"),
    "searching": Look("Not known yet", "icon.hint", "dusk", "grey", "The solver is searching."),
    "unknown": Look("Not known yet", "icon.hint", "umber", "orange", _LONGER_TIP),
    "unfinished": Look("Unfinished", "tool.pencil", "dusk", "grey"),
}


class Badge(Button):
    def __init__(self, workspace: Workspace, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, BADGE, focusable=False)
        self._workspace = workspace

    def draw(self, painter: Painter) -> None:
        status, box = self._workspace.solvability.status, self.box
        self.label, icon, ground, border, self.tooltip = LOOKS[status]
        clickable = status in ("solved", "unknown")
        painter.rect(box, ground)
        painter.outline(box, "white" if clickable and box.contains(*self.screen.window.pointer) else border)
        painter.sprite(icon, box.x + 4, box.y + 4)
        painter.text(self.label, box.x + 24, self.text_y)
        if clickable:
            painter.text(
                "Watch" if status == "solved" else "Go on", box.right - 26, self.text_y, border, align="right"
            )
            painter.key_cap("f6", box.right - 23, box.y + 4)
        elif status == "searching":
            for dot in range(3):
                lit = int(self.screen.window.clock * 5) % 3 == dot
                painter.rect(
                    Box(box.right - 22 + 6 * dot, box.centre_y - 1, 3, 3), "white" if lit else "grey"
                )


def _notes(workspace: Workspace) -> Iterator[tuple[str, str]]:
    solvability = workspace.solvability
    for problem in workspace.problems:
        yield problem.words, "orange"
    if solvability.solution_wins is False:
        yield "The stored solution no longer wins.", "orange"
    if solvability.status == "unsolvable" and solvability.reason:
        yield sentence(solvability.reason), "pink"
    elif solvability.status == "unknown":
        yield f"No win was found in {workspace.solver.seconds:g} s.", "silver"
    elif solvability.status == "solved":
        steps = plural(solvability.steps, "step")
        if solvability.solution_wins:
            yield f"Stored solution: {steps}.", "silver"
        else:
            yield f"The solver wins in {steps}.", "silver"
            if solvability.solution_wins is None:
                yield "No solution is stored yet.", "grey"
        if workspace.misses_par:
            yield f"That misses the par of {workspace.room.par:,}.", "orange"
        elif workspace.par is not None:
            yield f"Par: {plural(workspace.par, 'step')}.", "silver"
    if solvability.attempt:
        yield solvability.attempt.words, "silver"
    if workspace.room.sight != "lit":
        yield f"Sight: {workspace.room.sight}.", "sky"


def draw_notes(painter: Painter, workspace: Workspace, bottom: float) -> None:
    y = (ENTRANCES if workspace.entrances else BADGE).bottom + 3
    for words, colour in _notes(workspace):
        if bottom - y >= LINE:
            y += painter.paragraph(words, Box(INSIDE.x + 1, y, INSIDE.width - 2, bottom - y), colour) + 2
