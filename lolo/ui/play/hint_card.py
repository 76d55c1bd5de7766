"""The card that shows a hint, over the left panel."""

from __future__ import annotations

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.play.hints import Hints
from lolo.ui.play.panel import PANEL_WIDTH, ROW_HEIGHT
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter

_WIDER = 100


def draw_hint(painter: Painter, left: Box, top: float, hints: Hints, designers: str, key: str) -> Box:
    """Draws the hint's card in the left panel from `top`, or higher if it is long, and returns its box."""
    space = painter.bounds.inset(2)
    frame = 2 * ROW_HEIGHT + 14
    # A long hint spreads over the room to be read, and makes way again once a piece is marked there.
    for width in range(PANEL_WIDTH - 8, PANEL_WIDTH if hints.part else int(space.width) - 14, _WIDER):
        ours = len(lettering.wrapped(hints.words, width)) * LINE
        most = int((space.height - frame - ours - 4) // LINE)
        lines = lettering.wrapped(designers, width, most)
        if len(lettering.wrapped(designers, width, most + 1)) <= most:
            break
    theirs = len(lines) * LINE + 4 * bool(lines and ours)
    box = Box(left.x - 3, top, width + 14, theirs + ours + frame)
    if box.bottom > space.bottom:  # it hides the panel whole, rather than cut a line of it in half
        box = box._replace(y=left.y - 2).kept_in(space)
    inner = box.inset(7)
    painter.panel(box)
    painter.sprite("icon.hint", inner.x - 2, inner.y - 2)
    painter.text("Hint", inner.x + 17, inner.y - 1, "gold")
    y = inner.y + ROW_HEIGHT - 3
    painter.paragraph(
        designers, Box(inner.x, y, inner.width, len(lines) * LINE), "silver" if ours else "cream"
    )
    painter.paragraph(hints.words, Box(inner.x, y + theirs, inner.width, ours), "cream")
    painter.key_hint(key, hints.offer, inner.x, box.bottom - 7 - KEY_HEIGHT, "white")
    return box
