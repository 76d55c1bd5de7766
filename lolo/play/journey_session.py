"""A labyrinth being played: what is seen and heard begins anew in each room."""

from __future__ import annotations

from typing import cast

from lolo.picture.exploration import Exploration
from lolo.play.journey import Arrival, JourneyGame
from lolo.play.journey_hints import JourneyHints
from lolo.play.session import Session
from lolo.rules.labyrinth import Entrance


class JourneySession(Session):
    game_type = JourneyGame
    hints_type = JourneyHints
    _explored: tuple[Arrival, object, Exploration] | None = None

    def travel(self, entrance: Entrance) -> None:
        if cast(JourneyGame, self.game).travel(entrance):
            self._jumped()

    def _look(self) -> None:
        """Fog closes over a room again once he has left it, so only this visit need be followed."""
        game = cast(JourneyGame, self.game)
        arrival, cleared = game.arrival, game.journey.cleared
        if self._explored is None or self._explored[:2] != (arrival, cleared):
            self._explored = arrival, cleared, Exploration(game.timeline.state_after(arrival.done))
        self.visions = {0: self._explored[2].look(game.state, lambda: game.finished[arrival.done :])}
