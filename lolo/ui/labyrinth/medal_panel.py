"""The part of a labyrinth's panel that shows the room's steps against its par, and its medals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.picture.lettering import LINE
from lolo.play.journey import JourneyGame
from lolo.player.journey_medals import JourneyMedals
from lolo.player.medals import Medals
from lolo.ui.play.medals import SIDE, draw_medal
from lolo.ui.play.panel import ROW_HEIGHT
from lolo.ui.play.status import draw_steps
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_NEW_SECONDS = 4.0


class MedalPanel:
    """Play goes on after a jewel, so new medals are announced here, where they hide no piece."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._room = ""
        self._shown: Medals = {}
        self._new_until = 0.0

    def draw(self, painter: Painter, box: Box, game: JourneyGame, medals: JourneyMedals) -> float:
        """Returns the y at which it ends."""
        name, clock, steps = game.journey.room, self._window.clock, game.steps_to_jewel
        offered = medals.of(name)
        if name != self._room:
            self._new_until = 0
        elif offered != self._shown:
            self._new_until = clock + _NEW_SECONDS
        self._room, self._shown = name, offered
        y = draw_steps(painter, box.moved(0, LINE - ROW_HEIGHT), f"{steps:,} here", steps, medals.par(name))
        x, y = box.x + 30, y + LINE + 4
        for medal, is_earned in offered.items():
            draw_medal(painter, medal, is_earned, x, y)
            x += SIDE + 2
        if clock < self._new_until:
            painter.text("New!", x + 3, y, "gold")
        return y + ROW_HEIGHT
