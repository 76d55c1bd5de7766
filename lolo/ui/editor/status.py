"""The bars above and below: which room this is, what is under the pointer, and what the buttons do now."""

from __future__ import annotations

from lolo.editor.brushes import describe
from lolo.editor.desk import Desk
from lolo.editor.document import Document
from lolo.editor.workbench import PAINTING, Tool, Workbench
from lolo.picture import lettering
from lolo.ui.editor import layout
from lolo.ui.toolkit.painter import Painter, key_width

Hint = tuple[str, str]
"""A key or a mouse button's sprite, and what it does."""

_LEFT, _RIGHT = "icon.mouse.left", "icon.mouse.right"
_GAP = 9
_FOR_SELECTION: list[Hint] = [
    (_LEFT, "Drag to move"),
    ("space", "Turn"),
    ("ctrl+f", "Flip"),
    ("ctrl+c", "Copy"),
    ("ctrl+x", "Cut"),
    ("delete", "Clear"),
    ("escape", "Drop"),
]
_FOR_TOOL: dict[Tool, list[Hint]] = {
    Tool.ERASER: [(_LEFT, "Remove")],
    Tool.PICK: [(_LEFT, "Take up a piece"), (_RIGHT, "Remove")],
    Tool.SELECT: [(_LEFT, "Drag to select"), ("ctrl+a", "All"), ("ctrl+v", "Paste")],
    Tool.TURN: [(_LEFT, "Turn clockwise"), (_RIGHT, "Turn back")],
    Tool.RESIZE: [("arrows", "Right and bottom walls"), ("shift", "Left and top walls")],
}


def _hints(bench: Workbench) -> list[Hint]:
    if bench.selection:
        return _FOR_SELECTION
    if bench.is_at_door and bench.room.door_column is not None:
        return [(_LEFT, "Move the door here"), ("[", "Left"), ("]", "Right")]
    if bench.tool not in PAINTING:
        return _FOR_TOOL[bench.tool]
    hints = [(_LEFT, bench.brush.words), (_RIGHT, "Remove")]
    if bench.tool is Tool.RECTANGLE:
        hints.append(("shift", "Rim only"))
    if bench.can_turn_tile or bench.brush.kind.turns:
        hints.append(("space", "Turn this tile" if bench.can_turn_tile else "Turn"))
    return hints


def _under_pointer(desk: Desk) -> tuple[str, str]:
    bench, room = desk.bench, desk.room
    if bench.selection:
        return f"{bench.selection.width} × {bench.selection.height} tiles selected", "silver"
    if bench.tool is Tool.RESIZE:
        return f"{room.width} × {room.height} tiles", "white"
    for problem in desk.problems:
        if problem.cell and problem.cell == bench.cursor:
            return problem.words, "orange"
    if bench.is_at_door:
        return "The top wall" if room.door_column is not None else "A room with stairs has no door.", "silver"
    if bench.cursor and bench.tile:
        return f"{list(bench.cursor)}  {describe(bench.tile)}", "white"
    return f"{room.width} × {room.height} tiles. Click the top wall to move the door.", "grey"


def draw_status(painter: Painter, desk: Desk) -> None:
    box = layout.STATUS.inset(6, 2)
    hints = _hints(desk.bench)
    widths = [
        (14 if key.startswith("icon.") else key_width(key) + 4) + lettering.width(words)
        for key, words in hints
    ]
    x = box.right - sum(widths) - _GAP * (len(hints) - 1)
    words, colour = _under_pointer(desk)
    painter.text(words, box.x, box.y + 1, colour, fit=x - box.x - _GAP)
    for (key, words), width in zip(hints, widths, strict=True):
        if key.startswith("icon."):
            painter.sprite(key, x - 2, box.y)
            painter.text(words, x + 14, box.y + 1, "silver")
        else:
            painter.key_hint(key, words, x, box.y)
        x += width + _GAP


def draw_title(painter: Painter, document: Document, left: float, right: float) -> None:
    """The room's name above the state of its file."""
    where = document.path.name if document.path else "No file yet"
    if document.has_unsaved_work:
        note, colour = f"• {where} · unsaved changes", "orange"
    else:
        note, colour = f"{where} · saved" if document.path and document.content else where, "grey"
    middle, room = (left + right) // 2, right - left
    painter.text(document.room.name or "Untitled", middle, -1, "gold", align="centre", fit=room)
    painter.text(note, middle, 10, colour, align="centre", fit=room)
