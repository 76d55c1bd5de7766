"""The solver's best attempt at a room that it did not win, drawn over the board."""

from __future__ import annotations

from itertools import pairwise

from lolo.editor.live_solver import Solvability
from lolo.rules.geometry import TILE
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import RoomView

_GHOST = 170
_COLOURS = {"lolo": "gold", "lala": "pink"}


def draw_attempt(painter: Painter, view: RoomView, known: Solvability) -> None:
    """A line where each hero walked, a ghost where it ends, and a cross on each goal that was missed."""
    if known.attempt is None:
        return
    for trail in known.trails:
        tiles = [view.tile_box(x / TILE, y / TILE) for x, y in trail.places]
        pieces = {_between(one, other) for one, other in pairwise(tiles)}
        for colour, grown in (("ink", 1), (_COLOURS[trail.hero], 0)):
            for piece in pieces:
                painter.rect(piece.inset(-grown), colour)
        if pieces:
            painter.sprite(trail.hero, tiles[-1].x, tiles[-1].y, scale=view.scale, alpha=_GHOST)
    scale = min(view.scale, 1)
    for column, row in known.attempt.out_of_reach:
        tile = view.tile_box(column, row)
        painter.outline(tile.inset(-1), "ink", thickness=3)
        painter.outline(tile, "white")
        corner = Box(tile.right - 10 * scale, tile.y - 6 * scale, 16 * scale, 16 * scale)
        painter.rect(corner.inset(scale), "ink")
        painter.sprite("icon.cross", corner.x, corner.y, scale=scale)


def _between(one: Box, other: Box) -> Box:
    """A thin line from the middle of one tile to the middle of the next."""
    x, y = min(one.centre_x, other.centre_x), min(one.centre_y, other.centre_y)
    return Box(x, y, abs(one.x - other.x) + 1, abs(one.y - other.y) + 1)
