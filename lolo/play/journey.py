"""A game in a labyrinth: where each visit to a room begins, travel, and restarting from the door."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final, NamedTuple, cast

from lolo.play.game import Game, History
from lolo.play.timeline import Timeline
from lolo.rules.events import Event
from lolo.rules.labyrinth import RUN_OR_ACTION, Entrance, Journey, Labyrinth, start_journey
from lolo.rules.moves import TRAVEL
from lolo.rules.playable import Playable
from lolo.rules.room import Room

SLIDE_SECONDS: Final = 0.3
"""How long the view takes to reach the next room. Time stands still meanwhile, unless a key is pressed."""


class Arrival(NamedTuple):
    """The moment at which he came into a room: the count of actions so far, and by which entrance."""

    done: int
    entrance: Entrance


class Clearing(NamedTuple):
    """The taking of a room's jewel: the count of actions by then, and his steps since he came in."""

    done: int
    room: str
    steps: int


class JourneyTimeline(Timeline):
    """Also lists his `arrivals` and `clearings`. Travel does not arrive in the rooms on its way."""

    def __init__(self, labyrinth: Labyrinth, actions: str = "") -> None:
        self.arrivals = [Arrival(0, (labyrinth.start, None))]
        self.clearings: list[Clearing] = []
        super().__init__(start_journey(labyrinth), actions)

    def append(self, actions: str) -> None:
        end = cast(Journey, self._end)
        for run in RUN_OR_ACTION.findall(actions):
            visits, cleared = end.visits, end.cleared
            if run[0] == TRAVEL and not end.over:
                self._actions += run.encode()
                end.play(run)
                self._ticks.extend([end.tick] * len(run))
            else:
                super().append(run)
            if end.visits != visits:
                self.arrivals.append(Arrival(len(self), (end.room, end.entrance)))
            if end.cleared is not cleared:
                self.clearings.append(Clearing(len(self), end.cleared[-1], end.current.steps))

    def truncate(self, count: int) -> None:
        super().truncate(count)
        while self.arrivals[-1].done > len(self):
            self.arrivals.pop()
        while self.clearings and self.clearings[-1].done > len(self):
            self.clearings.pop()

    def arrival_by(self, count: int) -> Arrival:
        """The last one that is no later than so many actions."""
        return self.arrivals[bisect_right(self.arrivals, count, key=lambda each: each.done) - 1]


class JourneyGame(Game):
    """There is only ever one attempt: a restart is travel to the door that he came in by.

    So it is undone like any move, and never costs him a room that he has cleared.
    """

    def __init__(self, start: Playable, history: History | None = None) -> None:
        self._sliding_for = 0.0
        history = history or History()
        super().__init__(start, History(sequels=history.sequels))
        self.labyrinth = cast(Journey, start).labyrinth
        self._timeline = self.timeline = JourneyTimeline(self.labyrinth, history.attempts[history.attempt])
        self.seek(history.done)
        self.changes = 0

    @property
    def journey(self) -> Journey:
        return cast(Journey, self.playable)

    @property
    def room(self) -> Room:
        """Without its par, since steps count from the start of the labyrinth."""
        room = self.state.room
        return room if room.par is None else room._replace(par=None)

    @property
    def arrival(self) -> Arrival:
        """When he came into the room that he is in. A step that is under way has not got him anywhere yet."""
        return self.timeline.arrival_by(self.done - (not self.playable.is_free and not self.playable.over))

    @property
    def steps_to_jewel(self) -> int:
        """His steps in this room since he came in; or once it is cleared, those that cleared it."""
        name = self.journey.room
        if name not in self.journey.cleared:
            return self.state.steps
        return next(each.steps for each in self.timeline.clearings if each.room == name)

    def press(self, action: str, player: int = 0) -> None:
        self._sliding_for = 0
        super().press(action, player)

    def update(self, seconds: float, *, speed: int = 100, time_waits: bool = False) -> list[Event]:
        if self._sliding_for > 0 and self.walk is None:
            self._sliding_for -= seconds
            self.steering.pass_time(seconds)
            self.refused = ""
            return []
        visits, cleared = self.journey.visits, self.journey.cleared
        events = super().update(seconds, speed=speed, time_waits=time_waits)
        self.changes += self.journey.cleared is not cleared
        if self.journey.visits != visits:
            # As at the start of any room, he may look before anything moves. Keys that are held stay held.
            self.waiting, self.walk = True, None
            self._sliding_for = 0 if self.steering.has_taps else SLIDE_SECONDS
            self.changes += 1
        return events

    def seek(self, done: int) -> None:
        self._sliding_for = 0
        super().seek(done)

    def undo(self) -> bool:
        if not super().undo():
            return False
        if self._is_mid_travel():
            self.seek(len(self.actions.rstrip(TRAVEL)))
        return True

    def redo(self) -> bool:
        if not super().redo():
            return False
        if self._is_mid_travel():
            self.seek(len(self.timeline) - len(self.timeline.actions[self.done :].lstrip(TRAVEL)))
        return True

    def _is_mid_travel(self) -> bool:
        done, timeline = self.done, self.timeline
        return 0 < done < len(timeline) and timeline[done - 1] == timeline[done] == TRAVEL

    def restart(self) -> bool:
        arrival = self.arrival
        return self.done > arrival.done and self.travel(arrival.entrance)

    def travel(self, entrance: Entrance) -> bool:
        """Goes to an entrance that he has used. A death is undone first, since the dead cannot travel."""
        self.seek(self.done)
        if self.playable.won:
            return False
        if self.playable.over:
            self.undo()
        if entrance in self.journey.entrances and not self.playable.over:
            self.play(self.journey.travel_to(*entrance))
        return True

    def play(self, actions: str) -> None:
        """Does some actions at once, and silently."""
        self._drop_undone()
        # A tick keeps two travels apart, to be undone one at a time.
        self.timeline.append("W" * self.actions.endswith(TRAVEL) + actions)
        self.seek(len(self.timeline))
