"""The frame that the editor's dialogs share."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from lolo.picture import lettering
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button
from lolo.ui.toolkit.window import Window

ROW = 22
_MARGIN = 12


class Dialog(Screen):
    """`body` is the space between its heading and `foot`, the row of buttons along its bottom."""

    overlay = True
    toasts_at_top = True  # clear of the buttons

    def __init__(self, window: Window, heading: str, width: int, height: int) -> None:
        super().__init__(window)
        self.heading = heading
        self.frame = STAGE.centred(width, height)
        inside = self.frame.inset(_MARGIN)
        self.foot = Box(inside.x, inside.bottom - ROW, inside.width, ROW)
        self.body = Box(inside.x, inside.y + 26, inside.width, inside.height - 26 - ROW - 8)

    def add_close(self, label: str = "Close") -> None:
        box = Box(self.foot.right - 80, self.foot.y, 80, ROW)
        self.add(Button(label, self.on_back, box, key="escape"))

    def add_buttons(self, choices: Mapping[str, Callable[[], object]]) -> list[Button]:
        """A button for each, along the foot from its left."""
        buttons, x = [], self.foot.x
        for label, action in choices.items():
            buttons.append(
                self.add(Button(label, action, Box(x, self.foot.y, lettering.width(label) + 18, ROW)))
            )
            x = buttons[-1].box.right + 4
        return buttons

    def draw(self, painter: Painter) -> None:
        painter.dim()
        painter.panel(self.frame)
        painter.text(self.heading, self.body.x, self.body.y - 30, "gold", size=2, fit=self.body.width)
        self.draw_body(painter)
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        """What lies between the panel and the widgets."""


class LiveDialog(Dialog):
    """It edits as the designer types, so Ctrl+S closes it and has the screen below save."""

    def on_key(self, key: Key) -> bool:
        if key.chord != "ctrl+s":
            return super().on_key(key)
        self.window.pop()
        return self.window.top.on_key(key)
