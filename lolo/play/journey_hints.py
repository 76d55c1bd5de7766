"""Hints in a labyrinth, where the way on may lie in another room."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from lolo.picture.vision import LIT, Vision
from lolo.play.hints import Ghost, Hints, searcher
from lolo.play.journey import JourneyGame
from lolo.rules.events import Event
from lolo.rules.moves import TRAVEL
from lolo.rules.state import State
from lolo.solver.labyrinth.hints import advise_journey


class JourneyHints(Hints):
    """Where the advice is to travel, the next press does it."""

    _room = ""  # the one that the last hint was asked in

    @property
    def _journey_game(self) -> JourneyGame:
        return cast(JourneyGame, self._game)

    @property
    def _travel(self) -> str:
        return self.part.actions if self.part and not self.part.actions.strip(TRAVEL) else ""

    @property
    def words(self) -> str:
        if self._is_stuck and self._advice and self._advice.wrong_side:
            return "Not from this side. Look for another way in."
        return super().words

    @property
    def offer(self) -> str:
        return "Travel there" if self._travel else super().offer

    def update(self, ticks: int, events: Iterable[Event], vision: Vision = LIT) -> None:
        if self.level and self._room != self._journey_game.journey.room:
            self.close()  # or he would be given this room's hint unasked
        super().update(ticks, events, vision)

    def ask(self) -> bool:
        if self._room != self._journey_game.journey.room:
            self._room, self._has_read = self._journey_game.journey.room, False
        if not self._travel:
            return super().ask()
        self._journey_game.play(self._travel)
        self.close()
        return True

    def _think(self, actions: str, *seconds: float) -> None:
        searcher().start(advise_journey, self._journey_game.labyrinth, actions, *seconds)

    def _new_ghost(self, start: State, actions: str) -> Ghost:
        return Ghost(start, actions.partition(TRAVEL)[0])

    def _steps_after(self, done: int) -> int:
        return self._journey_game.timeline.state_after(done).steps
