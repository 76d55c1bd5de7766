"""A game being played, together with all that the player sees and hears of it."""

from __future__ import annotations

from typing import Final

from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.sprite import Mark, Scene, Sprite, looping
from lolo.picture.vision import Vision
from lolo.play.game import Game, History
from lolo.play.hints import Hints
from lolo.play.input.click_to_walk import Obstacle, plan_walk
from lolo.play.input.controls import Command
from lolo.play.input.steering import ACTIONS
from lolo.play.sound_effects import SoundPlayer
from lolo.play.timestep import LONGEST_FRAME, FixedTimestep
from lolo.play.tutorial import Tutorial
from lolo.rules.bodies import AWAY, EGG, HATCHED, RAFT
from lolo.rules.playable import Playable

# A held undo or redo waits, then repeats faster and faster.
REWIND_DELAY: Final = 0.3
_SLOWEST_REWIND: Final = 0.1
_FASTEST_REWIND: Final = 0.025
_REWIND_QUICKENS: Final = 0.92
OBSTACLE_SECONDS: Final = 3.0


class Session:
    """Carries out the player's commands, and keeps the picture, sounds, hints and tutorial up to date."""

    def __init__(
        self,
        start: Playable,
        history: History | None,
        theme: str,
        sounds: SoundPlayer,
        tutorial: Tutorial | None,
    ) -> None:
        self.game = Game(start, history)
        self.animation = Animation(theme)
        self.hints = Hints(self.game)
        self.tutorial = tutorial
        self.shows_danger = False
        self._sounds = sounds
        self._exploration = Exploration(start)
        self._timestep = FixedTimestep()
        self._rewinding: Command | None = None
        self._rewind_in = self._rewind_every = 0.0
        self._obstacle: Obstacle | None = None
        self._obstacle_for = 0.0
        self.vision = self._look()

    def _look(self) -> Vision:
        game = self.game
        finished = game.done - (not game.playable.is_free and not game.playable.over)
        return self._exploration.look(game.state, lambda: game.actions[:finished])

    @property
    def is_frozen(self) -> bool:
        """Whether something on the screen would be moving, if the game were not waiting for a key."""
        state = self.game.state
        if state.over or not self.game.waiting:
            return False
        return bool(state.fires or state.burning or any(hero.shot for hero in state.heroes)) or any(
            monster.form in (EGG, RAFT, AWAY)
            or (monster.form == HATCHED and monster.species.roams(monster, state))
            for monster in state.monsters
            if self.vision.sees(monster.rect)
        )

    @property
    def obstacle(self) -> Obstacle | None:
        """Why the last click was not obeyed in full, for a while after he has stopped."""
        return self._obstacle if self.game.walk is None else None

    def press(self, command: Command) -> None:
        if command is not Command.GAZE:
            self._obstacle = None
        if self.tutorial and command is not Command.PAUSE:
            self.tutorial.did(command)
        if command in ACTIONS:
            self._rewinding = None
            self.game.press(ACTIONS[command])
        elif command in (Command.UNDO, Command.REDO):
            self._rewinding, self._rewind_in, self._rewind_every = command, REWIND_DELAY, _SLOWEST_REWIND
            self._rewind()
        elif command is Command.RESTART:
            if self.game.restart():
                self._jumped()
        elif command is Command.GAZE:
            self.shows_danger = not self.shows_danger
        elif command is Command.HINT:
            if self.hints.ask():
                self._jumped()
        elif command is Command.PAUSE:
            self.hints.close()

    def release(self, command: Command) -> None:
        if command in ACTIONS:
            self.game.release(ACTIONS[command])
        elif command is self._rewinding:
            self._rewinding = None

    def halt(self) -> None:
        self._rewinding = self._obstacle = None
        self.game.halt()

    def walk_to(self, x: int, y: int) -> None:
        game = self.game
        walk = plan_walk(game.state, x, y, self.vision)
        self._rewinding = None
        self._obstacle, self._obstacle_for = walk.obstacle, OBSTACLE_SECONDS
        if walk.actions:
            game.follow(walk)
        elif walk.obstacle or game.state.over:
            self._sounds.play("refuse")
            if game.walk:
                game.halt()  # the rest of the last walk is not what the player wants now
        elif game.walk:
            game.follow(walk)

    def _rewind(self) -> None:
        if self.game.undo() if self._rewinding is Command.UNDO else self.game.redo():
            self._jumped()

    def _jumped(self) -> None:
        self.animation.forget()
        self._sounds.stop_effects()
        self.hints.outdate()
        self.vision = self._look()

    def update(self, seconds: float, *, speed: int = 100, time_waits: bool = False) -> None:
        game = self.game
        if self._rewinding:
            self._rewind_in -= min(seconds, LONGEST_FRAME)
            if self._rewind_in <= 0:
                self._rewind_in = self._rewind_every
                self._rewind_every = max(self._rewind_every * _REWIND_QUICKENS, _FASTEST_REWIND)
                self._rewind()
        tick = game.playable.tick
        was_walking = game.walk is not None
        events = game.update(seconds, speed=speed, time_waits=time_waits)
        if game.playable.tick != tick:
            self.vision = self._look()
            self.animation.on_events(events, self.vision)
            self._sounds.play_events(events, game.state, self.vision.sees)
        if game.refused or (was_walking and self.obstacle):
            self._sounds.play("refuse")
        if self.obstacle:
            self._obstacle_for -= seconds
            if self._obstacle_for <= 0:
                self._obstacle = None
        ticks = self._timestep.ticks(seconds)
        for sound in self.animation.advance(ticks):
            self._sounds.play(sound)
        self.hints.update(ticks, events)
        if self.tutorial:
            self.tutorial.on_events(events)
            self.tutorial.update(seconds, game.state, self.vision.sees)

    def scene(self) -> Scene:
        clock = self.animation.clock
        extra = self.hints.marks(clock) + self._path(clock)
        return self.animation.scene(self.game.state, self.vision, self.shows_danger, extra)

    def _path(self, clock: int) -> list[Mark]:
        if self.obstacle:
            return [Sprite("icon.cross", *self.obstacle.at)]
        if self.game.walk is None or not self.game.walk.points or self.game.state.over:
            return []
        *way, goal = self.game.walk.points
        return [*(Sprite("ui.path", x, y) for x, y in way), looping("ui.target", *goal, clock)]
