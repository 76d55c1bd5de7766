"""The screen on which every key and controller button can be changed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from lolo.play.input.controls import DEFAULT_KEYS, OF_HERO, BindingError, Command, is_pad, key_label
from lolo.ui.menus.page import FOOT, Page, menu_key
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

LISTEN_SECONDS = 6.0
"""Any key might be the one that is wanted, so doing nothing is the sure way to cancel."""

_COLUMNS = ("Key", "Or key", "Button")
_TABLE = Box(16, 44, 608, 262)
_LABEL, _CELL, _ROW = 100, 62, 23


class Slot(Button):
    """One of a command's two keys, or its controller button."""

    def __init__(self, page: KeysScreen, command: Command, column: int, box: Box) -> None:
        super().__init__("", lambda: page.window.push(Listener(page.window, self)), box)
        self.command, self.column = command, column
        self.for_pad = _COLUMNS[column] == "Button"

    @property
    def bound(self) -> str:
        keys = [key for key in self.screen.window.bindings.keys(self.command) if is_pad(key) == self.for_pad]
        place = 0 if self.for_pad else self.column
        return keys[place] if place < len(keys) else ""

    def bind(self, key: str) -> None:
        """Puts `key` in this slot, or empties it. Raises BindingError if the keys would not work."""
        window = self.screen.window
        old, keys = self.bound, window.bindings.keys(self.command)
        if self.command in OF_HERO:
            keys = tuple(each for each in keys if not is_pad(each))
        if old and not key and not self.for_pad and sum(not is_pad(each) for each in keys) == 1:
            raise BindingError(f"{self.command.label} needs a key")
        changed = [key if each == old else each for each in keys] if old else [*keys, key]
        window.profile.change_settings(
            keys=window.bindings.rebound(self.command, filter(None, changed)).overrides()
        )

    def draw(self, painter: Painter) -> None:
        self.draw_face(painter)
        if key := self.bound:
            cap = self.box.centred(key_width(key), KEY_HEIGHT)
            painter.key_cap(key, cap.x, cap.y)


class KeysScreen(Page):
    """The keys of one player, or those of each hero when two share the keyboard."""

    def __init__(self, window: Window, for_two: bool = False) -> None:
        super().__init__(window, "Keys for two players" if for_two else "Keys and controller")
        commands = list(OF_HERO if for_two else DEFAULT_KEYS)
        self._columns = _COLUMNS[:2] if for_two else _COLUMNS
        self._rows = len(commands) // 2 if for_two else (len(commands) + 3) // 2
        self._for_two = for_two
        self._places = dict(zip(commands, count()))
        self.slots = [
            self.add(Slot(self, command, column, self._cell(place, column)))
            for command, place in self._places.items()
            for column in range(len(self._columns))
        ]
        if not for_two:
            buttons = {
                "Keys for two players": lambda: window.push(KeysScreen(window, for_two=True), "fade"),
                "Use the usual keys": self._ask_to_reset,
            }
            for place, (label, action) in enumerate(buttons.items(), len(commands)):
                first, last = self._cell(place, 0), self._cell(place, len(_COLUMNS) - 1)
                self.add(Button(label, action, first._replace(width=last.right - first.x)))

    def _cell(self, place: int, column: int) -> Box:
        half, row = divmod(place, self._rows)
        x = _TABLE.x + half * 294 + _LABEL + (column + self._for_two / 2) * (_CELL + 3)
        return Box(int(x), _TABLE.y + 24 + row * _ROW, _CELL, _ROW - 2)

    def _ask_to_reset(self) -> None:
        answers: dict[str, Callable[[], object] | None] = {
            "Use the usual keys": lambda: self.window.profile.change_settings(keys={}),
            "Keep mine": None,
        }
        self.window.ask("Usual keys", "Put every key and button back as it first was?", answers)

    def _empty(self, slot: object) -> None:
        if isinstance(slot, Slot):
            try:
                slot.bind("")
                self.window.sound("menu_back")
            except BindingError as error:
                self.window.sound("refuse")
                self.window.toast(str(error), warning=True)

    def on_key(self, key: Key) -> bool:
        if key.name in ("delete", "backspace", "pad x") and not key.repeat:
            self._empty(self.focus)
            return True
        return super().on_key(key)

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        if button == "right":
            self._empty(self.widget_at(x, y))
        return super().on_click(x, y, button)

    def draw_body(self, painter: Painter) -> None:
        painter.panel(_TABLE)
        for command, place in self._places.items():
            cell = self._cell(place, 0)
            chosen = isinstance(self.focus, Slot) and self.focus.command is command
            painter.text(
                command.label, cell.x - 8, cell.centre_y - 7, "gold" if chosen else "white", align="right"
            )
            for column, heading in enumerate(self._columns if place % self._rows == 0 else ()):
                painter.text(heading, self._cell(place, column).centre_x, cell.y - 17, "grey", align="centre")
        if self._for_two:
            words = "They share every other key. A controller has the same buttons as for one player."
            painter.text(words, _TABLE.centre_x, _TABLE.bottom - 44, "silver", align="centre")
        x = FOOT.x + 100
        x += painter.key_hint(menu_key(self.window, Command.CHOOSE), "Change", x, FOOT.y + 2) + 16
        painter.key_hint("pad x" if self.window.device == "pad" else "delete", "Clear", x, FOOT.y + 2)


class Listener(Screen):
    """Waits for the key or button to put in a slot."""

    overlay = True
    repeats = frozenset()

    def __init__(self, window: Window, slot: Slot) -> None:
        super().__init__(window)
        self.slot = slot
        self.refusal = ""
        self._seconds_left = LISTEN_SECONDS

    def on_key(self, key: Key) -> bool:
        if key.repeat:
            return True
        key = key._replace(name=key.on_keypad or key.name)
        wrong_device = is_pad(key.name) != self.slot.for_pad
        taken = self.window.bindings.in_play(key.name) not in (None, self.slot.command)
        if (key.name == "escape" and taken) or (wrong_device and key.name in ("escape", "pad b")):
            self.on_back()
        elif wrong_device:
            self._refuse(
                f"{key_label(key.name)} is not on the {'controller' if self.slot.for_pad else 'keyboard'}."
            )
        elif rival := self.window.bindings.rival(self.slot.command, key.name):
            self._offer_swap(key.name, rival)
        else:
            try:
                self.slot.bind(key.name)
            except BindingError as error:
                self._refuse(f"{error}. Choose another, or change that one first.")
            else:
                self.window.sound("menu_choose")
                self.window.pop()
        return True

    def _offer_swap(self, key: str, rival: Command) -> None:
        window, old = self.window, self.slot.bound
        try:
            keys = window.bindings.swapped(self.slot.command, old, key).overrides()
        except BindingError as error:
            self._refuse(f"{error}. Choose another, or change that one first.")
            return
        text = f'{key_label(key)} is the key for "{rival.label}", which would '
        text += f"get {key_label(old)} in its place." if old else "lose it."
        window.pop()
        swap = partial(window.profile.change_settings, keys=keys)
        window.ask("That key is taken", text, {"Swap" if old else "Take it": swap, "Cancel": None})

    def _refuse(self, why: str) -> None:
        self.window.sound("refuse")
        self.refusal, self._seconds_left = why, LISTEN_SECONDS

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        self.on_back()
        return True

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.on_back()

    def draw(self, painter: Painter) -> None:
        box = STAGE.centred(300, 84)
        painter.dim()
        painter.panel(box.inset(-14))
        painter.text(self.slot.command.label, box.centre_x, box.y, "gold", size=2, align="centre")
        ask = "Press a controller button." if self.slot.for_pad else "Press a key."
        words = self.refusal or f"{ask} To keep it as it is, just wait."
        painter.paragraph(
            words,
            Box(box.x, box.y + 36, box.width, 36),
            "orange" if self.refusal else "white",
            align="centre",
        )
        painter.rect(Box(box.x, box.bottom - 3, box.width * self._seconds_left / LISTEN_SECONDS, 3), "gold")
