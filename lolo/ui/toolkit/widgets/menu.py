"""A scrolling column of widgets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lolo.play.input.controls import Command
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets.base import Widget

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen


class Menu(Widget):
    """A column of widgets that scrolls when it is taller than its box."""

    def __init__(self, box: Box, rows: Sequence[Widget], *, row_height: int = 22, gap: int = 3) -> None:
        super().__init__(box)
        self.rows, self.row_height, self.gap = list(rows), row_height, gap
        self.index = next((index for index, row in enumerate(self.rows) if row.takes_focus), 0)
        self._first = 0
        self._grabbed: Widget | None = None
        self._lay_out()

    def attach(self, screen: Screen) -> None:
        super().attach(screen)
        for row in self.rows:
            row.menu = self
            row.attach(screen)

    @property
    def current(self) -> Widget | None:
        return self.rows[self.index] if self.rows else None

    @property
    def _page(self) -> int:
        return max(int(self.box.height + self.gap) // (self.row_height + self.gap), 1)

    def select(self, index: int) -> None:
        """Moves to a row, and scrolls until it shows."""
        self.index = max(min(index, len(self.rows) - 1), 0)
        self._first = max(min(self._first, self.index), self.index - self._page + 1)
        self._lay_out()

    def _lay_out(self) -> None:
        width = self.box.width - (7 if len(self.rows) > self._page else 0)
        for index, row in enumerate(self.rows):
            y = self.box.y + (index - self._first) * (self.row_height + self.gap)
            row.box = Box(self.box.x, y, width, self.row_height)

    def _shown(self) -> list[Widget]:
        return self.rows[self._first : self._first + self._page]

    def _row_at(self, x: float, y: float) -> Widget | None:
        return next((row for row in self._shown() if row.takes_focus and row.box.contains(x, y)), None)

    def tooltip_at(self, x: float, y: float) -> str:
        row = self._row_at(x, y)
        return row.tooltip if row else ""

    def draw(self, painter: Painter) -> None:
        self._lay_out()
        for row in self._shown():
            row.draw(painter)
        if len(self.rows) > self._page:
            bar = Box(self.box.right - 3, self.box.y, 3, self.box.height)
            each = bar.height / len(self.rows)
            painter.rect(bar, "ink")
            painter.rect(Box(bar.x, bar.y + self._first * each, 3, max(self._page * each, 2)), "grey")

    def on_key(self, key: Key) -> bool:
        if self.current and self.current.on_key(key):
            return True
        jumps = {
            "pageup": -self._page,
            "pagedown": self._page,
            "home": -len(self.rows),
            "end": len(self.rows),
        }
        if key.name in jumps:
            self.select(self.index + jumps[key.name])
        return key.name in jumps

    def on_text(self, text: str) -> bool:
        return bool(self.current and self.current.on_text(text))

    def on_command(self, command: Command) -> bool:
        if self.current and self.current.takes_focus and self.current.on_command(command):
            return True
        way = (command is Command.DOWN) - (command is Command.UP)
        # A menu wraps round unless the focus has somewhere else to go.
        wraps = not any(other.takes_focus and other is not self for other in self.screen.widgets)
        for count in range(1, len(self.rows) if way else 0):
            index = self.index + way * count
            if (wraps or 0 <= index < len(self.rows)) and self.rows[index % len(self.rows)].takes_focus:
                self.select(index % len(self.rows))
                self.screen.window.sound("menu_move")
                return True
        return False

    def on_pointer(self, x: float, y: float) -> None:
        if row := self._row_at(x, y):
            self.index = self.rows.index(row)

    def on_click(self, x: float, y: float) -> None:
        self.on_pointer(x, y)
        self._grabbed = self._row_at(x, y)
        if self._grabbed:
            self._grabbed.on_click(x, y)

    def on_drag(self, x: float, y: float) -> None:
        if self._grabbed:
            self._grabbed.on_drag(x, y)

    def on_unclick(self, x: float, y: float) -> None:
        row, self._grabbed = self._grabbed, None
        if row:
            row.on_unclick(x, y)

    def on_scroll(self, steps: float) -> bool:
        self._first = max(min(self._first - round(steps), len(self.rows) - self._page), 0)
        self.select(max(self._first, min(self.index, self._first + self._page - 1)))
        return True
