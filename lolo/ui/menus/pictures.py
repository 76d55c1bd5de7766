"""The screen that tells a story in pictures, one at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lolo.picture import atlas
from lolo.play.input.controls import Command
from lolo.ui.menus.page import FOOT, menu_key
from lolo.ui.menus.tale import Picture
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_FRAME = Box(0, 0, STAGE.width, 280)
_WORDS = Box(16, _FRAME.bottom + 3, STAGE.width - 32, 48)
_FADE_SECONDS = 0.3
_WALK_SECONDS = 3.0
_PAN_DELAY, _PAN_SECONDS = 1.5, 3.0


class PicturesScreen(Screen):
    """The player turns each picture. `on_done` follows the last, or a skip."""

    def __init__(
        self, window: Window, pictures: Sequence[Picture], tune: str, on_done: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._pictures, self._tune, self._on_done = pictures, tune, on_done
        self.number, self._age = 0, 0.0
        self._skip = self.add(Button("Skip", on_done, FOOT._replace(width=76), focusable=False))
        button = Box(FOOT.right - 90, FOOT.y, 90, FOOT.height)
        self._next = self.add(Button("Next", lambda: self._turn(1), button, focusable=False))

    def on_show(self) -> None:
        self.window.audio.music(self._tune)

    def on_back(self) -> None:
        self._skip.activate()

    def on_command(self, command: Command) -> bool:
        if command is Command.CHOOSE:
            self._next.activate()
        elif command in (Command.LEFT, Command.RIGHT):
            way = 1 if command is Command.RIGHT else -1
            if 0 <= self.number + way < len(self._pictures):
                self._turn(way)
        else:
            return super().on_command(command)
        return True

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        return super().on_click(x, y, button) or self.on_command(Command.CHOOSE)

    def _turn(self, way: int) -> None:
        if self.number + way == len(self._pictures):
            self._on_done()
        else:
            self.number, self._age = self.number + way, 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, painter: Painter) -> None:
        picture = self._pictures[self.number]
        self._draw_picture(painter, picture)
        painter.paragraph(picture.words, _WORDS, "cream", size=2, align="centre")
        count = len(self._pictures)
        for number in range(count):
            dot = Box(STAGE.centre_x + (2 * number - count) * 5 + 2, FOOT.centre_y - 3, 6, 6)
            (painter.rect if number == self.number else painter.outline)(dot, "grey")
        self._skip.key = menu_key(self.window, Command.BACK)
        self._next.key = menu_key(self.window, Command.CHOOSE)
        super().draw(painter)

    def _draw_picture(self, painter: Painter, picture: Picture) -> None:
        strip = atlas.strip(picture.backdrop)
        scale = painter.crisp(_FRAME.width / strip.width)
        width = strip.width * scale
        frame = _FRAME.centred(width, width * _FRAME.height / _FRAME.width)
        pan = min(max((self._age - _PAN_DELAY) / _PAN_SECONDS, 0), 1)
        top = frame.y - round((strip.height * scale - frame.height) * (1 - pan * pan * (3 - 2 * pan)))
        still_to_walk = max(1 - self._age / _WALK_SECONDS, 0)
        with painter.clip(frame):
            painter.sprite(picture.backdrop, frame.x, top, scale=scale)
            for sprite, x, y, walks in picture.actors:
                left = frame.x + round(x - walks * still_to_walk) * scale
                pose = atlas.frame_at(sprite, int(self._age * 40))
                painter.sprite(sprite, left, top + y * scale, frame=pose, scale=scale)
            if self._age < _FADE_SECONDS:
                painter.rect(frame, "ink", int(255 * (1 - self._age / _FADE_SECONDS)))
