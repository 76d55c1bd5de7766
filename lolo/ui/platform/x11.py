"""Mends for pyglet on X11. `X11Window` replaces methods that its windows on other systems never call."""

from __future__ import annotations

import sys
import time
from ctypes import byref
from functools import cache
from importlib import import_module
from typing import Any

import arcade
import pyglet

from lolo.ui.platform.layouts import split_symbol, symbol_for
from lolo.ui.platform.system import System

CLIPBOARD_SECONDS = 1.0

_KEY_PRESS = 2
_LAYOUT_BITS = 0x6000  # of a key event's state: which of the user's layouts is in use
_LAST_LATIN_KEYSYM = 0x3FF
_LISTS_ITS_TYPES = 1  # a flag of XdndEnter: the source offers more than three types, in a property
_TAB_CODE, _A_CODE = 23, 38
# What a US keyboard has at each key code.
_US_KEYS = {
    code: character
    for first, row in ((10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./"))
    for code, character in enumerate(row, first)
}


class WholeText(str):
    """pyglet gives other programs `len(text)` bytes of the clipboard, cutting accented text short."""

    def __len__(self) -> int:
        return len(self.encode())


def _xlib() -> Any:
    return import_module("pyglet.libs.x11.xlib")  # it loads only where there is X11


def _layout_is_latin(event: Any) -> bool:
    """Asks what the A key would be, since Greek and Hebrew have punctuation on some letter keys."""
    xlib = _xlib()
    probe, keysym = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
    probe.keycode, probe.state = _A_CODE, probe.state & _LAYOUT_BITS
    xlib.XLookupString(probe, None, 0, byref(keysym), None)
    return bool(keysym.value <= _LAST_LATIN_KEYSYM)


def _display_lost(_display: object) -> int:
    for window in pyglet.app.windows:
        window.save_and_leave()
    print("lolo: the display has gone", file=sys.stderr, flush=True)
    return 0


@cache  # Xlib holds only its address
def _io_error_handler() -> Any:
    return _xlib().XIOErrorHandler(_display_lost)


class X11(System):
    def prepare(self) -> None:
        """A log-out may take the display away, and Xlib then ends the process on the spot."""
        _xlib().XSetIOErrorHandler(_io_error_handler())


class X11Window(arcade.Window):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._symbols_down: dict[int, int] = {}  # by key code
        self._paste_deadline: float | None = None
        super().__init__(*arguments, **options)

    def read_clipboard(self) -> str:
        """Raises TimeoutError if the program that holds the clipboard does not answer."""
        self._paste_deadline = time.monotonic() + CLIPBOARD_SECONDS
        try:
            return str(self.get_clipboard_text())
        except UnicodeDecodeError as error:
            return error.object.decode(errors="replace")
        finally:
            self._paste_deadline = None

    def dispatch_platform_event(self, event: Any) -> None:
        """pyglet waits without limit for the clipboard, and calls this each time round its loop."""
        if self._paste_deadline is None:
            super().dispatch_platform_event(event)
        elif time.monotonic() > self._paste_deadline:
            raise TimeoutError
        else:
            time.sleep(0.001)  # the loop passes an empty event, so there is nothing to dispatch

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        # Keys go to an inner window while the pointer is over it, but dead keys are composed on the outer.
        event.xkey.window = self._window
        code, is_press = event.xkey.keycode, event.type == _KEY_PRESS
        text, symbol = super()._event_text_symbol(event)
        if not (symbol and code):
            return text, symbol
        if code == _TAB_CODE and split_symbol(symbol)[0]:  # under Shift
            symbol = arcade.key.TAB
        elif code in _US_KEYS and not _layout_is_latin(event):
            symbol = symbol_for(code, "", _US_KEYS[code])
        elif split_symbol(symbol)[0]:
            symbol = symbol_for(code, text or "", "")
        # A key must come up as what it went down as, or one pressed under Shift would stick.
        if is_press:
            return text, self._symbols_down.setdefault(code, symbol)
        return text, self._symbols_down.pop(code, symbol)

    def on_deactivate(self) -> None:
        # Keys that come up in another window would stay down here, and their next press pass for a repeat.
        getattr(self, "pressed_keys", set()).clear()
        self._symbols_down.clear()

    def _event_drag_enter(self, event: Any) -> None:
        """pyglet crashes on a source with three types or fewer, which it names in the event."""
        source, flags, *types = event.xclient.data.l
        self._xdnd_format = None
        if flags & _LISTS_ITS_TYPES:
            super()._event_drag_enter(event)
        else:
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            if self._xdnd_atoms["text/uri-list"] in types:
                self._xdnd_format = self._xdnd_atoms["text/uri-list"]

    def _event_drag_drop(self, event: Any) -> None:
        """pyglet crashes on a drop of anything but files."""
        if self._xdnd_format:
            super()._event_drag_drop(event)
