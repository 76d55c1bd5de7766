"""What is wrong with a room's file, shown while its designer mends it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lolo.files.mistakes import RoomError, plural
from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_MOST_MISTAKES = 8
_WIDTH = 520


class MistakesScreen(Screen):
    overlay = True

    def __init__(self, window: Window, error: RoomError, way_out: str = "Play the last good one") -> None:
        super().__init__(window)
        self.title = f"{plural(len(error.mistakes), 'mistake')} in the room"
        shown = [
            mistake._replace(file=Path(mistake.file).name) for mistake in error.mistakes[:_MOST_MISTAKES]
        ]
        self.lines = [line for mistake in shown for line in lettering.wrapped(str(mistake), _WIDTH, 2)]
        if len(error.mistakes) > len(shown):
            self.lines.append(f"and {len(error.mistakes) - len(shown):,} more; lolo check lists them all")
        self.box = STAGE.centred(_WIDTH, (len(self.lines) + 6) * LINE)
        self.add(Button(way_out, window.pop, Box(self.box.right - 150, self.box.bottom - 22, 150, 22)))

    def draw(self, painter: Painter) -> None:
        box = self.box
        painter.dim()
        painter.panel(box.inset(-14))
        painter.text(self.title, box.x, box.y - 2, "orange", size=2)
        for number, line in enumerate(self.lines):
            painter.text(line, box.x, box.y + (number + 2.5) * LINE)
        painter.text("Save the file again, and it reloads.", box.x, box.bottom - 18, "silver")
        super().draw(painter)
