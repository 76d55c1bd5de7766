"""The panel right of the room, which lists the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.play.input.controls import DIRECTIONS, Command
from lolo.ui.play.panel import ROW_HEIGHT, draw_divider
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_NEW_SECONDS = 2.5
KEY_WORDS = {
    Command.UP: "Walk",
    Command.SHOOT: "Shoot",
    Command.POWER: "Use a power",
    Command.WAIT: "Wait (hold: fast)",
    Command.UNDO: "Undo",
    Command.REDO: "Redo",
    Command.RESTART: "Restart",
    Command.GAZE: "Show danger",
    Command.HINT: "Hint",
    Command.RECORD: "Save replay",
    Command.PAUSE: "Pause, rules",
}


class KeyList:
    """Each row can be clicked, so that a mouse alone can do everything."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.since: dict[Command, float] = {}
        """When each key that is shown appeared."""
        self.rows: list[tuple[Box, Command]] = []

    def show(self, commands: set[Command]) -> None:
        # Those that are there from the start are no news.
        now = self._window.clock if self.since else -_NEW_SECONDS
        self.since.update(dict.fromkeys(commands - self.since.keys(), now))

    def draw(self, painter: Painter, box: Box, switched_on: set[Command]) -> None:
        window = self._window
        self.rows = []
        y = box.y + 2
        keys = {command: window.key_for(command) for command in self.since}
        widest = max(map(key_width, keys.values()))
        for command, words in KEY_WORDS.items():
            if command not in self.since:
                continue
            colour = "gold" if window.clock - self.since[command] < _NEW_SECONDS else "silver"
            if command is Command.UP:
                y = draw_divider(painter, box, self._draw_walking(painter, box.x, y, colour))
                continue
            row = Box(box.x - 2, y - 2, box.width + 2, ROW_HEIGHT)
            self.rows.append((row, command))
            if row.contains(*window.pointer):
                painter.rect(row, "dusk")
            key = keys[command]
            painter.key_cap(key, box.x + widest - key_width(key), y, pressed=window.is_held(key))
            if command in switched_on:
                words, colour = words.replace("Show", "Hide"), "white"
            painter.text(words, box.x + widest + 6, y + 1, colour, fit=box.width - widest)
            y += ROW_HEIGHT

    def _draw_walking(self, painter: Painter, x: float, y: float, colour: str) -> float:
        window = self._window
        up, *lower = keys = [window.key_for(way) for way in DIRECTIONS]
        if window.device == "mouse" or keys == [f"pad {way}" for way in DIRECTIONS]:
            painter.sprite("icon.mouse.left" if window.device == "mouse" else "icon.pad.dpad", x, y + 9)
            painter.text("Click to walk" if window.device == "mouse" else "Walk", x + 30, y + 10, colour)
        else:
            painter.key_cap(up, x + key_width(lower[0]) + 1, y, pressed=window.is_held(up))
            for key in lower:
                x += painter.key_cap(key, x, y + KEY_HEIGHT + 1, pressed=window.is_held(key)) + 1
            painter.text("Walk", x + 6, y + KEY_HEIGHT + 2, colour)
        return y + 2 * KEY_HEIGHT + 3
