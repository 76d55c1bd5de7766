"""The bars above and below: which room this is, what is under the pointer, and what the buttons do now."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor import doors
from lolo.editor.brushes import describe
from lolo.editor.document import Document
from lolo.editor.toolbox import PAINTING, Tool, Toolbox
from lolo.editor.workspace import Workspace
from lolo.picture import lettering
from lolo.rules.geometry import Direction
from lolo.ui.editor import layout
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter, key_width
from lolo.ui.toolkit.widgets import Button

Prompt = tuple[str, str]
"""A key or a mouse button's sprite, and what it does."""

_LEFT, _RIGHT = "icon.mouse.left", "icon.mouse.right"
_GAP = 9
_FOR_SELECTION: list[Prompt] = [
    (_LEFT, "Drag to move"),
    ("space", "Turn"),
    ("ctrl+f", "Flip"),
    ("ctrl+c", "Copy"),
    ("ctrl+x", "Cut"),
    ("delete", "Clear"),
    ("escape", "Drop"),
]
_FOR_TOOL: dict[Tool, list[Prompt]] = {
    Tool.ERASER: [(_LEFT, "Remove")],
    Tool.PICK: [(_LEFT, "Take up a piece"), (_RIGHT, "Remove")],
    Tool.SELECT: [(_LEFT, "Drag to select"), ("ctrl+a", "All"), ("ctrl+v", "Paste")],
    Tool.TURN: [(_LEFT, "Turn clockwise"), (_RIGHT, "Turn back")],
    Tool.RESIZE: [("arrows", "Right and bottom walls"), ("shift", "Left and top walls")],
}


def _door_prompts(toolbox: Toolbox, side: Direction) -> list[Prompt]:
    door = toolbox.room.door_on(side)
    if door is None:
        return [] if toolbox.tool is Tool.ERASER else [(_LEFT, "Add a door here")]
    remove = [(_RIGHT, "Remove it")] * (len(toolbox.room.exits) > 1)
    back, on = ("Left", "Right") if door.side.dy else ("Up", "Down")
    move = [(_LEFT, "Move the door here")] * (toolbox.tool is not Tool.ERASER)
    return [*move, *remove, ("[", back), ("]", on)]


def _prompts(toolbox: Toolbox) -> list[Prompt]:
    if toolbox.selection:
        return _FOR_SELECTION
    if toolbox.door_side and toolbox.room.exits:
        return _door_prompts(toolbox, toolbox.door_side)
    if toolbox.tool not in PAINTING:
        return _FOR_TOOL[toolbox.tool]
    prompts = [(_LEFT, toolbox.brush.words), (_RIGHT, "Remove")]
    if toolbox.tool is Tool.RECTANGLE:
        prompts.append(("shift", "Rim only"))
    if toolbox.can_turn_tile or toolbox.brush.kind.turns:
        prompts.append(("space", "Turn this tile" if toolbox.can_turn_tile else "Turn"))
    return prompts


def _under_pointer(workspace: Workspace) -> tuple[str, str]:
    toolbox, room = workspace.toolbox, workspace.room
    if toolbox.selection:
        return f"{toolbox.selection.width} × {toolbox.selection.height} tiles selected", "silver"
    if toolbox.tool is Tool.RESIZE:
        return f"{room.width} × {room.height} tiles", "white"
    if remark := workspace.remark_at(toolbox.cursor):
        return remark, "orange"
    if side := toolbox.door_side:
        if len(room.exits) == 1 and room.door_on(side):
            return f"The {doors.WALLS[side]} wall. A room keeps at least one door.", "silver"
        return f"The {doors.WALLS[side]} wall" if room.exits else "A room with stairs has no door.", "silver"
    if toolbox.cursor and toolbox.tile:
        return f"{list(toolbox.cursor)}  {describe(toolbox.tile)}", "white"
    return f"{room.width} × {room.height} tiles. Click a wall to put a door there.", "grey"


def draw_status(painter: Painter, workspace: Workspace) -> None:
    box = layout.STATUS.inset(6, 2)
    prompts = _prompts(workspace.toolbox)
    widths = [
        (14 if key.startswith("icon.") else key_width(key) + 4) + lettering.width(words)
        for key, words in prompts
    ]
    x = box.right - sum(widths) - _GAP * (len(prompts) - 1)
    words, colour = _under_pointer(workspace)
    painter.text(words, box.x, box.y + 1, colour, fit=x - box.x - _GAP)
    for (key, words), width in zip(prompts, widths, strict=True):
        if key.startswith("icon."):
            painter.sprite(key, x - 2, box.y)
            painter.text(words, x + 14, box.y + 1, "silver")
        else:
            painter.key_hint(key, words, x, box.y)
        x += width + _GAP


def undo_buttons(undo: Callable[[], object], redo: Callable[[], object]) -> tuple[Button, Button]:
    box = Box(layout.TOOLS.x + 3, 2, 38, 20)
    return (
        Button("", undo, box, icon="icon.undo", tooltip="Undo (Ctrl+Z)", focusable=False),
        Button("", redo, box.moved(40, 0), icon="icon.redo", tooltip="Redo (Ctrl+Y)", focusable=False),
    )


def draw_title(painter: Painter, document: Document) -> None:
    """The room's name above the state of its file."""
    where = document.path.name if document.path else "No file yet"
    has_file = bool(document.path and document.content)
    draw_heading(painter, document.room.name or "Untitled", where, document.has_unsaved_work, has_file)


def draw_heading(painter: Painter, name: str, where: str, unsaved: bool, has_file: bool = True) -> None:
    if unsaved:
        note, colour = f"• {where} · unsaved changes", "orange"
    else:
        note, colour = f"{where} · saved" if has_file else where, "grey"
    middle, room = layout.CANVAS.centre_x, layout.CANVAS.width
    painter.text(name, middle, -1, "gold", align="centre", fit=room)
    painter.text(note, middle, 10, colour, align="centre", fit=room)
