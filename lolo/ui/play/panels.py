"""What stands beside the room: its name and what Lolo holds on the left, and the keys on the right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.mistakes import plural
from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.play.game import Game
from lolo.play.hints import Hints
from lolo.play.input.controls import DIRECTIONS, Command
from lolo.rules.powers import use as powers
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

WIDTH = 130
_ROW = 20
_NEW_SECONDS = 2.5
_MOST_POWERS = 4
_WIDER = 100
_KEY_WORDS = {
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


def _rule(painter: Painter, box: Box, y: float) -> float:
    painter.rect(Box(box.x, y + 4, box.width, 1), "dusk")
    return y + 11


def draw_status(painter: Painter, box: Box, game: Game, caption: str, show_shots: bool) -> float:
    """Returns where it ends."""
    state, name = game.state, game.room.name
    y = box.y
    if caption:
        y += painter.paragraph(caption, Box(box.x, y, box.width, 2 * LINE), "grey")
    fits_large = len(name) <= 30 and all(2 * lettering.width(word) <= box.width for word in name.split()[:8])
    size = 2 if fits_large and len(lettering.wrapped(name, box.width / 2)) <= 2 else 1
    y += painter.paragraph(name, Box(box.x, y, box.width, 4 * LINE), "gold", size=size)
    if game.room.author:
        painter.text(f"by {game.room.author}", box.x, y, "grey", fit=box.width)
        y += LINE
    y = _rule(painter, box, y)
    if state.hearts_left:
        y = _count(painter, box.x, y, "heart", state.hearts_left, "left")
    else:
        sprite, words = ("jewel", "Go to the exit") if state.has_jewel else ("chest.open", "Take the jewel")
        painter.sprite(sprite, box.x, y, scale=1.5)
        painter.text("Cleared!" if state.won else words, box.x + 30, y + 5, "cream")
        y += 28
    if show_shots:
        y = _count(
            painter, box.x, y, "icon.shot", state.lolo.shots, "shot" if state.lolo.shots == 1 else "shots"
        )
    y = _draw_powers(painter, box.x, y, game)
    painter.sprite("icon.steps", box.x + 4, y)
    painter.text(plural(game.steps, "step"), box.x + 30, y + 1, "silver")
    return y + _ROW


def _count(painter: Painter, x: float, y: float, sprite: str, count: int, noun: str) -> float:
    painter.sprite(sprite, x, y, scale=1.5, alpha=255 if count else 110)
    width = painter.text(str(count), x + 30, y - 1, "white" if count else "grey", size=2)
    painter.text(noun, x + 35 + width, y + 9, "silver")
    return y + 28


def _draw_powers(painter: Painter, x: float, y: float, game: Game) -> float:
    state = game.state
    rows = []
    for index, power in enumerate(state.room.powers):
        needed = power.hearts - state.hearts_taken
        if powers.is_ready(state, index):
            rows.append((0, power.kind, f"{power.kind.capitalize()} ready", "lime"))
        elif needed > 0:
            rows.append((needed, power.kind, f"in {plural(needed, 'heart')}", "silver"))
        else:
            rows.append((1_000_000, power.kind, "used", "grey"))
    if len(rows) > _MOST_POWERS:
        rows.sort()
    for needed, kind, words, colour in rows[:_MOST_POWERS]:
        painter.sprite(f"icon.{kind}", x + 4, y, alpha=70 if words == "used" else 170 if needed else 255)
        painter.text(words, x + 30, y + 1, colour)
        y += _ROW
    if len(rows) > _MOST_POWERS:
        painter.text(f"and {len(rows) - _MOST_POWERS} more", x + 30, y - 3, "grey")
        y += LINE
    return y


def draw_hint(painter: Painter, left: Box, top: float, hints: Hints, designers: str, key: str) -> Box:
    """Draws the hint's card in the left panel from `top`, or higher if it is long, and returns its box."""
    space = painter.bounds.inset(2)
    frame = 2 * _ROW + 14
    # A long hint spreads over the room to be read, and makes way again once a piece is marked there.
    for width in range(WIDTH - 8, WIDTH if hints.part else int(space.width) - 14, _WIDER):
        ours = len(lettering.wrapped(hints.words, width)) * LINE
        most = int((space.height - frame - ours - 4) // LINE)
        lines = lettering.wrapped(designers, width, most)
        if len(lettering.wrapped(designers, width, most + 1)) <= most:
            break
    theirs = len(lines) * LINE + 4 * bool(lines and ours)
    box = Box(left.x - 3, top, width + 14, theirs + ours + frame)
    if box.bottom > space.bottom:  # it hides the panel whole, rather than cut a line of it in half
        box = box._replace(y=left.y - 2).kept_in(space)
    inner = box.inset(7)
    painter.panel(box)
    painter.sprite("icon.hint", inner.x - 2, inner.y - 2)
    painter.text("Hint", inner.x + 17, inner.y - 1, "gold")
    y = inner.y + _ROW - 3
    painter.paragraph(
        designers, Box(inner.x, y, inner.width, len(lines) * LINE), "silver" if ours else "cream"
    )
    painter.paragraph(hints.words, Box(inner.x, y + theirs, inner.width, ours), "cream")
    painter.key_hint(key, hints.offer, inner.x, box.bottom - 7 - KEY_HEIGHT, "white")
    return box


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
        for command, words in _KEY_WORDS.items():
            if command not in self.since:
                continue
            colour = "gold" if window.clock - self.since[command] < _NEW_SECONDS else "silver"
            if command is Command.UP:
                y = _rule(painter, box, self._draw_walking(painter, box.x, y, colour))
                continue
            row = Box(box.x - 2, y - 2, box.width + 2, _ROW)
            self.rows.append((row, command))
            if row.contains(*window.pointer):
                painter.rect(row, "dusk")
            key = keys[command]
            painter.key_cap(key, box.x + widest - key_width(key), y, pressed=window.is_held(key))
            if command in switched_on:
                words, colour = words.replace("Show", "Hide"), "white"
            painter.text(words, box.x + widest + 6, y + 1, colour, fit=box.width - widest)
            y += _ROW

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


def draw_banner(
    painter: Painter, room: Box, words: str, colour: str, keys: dict[Command, str]
) -> list[tuple[Box, Command]]:
    """One line under the room, or on its bottom wall, where it hides nothing. Returns what can be clicked."""
    widths = {
        command: key_width(key) + 4 + lettering.width(_KEY_WORDS[command]) for command, key in keys.items()
    }
    width = lettering.width(words) + sum(each + 12 for each in widths.values()) + 20
    top = min(room.bottom + 4, painter.bounds.bottom - 28)
    box = Box(room.centre_x - width // 2, top, width, 26).kept_in(painter.bounds)
    painter.panel(box)
    x = box.x + 10 + painter.text(words, box.x + 10, box.y + 6, colour)
    parts = []
    for command, key in keys.items():
        parts.append((Box(x + 8, box.y, widths[command] + 8, box.height), command))
        x += 12 + painter.key_hint(key, _KEY_WORDS[command], x + 12, box.y + 5)
    return parts
