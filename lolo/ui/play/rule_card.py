"""A card with a piece's picture and its rule."""

from __future__ import annotations

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.play.cards import Card
from lolo.ui.play.note import MOST_LINES
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

_MARGIN = 6
_HEAD = 25


def _lines(card: Card, width: float) -> tuple[str, ...]:
    return lettering.wrapped(card.rule, width - 2 * _MARGIN, MOST_LINES)


def card_height(card: Card, width: float) -> int:
    return _HEAD + len(_lines(card, width)) * LINE + _MARGIN


def split_to_fit(card: Card, space: Box) -> list[Card]:
    """Its words, on as many cards as they need."""
    lines, most = _lines(card, space.width), max(int((space.height - _HEAD - _MARGIN) // LINE), 1)
    return [card._replace(rule="\n".join(lines[at : at + most])) for at in range(0, len(lines), most)]


def draw_card(painter: Painter, card: Card, box: Box, theme: str) -> None:
    painter.panel(box)
    x, y = box.x + _MARGIN, box.y + _MARGIN
    if not card.sprite.startswith("icon."):
        painter.sprite("floor", x, y, theme=theme)
    painter.sprite(card.sprite, x, y, theme=theme)
    painter.text(card.title, x + 21, y + 1, "gold", fit=box.width - 21 - 2 * _MARGIN)
    painter.paragraph(card.rule, Box(x, box.y + _HEAD, box.width - 2 * _MARGIN, box.height - _HEAD))
