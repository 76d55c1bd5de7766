"""The designer's note, shown beside the room."""

from __future__ import annotations

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.ui.play.panel import PANEL_WIDTH, draw_divider
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter

MOST_LINES = 500
"""A longer note is cut short with …, so that wrapping it never holds up the room."""


class NotePanel:
    """Shows as much of a note as fits under the status, a page at a time."""

    def __init__(self, note: str) -> None:
        self._lines = lettering.wrapped(note.strip(), PANEL_WIDTH, MOST_LINES)
        self._page = 0
        self.pages = 1
        self.box = Box(0, 0, 0, 0)
        """Where it was last drawn."""

    def turn(self, pages: int) -> None:
        self._page = (self._page + pages) % self.pages

    def draw(self, painter: Painter, space: Box) -> None:
        if not self._lines:
            return
        y = draw_divider(painter, space, space.y - 4)
        fitting = int((space.bottom - y) // LINE)
        if fitting < len(self._lines):
            fitting = max(int((space.bottom - y - KEY_HEIGHT - 4) // LINE), 1)
        self.pages = -(-len(self._lines) // fitting)
        self._page = min(self._page, self.pages - 1)
        for number, line in enumerate(self._lines[self._page * fitting :][:fitting]):
            painter.text(line, space.x, y + number * LINE, "cream")
        if self.pages > 1:
            words = f"Page {self._page + 1} of {self.pages}"
            painter.key_hint("pagedown", words, space.x, y + fitting * LINE + 4, "grey")
        self.box = space
