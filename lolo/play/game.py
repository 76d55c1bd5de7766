"""A game in progress: the live state, and the one list of actions that undo, saves and replays all use."""

from __future__ import annotations

from math import ceil
from typing import Final, NamedTuple

from lolo.picture.vision import hero_at
from lolo.play.deeds import last_deed, play_for_deeds
from lolo.play.heroes import with_turn
from lolo.play.input.click_to_walk import Walk
from lolo.play.input.easing import awaits_raft, side_step
from lolo.play.input.safety import BREATHING_SPACE, try_action
from lolo.play.input.steering import INSTANT_ACTIONS, Steering
from lolo.play.open_group import OpenGroup, shortened
from lolo.play.timeline import Timeline
from lolo.play.timestep import TICKS_A_SECOND, FixedTimestep
from lolo.rules.bodies import Hero
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import STEP
from lolo.rules.moves import group_around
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
    sequels: tuple[tuple[int, int], ...] = ()
    """The attempt and place of each move that goes on with a click or a corner, in order."""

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
        self.steerings = Steering(), Steering()
        """Lolo's player's and Lala's. One player has the first, for whoever's turn it is."""
        self.two_play = False
        self._group: OpenGroup | None = None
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
        self._sequels = dict.fromkeys(history.sequels)
        self._is_sequel = False
        self._walk_begun: tuple[Walk, int] | None = None
        self._uncut: list[tuple[int, str]] = []  # each cut group's start, and the actions as they were
        self._timestep = FixedTimestep()
        self._trying = ""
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
    def steering(self) -> Steering:
        return self.steerings[0]

    @property
    def actions(self) -> str:
        """What leads from the start of the game to now, or to the end of the step under way."""
        return self._timeline.actions[: self.done] + self._unwritten

    @property
    def _unwritten(self) -> str:
        """What has begun, but is not yet in the timeline."""
        return self._trying or (self._group.actions if self._group else "")

    @property
    def finished(self) -> str:
        """The actions that have ended, and any group under way."""
        under_way = not (self._group or self.playable.is_free or self.playable.over)
        return self._timeline.actions[: self.done - under_way] + self._unwritten

    @property
    def is_in_group(self) -> bool:
        return self._group is not None

    @property
    def steps(self) -> int:
        """Half tiles walked, the step under way included. Turning on the spot is no step."""
        return self.playable.steps

    @property
    def history(self) -> History:
        attempts = self._attempts.copy()
        attempts[self._attempt] = self._timeline.actions + self._unwritten
        return History(tuple(attempts), self._attempt, self.done + len(self._unwritten), tuple(self._sequels))

    @property
    def can_undo(self) -> bool:
        return self.done > 0 or self.is_in_group or self._attempt > 0

    @property
    def can_redo(self) -> bool:
        return self.done < len(self._timeline) or bool(self._uncut) or self._attempt < len(self._attempts) - 1

    def state_after(self, done: int) -> State:
        """The room's state after so many of this attempt's actions."""
        state = self._timeline.state_after(done)
        if done > self.done:
            state.play(self._unwritten)
        return state.current

    def press(self, action: str, player: int = 0) -> None:
        state = self.state
        if state.over or (action == "T" and (self.two_play or state.lala is None)):
            return
        if self.two_play and hero_at(state, player).has_left:
            return
        if not self.two_play or (self.walk and self.walk.hero == player):
            self.walk = None
        is_free = hero_at(state, player).is_free if self.two_play else self.playable.is_free
        self.steerings[player].press(action, is_free=is_free)

    def release(self, action: str, player: int = 0) -> None:
        self.steerings[player].release(action)

    def follow(self, walk: Walk) -> None:
        self.steerings[walk.hero if self.two_play else 0].clear()
        self.walk = walk

    def halt(self) -> None:
        """Forgets all input, and stops time after the step under way until there is more."""
        self._forget_input()
        self.waiting = True

    def _forget_input(self) -> None:
        for steering in self.steerings:
            steering.clear()
        self.walk = None
        self._wait_until = 0

    def set_two_play(self, two_play: bool) -> None:
        """The second player joins or leaves. Steps under way are finished."""
        if two_play != self.two_play:
            self.two_play = two_play
            self._forget_input()

    def update(self, seconds: float, *, speed: int = 100, time_waits: bool = False) -> list[Event]:
        """Plays the ticks that are due, and returns what happened in them."""
        self.refused = ""
        self.playable.events = self._events = []
        for steering in self.steerings:
            steering.pass_time(seconds)
        self._pass_turn()
        pace = self._pace(seconds, speed)
        ticks = self._timestep.ticks(seconds, pace)
        self._idle = 0 if self._is_acting() else self._idle + ticks
        self.waiting |= self._idle > IDLE_TICKS
        if self.waiting and self._is_acting():
            self.waiting, ticks = False, 1
        elif pace < speed and any(steering.has_taps for steering, _ in self._first_steps()):
            ticks = max(ticks, 1)  # the slower clock must not delay the start
        for _ in range(ticks):
            if not self._tick(time_waits):
                break
        self.playable.events = None
        return self._events

    def _first_steps(self) -> list[tuple[Steering, int]]:
        """Each step, due or under way, of a press that may yet prove to be a tap, with its ticks to go."""
        steps = []
        for index, each in enumerate(self.steerings):
            if each.may_be_one_step:
                hero = hero_at(self.state, index if self.two_play else None)
                if each.has_taps and hero.is_free:
                    steps.append((each, STEP))
                elif each.first_step and not each.has_taps:
                    steps.append((each, hero.ticks_left))
        return steps

    def _pace(self, seconds: float, speed: int) -> float:
        # A step that ended before a tap could be told from a hold would leave him standing for a moment, so
        # it is drawn out just enough. Standing is still better than slowing the other's walk.
        steps = self._first_steps()
        if steps and seconds and not (self.walk or any(each.held() for each in self.steerings)):
            a_frame = min(ticks / ceil(each.undecided_for / seconds) for each, ticks in steps)
            return min(speed, 100 * a_frame / (seconds * TICKS_A_SECOND))
        # One who waits must not hurry the other's walk.
        held = {each.held() for each in self.steerings if each.is_active}
        return speed * HURRY if held == {"W"} and self.walk is None else speed

    def _tick(self, time_waits: bool) -> bool:
        """Plays one tick, unless time stands still."""
        game, steering, heroes = self.playable, self.steering, len(self.state.heroes)
        at_rest = game.is_free and self._group is None
        if self.walk and not self.walk.points and hero_at(self.state, self.walk.hero).is_free:
            # Where he has stopped short, the player needs time to see why.
            self.waiting, self.walk = self.walk.obstacle is not None, None
        rests = self.waiting or (time_waits and not self._has_shot_in_flight() and not self._is_acting())
        if game.over or (rests and at_rest):
            return False
        if self._group or (self.two_play and at_rest):
            self._tick_both()
        elif not at_rest:
            game.advance("W")
        elif (
            steering.is_undecided and steering.first_step and not (steering.has_taps or steering.after_corner)
        ):
            return False
        else:
            tapped = steering.has_taps
            game.advance(self._begin(self._choose(steering, self.state.hero)))
            steering.first_step = tapped and not game.is_free
        if len(self.state.heroes) < heroes and self.two_play:
            self.steerings[1 - self.state.hero.index].clear()
        elif len(self.state.heroes) < heroes:
            self._forget_input()  # the key that took one out must not walk the other
        self._pass_turn()
        return True

    def _tick_both(self) -> None:
        state = self.state
        if self._group is None:
            self._drop_undone()
        actions = ["", ""]
        for hero in state.heroes:
            if hero.is_free:
                steering = self.steerings[hero.index]
                tapped = steering.has_taps
                actions[hero.index] = self._choose(steering, hero) if self.two_play else "W"
                steering.first_step = tapped and actions[hero.index] != "W"
                self.changes += actions[hero.index] != "W"
        if len(state.heroes) == 1 and self._group is None:
            state.advance(self._begin(actions[state.hero.index]))
            return
        self._group = self._group or OpenGroup(state.hero.index)
        self._group.note(*actions)
        state.advance_both(actions[0] or "W", actions[1] or "W")
        if state.over or all(hero.is_free for hero in state.heroes):
            self._close_group()

    def _close_group(self) -> None:
        if self._group:
            actions, self._group = self._group.actions, None
            self._note_sequel()
            self._timeline.append(actions)
            self.done = len(self._timeline)

    def _pass_turn(self) -> None:
        """It takes no time, and does not start the clock."""
        game = self.playable
        while self.steering.passes_turn and game.is_free and self._group is None and not game.over:
            self.steering.take_tap()
            if len(self.state.heroes) == 2:
                game.advance(self._begin("T"))
            else:
                self.refused = "T"

    def _has_shot_in_flight(self) -> bool:
        return any(hero.shot for hero in self.state.heroes)

    def _is_acting(self) -> bool:
        steers = any(steering.is_active for steering in self.steerings)
        return steers or self.walk is not None or self.playable.tick < self._wait_until

    def _choose(self, steering: Steering, hero: Hero) -> str:
        if into_gap := steering.after_corner:
            steering.after_corner = None
            if not try_action(with_turn(self.state, hero.index), into_gap, may_push=False)[1]:
                self._is_sequel |= self._group is None
                return into_gap
        tap, steering.for_raft = steering.for_raft or steering.take_tap(), None
        action = tap or steering.held()
        if self.walk and self.walk.hero == hero.index:
            action = self._walk_on(self.walk)
        elif action and (aside := side_step(self.state, hero, action)):
            steering.after_corner = action
            return aside
        elif tap and not steering.has_moves and awaits_raft(self.state, hero, tap):
            steering.for_raft = tap
            return "W"
        if tap == "W":
            self._wait_until = self.playable.tick + STEP
        if action is None or action == "W":
            return "W"
        self._trying = "" if self.two_play else action
        futile = self._is_futile(action, hero)
        self._trying = ""
        if futile and tap:
            if action in INSTANT_ACTIONS:
                self.refused = action
            else:
                self.state.report(Happening.BUMPED, hero.x, hero.y, hero)
        # Leaning on a wall, or on the bank until a raft comes, is just waiting: there is nothing to undo.
        return "W" if futile else action

    def _walk_on(self, walk: Walk) -> str | None:
        action = walk.next_action()
        # The walk was planned with the other standing still.
        if (
            self.two_play
            and action
            and try_action(with_turn(self.state, walk.hero), action, walk.may_push)[1]
        ):
            action = self.walk = None
        if action not in (None, "W"):
            if self._walk_begun is None or self._walk_begun[0] is not walk:
                self._walk_begun = walk, self.done
            self._is_sequel |= self.done > self._walk_begun[1]
        return action

    def _note_sequel(self) -> None:
        if self._is_sequel:
            self._sequels[self._attempt, self.done] = None
        self._is_sequel = False

    def _is_futile(self, action: str, hero: Hero) -> bool:
        acted, waited = with_turn(self.state, hero.index), with_turn(self.state, hero.index)
        acted.advance(action)
        waited.advance("W")
        return acted.key() == waited.key()

    def _drop_undone(self) -> None:
        del self._attempts[self._attempt + 1 :]
        self._timeline.truncate(self.done)
        self._uncut.clear()
        while self._sequels and next(reversed(self._sequels)) >= (self._attempt, self.done):
            self._sequels.popitem()

    def _begin(self, action: str) -> str:
        self._drop_undone()
        self._note_sequel()
        self.done += 1
        self._timeline.append(action)
        self.changes += action != "W"
        return action

    def undo(self) -> bool:
        """Goes back to just before the last move, click or restart; out of a death, on to a safe moment."""
        self._close_group()
        if not self.can_undo:
            return False
        if self.done == 0:
            self._switch_attempt(self._attempt - 1)
            self.seek(len(self._timeline))
            if not self.playable.over:
                return True
        done = self._before_last_move(self.done)
        while done and (self._attempt, done) in self._sequels:
            done = self._before_last_move(done)
        if self.state.death is not None or self._timeline.state_after(done).over:
            for _ in range(_SAFE_MOMENTS_TRIED):
                later = self._timeline.state_after(done)
                later.play("W" * BREATHING_SPACE)
                if later.current.death is None:
                    break
                done = self._before_last_move(done)
        self.seek(done)
        return True

    def undo_deed(self) -> bool:
        """Goes back to just before the last deed, or else to the start."""
        self._close_group()
        if self.done == 0:
            return self.undo()
        timeline = self._timeline
        deed = last_deed(timeline, self.done) or range(0)

        def deeds_by(done: int) -> int:
            return len(play_for_deeds(timeline.state_after(deed.start), timeline.actions[deed.start : done]))

        done = deed.start
        if deed and timeline[deed.stop - 1] == ")":  # a long group may hold many
            done, deeds = deed.stop, deeds_by(deed.stop)
            while done > deed.start and (deeds_by(done) >= deeds or timeline.state_after(done).over):
                done = self._before_last_move(done)
            done = done if timeline.end_of(deed.start) >= done else deed.start
        self.seek(done)
        return True

    def _before_last_move(self, done: int) -> int:
        """Of a long group it takes only the last moves, by putting a shorter one in its place."""
        timeline, actions = self._timeline, self._timeline.actions
        start, end = group_around(actions, max(len(actions[:done].rstrip("W")) - 1, 0))
        if end > start and (shorter := shortened(timeline.state_after(start).current, actions[start:end])):
            self._uncut.append((start, actions))
            timeline.truncate(start)
            timeline.append(shorter)
            return len(timeline)
        return start

    def redo(self) -> bool:
        """Goes on to just before the next move or click that was undone, or through a restart."""
        if not self.can_redo:
            return False
        done, timeline = self.done, self._timeline
        if done == len(timeline) and self._uncut:
            done, actions = self._uncut.pop()
            timeline.truncate(done)
            timeline.append(actions[done:])
        if done == len(timeline):
            self._switch_attempt(self._attempt + 1)
            self.seek(0)
            return True
        done = _before_next_move(timeline.actions, done)
        while done < len(timeline) and (self._attempt, done) in self._sequels:
            done = _before_next_move(timeline.actions, done)
        self.seek(done)
        return True

    def restart(self) -> bool:
        self._close_group()
        if self.done == 0:
            return False
        self._drop_undone()
        self._attempts.append("")
        self._last_timeline = None
        self._switch_attempt(self._attempt + 1)
        self.seek(0)
        return True

    def seek(self, done: int) -> None:
        """Jumps, silently, to the moment when that many of this attempt's actions had ended.

        A moment within a group means the group's start.
        """
        self._close_group()
        self.done, _ = group_around(self._timeline.actions, max(min(done, len(self._timeline)), 0))
        self.playable = self._timeline.state_after(self.done)
        self.changes += 1
        self.halt()

    def _switch_attempt(self, attempt: int) -> None:
        if self._uncut:
            self._timeline = Timeline(self._start, self._uncut[0][1])
            self._uncut.clear()
        # The timeline that was just left is kept, since a restart is most often undone at once.
        self._attempts[self._attempt] = self._timeline.actions
        last, self._last_timeline = self._last_timeline, (self._attempt, self._timeline)
        kept = last[1] if last and last[0] == attempt else None
        self._timeline = kept or Timeline(self._start, self._attempts[attempt])
        self._attempt = attempt


def _before_next_move(actions: str, done: int) -> int:
    ahead = actions[done:].lstrip("W")
    return len(actions) - len(ahead[max(group_around(ahead, 1)[1], 1) :].lstrip("W"))
