"""A background that is slow to draw and seldom changes, kept as one picture of the whole window."""

from __future__ import annotations

from collections.abc import Callable

from arcade.gl import Framebuffer

from lolo.ui.toolkit.painter import Painter


class CachedBackground:
    """Covers the window with what `draw` draws, and calls it again only when that would differ."""

    def __init__(self, draw: Callable[[Painter], None]) -> None:
        self._draw = draw
        self._key: object = None
        self._canvas: Framebuffer | None = None
        self._is_kept = False

    def forget(self) -> None:
        self._key = None

    def draw(self, painter: Painter, key: object = None) -> None:
        """`key` is all that the picture depends on, apart from the window's size."""
        if (key, painter.size) != self._key or painter.is_shifted:
            # It may change again at once, as in a scroll, so keeping it now would only add a copy.
            self._key, self._is_kept = (key, painter.size), False
            self._draw(painter)
            return
        quads = painter.quads
        if self._canvas is None or self._canvas.size != painter.size:
            self._canvas = quads.window_canvas(painter.size)
        if not self._is_kept:
            upright = quads.canvas(painter.size)
            with painter.onto(upright):
                self._draw(painter)
            with painter.onto(self._canvas):
                quads.copy(upright, upside_down=True)  # as a window keeps its rows
            self._is_kept = True
        quads.copy(self._canvas, upside_down=True)
