"""The panel right of the room, which lists the keys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.picture import lettering
from lolo.play.input.controls import DIRECTIONS, HERO_KEYS, HERO_NAMES, Command, for_hero
from lolo.ui.play.panel import ROW_HEIGHT, draw_divider
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_NEW_SECONDS = 2.5
_SHARED_WIDTH = 108
KEY_WORDS = {
    Command.UP: "Walk",
    Command.SHOOT: "Shoot",
    Command.POWER: "Use a power",
    Command.WAIT: "Wait (hold: fast)",
    Command.TURN: "Pass the turn",
    Command.JOIN: "Two players",
    Command.UNDO: "Undo",
    Command.UNDO_DEED: "Undo a deed",
    Command.REDO: "Redo",
    Command.RESTART: "Restart",
    Command.GAZE: "Show danger",
    Command.HINT: "Hint",
    Command.RECORD: "Save replay",
    Command.PAUSE: "Pause, rules",
}
_HERO_WORDS = {Command.SHOOT: "Shoot", Command.POWER: "Power", Command.WAIT: "Wait"}


class KeyList:
    """Each row can be clicked, so that a mouse alone can do everything."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.words = KEY_WORDS
        self.since: dict[Command, float] = {}
        """When each key that is shown appeared."""
        self.rows: list[tuple[Box, Command]] = []

    def show(self, commands: set[Command]) -> None:
        # Those that are there from the start are no news.
        now = self._window.clock if self.since else -_NEW_SECONDS
        self.since.update(dict.fromkeys(commands - self.since.keys(), now))

    def draw(self, painter: Painter, box: Box, switched_on: set[Command], two_play: bool = False) -> None:
        self.rows = []
        y = box.y + 2
        if two_play:
            for hero in (0, 1):
                y = draw_divider(painter, box, self._draw_hero(painter, box._replace(y=y), hero) - 3) - 2
        else:
            y = draw_divider(painter, box, self._draw_walking(painter, box.x, y, self._colour(Command.UP)))
        self._draw_rows(painter, box._replace(y=y), self._listed(two_play), switched_on, two_play)

    def draw_under(self, painter: Painter, boxes: list[Box], switched_on: set[Command]) -> None:
        """Under two views: each player's keys below their own, and then those that they share."""
        self.rows = []
        listed = self._listed(two_play=True)
        half = (len(listed) + 1) // 2
        for hero, box in enumerate(boxes):
            own = box._replace(width=box.width - _SHARED_WIDTH - 16)
            self._draw_hero(painter, own, hero)
            shared = box._replace(x=box.right - _SHARED_WIDTH, width=_SHARED_WIDTH)
            self._draw_rows(painter, shared, listed[hero * half :][:half], switched_on, two_play=True)

    def _listed(self, two_play: bool) -> list[Command]:
        left_out = {*HERO_KEYS, Command.TURN} if two_play else {Command.UP}
        return [command for command in KEY_WORDS if command in self.since and command not in left_out]

    def _colour(self, command: Command) -> str:
        return "gold" if self._window.clock - self.since[command] < _NEW_SECONDS else "silver"

    def _draw_rows(
        self, painter: Painter, box: Box, commands: list[Command], switched_on: set[Command], two_play: bool
    ) -> None:
        window, y = self._window, box.y
        keys = {command: window.key_for(command) for command in commands}
        widest = max(map(key_width, keys.values()), default=0)
        for command, key in keys.items():
            words, colour = self.words[command], self._colour(command)
            row = Box(box.x - 2, y - 2, box.width + 2, ROW_HEIGHT)
            self.rows.append((row, command))
            if row.contains(*window.pointer):
                painter.rect(row, "dusk")
            painter.key_cap(key, box.x + widest - key_width(key), y, pressed=window.is_held(key))
            if command in switched_on:
                words, colour = words.replace("Show", "Hide"), "white"
            elif command is Command.JOIN and two_play:
                words = "One player"
            painter.text(words, box.x + widest + 6, y + 1, colour, fit=box.width - widest)
            y += ROW_HEIGHT

    def _draw_hero(self, painter: Painter, box: Box, hero: int) -> float:
        """One of two players' own keys. Returns the y at which they end."""
        window = self._window
        x, y = box.x, self._draw_walking(painter, box.x, box.y, "white", hero)
        for plain, words in _HERO_WORDS.items():
            if plain in self.since:
                command = for_hero(hero, plain)
                key = window.key_for(command)
                width = key_width(key) + 4 + lettering.width(words)
                if x > box.x and x + width > box.right:
                    x, y = box.x, y + KEY_HEIGHT + 2
                self.rows.append((Box(x, y, width, KEY_HEIGHT), command))
                x += painter.key_hint(key, words, x, y, self._colour(plain)) + 8
        return y + (KEY_HEIGHT + 2) * (x > box.x)

    def _draw_walking(
        self, painter: Painter, x: float, y: float, colour: str, hero: int | None = None
    ) -> float:
        window = self._window
        ways = [way if hero is None else for_hero(hero, way) for way in DIRECTIONS]
        keys = [window.key_for(way) for way in ways]
        words = "Walk" if hero is None else HERO_NAMES[hero]
        clicks = window.device == "mouse" and hero is None
        if clicks or keys == [f"pad {way}" for way in DIRECTIONS]:
            painter.sprite(
                "icon.mouse.left" if clicks else "icon.pad.dpad", x, y + 17 if hero is not None else y + 9
            )
            x += 24
            painter.text(
                "Click to walk" if clicks else words, x + 6, y + (10 if hero is None else 18), colour
            )
        else:
            painter.key_cap(keys[0], x + key_width(keys[1]) + 1, y, pressed=window.is_asked(ways[0]))
            for way, key in zip(ways[1:], keys[1:], strict=True):
                x += painter.key_cap(key, x, y + KEY_HEIGHT + 1, pressed=window.is_asked(way)) + 1
            painter.text(words, x + 6, y + KEY_HEIGHT + 2, colour)
        if hero is not None:
            painter.sprite(words.lower(), x + 8, y + 1)
        return y + 2 * KEY_HEIGHT + 3
