"""A button, with its label, icon and key."""

from __future__ import annotations

from collections.abc import Callable

from lolo.picture import lettering
from lolo.play.input.controls import Command
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width
from lolo.ui.toolkit.widgets.base import NOWHERE, PADDING, Widget


class Button(Widget):
    """`icon` is a sprite's name; `key` shows a key cap, and `detail` some text, at the right-hand end."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        box: Box = NOWHERE,
        *,
        icon: str = "",
        key: str = "",
        detail: str = "",
        tooltip: str = "",
        focusable: bool = True,
    ) -> None:
        super().__init__(box, tooltip=tooltip, focusable=focusable)
        self.label, self.action, self.icon, self.key, self.detail = label, action, icon, key, detail
        self.selected = False
        """Shown as pressed in, like the tool in hand."""
        self._pressed = False

    def activate(self) -> None:
        self.screen.window.sound("menu_choose")
        self.action()

    def on_command(self, command: Command) -> bool:
        if command is Command.CHOOSE:
            self.activate()
        return command is Command.CHOOSE

    def on_click(self, x: float, y: float) -> None:
        self._pressed = True

    def on_unclick(self, x: float, y: float) -> None:
        self._pressed = False
        if self.box.contains(x, y):
            self.activate()

    def draw(self, painter: Painter) -> None:
        self.draw_face(painter)
        box = self.box
        right = box.right - PADDING
        if self.key:
            right -= key_width(self.key) - 3
            painter.key_cap(self.key, right, box.centre_y - KEY_HEIGHT // 2)
        elif self.detail:
            right -= painter.text(self.detail, right, self.text_y, "silver", align="right", fit=box.width / 2)
        self.draw_label(painter, right, centred=not (self.key or self.detail or (self.menu and self.icon)))

    def draw_face(self, painter: Painter) -> None:
        window = self.screen.window
        hovered = not self.focusable and window.top is self.screen and self.box.contains(*window.pointer)
        lit = self.enabled and (self.focused or hovered)
        down = self._pressed or self.selected
        painter.panel(self.box, "ui.button.pressed" if down else "ui.button.focus" if lit else "ui.button")
        if self.focused or self.selected:
            painter.panel(self.box.inset(-1), "ui.cursor")

    def draw_label(self, painter: Painter, right: float, *, centred: bool = False) -> None:
        icon_width = (20 if self.label else 16) if self.icon else 0
        room = max(right - self.box.x - PADDING - icon_width, 0) + (8 if centred else 0)
        label = lettering.shortened(self.label, room)
        x = self.box.x + PADDING
        if centred:
            x = self.box.x + (self.box.width - icon_width - lettering.width(label)) // 2
        if self.icon:
            painter.sprite(self.icon, x, self.box.centre_y - 8, alpha=255 if self.enabled else 90)
        painter.text(label, x + icon_width, self.text_y, "white" if self.enabled else "grey")
