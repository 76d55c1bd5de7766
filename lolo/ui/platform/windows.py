"""Mends for pyglet on Windows."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from pyglet.media import get_audio_driver

from lolo.ui.platform.layouts import split_symbol, symbol_for
from lolo.ui.platform.system import Area, System

_TITLE_BAR = 31  # points
_MAPVK_VK_TO_CHAR = 2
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

    def space_for_window(self, screen: Any) -> tuple[float, float]:
        work = _work_area(screen)
        return work.width / screen.get_scale(), work.height / screen.get_scale()

    def prepare(self) -> None:
        window = self.window
        # pyglet turns vsync off in a window, and waits for the compositor instead only if this is false.
        window._always_dwm = False
        # Windows staggers new windows down the desktop, and so over the taskbar.
        work, (width, height) = _work_area(window.screen), window.get_framebuffer_size()
        title_bar = round(_TITLE_BAR * window.get_pixel_ratio())
        window.set_location(
            work.x + (work.width - width) // 2, work.y + (work.height - height + title_bar) // 2
        )

    def _named(self, symbol: int) -> int:
        code, _ = split_symbol(symbol)
        return symbol_for(code, _character_on(code), _US_KEYS.get(code, "")) if code else symbol

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.window.on_key_press(self._named(symbol), modifiers)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> bool:
        self.window.on_key_release(self._named(symbol), modifiers)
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
