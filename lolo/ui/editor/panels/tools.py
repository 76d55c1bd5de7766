"""The panel of tools, with the switches for mirroring and for shading danger."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from lolo.editor.shapes import Mirror
from lolo.editor.toolbox import Tool
from lolo.editor.workspace import Workspace
from lolo.ui.editor import layout
from lolo.ui.editor.panels.canvas import Canvas
from lolo.ui.editor.panels.choices import Choice, lay_out
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Widget

TOOL_KEYS = {tool: str(number) for number, tool in enumerate(Tool, 1)}
TOOL_TIPS = {
    Tool.PENCIL: "Places the piece in hand wherever you click or drag.",
    Tool.LINE: "Drag a straight line of the piece in hand.",
    Tool.RECTANGLE: "Drag a filled rectangle of the piece in hand. Hold Shift for only its rim.",
    Tool.FILL: "Fills a patch of like tiles with the piece in hand.",
    Tool.ERASER: "Takes the thing off a tile, or else its terrain. So does the right button.",
    Tool.PICK: "Takes up the piece that you click. So does the middle button, with any tool.",
    Tool.SELECT: "Drag out some tiles, then move, turn, flip, copy or clear them.",
    Tool.TURN: "Turns a monster, an arrow or a current. So does Space, with any tool.",
    Tool.RESIZE: "Moves any of the four walls, up to 32 x 32 tiles.",
}
MIRROR_WORDS = {
    Mirror.OFF: "off",
    Mirror.ACROSS: "left and right",
    Mirror.DOWN: "top and bottom",
    Mirror.BOTH: "four ways",
}


class MirrorChoice(Choice):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            f"Mirror: {MIRROR_WORDS[Mirror.ACROSS]}",
            lambda: workspace.toolbox.next_mirror(),
            lambda: workspace.toolbox.mirror is not Mirror.OFF,
            icon="tool.mirror",
            key="Tab",
            tip="Draws, erases and turns in mirror image as well.",
        )
        self._workspace = workspace

    def draw(self, painter: Painter) -> None:
        self.label = f"Mirror: {MIRROR_WORDS[self._workspace.toolbox.mirror]}"
        super().draw(painter)


def tools(workspace: Workspace, canvas: Canvas) -> Iterator[Widget]:
    def take(tool: Tool) -> None:
        workspace.toolbox.take_tool(tool)

    def in_hand(tool: Tool) -> bool:
        return workspace.toolbox.tool is tool

    choices = [
        Choice(
            tool.value.title(),
            partial(take, tool),
            partial(in_hand, tool),
            icon=f"tool.{tool.value}",
            key=key,
            tip=TOOL_TIPS[tool],
        )
        for tool, key in TOOL_KEYS.items()
    ]
    tip = (
        "Shades deadly floor, the lanes that Don Medusas patrol, and what the dark or fog hides at the start."
    )
    danger = Choice("Danger", canvas.flip_danger, lambda: canvas.danger, icon="icon.eye", key="0", tip=tip)
    return lay_out({"Tools": [*choices, danger, MirrorChoice(workspace)]}, layout.TOOLS)
