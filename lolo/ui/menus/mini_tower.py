"""A whole pack at a glance, drawn as a tower with a window for each room."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from lolo.picture import atlas
from lolo.player.campaign import Campaign
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

ACROSS = 5
"""A floor with more rooms than this takes several rows."""

_STOREY = 20
_ROOF = 40


class MiniTower:
    def __init__(self, campaign: Campaign, box: Box) -> None:
        self._campaign = campaign
        self._box = box
        self.rows = [
            floor.rooms[first : first + ACROSS]
            for floor in campaign.pack.floors
            for first in range(0, len(floor.rooms), ACROSS)
        ]
        self.row_of = {name: number for number, row in enumerate(self.rows) for name in row}

    def _storeys(self, chosen_row: int) -> Iterator[tuple[int, Box]]:
        """As many rows as fit, round the chosen one, from the ground up."""
        box = self._box
        count = min(int(box.height - _ROOF) // _STOREY, len(self.rows))
        lowest = max(min(chosen_row - count // 2, len(self.rows) - count), 0)
        for level in range(count):
            yield lowest + level, Box(box.x + 4, box.bottom - (level + 1) * _STOREY, box.width - 8, _STOREY)

    def room_at(self, x: float, y: float, chosen_row: int) -> str | None:
        for row, storey in self._storeys(chosen_row):
            if storey.contains(x, y):
                columns = range(len(self.rows[row]))
                return self.rows[row][
                    min(columns, key=lambda column: abs(_pane(storey, column).centre_x - x))
                ]
        return None

    def draw(self, painter: Painter, chosen: str, open_rooms: Collection[str]) -> None:
        storeys = list(self._storeys(self.row_of[chosen]))
        for row, storey in storeys:
            theme = self._campaign.places[self.rows[row][0]].theme
            painter.rect(storey.inset(-1, 0), "ink")
            painter.rect(storey, atlas.colour("wall", theme))
            painter.rect(storey._replace(height=2), atlas.colour("wall_light", theme))
            painter.rect(Box(storey.x, storey.bottom - 1, storey.width, 1), atlas.colour("wall_dark", theme))
            painter.rect(
                Box(storey.right - 4, storey.y + 2, 4, _STOREY - 2), atlas.colour("wall_dark", theme)
            )
            for column, name in enumerate(self.rows[row]):
                self._draw_pane(painter, _pane(storey, column), name, name in open_rooms)
                if name == chosen:
                    painter.outline(_pane(storey, column).inset(-2), "white")
        top_row, top = storeys[-1]
        if top_row == len(self.rows) - 1:
            _draw_roof(painter, top)

    def _draw_pane(self, painter: Painter, pane: Box, name: str, is_open: bool) -> None:
        """Full of light when solved, half lit when open, and dark when locked."""
        painter.rect(pane.inset(1, 0), "ink")
        painter.rect(Box(pane.x, pane.y + 1, pane.width, pane.height - 1), "ink")
        if self._campaign.progress.is_solved(name):
            painter.rect(pane.inset(1), "gold")
            painter.rect(pane.inset(3), "cream")
        elif is_open:
            painter.rect(Box(pane.x + 1, pane.bottom - 5, pane.width - 2, 4), "sky")


def _pane(storey: Box, column: int) -> Box:
    return Box(storey.x + 6 + 14 * column, storey.y + 5, 8, 11)


def _draw_roof(painter: Painter, top: Box) -> None:
    for step in range(15):
        width = top.width + 8 - 6 * step
        slope = Box(top.centre_x - width // 2, top.y - 2 * step - 2, width, 2)
        painter.rect(slope.inset(-1, 0), "ink")
        painter.rect(slope, "red")
        painter.rect(slope._replace(width=width // 3), "maroon")
    painter.rect(Box(top.centre_x - 1, top.y - _ROOF, 1, 10), "silver")
    painter.rect(Box(top.centre_x, top.y - _ROOF, 8, 5), "gold")
