"""Words that float above every screen: toasts and tooltips."""

from __future__ import annotations

from dataclasses import dataclass

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter

_MOST_TOASTS = 3
_SLIDE_SECONDS = 0.15
_GAP = 3


@dataclass
class Toast:
    """A short message that goes away by itself."""

    text: str
    warning: bool
    age: float = 0

    @property
    def words(self) -> str:
        return "! " * self.warning + self.text

    @property
    def seconds_left(self) -> float:
        return min(2.5 + len(self.text) / 18, 12) - self.age


class Toasts:
    """The toasts that are on show."""

    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def add(self, text: str, warning: bool) -> None:
        others = [toast for toast in self.shown if toast.text != text]
        self.shown = [*others, Toast(text, warning)][-_MOST_TOASTS:]

    def update(self, seconds: float) -> None:
        for toast in self.shown:
            toast.age += seconds
        self.shown = [toast for toast in self.shown if toast.seconds_left > 0]

    def laid_out(self, bounds: Box, *, at_top: bool) -> list[tuple[Toast, Box]]:
        """The newest is nearest the edge. They slide over that edge as one stack, so none covers another."""
        boxes = [(toast, _box_for(toast.words, 480, 9, 6)) for toast in reversed(self.shown)]
        reach = 0.0
        for place, (toast, box) in enumerate(boxes):
            seconds = min(toast.age, toast.seconds_left) if place == 0 else toast.age
            reach -= (box.height + _GAP) * max(1 - seconds / _SLIDE_SECONDS, 0)
        placed = []
        for toast, box in boxes:
            reach += box.height + _GAP
            y = bounds.y + reach - box.height if at_top else bounds.bottom - reach
            placed.append((toast, box.moved(STAGE.centre_x - box.width // 2, y)))
        return placed

    def draw(self, painter: Painter, *, at_top: bool) -> None:
        for toast, box in self.laid_out(painter.bounds, at_top=at_top):
            painter.panel(box)
            painter.paragraph(
                toast.words, box.inset(9, 6).moved(0, -1), "orange" if toast.warning else "white"
            )


def draw_tooltip(painter: Painter, text: str, x: float, y: float) -> None:
    box = _box_for(text, 220, 5, 3)
    below = y + 12 + box.height < painter.bounds.bottom
    box = box.moved(int(x) + 4, int(y + 12 if below else y - 4 - box.height)).kept_in(painter.bounds)
    painter.rect(box, "ink")
    painter.outline(box, "grey")
    painter.paragraph(text, box.inset(5, 3).moved(0, -1), "cream")


def _box_for(text: str, widest: int, across: int, down: int) -> Box:
    lines = lettering.wrapped(text, widest, 8)
    width = max(map(lettering.width, lines), default=0)
    return Box(0, 0, width + 2 * across, len(lines) * LINE + 2 * down)
