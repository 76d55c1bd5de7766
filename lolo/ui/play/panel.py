"""What the columns on either side of the room have in common."""

from __future__ import annotations

from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

PANEL_WIDTH = 130
ROW_HEIGHT = 20


def draw_divider(painter: Painter, box: Box, y: float) -> float:
    """Draws a line across a panel, and returns the y at which the next row starts."""
    painter.rect(Box(box.x, y + 4, box.width, 1), "dusk")
    return y + 11
