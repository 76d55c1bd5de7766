"""The look that the full-screen menus share: the sky, a heading, and keys along the bottom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.play.input.controls import MENU_KEYS, Command, is_pad
from lolo.player.campaign import is_tower_won
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

MARGIN = 16
FOOT = Box(MARGIN, STAGE.bottom - 27, STAGE.width - 2 * MARGIN, 20)


def menu_key(window: Window, command: Command) -> str:
    """The key to show for a command in menus, on the device that the player is using."""
    return next(key for key in MENU_KEYS[command] if is_pad(key) == (window.device == "pad"))


def sky(is_morning: bool) -> str:
    """It is night until the tower is won."""
    return "backdrop.ending" if is_morning else "backdrop.title"


class Page(Screen):
    heading_width: float = 400

    def __init__(self, window: Window, heading: str) -> None:
        super().__init__(window)
        self.heading = heading
        self._sky = sky(is_tower_won(window.profile))
        self.back = self.add(Button("Back", self.leave, FOOT._replace(width=76), focusable=False))

    def leave(self) -> None:
        self.window.pop("fade")

    def on_back(self) -> None:
        self.window.sound("menu_back")
        self.leave()

    def draw(self, painter: Painter) -> None:
        self.draw_background(painter)
        painter.text(self.heading, MARGIN, 6, "gold", size=2, fit=self.heading_width, shadow=True)
        self.draw_body(painter)
        self.back.key = menu_key(self.window, Command.BACK)
        super().draw(painter)

    def draw_background(self, painter: Painter) -> None:
        painter.backdrop(self._sky, tint="slate")

    def draw_body(self, painter: Painter) -> None:
        """What lies between the sky and the widgets."""
