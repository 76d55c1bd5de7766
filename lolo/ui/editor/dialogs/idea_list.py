"""The check list with which a designer states a room's idea: its `requires`."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from lolo.rules.ideas import IDEAS
from lolo.rules.registry import POWERS
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Menu, Toggle


class CheckRow(Toggle):
    def draw(self, painter: Painter) -> None:
        box = self.box
        if self.focused:
            painter.rect(box, "navy")
            painter.outline(box, "gold")
        square = Box(box.x + 4, box.centre_y - 5, 10, 10)
        painter.rect(square, "ink")
        painter.outline(square, "grey")
        if self.value:
            painter.sprite("icon.solved", box.x + 2, box.centre_y - 9)
        painter.text(
            self.label, box.x + 20, self.text_y, "white" if self.value else "silver", fit=box.width - 22
        )


def idea_list(box: Box, required: Collection[str], on_change: Callable[[str, bool], object]) -> Menu:
    rows = [
        CheckRow(
            _label(idea),
            idea in required,
            partial(on_change, idea),
            tooltip=f"The review looks for a win without {words}.",
        )
        for idea, words in IDEAS.items()
    ]
    return Menu(box, rows, row_height=min(int(box.height) // len(rows), 16), gap=0)


def _label(idea: str) -> str:
    return idea.replace("_", " ").title() + " power" * (idea in POWERS)
