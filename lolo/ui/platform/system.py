"""What differs between operating systems, as it is where nothing needs mending."""

from __future__ import annotations

import signal
from typing import Any, NamedTuple

from pyglet.display.base import Screen


class Area(NamedTuple):
    """Part of the desktop, in the system's own units."""

    x: int
    y: int
    width: int
    height: int


class System:
    """A subclass's `on_...` methods hear pyglet's events first, and hand the window mended ones."""

    def __init__(self, window: Any) -> None:
        self.window = window

    def space_for_window(self, screen: Screen) -> tuple[float, float]:
        """How large a window may be, in the points that windows are measured in."""
        return screen.width / screen.get_scale(), screen.height / screen.get_scale()

    def prepare(self) -> None:
        """Called once the window is open."""

    def quit_signals(self) -> list[int]:
        """Those by which a log-out, or a terminal that is closed, ends the game."""
        return [signal.SIGTERM, signal.SIGHUP]

    def window_area(self) -> Area:
        return Area(*self.window.get_location(), *self.window.get_framebuffer_size())

    def monitor(self) -> Screen:
        """The monitor that shows most of the window."""
        x, y, width, height = self.window_area()

        def overlap(screen: Screen) -> int:
            across = min(x + width, screen.x + screen.width) - max(x, screen.x)
            down = min(y + height, screen.y + screen.height) - max(y, screen.y)
            return max(across, 0) * max(down, 0)

        screens: list[Screen] = self.window.display.get_screens()
        return max(screens, key=overlap)
