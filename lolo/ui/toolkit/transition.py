"""The old screen giving way to the new one, which takes input from its first frame."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from lolo.ui.toolkit.painter import Painter

Style = Literal["fade", "rise"]

_SECONDS = {"fade": 0.2, "rise": 0.55}


class Transition:
    """A picture of the old screen, which fades or slides away."""

    def __init__(self, painter: Painter, style: Style, draw_old: Callable[[], None]) -> None:
        self._style = style
        self._done = 0.0
        self._old = painter.quads.canvas(painter.size)
        painter.begin(self._old)
        draw_old()
        painter.quads.flush()

    def advance(self, seconds: float) -> bool:
        """Returns whether there is more to show."""
        self._done += seconds / _SECONDS[self._style]
        return self._done < 1

    def draw(self, painter: Painter, draw_new: Callable[[], None]) -> None:
        eased = self._done**2 * (3 - 2 * self._done)
        bounds = painter.bounds
        if self._style == "fade":
            draw_new()
            painter.canvas(self._old, bounds, int(254 * (1 - eased)))
        else:
            with painter.shifted(0, (eased - 1) * bounds.height):
                draw_new()
            painter.canvas(self._old, bounds.moved(0, eased * bounds.height))
