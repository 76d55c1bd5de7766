"""Mends for pyglet on Windows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from arcade import key
from pyglet.media import get_audio_driver

from lolo.ui.platform.layouts import split_symbol, symbol_for
from lolo.ui.platform.system import Area, System

_TITLE_BAR = 31  # points
_MAPVK_VK_TO_CHAR = 2
_WM_ENDSESSION = 0x16
_KEY_MESSAGES = (0x100, 0x101, 0x104, 0x105)  # down and up, without Alt and with it
# What each of the keypad's keys is while NumLock is off, by its scan code. The arrow keys and the block above
# them have these codes too, but with the extended-key bit, 0x100.
_KEYPAD = {
    **dict(enumerate([key.NUM_HOME, key.NUM_UP, key.NUM_PAGE_UP], 0x47)),
    **dict(enumerate([key.NUM_LEFT, key.NUM_BEGIN, key.NUM_RIGHT], 0x4B)),
    **dict(enumerate([key.NUM_END, key.NUM_DOWN, key.NUM_PAGE_DOWN, key.NUM_INSERT, key.NUM_DELETE], 0x4F)),
}
_WITH_NUMLOCK = {key.NUM_DECIMAL, *range(key.NUM_0, key.NUM_9 + 1)}
# What a US keyboard has at each virtual key that is neither a letter nor a digit.
_US_KEYS = {**dict(enumerate(";=,-./`", 0xBA)), **dict(enumerate("[\\]'", 0xDB))}


def _character_on(virtual_key: int) -> str:
    user32 = import_module("pyglet.libs.win32")._user32  # it loads only on Windows
    code = user32.MapVirtualKeyW(virtual_key, _MAPVK_VK_TO_CHAR) & 0xFFFF  # the top bit marks a dead key
    return chr(code) if code else ""


def _work_area(screen: Any) -> Area:
    """The monitor without the taskbar."""
    work = screen._get_monitor_info().rcWork
    return Area(work.left, work.top, work.right - work.left, work.bottom - work.top)


def sound_device_is_lost() -> bool:
    """Whether XAudio2 is without its last device. Until one is back, any call to a player would raise."""
    driver = getattr(get_audio_driver(), "_xa2_driver", None)  # type: ignore[no-untyped-call]
    return driver is not None and (driver._dead or driver._xaudio2 is None)


class Windows(System):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._high_surrogate = ""
        self._scan_code = 0  # of the key message in hand
        self._keypad_down: dict[int, int] = {}  # symbols, by scan code

    def space_for_window(self, screen: Any) -> tuple[float, float]:
        work = _work_area(screen)
        return work.width / screen.get_scale(), work.height / screen.get_scale()

    def prepare(self) -> None:
        window = self.window
        # pyglet turns vsync off in a window, and waits for the compositor instead only if this is false.
        window._always_dwm = False
        handlers = window._event_handlers
        handlers[_WM_ENDSESSION] = self._end_session
        for message in _KEY_MESSAGES:
            handlers[message] = partial(self._key_message, handlers[message])
        # Windows staggers new windows down the desktop, and so over the taskbar.
        work, (width, height) = _work_area(window.screen), window.get_framebuffer_size()
        title_bar = round(_TITLE_BAR * window.get_pixel_ratio())
        window.set_location(
            work.x + (work.width - width) // 2, work.y + (work.height - height + title_bar) // 2
        )

    def quit_signals(self) -> list[int]:
        return []

    def _end_session(self, _message: int, is_ending: int, _reason: int) -> int:
        """At a log-out or shutdown, Windows may end the process as soon as this returns."""
        if is_ending:
            self.window.save_and_leave()
            self.window.close()
        return 0

    def _key_message(self, handler: Callable[..., Any], message: int, virtual_key: int, details: int) -> Any:
        """pyglet's key events leave out the scan code, which alone tells the keypad from the arrow keys."""
        self._scan_code = details >> 16 & 0x1FF
        try:
            return handler(message, virtual_key, details)
        finally:
            self._scan_code = 0

    def _named(self, symbol: int) -> int:
        code, plain = split_symbol(symbol)
        if self._scan_code in _KEYPAD and symbol not in _WITH_NUMLOCK:
            return symbol - plain + _KEYPAD[self._scan_code]  # the middle key keeps its code
        return symbol_for(code, _character_on(code), _US_KEYS.get(code, "")) if code else symbol

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        symbol = self._named(symbol)
        if self._scan_code in _KEYPAD:
            self._keypad_down[self._scan_code] = symbol
        self.window.on_key_press(symbol, modifiers)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> bool:
        """Shift undoes NumLock, so a key of the keypad must come up as what it went down as."""
        self.window.on_key_release(self._keypad_down.pop(self._scan_code, self._named(symbol)), modifiers)
        return True

    def on_text(self, text: str) -> bool:
        """An emoji comes as the two halves of its UTF-16. A half on its own is dropped."""
        if "\ud800" <= text <= "\udbff":
            self._high_surrogate = text
            return True
        halves, self._high_surrogate = self._high_surrogate + text, ""
        if whole := halves.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore"):
            self.window.on_text(whole)
        return True

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> bool:
        """The wheel's place comes in pixels, and that of every other mouse event in points."""
        ratio = self.window.get_pixel_ratio()
        self.window.on_mouse_scroll(x / ratio, y / ratio, scroll_x, scroll_y)
        return True
