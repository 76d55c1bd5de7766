"""Buttons, switches, sliders and menus of them. Each works by keyboard, controller and mouse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lolo.play.controls import Command
from lolo.ui import lettering
from lolo.ui.box import Box
from lolo.ui.keys import Key
from lolo.ui.painter import KEY_HEIGHT, Painter, key_width

if TYPE_CHECKING:
    from lolo.ui.screen import Screen

NOWHERE = Box(0, 0, 0, 0)
"""The box of a row, until its menu lays it out."""
PADDING = 7


class Widget:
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


class Toggle(Button):
    def __init__(
        self,
        label: str,
        value: bool,
        on_change: Callable[[bool], object],
        box: Box = NOWHERE,
        *,
        tooltip: str = "",
    ) -> None:
        super().__init__(label, self._flip, box, tooltip=tooltip)
        self.value, self.on_change = value, on_change

    def _flip(self) -> None:
        self.value = not self.value
        self.on_change(self.value)

    def on_command(self, command: Command) -> bool:
        sideways = self.menu is not None and command in (Command.LEFT, Command.RIGHT)
        if sideways and self.value != (command is Command.RIGHT):
            self.activate()
        return sideways or super().on_command(command)

    def draw(self, painter: Painter) -> None:
        self.draw_face(painter)
        track = Box(self.box.right - PADDING - 20, self.box.centre_y - 5, 20, 10)
        painter.rect(track, "ink")
        painter.rect(track.inset(1), "emerald" if self.value else "night")
        painter.rect(
            Box(track.x + (11 if self.value else 1), track.y + 1, 8, 8), "white" if self.value else "grey"
        )
        width = painter.text("On" if self.value else "Off", track.x - 5, self.text_y, "silver", align="right")
        self.draw_label(painter, track.x - width - 8)


class Slider(Button):
    """A whole number from `low` to `high`; `show` words it."""

    def __init__(
        self,
        label: str,
        value: int,
        on_change: Callable[[int], object],
        box: Box = NOWHERE,
        *,
        low: int = 0,
        high: int = 100,
        step: int = 5,
        show: Callable[[int], str] = "{}%".format,
        tooltip: str = "",
    ) -> None:
        super().__init__(label, lambda: None, box, tooltip=tooltip)
        self.value, self.on_change, self.show = value, on_change, show
        self.low, self.high, self.step = low, high, step

    @property
    def track(self) -> Box:
        width = self.box.width // 3
        return Box(self.box.right - PADDING - 2 - width, self.box.centre_y - 2, width, 4)

    def set(self, value: int) -> None:
        value = max(self.low, min(value, self.high))
        if value != self.value:
            self.value = value
            self.on_change(value)
            self.screen.window.sound("menu_move")

    def on_command(self, command: Command) -> bool:
        steps = (command is Command.RIGHT) - (command is Command.LEFT)
        if steps:
            self.set(self.value + steps * self.step)
        return bool(steps)

    def on_click(self, x: float, y: float) -> None:
        self._pressed = x >= self.track.x - 6
        self.on_drag(x, y)

    def on_drag(self, x: float, y: float) -> None:
        if self._pressed:
            share = (x - self.track.x) / self.track.width
            self.set(self.low + round(share * (self.high - self.low) / self.step) * self.step)

    def on_unclick(self, x: float, y: float) -> None:
        self._pressed = False

    def draw(self, painter: Painter) -> None:
        self.draw_face(painter)
        track = self.track
        filled = round(track.width * (self.value - self.low) / max(self.high - self.low, 1))
        painter.rect(track, "ink")
        painter.rect(track._replace(width=filled), "gold")
        painter.rect(Box(track.x + filled - 2, track.y - 3, 4, 10), "white")
        width = painter.text(self.show(self.value), track.x - 7, self.text_y, "silver", align="right")
        self.draw_label(painter, track.x - width - 10)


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
