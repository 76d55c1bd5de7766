"""Watching a game: playing it at any speed, stepping through it and seeking in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from lolo.picture.animation import Animation
from lolo.picture.atlas import DEFAULT_THEME
from lolo.picture.exploration import Exploration
from lolo.picture.sprite import Mark, Scene
from lolo.picture.vision import LIT, Vision
from lolo.play.game import History
from lolo.play.sound_effects import SoundPlayer
from lolo.play.timeline import Timeline
from lolo.play.timestep import FixedTimestep
from lolo.rules.events import Event
from lolo.rules.moves import group_around
from lolo.rules.playable import Playable
from lolo.rules.state import State

SPEEDS: Final = (10, 25, 50, 100, 200, 400, 800, 1600)  # percent
_FASTEST_HEARD: Final = 200  # any faster, and the sounds are only noise


class Playback:
    """The position, speed and view of a recorded game that is being watched."""

    def __init__(
        self, start: Playable, actions: str, sounds: SoundPlayer, theme: str = DEFAULT_THEME
    ) -> None:
        self.timeline = Timeline(start, actions)
        self.actions = self.timeline.actions
        self.playable = self.timeline.state_at(0)
        self.playing = not self.at_end
        self.speed = 100
        self.pause_at: int | None = None
        """A tick at which playing stops by itself."""
        self.shows_danger = False
        self.lights_on = False
        self.animation = Animation(theme)
        self._sounds = sounds
        self._stepped_to: int | None = None  # a count of actions; a tick is not exact where `T` takes none
        self._explorations = [Exploration(start, hero) for hero in range(1 + self.state.room.has_lala)]
        for exploration in self._explorations if self.state.room.sight == "fog" else ():
            exploration.seen(self.actions)  # all at once, so that no seek has to wait for it
        self._timestep, self._animation_timestep = FixedTimestep(), FixedTimestep()

    @property
    def state(self) -> State:
        """The state of the room that is on show."""
        return self.playable.current

    @property
    def at_end(self) -> bool:
        return self.playable.tick >= self.timeline.last_tick

    @property
    def done(self) -> int:
        """How many actions have ended."""
        return self.timeline.count_at(self.playable.tick) if self._stepped_to is None else self._stepped_to

    @property
    def begun(self) -> int:
        """The number, counted from 1, of the action that is under way or has just ended.

        Of a group, that is its last.
        """
        done = self.done
        return self.timeline.end_of(done) if self.timeline.tick_after(done) < self.playable.tick else done

    def toggle(self) -> None:
        """Pause or play; from the end, play again from the start."""
        playing = not self.playing
        if playing and self.at_end:
            self.seek(0)
        self.playing = playing and not self.at_end

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def seek(self, tick: int) -> None:
        """Jump, silently, and pause."""
        self.playing = False
        self.playable, self._stepped_to = self.timeline.state_at(tick), None
        self.animation.forget()
        self._sounds.stop_effects()

    def step(self, way: int) -> None:
        """Go an action on, or with a negative `way` back. A run of waits, or a group, counts as one."""
        if way > 0:
            rest = self.actions[self.done :]
            count = max(self.done + len(rest) - len(rest.lstrip("W")), self.timeline.end_of(self.done))
        else:
            count = min(len(self.actions[: self.begun].rstrip("W")), self.begun - 1)
            count, _ = group_around(self.actions, max(count, 0))
        self.seek_action(count)

    def seek_action(self, count: int) -> None:
        """Jump to the moment when so many actions have ended."""
        self.seek(self.timeline.tick_after(count))
        if count != self.done:
            self.playable, self._stepped_to = self.timeline.state_after(count), count

    def history(self) -> History:
        """For a player to take over with: the rest of the game is there to redo, and a win is taken back."""
        done, _ = group_around(self.actions, self.done - self.playable.won)
        return History((self.actions,), 0, done)

    def update(self, seconds: float) -> None:
        if self.playing:
            if self._stepped_to is not None:
                self.playable, self._stepped_to = self.timeline.state_at(self.playable.tick), None
            events: list[Event] = []
            self.playable.events = events
            for _ in range(self._timestep.ticks(seconds, self.speed)):
                if self.timeline.advance(self.playable) and self.playable.tick == self.pause_at:
                    self.playing = False
                    break
            self.playable.events = None
            self.playing &= not self.at_end
            vision = self.vision()
            self.animation.on_events(events, vision)
            if self.speed <= _FASTEST_HEARD:
                self._sounds.play_events(events, self.state, vision.sees)
        for sound in self.animation.advance(self._animation_timestep.ticks(seconds)):
            self._sounds.play(sound)

    def vision(self) -> Vision:
        if self.lights_on:
            return LIT
        return self._explorations[self.state.hero.index].look(
            self.state, lambda: self.actions[: self.begun if self.state.group else self.done]
        )

    def scene(self, extra: Iterable[Mark] = ()) -> Scene:
        return self.animation.scene(self.state, self.vision(), self.shows_danger, extra, game=self.playable)
