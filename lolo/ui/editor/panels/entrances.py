"""The verdict at each of a room's entrances: on its doors, and in a row that chooses one."""

from __future__ import annotations

from lolo.editor import doors
from lolo.editor.entrances import Side
from lolo.editor.live_solver import Solvability
from lolo.editor.problems import sentence
from lolo.editor.workspace import Workspace
from lolo.picture import actors
from lolo.ui.editor.panels.solver import ENTRANCES, LOOKS
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import RoomView
from lolo.ui.toolkit.widgets import Widget

_GHOST = 190
_CHIP = 24


def entrance_name(side: Side) -> str:
    return f"the {doors.WALLS[side]} door" if side else "Lolo's tile"


def verdict_words(side: Side, known: Solvability) -> str:
    words = f"From {entrance_name(side)}: {LOOKS[known.status].words.lower()}."
    if known.status == "unsolvable" and known.reason:
        words += f" {sentence(known.reason)}"
    return words + " Its stored solution no longer wins." * (known.solution_wins is False)


def draw_verdict(painter: Painter, known: Solvability, x: float, y: float, size: float = 10) -> None:
    """A small mark about a point: a tick, a cross or a dot. An orange rim means a broken solution."""
    _, icon, ground, border, _ = LOOKS[known.status]
    box = Box(x - size / 2, y - size / 2, size, size)
    if size < 10:  # too small for an icon: a full square, a hollow one or a dot
        painter.rect(box.inset(size / 4) if icon == "icon.hint" else box, border)
        if known.status == "unsolvable":
            painter.rect(box.inset(size / 4), "ink")
        return
    painter.rect(box.inset(-1), "orange" if known.solution_wins is False else border)
    painter.rect(box, ground)
    if icon == "icon.hint":
        painter.text("?", x + 0.5, y - 7, border, align="centre")
    else:
        painter.sprite(icon, x - 4, y - 4, scale=0.5)


def _known(workspace: Workspace, side: Side) -> Solvability:
    return workspace.solvability if side is workspace.side else workspace.entrances[side].solvability


def draw_entrances(painter: Painter, view: RoomView, workspace: Workspace) -> None:
    """A verdict beside each door, and a faint Lolo inside the chosen one."""
    for door in workspace.room.exits if workspace.entrances else ():
        tile = view.tile_box(*doors.cell_of(door))
        if door.side is workspace.side:
            inside = view.tile_box(*door.inside)
            lolo = actors.posed("lolo", (), door.side.opposite)
            painter.sprite(lolo, inside.x, inside.y, scale=view.scale, alpha=_GHOST)
            painter.outline(tile, "gold")
        along = tile.width / 2 + 7
        x, y = (
            (tile.centre_x + along, tile.centre_y) if door.side.dy else (tile.centre_x, tile.centre_y + along)
        )
        draw_verdict(painter, _known(workspace, door.side), x, y)


class EntranceRow(Widget):
    """A chip for each entrance: a little room with that door marked, and its verdict."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(ENTRANCES, focusable=False)
        self._workspace = workspace
        self.visible = False

    def chips(self) -> dict[Side, Box]:
        box = self.box
        return {
            side: Box(box.x + place * (_CHIP + 1), box.y, _CHIP, box.height)
            for place, side in enumerate(self._workspace.entrances)
        }

    def on_click(self, x: float, y: float) -> None:
        for side, chip in self.chips().items():
            if chip.contains(x, y):
                self._workspace.choose(side)
                return
        self._workspace.next_entrance()

    def tooltip_at(self, x: float, y: float) -> str:
        for side, chip in self.chips().items():
            if chip.contains(x, y):
                return verdict_words(side, _known(self._workspace, side))
        return "Chooses the entrance to play-test, watch, review and store a win from."

    def draw(self, painter: Painter) -> None:
        for side, chip in self.chips().items():
            chosen = side is self._workspace.side
            painter.rect(chip, "navy" if chosen else "dusk")
            if chosen:
                painter.outline(chip, "gold")
            room = Box(chip.x + 3, chip.y + 5, 8, 8)
            painter.outline(room, "grey")
            dx, dy = (side.dx, side.dy) if side else (0, 0)
            painter.rect(room.centred(4, 4).moved(3 * dx, 3 * dy), "white" if side else "sky")
            known = _known(self._workspace, side)
            if known.is_settled:
                painter.sprite(LOOKS[known.status].icon, chip.x + 14, chip.y + 5, scale=0.5)
            else:
                painter.text("?", chip.x + 18, self.text_y, LOOKS[known.status].border, align="centre")
        painter.key_cap("f3", self.box.right - 19, self.box.y + 1)
