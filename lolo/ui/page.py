"""The look that the full-screen menus share: the night sky, a heading, and keys along the bottom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.play.controls import MENU_KEYS, Command, is_pad
from lolo.ui.box import STAGE, Box
from lolo.ui.painter import Painter
from lolo.ui.screen import Screen
from lolo.ui.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.window import Window

MARGIN = 16
FOOT = Box(MARGIN, STAGE.bottom - 27, STAGE.width - 2 * MARGIN, 20)


class Page(Screen):
    def __init__(self, window: Window, heading: str) -> None:
        super().__init__(window)
        self.heading = heading
        self.back = self.add(Button("Back", window.pop, FOOT._replace(width=76), focusable=False))

    def menu_key(self, command: Command) -> str:
        return next(key for key in MENU_KEYS[command] if is_pad(key) == (self.window.device == "pad"))

    def draw(self, painter: Painter) -> None:
        painter.backdrop("backdrop.title")
        painter.dim(190)
        painter.text(self.heading, MARGIN, 6, "gold", size=2, fit=400, shadow=True)
        self.draw_body(painter)
        self.back.key = self.menu_key(Command.BACK)
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        """What lies between the sky and the widgets."""
