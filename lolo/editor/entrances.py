"""Whether rooms can be won from each of their entrances, worked out one at a time in another process."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from lolo.editor.live_solver import SECONDS, Solvability, search, try_known, without_words
from lolo.rules.geometry import Direction
from lolo.rules.room import Room
from lolo.solver.background import Background

Side = Direction | None
"""The side of the door that Lolo comes in by, or None for the room's `@`."""

_SEARCHES = (1, SECONDS)  # every entrance gets a short search before any gets a long one
_PAUSE = 0.2  # a drag edits on every frame
_REMEMBERED = 2000


@dataclass(eq=False)
class Entrance:
    """One way into one version of a room, and what is known of it so far."""

    room: Room | None
    """As it is played from there; None if it cannot be."""
    solvability: Solvability
    searches: int = 0

    def learn(self, known: Solvability) -> None:
        """Takes a verdict that was reached elsewhere."""
        if self.room and known.is_settled:
            self.solvability = known


def _judge(room: Room, seconds: float) -> Solvability:
    known = try_known(room, "")
    return search(room, known, seconds) if known.status == "searching" else known


class EntranceSolver:
    """The room's doors and the map share one, so that neither repeats the other's searches."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._remembered = lru_cache(_REMEMBERED)(lambda room: Entrance(room, Solvability("searching")))
        self._wanted: list[Entrance] = []
        self._current: Entrance | None = None
        self._wait = 0.0

    def entrance(self, room: Room, side: Side) -> Entrance:
        """An entrance of a room that has no flaws. It is not searched until it is passed to `work_on`."""
        try:
            return self._remembered(without_words(room.entered(side)))
        except ValueError as error:
            return Entrance(None, Solvability("unsolvable", reason=str(error)))

    def work_on(self, entrances: Iterable[Entrance]) -> None:
        """Searches these, and no others."""
        self._wanted = list(entrances)
        if self._current not in self._wanted:
            self.pause()

    def pause(self) -> None:
        """Stops searching until the next `update`."""
        self._background.cancel()
        self._current, self._wait = None, _PAUSE

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._current:
            self._collect(self._current)
        if self._current is None and self._wait <= 0:
            self._wanted = [each for each in self._wanted if each.solvability.status == "searching"]
            if self._wanted:
                entrance = self._current = min(self._wanted, key=lambda each: each.searches)
                self._background.start(_judge, entrance.room, _SEARCHES[entrance.searches])

    def _collect(self, entrance: Entrance) -> None:
        known = self._background.poll()
        if self._background.busy:
            return
        self._current = None
        entrance.searches += 1
        known = known or Solvability("unknown")  # the system ended the worker
        entrance.learn(known)
        if entrance.solvability.status == "searching" and entrance.searches == len(_SEARCHES):
            entrance.solvability = known

    def close(self) -> None:
        self._background.close()
