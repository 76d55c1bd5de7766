"""The bare window: its size on the desktop, the clipboard, and mends for pyglet's faults on X11."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Any

import arcade
import pyglet

from lolo.picture import atlas
from lolo.ui.platform.file_drops import FileDropWindow

# A little short of a sixtieth, so that the display's refresh sets the pace and the timer never misses one.
FRAME_SECONDS = 1 / 64
CLIPBOARD_SECONDS = 1.0

_X11_KEY_PRESS = 2
# By X11 key code, for keys whose symbol pyglet does not know: Tab under Shift, and non-Latin letters.
_X11_KEYS = {
    23: arcade.key.TAB,
    **{
        code: ord(letter)
        for first, row in ((24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm"))
        for code, letter in enumerate(row, first)
    },
}


class _WholeText(str):
    """pyglet on X11 gives other programs `len(text)` bytes of the clipboard, cutting accented text short."""

    def __len__(self) -> int:
        return len(self.encode())


class DesktopWindow(FileDropWindow):
    """A window with a clipboard. `first_size` turns the size of the desktop into the size to open at."""

    def __init__(
        self, first_size: Callable[[float, float], tuple[int, int]], smallest: tuple[float, float]
    ) -> None:
        desktop = pyglet.display.get_display().get_default_screen()
        # A Mac gives its size in the points that windows are measured in; the others give pixels.
        points = 1 if sys.platform == "darwin" else desktop.get_scale()
        width, height = first_size(desktop.width / points, desktop.height / points)
        self._symbols_down: dict[int, int] = {}
        self._paste_deadline: float | None = None
        super().__init__(
            width,
            height,
            "Lolo",
            resizable=True,
            update_rate=FRAME_SECONDS,
            draw_rate=FRAME_SECONDS,
            antialiasing=False,
            vsync=True,
            enable_polling=False,
        )
        self.set_minimum_size(min(width, int(smallest[0])), min(height, int(smallest[1])))
        icon = atlas.image("window_icon")
        self.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), pitch=-4 * icon.width))

    def copy(self, text: str) -> None:
        text = text.encode(errors="replace").decode()  # a file's name may hold bytes that are no text
        self.set_clipboard_text(_WholeText(text) if sys.platform == "linux" else text)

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
        """X11 only. pyglet waits without limit for the clipboard, and calls this each time round its loop."""
        if self._paste_deadline is None:
            super().dispatch_platform_event(event)
        elif time.monotonic() > self._paste_deadline:
            raise TimeoutError
        else:
            time.sleep(0.001)  # the loop passes an empty event, so there is nothing to dispatch

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        """X11 only. A key must come up as what it went down as, or one pressed under Shift would stick."""
        text, symbol = super()._event_text_symbol(event)
        code = event.xkey.keycode
        if not (symbol and code):
            return text, symbol
        if symbol >> 32:
            symbol = _X11_KEYS.get(code, symbol)
        if event.type == _X11_KEY_PRESS:
            return text, self._symbols_down.setdefault(code, symbol)
        return text, self._symbols_down.pop(code, symbol)

    def on_deactivate(self) -> None:
        # Keys that come up in another window would stay down here, and their next press pass for a repeat.
        getattr(self, "pressed_keys", set()).clear()
        self._symbols_down.clear()

    def close(self) -> None:
        pyglet.clock.unschedule(self._dispatch_frame)
        super().close()
        pyglet.app.exit()
