"""The strip below the map, which holds the folder's rooms that are not on it."""

from __future__ import annotations

from lolo.ui.editor.map.panels import MAP
from lolo.ui.editor.map.pictures import RoomPictures
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

SHELF = Box(MAP.x, MAP.bottom - 46, MAP.width, 46)
_LABEL, _SIDE, _PITCH = 78, 36, 40
_SHOWN = int(SHELF.width - _LABEL) // _PITCH


class Shelf:
    def __init__(self) -> None:
        self.files: list[str] = []
        self._first = 0.0

    def holds(self, x: float, y: float) -> bool:
        return bool(self.files) and SHELF.contains(x, y)

    def scroll(self, steps: float) -> None:
        self._first = max(min(self._first - steps, len(self.files) - _SHOWN), 0)

    def boxes(self) -> dict[str, Box]:
        self.scroll(0)
        shown = self.files[int(self._first) :][:_SHOWN]
        return {
            file: Box(SHELF.x + _LABEL + at * _PITCH, SHELF.y + 5, _SIDE, _SIDE)
            for at, file in enumerate(shown)
        }

    def file_at(self, x: float, y: float) -> str | None:
        return next((file for file, box in self.boxes().items() if box.contains(x, y)), None)

    def draw(self, painter: Painter, pictures: RoomPictures) -> None:
        if not self.files:
            return
        painter.panel(SHELF)
        painter.text("Off the map", SHELF.x + 7, SHELF.y + 9, "sky")
        more = f"{len(self.files):,}: scroll" if len(self.files) > _SHOWN else "Drag one on"
        painter.text(more, SHELF.x + 7, SHELF.y + 22, "grey")
        for file, box in self.boxes().items():
            pictures.draw(painter, file, box)
