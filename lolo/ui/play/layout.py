"""Where the views of the room and the panels go on the play screen."""

from __future__ import annotations

from typing import NamedTuple

from lolo.rules.geometry import Rect
from lolo.ui.play.panel import PANEL_WIDTH
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import LARGEST_SCALE, fitted

_GAP = 8
_PANEL_HEIGHT = 312
_KEYS_HEIGHT = 82
_BANNER_HEIGHT = 32
_WALL_SPARED = 3  # pixels of art, at the top and at the bottom


class Layout(NamedTuple):
    views: list[Box]
    largest: float
    """The scale that no view may pass."""
    room: Box
    """What the views cover. A banner goes under it."""
    status: Box
    keys: list[Box]

    def beside(self, bounds: Box) -> tuple[Box, Box]:
        """Two spaces that the room leaves free: one on its left, and one on its right or under it."""
        inner = bounds.inset(_GAP // 2, _GAP)
        left = Box(self.status.x - 2, int(inner.y), PANEL_WIDTH + 2, inner.height)
        if len(self.views) == 2:
            top = int(self.room.bottom + _GAP // 2)
            return left, Box(self.views[0].x, top, inner.right - self.views[0].x, inner.bottom - top)
        x = int(max(self.room.right + _GAP // 2, self.keys[0].x - _GAP))
        return left, Box(x, left.y, min(inner.right - x, 2 * PANEL_WIDTH), inner.height)


def _largest(painter: Painter) -> float:
    return max(LARGEST_SCALE, 3 / painter.scale)


def shared_view(painter: Painter, size: Rect) -> Layout:
    """One view, with the status on its left and the keys on its right."""
    space = painter.bounds.inset(PANEL_WIDTH + 2 * _GAP, 2)
    # Losing the outer edge of the wall is better than drawing the whole room a size smaller.
    space = space.inset(0, -2 - _WALL_SPARED * space.height // int(size.bottom - size.top))
    room = fitted(painter, size, space, _largest(painter))
    # The panels keep close to the room, but never closer than they would be to one of the usual size.
    column = room.centred(max(room.width, _PANEL_HEIGHT), max(room.height, _PANEL_HEIGHT))
    top = max(column.y, painter.bounds.y + _GAP)
    gap = min((column.x - painter.bounds.x - PANEL_WIDTH) * 2 // 3, 20)
    left = Box(int(column.x - gap - PANEL_WIDTH), int(top), PANEL_WIDTH, column.bottom - top)
    return Layout([space], _largest(painter), room, left, [left._replace(x=int(column.right + gap))])


def side_by_side(painter: Painter, size: Rect) -> Layout:
    """The status, then Lolo's view and Lala's, with keys under each."""
    inner = painter.bounds.inset(_GAP)
    width = (inner.width - PANEL_WIDTH - _GAP) // 2  # enough for a room of 13 tiles at full size
    first = Box(
        int(inner.x + PANEL_WIDTH + _GAP // 2), inner.y, width, inner.height - _KEYS_HEIGHT - _BANNER_HEIGHT
    )
    views = [first, first.moved(width + _GAP, 0)]
    one, two = (fitted(painter, size, each, _largest(painter)) for each in views)
    status = Box(int(inner.x), int(inner.y + _GAP), PANEL_WIDTH, inner.height - _GAP)
    keys = [
        Box(each.x + _GAP, int(one.bottom + _BANNER_HEIGHT + 2), width - 2 * _GAP, _KEYS_HEIGHT)
        for each in views
    ]
    return Layout(views, _largest(painter), one._replace(width=two.right - one.x), status, keys)
