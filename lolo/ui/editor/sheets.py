"""Panels that open above the editor: their common frame, the menu, and the list of keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter, key_width
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen

ROW = 22
_MARGIN = 12
_KEYS_NOTE = (
    "Each tool and piece has its key beside its name. A piece's key is its symbol in a room's file.\n"
    "The left button uses the tool, the right one removes, and the middle one takes up a piece."
)


class Sheet(Screen):
    """`body` is the space between its heading and `foot`, the row of buttons along its bottom."""

    overlay = True

    def __init__(self, editor: EditorScreen, heading: str, width: int, height: int) -> None:
        super().__init__(editor.window)
        self.editor, self.heading = editor, heading
        self.frame = STAGE.centred(width, height)
        inside = self.frame.inset(_MARGIN)
        self.foot = Box(inside.x, inside.bottom - ROW, inside.width, ROW)
        self.body = Box(inside.x, inside.y + 26, inside.width, inside.height - 26 - ROW - 8)

    def add_close(self, label: str = "Close") -> None:
        box = Box(self.foot.right - 80, self.foot.y, 80, ROW)
        self.add(Button(label, self.on_back, box, key="escape"))

    def draw(self, painter: Painter) -> None:
        painter.dim()
        painter.panel(self.frame)
        painter.text(self.heading, self.body.x, self.body.y - 30, "gold", size=2, fit=self.body.width)
        self.draw_body(painter)
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        """What lies between the panel and the widgets."""


class MenuSheet(Screen):
    """It drops from the Menu button, and its keys work while it is open."""

    overlay = True

    def __init__(self, editor: EditorScreen) -> None:
        super().__init__(editor.window)
        self._actions = editor.actions["Files"]
        rows = [
            Button(each.words, partial(self._choose, each.do), key=each.keys[0]) for each in self._actions
        ]
        self.box = Box(9, 30, 200, len(rows) * (ROW + 2) - 2)
        self.add(Menu(self.box, rows, row_height=ROW, gap=2))

    def _choose(self, do: Callable[[], object]) -> None:
        self.window.pop()
        do()

    def on_key(self, key: Key) -> bool:
        for action in self._actions:
            if key.chord in action.keys:
                self._choose(action.do)
                return True
        return super().on_key(key)

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        if not self.box.inset(-6).contains(x, y):
            self.window.pop()
        return super().on_click(x, y, button)

    def draw(self, painter: Painter) -> None:
        painter.dim(120)
        painter.panel(self.box.inset(-6))
        super().draw(painter)


class KeysSheet(Sheet):
    _COLUMNS = (("Drawing",), ("Selection", "Testing"), ("Files", "Room"))

    def __init__(self, editor: EditorScreen) -> None:
        super().__init__(editor, "Keys", 624, 324)
        self.add_close()

    def on_key(self, key: Key) -> bool:
        if key.chord == "f1":
            self.on_back()
        return key.chord == "f1" or super().on_key(key)

    def draw_body(self, painter: Painter) -> None:
        width = self.body.width // len(self._COLUMNS)
        for column, groups in enumerate(self._COLUMNS):
            x, y = self.body.x + column * width, self.body.y - 2
            shown = [[each for each in self.editor.actions[group] if each.words] for group in groups]
            indent = max(key_width(action.cap) for actions in shown for action in actions) + 5
            for group, actions in zip(groups, shown, strict=True):
                painter.text(group, x, y, "sky")
                y += 14
                for action in actions:
                    painter.key_cap(action.cap, x, y)
                    painter.text(action.words, x + indent, y + 1, "silver", fit=width - indent - 4)
                    y += 17
                y += 3
        painter.paragraph(_KEYS_NOTE, self.foot._replace(y=self.foot.y - 2, height=24), "silver")
