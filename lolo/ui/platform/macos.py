"""Mends for pyglet on macOS."""

from __future__ import annotations

import signal
import time
from importlib import import_module
from typing import Any

from arcade import key
from pyglet.display.base import Screen

from lolo.ui.platform.layouts import symbol_for
from lolo.ui.platform.system import Area, System

WHEEL_REST_SECONDS = 0.15

# What a US keyboard has at each virtual key code, from 0.
_US_KEYS = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"))
_KEY_DOWN_AND_UP = (10, 11)  # NSEvent's types
_TERMINATE_CANCEL, _TERMINATE_NOW = 0, 1
_COMMAND_KEYS = (key.LCOMMAND, key.RCOMMAND)
_MODIFIER_KEYS = (
    *_COMMAND_KEYS,
    *(key.LSHIFT, key.RSHIFT, key.LCTRL, key.RCTRL, key.LOPTION, key.ROPTION, key.CAPSLOCK),
)


def _cocoa() -> Any:
    return import_module("pyglet.libs.darwin.cocoapy")  # it loads only on a Mac


def _application() -> Any:
    return _cocoa().ObjCClass("NSApplication").sharedApplication()


def _delegate_class() -> Any:
    return import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate


def _key_event() -> Any:
    """The key event in hand. None for a key pressed while the window opened, which pyglet has kept."""
    event = _application().currentEvent()
    return event if event is not None and event.type() in _KEY_DOWN_AND_UP else None


class MacOS(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._symbols_down: dict[int, int] = {}  # by key code
        self._text = ""
        self._last_scroll = -float("inf")

    def space_for_window(self, screen: Screen) -> tuple[float, float]:
        return screen.width, screen.height  # in points already

    def prepare(self) -> None:
        """Cmd+Q, Quit in the menu or the Dock, and a log-out all end the process, unless this says no."""

        def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:
            self.window.dispatch_event("on_close")
            if not self.window.closed:
                _application().activateIgnoringOtherApps_(True)  # so that the question is seen
                return _TERMINATE_CANCEL
            self.window.save_and_leave()  # Cocoa exits without returning to Python
            return _TERMINATE_NOW

        _delegate_class().method(_cocoa().NSUIntegerEncoding + b"@")(applicationShouldTerminate_)

    def quit_signals(self) -> list[int]:
        """pyglet would turn Ctrl-C into Quit, in the middle of whatever the game is doing."""
        return [*super().quit_signals(), signal.SIGINT]

    def window_area(self) -> Area:
        """Cocoa counts up from the foot of the main display, but monitors are placed down from its top."""
        frame = self.window._nswindow.frame()
        top = self.window.display.get_default_screen().height - frame.origin.y - frame.size.height
        return Area(int(frame.origin.x), int(top), int(frame.size.width), int(frame.size.height))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol in _MODIFIER_KEYS:
            if symbol in _COMMAND_KEYS:
                self._release_all(modifiers)  # no key is heard to come up while Command is down
            return False
        if (event := _key_event()) is None:
            return True
        code = event.keyCode()
        if symbol is None:
            typed = _cocoa().cfstring_to_string(event.charactersIgnoringModifiers()) or ""
            symbol = symbol_for(code, typed, _US_KEYS.get(code, "").strip())
        self._symbols_down[code] = symbol
        self.window.on_key_press(symbol, modifiers)
        self._type()
        if modifiers & key.MOD_COMMAND:
            self._release_all(modifiers)
        return True

    def on_key_release(self, symbol: int | None, modifiers: int) -> bool:
        """A key comes up as what it went down as, though Shift may have changed its symbol since."""
        if symbol in _MODIFIER_KEYS:
            return False
        event = _key_event()
        if event is not None and (down := self._symbols_down.pop(event.keyCode(), None)):
            self.window.on_key_release(down, modifiers)
        return True

    def _release_all(self, modifiers: int) -> None:
        while self._symbols_down:
            self.window.on_key_release(self._symbols_down.popitem()[1], modifiers)

    def on_text(self, text: str) -> bool:
        """Text comes before its key here, and after it elsewhere; so it waits for the key."""
        self._type()
        self._text = text
        return True

    def on_update(self, seconds: float) -> None:
        self._type()  # a held key and the character viewer send text with no key

    def _type(self) -> None:
        text, self._text = self._text, ""
        if text:
            self.window.on_text(text)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> bool:
        """pyglet turns the wheel backwards; and one slow notch of a mouse comes as a tenth of a step."""
        if scroll_y:
            now, steps = time.monotonic(), -scroll_y
            if now - self._last_scroll > WHEEL_REST_SECONDS and abs(steps) < 1:
                steps /= abs(steps)
            self._last_scroll = now
            self.window.on_mouse_scroll(x, y, scroll_x, steps)
        return True
