"""What every widget has: a box, a place in the focus order, and answers to input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.play.input.controls import Command
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.widgets.menu import Menu

NOWHERE = Box(0, 0, 0, 0)
"""The box of a row, until its menu lays it out."""
PADDING = 7


class Widget:
    """The base of everything on a screen that can be clicked or take the focus."""

    typing = False
    """Whether it takes text, and so keeps the focus when the pointer wanders."""
    screen: Screen

    def __init__(self, box: Box = NOWHERE, *, tooltip: str = "", focusable: bool = True) -> None:
        self.box = box
        self.tooltip = tooltip
        self.focusable = focusable
        self.enabled = True
        self.visible = True
        self.menu: Menu | None = None

    def attach(self, screen: Screen) -> None:
        self.screen = screen

    @property
    def takes_focus(self) -> bool:
        return self.focusable and self.enabled and self.visible

    @property
    def focused(self) -> bool:
        if self.menu:
            return self.menu.focused and self.menu.current is self
        return self.screen.focus is self

    @property
    def text_y(self) -> float:
        """Where a line of text sits in the middle of the box."""
        return self.box.centre_y - 7

    def tooltip_at(self, x: float, y: float) -> str:
        return self.tooltip

    def draw(self, painter: Painter) -> None: ...

    def on_key(self, key: Key) -> bool:
        return False

    def on_text(self, text: str) -> bool:
        return False

    def on_command(self, command: Command) -> bool:
        return False

    def on_pointer(self, x: float, y: float) -> None: ...

    def on_click(self, x: float, y: float) -> None: ...

    def on_drag(self, x: float, y: float) -> None: ...

    def on_unclick(self, x: float, y: float) -> None: ...

    def on_scroll(self, steps: float) -> bool:
        return False
