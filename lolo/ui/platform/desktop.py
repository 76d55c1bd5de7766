"""The bare window: its place on the desktop, its frames, its focus, the clipboard and its end."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

import arcade
import pyglet

from lolo.picture import atlas
from lolo.ui.platform.frames import FramePacer
from lolo.ui.platform.macos import MacOS
from lolo.ui.platform.signals import deferred
from lolo.ui.platform.system import System
from lolo.ui.platform.windows import Windows
from lolo.ui.platform.x11 import X11, WholeText, X11Window

SETTLE_SECONDS = 0.5  # asking about monitors can be slow, so it waits until the window has stopped moving

_SYSTEMS: dict[str, type[System]] = {"darwin": MacOS, "win32": Windows}


class DesktopWindow(X11Window):
    """A window with a clipboard. `first_size` turns the space on the desktop into the size to open at."""

    def __init__(
        self, first_size: Callable[[float, float], tuple[int, int]], smallest: tuple[float, float]
    ) -> None:
        self.system = _SYSTEMS.get(sys.platform, X11)(self)
        self.has_focus = True
        self._part_step = 0.0
        self._signals: list[int] = []
        self._error: BaseException | None = None
        desktop = pyglet.display.get_display().get_default_screen()
        width, height = first_size(*self.system.space_for_window(desktop))
        super().__init__(
            width, height, "Lolo", resizable=True, antialiasing=False, vsync=True, enable_polling=False
        )
        self.set_minimum_size(min(width, int(smallest[0])), min(height, int(smallest[1])))
        icon = atlas.image("window_icon")
        self.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.tobytes(), pitch=-4 * icon.width))
        self.system.prepare()
        self.push_handlers(self.system)
        self.push_handlers(
            on_activate=lambda: setattr(self, "has_focus", True),
            on_deactivate=lambda: setattr(self, "has_focus", False),
        )
        self._follow_monitor()
        pyglet.clock.unschedule(self._dispatch_frame)  # arcade's timer knows nothing of the display
        pyglet.clock.schedule_once(self._frame, self._pacer.period)

    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass pyglet's `file_drops` option on
        super()._create()

    def run(self, view: arcade.View | None = None) -> None:
        """Runs until the window closes, a signal ends the game, or the handler of an event raises."""
        with deferred(self.system.quit_signals()) as self._signals:
            super().run(view)
            if self._error:
                raise self._error
            self.save_and_leave()

    def dispatch_event(self, *arguments: Any) -> None:
        """Windows and macOS send events from C, where an error would be dropped; so it is kept for `run`."""
        try:
            super().dispatch_event(*arguments)
        except BaseException as error:
            self._error = self._error or error
            pyglet.app.exit()
            raise

    def save_and_leave(self) -> None:
        """The process is about to end. This may neither ask a question nor use the display."""

    def _frame(self, seconds: float) -> None:
        if self._signals:
            pyglet.app.exit()
        pyglet.clock.schedule_once(self._frame, self._pacer.wait(seconds))
        self.dispatch_event("on_update", self._pacer.steady(seconds))
        if not self.closed:
            self.draw(seconds)

    def _follow_monitor(self, _seconds: float = 0) -> None:
        mode = self.system.monitor().get_mode()
        self._pacer = FramePacer(mode.rate if mode else None)

    def on_move(self, x: int, y: int) -> None:
        pyglet.clock.unschedule(self._follow_monitor)
        pyglet.clock.schedule_once(self._follow_monitor, SETTLE_SECONDS)

    def on_scale(self, scale: float, dpi: int) -> None:
        """On a monitor of another density the size in points stays, so arcade hears of no resize."""
        self.viewport = (0, 0, *self.get_size())

    def fill_monitor(self, full_screen: bool) -> None:
        """Goes to full screen on the monitor that the window is on, or back."""
        self.set_fullscreen(full_screen, self.system.monitor() if full_screen else None)

    def whole_steps(self, steps: float) -> int:
        """Adds up the fractions of a wheel's step that a trackpad sends. Turning back starts afresh."""
        total = steps + (self._part_step if self._part_step * steps >= 0 else 0)
        whole = int(round(total, 6))
        self._part_step = total - whole
        return whole

    def copy(self, text: str) -> None:
        text = text.encode(errors="replace").decode()  # a file's name may hold bytes that are no text
        self.set_clipboard_text(WholeText(text) if sys.platform == "linux" else text)

    def close(self) -> None:
        for scheduled in (self._frame, self._follow_monitor):
            pyglet.clock.unschedule(scheduled)
        super().close()
        pyglet.app.exit()
