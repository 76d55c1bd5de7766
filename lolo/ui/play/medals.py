"""Drawing medals: a room's, a pack's totals, and those of a win as it is made."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from lolo.picture import lettering
from lolo.player.medals import Medal, Medals
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

SIDE = 13
_TOTAL_GAP = 10
_AWARD_PITCH = 58
_AWARD_SECONDS = 0.18  # from one medal to the next


def draw_medal(painter: Painter, medal: Medal, is_earned: bool, x: float, y: float, scale: int = 1) -> None:
    painter.sprite(f"medal.{medal.name.lower()}{'' if is_earned else '.empty'}", x, y, scale=scale)


def earned(medals: Medals) -> list[Medal]:
    return [medal for medal, is_earned in medals.items() if is_earned]


def totals_width(totals: Counter[Medal]) -> int:
    return sum(SIDE + 3 + lettering.width(_total(totals, medal)) + _TOTAL_GAP for medal in Medal) - _TOTAL_GAP


def draw_totals(painter: Painter, totals: Counter[Medal], x: float, y: float) -> None:
    for medal in Medal:
        draw_medal(painter, medal, True, x, y)
        x += SIDE + 3
        x += painter.text(_total(totals, medal), x, y, shadow=True) + _TOTAL_GAP


def _total(totals: Counter[Medal], medal: Medal) -> str:
    return f"{medal.value} {totals[medal]:,}"


class Award:
    """The room's medals drop into their places, one after another, over the room that has just been won."""

    def __init__(self, window: Window, before: Medals, after: Medals) -> None:
        self._window, self._before, self._after = window, before, after
        self._began = window.clock

    def draw(self, painter: Painter, room: Box) -> None:
        box = room.centred(len(self._after) * _AWARD_PITCH + 12, 66).moved(0, room.height // 4)
        painter.panel(box)
        for number, (medal, is_earned) in enumerate(self._after.items()):
            x = box.x + 6 + number * _AWARD_PITCH + _AWARD_PITCH // 2
            age = (self._window.clock - self._began) / _AWARD_SECONDS - number
            draw_medal(painter, medal, False, x - SIDE, box.y + 8, 2)
            painter.text(medal.value, x, box.y + 36, "white" if is_earned else "grey", align="centre")
            if is_earned and self._before.get(medal):
                draw_medal(painter, medal, True, x - SIDE, box.y + 8, 2)
            elif is_earned and age >= 0:
                draw_medal(painter, medal, True, x - SIDE, box.y + 8 - round(14 * max(1 - age, 0) ** 2), 2)
                painter.text("New!", x, box.y + 48, "gold", align="centre")
