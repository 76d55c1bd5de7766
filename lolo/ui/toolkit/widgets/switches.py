"""Buttons that hold a value: switches and sliders."""

from __future__ import annotations

from collections.abc import Callable

from lolo.play.input.controls import Command
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets.base import NOWHERE, PADDING
from lolo.ui.toolkit.widgets.button import Button


class Toggle(Button):
    """A setting that is on or off."""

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
