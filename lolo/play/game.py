"""A game in progress: the live state, and the one list of actions that undo, saves and replays all use."""

from __future__ import annotations

from typing import Final, NamedTuple

from lolo.play.input.click_to_walk import Walk
from lolo.play.input.safety import BREATHING_SPACE
from lolo.play.input.steering import INSTANT_ACTIONS, Steering
from lolo.play.timeline import Timeline
from lolo.play.timestep import FixedTimestep
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import STEP
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.rules.state import State

_SAFE_MOMENTS_TRIED: Final = 64
IDLE_TICKS: Final = 10 * 60 * 60
"""A game left alone for this long stops its clock, or days of waiting would outgrow a replay."""
HURRY: Final = 4
"""Time runs this many times faster while the key to wait is held."""


class History(NamedTuple):
    """The actions of each attempt at a room, where a restart begins the next, and the present moment."""

    attempts: tuple[str, ...] = ("",)
    attempt: int = 0
    done: int = 0

    @classmethod
    def of(cls, actions: str) -> History:
        return cls((actions,), 0, len(actions))


class Game:
    """Turns input and real time into actions, with undo, redo and restart.

    Undo only moves back along the list of actions. The next action drops those that were undone.
    """

    def __init__(self, start: Playable, history: History | None = None) -> None:
        history = history or History()
        self._start = start.copy()
        self.steering = Steering()
        self.walk: Walk | None = None
        self.waiting = True
        """Time stands still until the player acts: at the start, and after every jump."""
        self.changes = 0
        """Rises with each move and jump; mere waiting leaves it alone."""
        self.refused = ""
        """The shot or power that the last update had to refuse."""
        self._attempts = list(history.attempts) or [""]  # the present one is stale: the timeline has it
        self._attempt = max(min(history.attempt, len(self._attempts) - 1), 0)
        self._timeline = Timeline(start, self._attempts[self._attempt])
        self._last_timeline: tuple[int, Timeline] | None = None
        self._timestep = FixedTimestep()
        self._trying = ""
        self._first_step = False  # the latest action is the step that a press began
        self._wait_until = self._idle = 0
        self._events: list[Event] = []
        self.done = 0
        """How many of this attempt's actions have begun."""
        self.playable: Playable
        """The whole game, at the present tick."""
        self.seek(history.done)
        self.changes = 0

    @property
    def state(self) -> State:
        """The state of the room that is being played."""
        return self.playable.current

    @property
    def room(self) -> Room:
        return self.state.room

    @property
    def actions(self) -> str:
        """What leads from the start of the game to now, or to the end of the step under way."""
        return self._timeline.actions[: self.done] + self._trying

    @property
    def steps(self) -> int:
        """Half tiles walked, the step under way included. Turning on the spot is no step."""
        return self.playable.steps

    @property
    def history(self) -> History:
        attempts = self._attempts.copy()
        attempts[self._attempt] = self._timeline.actions
        return History(tuple(attempts), self._attempt, self.done)

    @property
    def can_undo(self) -> bool:
        return self.done > 0 or self._attempt > 0

    @property
    def can_redo(self) -> bool:
        return self.done < len(self._timeline) or self._attempt < len(self._attempts) - 1

    def state_after(self, done: int) -> State:
        """The room's state after so many of this attempt's actions."""
        return self._timeline.state_after(done).current

    def press(self, action: str) -> None:
        if not self.playable.over:
            self.walk = None
            self.steering.press(action, lolo_is_free=self.playable.is_free)

    def release(self, action: str) -> None:
        self.steering.release(action)

    def follow(self, walk: Walk) -> None:
        self.steering.clear()
        self.walk = walk

    def halt(self) -> None:
        """Forgets all input, and stops time after the step under way until there is more."""
        self.steering.clear()
        self.walk = None
        self.waiting = True
        self._wait_until = 0

    def update(self, seconds: float, *, speed: int = 100, time_waits: bool = False) -> list[Event]:
        """Plays the ticks that are due, and returns what happened in them."""
        self.refused = ""
        self.steering.pass_time(seconds)
        # A step that ended before a tap could be told from a hold would leave him standing for a moment.
        undecided = self.steering.is_undecided
        if undecided and (self._first_step or self.playable.is_free):
            speed = min(speed, 100)
        elif self.steering.held() == "W":
            speed *= HURRY
        ticks = self._timestep.ticks(seconds, speed)
        self._idle = 0 if self._is_acting() else self._idle + ticks
        self.waiting |= self._idle > IDLE_TICKS
        if self.waiting and self._is_acting():
            self.waiting, ticks = False, 1
        self.playable.events = self._events = []
        for _ in range(ticks):
            state = self.playable
            if self.walk and not self.walk.points and state.is_free:
                # Where he has stopped short, the player needs time to see why.
                self.waiting, self.walk = self.walk.obstacle is not None, None
            rests = self.waiting or (time_waits and not self._has_shot_in_flight() and not self._is_acting())
            if state.over or (rests and state.is_free):
                break
            if not state.is_free:
                state.advance("W")
            elif undecided and self._first_step and not self.steering.has_taps:
                break
            else:
                tapped = self.steering.has_taps
                state.advance(self._begin(self._choose()))
                self._first_step = tapped and not state.is_free
        self.playable.events = None
        return self._events

    def _has_shot_in_flight(self) -> bool:
        return any(hero.shot for hero in self.state.heroes)

    def _is_acting(self) -> bool:
        return self.steering.is_active or self.walk is not None or self.playable.tick < self._wait_until

    def _choose(self) -> str:
        state = self.state
        tap = self.steering.take_tap()
        action = tap or self.steering.held()
        if self.walk:
            action = self.walk.next_action()
        if tap == "W":
            self._wait_until = self.playable.tick + STEP
        if action is None or action == "W":
            return "W"
        self._trying = action
        futile = self._is_futile(action)
        self._trying = ""
        if futile and tap:
            if action in INSTANT_ACTIONS:
                self.refused = action
            else:
                state.report(Happening.BUMPED, state.lolo.x, state.lolo.y)
        # Leaning on a wall, or on the bank until a raft comes, is just waiting: there is nothing to undo.
        return "W" if futile else action

    def _is_futile(self, action: str) -> bool:
        acted, waited = self.playable.copy(), self.playable.copy()
        acted.advance(action)
        waited.advance("W")
        return acted.current.key() == waited.current.key()

    def _begin(self, action: str) -> str:
        del self._attempts[self._attempt + 1 :]
        self._timeline.truncate(self.done)
        self.done += 1
        self._timeline.append(action)
        self.changes += action != "W"
        return action

    def undo(self) -> bool:
        """Goes back to just before the last move or restart; out of a death, on to a safe moment."""
        if not self.can_undo:
            return False
        if self.done == 0:
            self._switch_attempt(self._attempt - 1)
            self.seek(len(self._timeline))
            if not self.playable.over:
                return True
        actions = self.actions
        done = _before_last_move(actions, self.done)
        if self.state.death is not None:
            for _ in range(_SAFE_MOMENTS_TRIED):
                later = self._timeline.state_after(done)
                later.play("W" * BREATHING_SPACE)
                if later.current.death is None:
                    break
                done = _before_last_move(actions, done)
        self.seek(done)
        return True

    def redo(self) -> bool:
        """Goes on to just before the next move that was undone, or through a restart."""
        if not self.can_redo:
            return False
        if self.done == len(self._timeline):
            self._switch_attempt(self._attempt + 1)
            self.seek(0)
        else:
            ahead = self._timeline.actions[self.done :].lstrip("W")[1:].lstrip("W")
            self.seek(len(self._timeline) - len(ahead))
        return True

    def restart(self) -> bool:
        if self.done == 0:
            return False
        self._timeline.truncate(self.done)
        self._attempts[self._attempt + 1 :] = [""]
        self._last_timeline = None
        self._switch_attempt(self._attempt + 1)
        self.seek(0)
        return True

    def seek(self, done: int) -> None:
        """Jumps, silently, to the moment when that many of this attempt's actions had ended."""
        self.done = max(min(done, len(self._timeline)), 0)
        self.playable = self._timeline.state_after(self.done)
        self.changes += 1
        self.halt()

    def _switch_attempt(self, attempt: int) -> None:
        # The timeline that was just left is kept, since a restart is most often undone at once.
        self._attempts[self._attempt] = self._timeline.actions
        last, self._last_timeline = self._last_timeline, (self._attempt, self._timeline)
        kept = last[1] if last and last[0] == attempt else None
        self._timeline = kept or Timeline(self._start, self._attempts[attempt])
        self._attempt = attempt


def _before_last_move(actions: str, done: int) -> int:
    return max(len(actions[:done].rstrip("W")) - 1, 0)
