"""The rows of the palette and of the tool panel: each has a picture, a name and a key."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from lolo.picture import lettering
from lolo.ui.editor import layout
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Widget

_ROW = 18
_GAP = 4
_BESIDES_NAME = 29  # the picture, the key and the gaps


class Choice(Button):
    """A flat row. The one in use has a border."""

    def __init__(
        self,
        label: str,
        action: Callable[[], object],
        in_use: Callable[[], bool],
        *,
        icon: str,
        key: str,
        tip: str,
    ) -> None:
        super().__init__(label, action, icon=icon, key=key, tooltip=tip, focusable=False)
        self.in_use = in_use

    def draw(self, painter: Painter) -> None:
        box, window, in_use = self.box, self.screen.window, self.in_use()
        hovered = window.top is self.screen and box.contains(*window.pointer)
        painter.rect(
            box.inset(0, 1),
            "navy" if in_use else "slate" if hovered else "dusk",
            255 if in_use or hovered else 130,
        )
        self.draw_picture(painter, box.x + 1, box.centre_y - 8)
        if in_use:
            painter.outline(box, "gold")
        painter.text(self.label, box.x + 20, self.text_y, "white" if in_use else "silver", fit=box.width - 27)
        painter.text(self.key, box.right - 3, self.text_y, "gold" if in_use else "tan", align="right")

    def draw_picture(self, painter: Painter, x: float, y: float) -> None:
        painter.sprite(self.icon, x, y)


class Heading(Widget):
    def __init__(self, words: str, box: Box) -> None:
        super().__init__(box, focusable=False)
        self.words = words

    def draw(self, painter: Painter) -> None:
        box = self.box
        width = painter.text(self.words, box.x + 1, box.y - 1, "sky") + 5
        painter.rect(Box(box.x + width, box.y + 6, box.width - width, 1), "slate")


def _lines(choices: list[Choice], half: float) -> list[tuple[list[Choice], float]]:
    """Each line's choices and their width: two to a line, then any whose name needs a line to itself."""
    long = [each for each in choices if lettering.width(each.label) + _BESIDES_NAME > half]
    short = [each for each in choices if each not in long]
    pairs = [(short[at : at + 2], half) for at in range(0, len(short), 2)]
    return pairs + [([each], 2 * half + _GAP) for each in long]


def lay_out(groups: dict[str, list[Choice]], panel: Box) -> Iterator[Widget]:
    """Places each group of choices in the panel, under its heading."""
    box = panel.inset(4, 3)
    lines = {heading: _lines(choices, (box.width - _GAP) // 2) for heading, choices in groups.items()}
    # Rows close up when the registry grows.
    height = min(_ROW, (box.height - layout.HEADING * len(groups)) // sum(map(len, lines.values())))
    y = box.y
    for heading, group in lines.items():
        yield Heading(heading, Box(box.x, y, box.width, layout.HEADING))
        y += layout.HEADING
        for line, width in group:
            for place, choice in enumerate(line):
                choice.box = Box(box.x + place * (width + _GAP), y, width, height)
                yield choice
            y += height
