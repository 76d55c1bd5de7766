"""The palette and the tools: rows of choices, each with its picture, name and key."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from lolo.editor.brushes import BARE_FLOOR, PALETTE, Brush
from lolo.editor.shapes import Mirror
from lolo.editor.workbench import PAINTING, Tool
from lolo.picture import lettering
from lolo.picture.drafts import tile_sprites
from lolo.rules.kinds import Kind
from lolo.ui.editor import layout
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Widget

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen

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
_ROW = 18
_GAP = 4
_BESIDES_NAME = 29  # the picture, the key and the gaps


class Choice(Button):
    """A flat row. The one in use has a border."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        in_use: Callable[[], bool],
        *,
        icon: str,
        key: str,
        tip: str,
    ) -> None:
        super().__init__(label, action, icon=icon, key=key, tooltip=tip, focusable=False)
        self.in_use = in_use

    def draw(self, painter: Painter) -> None:
        box, window, in_use = self.box, self.screen.window, self.in_use()
        hovered = window.top is self.screen and box.contains(*window.pointer)
        painter.rect(
            box.inset(0, 1),
            "navy" if in_use else "slate" if hovered else "dusk",
            255 if in_use or hovered else 130,
        )
        self.draw_picture(painter, box.x + 1, box.centre_y - 8)
        if in_use:
            painter.outline(box, "gold")
        painter.text(self.label, box.x + 20, self.text_y, "white" if in_use else "silver", fit=box.width - 27)
        painter.text(self.key, box.right - 3, self.text_y, "gold" if in_use else "tan", align="right")

    def draw_picture(self, painter: Painter, x: float, y: float) -> None:
        painter.sprite(self.icon, x, y)


class PieceChoice(Choice):
    def __init__(self, editor: EditorScreen, kind: Kind) -> None:
        turning = " Click it again, or press Space, to turn it." * bool(kind.turns)
        super().__init__(
            kind.title,
            lambda: editor.bench.take_kind(kind),
            lambda: editor.bench.brush.kind is kind and editor.bench.tool in PAINTING,
            icon="",
            key=kind.symbol[0],
            tip=f"{kind.title}. {kind.rule}{turning}",
        )
        self._editor, self._usual = editor, Brush.of(kind)

    def draw_picture(self, painter: Painter, x: float, y: float) -> None:
        brush, theme = self._editor.bench.brush, self._editor.desk.document.theme
        for sprite in tile_sprites(
            (brush if brush.kind is self._usual.kind else self._usual).over(BARE_FLOOR)
        ):
            painter.sprite(sprite.name, x + sprite.x, y + sprite.y, frame=sprite.frame, theme=theme)


class Heading(Widget):
    def __init__(self, words: str, box: Box) -> None:
        super().__init__(box, focusable=False)
        self.words = words

    def draw(self, painter: Painter) -> None:
        box = self.box
        width = painter.text(self.words, box.x + 1, box.y - 1, "sky") + 5
        painter.rect(Box(box.x + width, box.y + 6, box.width - width, 1), "slate")


def _lines(choices: list[Choice], half: float) -> list[tuple[list[Choice], float]]:
    """Each line's choices and their width: two to a line, then any whose name needs a line to itself."""
    long = [each for each in choices if lettering.width(each.label) + _BESIDES_NAME > half]
    short = [each for each in choices if each not in long]
    pairs = [(short[at : at + 2], half) for at in range(0, len(short), 2)]
    return pairs + [([each], 2 * half + _GAP) for each in long]


def _shelve(groups: dict[str, list[Choice]], panel: Box) -> Iterator[Widget]:
    box = panel.inset(4, 3)
    lines = {heading: _lines(choices, (box.width - _GAP) // 2) for heading, choices in groups.items()}
    # Rows close up when the registry grows.
    height = min(_ROW, (box.height - layout.HEADING * len(groups)) // sum(map(len, lines.values())))
    y = box.y
    for heading, group in lines.items():
        yield Heading(heading, Box(box.x, y, box.width, layout.HEADING))
        y += layout.HEADING
        for line, width in group:
            for place, choice in enumerate(line):
                choice.box = Box(box.x + place * (width + _GAP), y, width, height)
                yield choice
            y += height


def palette(editor: EditorScreen) -> Iterator[Widget]:
    groups: dict[str, list[Choice]] = {
        heading: [PieceChoice(editor, kind) for kind in kinds] for heading, kinds in PALETTE.items()
    }
    return _shelve(groups, layout.PALETTE)


class MirrorChoice(Choice):
    def __init__(self, editor: EditorScreen) -> None:
        super().__init__(
            f"Mirror: {MIRROR_WORDS[Mirror.ACROSS]}",
            editor.next_mirror,
            lambda: editor.bench.mirror is not Mirror.OFF,
            icon="tool.mirror",
            key="Tab",
            tip="Draws, erases and turns in mirror image as well.",
        )
        self._editor = editor

    def draw(self, painter: Painter) -> None:
        self.label = f"Mirror: {MIRROR_WORDS[self._editor.bench.mirror]}"
        super().draw(painter)


def tools(editor: EditorScreen) -> Iterator[Widget]:
    def take(tool: Tool) -> None:
        editor.bench.take_tool(tool)

    def in_hand(tool: Tool) -> bool:
        return editor.bench.tool is tool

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
    tip = "Shades deadly floor, and the lanes that Don Medusas patrol."
    danger = Choice(
        "Danger", editor.flip_danger, lambda: editor.canvas.danger, icon="icon.eye", key="0", tip=tip
    )
    return _shelve({"Tools": [*choices, danger, MirrorChoice(editor)]}, layout.TOOLS)
