"""The editor's menu of file commands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from lolo.ui.editor.dialogs.base import ROW
from lolo.ui.editor.key_command import KeyCommand
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button, Menu
from lolo.ui.toolkit.window import Window


class MenuDialog(Screen):
    """It drops from the Menu button, and its keys work while it is open."""

    overlay = True
    toasts_at_top = True

    def __init__(self, window: Window, commands: list[KeyCommand]) -> None:
        super().__init__(window)
        self._commands = commands
        rows = [
            Button(each.words, partial(self._choose, each.do), key=each.keys[0]) for each in self._commands
        ]
        self.box = Box(9, 30, 200, len(rows) * (ROW + 2) - 2)
        self.add(Menu(self.box, rows, row_height=ROW, gap=2))

    def _choose(self, do: Callable[[], object]) -> None:
        self.window.pop()
        do()

    def on_key(self, key: Key) -> bool:
        for command in self._commands:
            if key.chord in command.keys:
                self._choose(command.do)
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
