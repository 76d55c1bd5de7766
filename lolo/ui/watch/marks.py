"""The marks on the board of a failing replay. Each has a shape of its own as well as a colour."""

from __future__ import annotations

from lolo.files.replay.room_edits import TileEdit
from lolo.picture import atlas
from lolo.picture.sprite import Fill, Mark, Sprite, fill, outline
from lolo.play.input.routes import Position
from lolo.rules.geometry import TILE, Rect, square
from lolo.ui.watch.differences import PlacedMismatch

_GHOST_ALPHA = 130
_DOT_SPACING = 4


def difference_marks(found: list[PlacedMismatch]) -> list[Mark]:
    """A solid frame where a piece is, a ghost in a dotted frame where it should be, and dots between."""
    ghosts: list[Mark] = []
    frames: list[Mark] = []
    for _, sprite, expected, actual in found:
        if actual:
            frames += solid_frame(*actual)
        if expected and expected != actual:
            if atlas.has(sprite):
                ghosts.append(Sprite(sprite, *expected, 0, _GHOST_ALPHA))
            frames += dotted_frame(*expected)
            if actual:
                ghosts += _dots(expected, actual)
    return ghosts + frames


def solid_frame(x: int, y: int) -> list[Mark]:
    return outline(Rect(x - 1, y - 1, x + TILE + 1, y + TILE + 1), "rose")


def dotted_frame(x: int, y: int) -> list[Mark]:
    dashes = range(1, TILE, _DOT_SPACING)
    across: list[Mark] = [Fill(x + at, y + side, 2, 1, "white") for at in dashes for side in (0, TILE - 1)]
    return across + [Fill(x + side, y + at, 1, 2, "white") for at in dashes for side in (0, TILE - 1)]


def _dots(start: Position, end: Position) -> list[Mark]:
    """From middle to middle, leaving the two pieces themselves clear."""
    across, down = end[0] - start[0], end[1] - start[1]
    length, middle = max(abs(across), abs(down)), TILE // 2
    x, y = start[0] + middle, start[1] + middle
    return [
        Fill(x + across * far // length, y + down * far // length, 1, 1, "white")
        for far in range(middle + 2, length - middle, _DOT_SPACING)
    ]


def edit_marks(edits: tuple[TileEdit, ...]) -> list[Mark]:
    return [mark for edit in edits for mark in folded_corner(edit.column * TILE, edit.row * TILE)]


def folded_corner(x: int, y: int) -> list[Mark]:
    fold = [Fill(x, y + row, 7 - row, 1, "gold") for row in range(7)]
    return [fill(square(x, y), "gold", 60), *outline(square(x, y), "gold"), *fold]
