"""A game being played, together with all that the player sees and hears of it."""

from __future__ import annotations

from itertools import cycle
from typing import Final

from lolo.picture import overlays
from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, Scene, Sprite, looping
from lolo.picture.vision import Vision, hero_at
from lolo.play.game import Game, History
from lolo.play.heroes import with_turn
from lolo.play.hints import Hints
from lolo.play.input.click_to_walk import Obstacle, Walk, plan_walk
from lolo.play.input.controls import HERO_KEYS, OF_HERO, Command
from lolo.play.input.steering import ACTIONS
from lolo.play.pieces import piece_at
from lolo.play.pointer import Drag, Hover
from lolo.play.sound_effects import SoundPlayer
from lolo.play.timestep import LONGEST_FRAME, FixedTimestep
from lolo.play.tutorial import Tutorial
from lolo.rules.bodies import AWAY, EGG, HATCHED, NO_RAFT, RAFT
from lolo.rules.geometry import STEP, Rect
from lolo.rules.kinds import FRAMER
from lolo.rules.playable import Playable
from lolo.rules.state import State

# A held undo or redo waits, then repeats faster and faster.
REWIND_DELAY: Final = 0.3
_SLOWEST_REWIND: Final = 0.1
_FASTEST_REWIND: Final = 0.025
_REWIND_QUICKENS: Final = 0.92
OBSTACLE_SECONDS: Final = 3.0


class Session:
    """Carries out the player's commands, and keeps the picture, sounds, hints and tutorial up to date."""

    game_type = Game
    hints_type = Hints

    def __init__(
        self,
        start: Playable,
        history: History | None,
        theme: str,
        sounds: SoundPlayer,
        tutorial: Tutorial | None,
    ) -> None:
        self.game = self.game_type(start, history)
        self._animations = Animation(theme), Animation(theme)  # one for each view
        self.animation = self._animations[0]
        self.hints = self.hints_type(self.game)
        self.tutorial = tutorial
        self.shows_danger = False
        self._sounds = sounds
        self._explorations = [Exploration(start, hero) for hero in range(1 + start.current.room.has_lala)]
        self._timestep = FixedTimestep()
        self._rewinding: Command | None = None
        self._rewind_in = self._rewind_every = 0.0
        self._obstacle: Obstacle | None = None
        self._obstacle_for = 0.0
        self._clicked_for = 0  # the hero that the mouse last walked
        self.hover: Hover | None = None
        self.drag: Drag | None = None
        self.visions: dict[int, Vision] = {}
        """What is seen in each view on the screen, by the index of its hero."""
        self._look()

    def _look(self) -> None:
        game, state = self.game, self.game.state
        heroes = state.heroes if game.two_play and state.room.sight != "lit" else [state.hero]
        self.visions = {hero.index: self._vision_of(hero.index) for hero in heroes}

    def _vision_of(self, hero: int) -> Vision:
        return self._explorations[hero].look(self.game.state, lambda: self.game.finished)

    @property
    def vision(self) -> Vision:
        """That of the hero whose turn it is."""
        return self.visions[self.game.state.hero.index]

    def sees(self, area: Rect) -> bool:
        """Whether it is in sight in any view."""
        return any(vision.sees(area) for vision in self.visions.values())

    def set_two_play(self, two_play: bool) -> None:
        if two_play != self.game.two_play:
            self.game.set_two_play(two_play)
            self._look()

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
            if self.sees(monster.rect)
        )

    @property
    def obstacle(self) -> Obstacle | None:
        """Why the last click was not obeyed in full, for a while after he has stopped."""
        if self.drag and self.drag.has_moved:
            return self.drag.obstacle
        return self._obstacle if self.game.walk is None else None

    def press(self, command: Command) -> None:
        if command is not Command.GAZE:
            self._obstacle = self.hover = self.drag = None
        if self.tutorial and command is not Command.PAUSE:
            self.tutorial.did(command)
        player, command = self._player_of(command)
        if command in ACTIONS:
            self._rewinding = None
            self.game.press(ACTIONS[command], player)
        elif command in (Command.UNDO, Command.REDO):
            self._rewinding, self._rewind_in, self._rewind_every = command, REWIND_DELAY, _SLOWEST_REWIND
            self._rewind()
        elif command is Command.UNDO_DEED:
            if self.game.undo_deed():
                self._jumped()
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

    def _player_of(self, command: Command) -> tuple[int, Command]:
        """Who asks, and for what. The mouse gives plain commands, which are for the hero that it walks."""
        if not self.game.two_play:
            return 0, OF_HERO.get(command, (0, command))[1]
        return OF_HERO.get(command, (self._clicked_for * (command in HERO_KEYS), command))

    def release(self, command: Command) -> None:
        player, command = self._player_of(command)
        if command in ACTIONS:
            self.game.release(ACTIONS[command], player)
        elif command is self._rewinding:
            self._rewinding = None

    def halt(self) -> None:
        self._rewinding = self._obstacle = self.hover = self.drag = None
        self.game.halt()

    def _walker(self, view: int) -> tuple[State, Vision]:
        """The room as it is for the hero that the mouse walks in a view, and what that hero sees."""
        state = self.game.state
        if self.game.two_play:
            state = with_turn(state, view if len(self.visions) == 2 else self._clicked_for)
        return state, self.visions.get(state.hero.index, self.vision)

    def point(self, x: int, y: int, view: int) -> None:
        """The pointer has moved to a pixel of the room, in one of the `visions`."""
        if self.hover is None or self.hover.view != view:
            self.hover = Hover(view)
        self.hover.at = x, y

    def grab(self, x: int, y: int, view: int) -> None:
        """The button has gone down. That is a click at once, except on a framer, which may be dragged."""
        state, vision = self._walker(view)
        piece, self.hover, self.drag = piece_at(Knowledge(state, vision), x, y), None, None
        if piece and piece.kind is FRAMER and state.hero.raft == NO_RAFT and not state.over:
            is_at_rest = (piece.area.left | piece.area.top) % STEP == 0
            self.drag = Drag((piece.area.left, piece.area.top), (x, y), view) if is_at_rest else None
        if self.drag is None:
            self.click(x, y, view)

    def drag_to(self, x: int, y: int) -> None:
        if self.drag and not self.drag.is_dropped:
            self.drag.move(x, y)
            if self.drag.has_moved:
                self.game.halt()  # so that the plan still holds when the framer is dropped

    def drop(self) -> None:
        if (drag := self.drag) and not drag.has_moved:
            self.drag = None
            self.click(*drag.pressed_at, drag.view)
        elif drag:
            drag.is_dropped = True

    def _follow_pointer(self, seconds: float) -> None:
        game = self.game
        if self.drag and (game.state.over or self.drag.view not in self.visions):
            self.drag = None
        if self.hover and self.hover.view not in self.visions:
            self.hover = None
        if self.drag:
            if self.drag.has_moved and game.playable.is_free and not game.is_in_group:
                walk = self.drag.update(*self._walker(self.drag.view))
                if walk:
                    self.drag = None
                    self._set_off(walk)
        elif self.hover:
            self.hover.update(seconds, *self._walker(self.hover.view), may_walk=game.walk is None)

    def click(self, x: int, y: int, view: int) -> None:
        """A click on a pixel of the room, in one of the `visions`. On the other hero it passes the turn."""
        state, two_play = self.game.state, self.game.two_play
        if two_play and (len(self.visions) == 2 or len(state.heroes) == 1):
            self._clicked_for = view
        other = state.other(hero_at(state, self._clicked_for) if two_play else state.hero)
        pixel = Rect(x, y, x + 1, y + 1)
        if not (other and len(self.visions) == 1 and other.rect.intersects(pixel) and self.sees(other.rect)):
            self.walk_to(x, y)
        elif two_play:
            self._clicked_for = other.index
        else:
            self.press(Command.TURN)

    def walk_to(self, x: int, y: int) -> None:
        game = self.game
        state = with_turn(game.state, self._clicked_for) if game.two_play else game.state
        self._set_off(plan_walk(state, x, y, self.visions.get(state.hero.index, self.vision)))

    def _set_off(self, walk: Walk) -> None:
        game, self._clicked_for = self.game, walk.hero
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
        for animation in self._animations:
            animation.forget()
        self._sounds.stop_effects()
        self.hints.outdate()
        self._look()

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
        if game.playable.tick != tick or events:
            self._look()
            for animation, vision in zip(self._animations, cycle(self.visions.values())):
                animation.on_events(events, vision)
            self._sounds.play_events(events, game.state, self.sees)
        if game.refused or (was_walking and self.obstacle):
            self._sounds.play("refuse")
        self._follow_pointer(seconds)
        if self.obstacle:
            self._obstacle_for -= seconds
            if self._obstacle_for <= 0:
                self._obstacle = None
        ticks = self._timestep.ticks(seconds)
        self._animations[1].advance(ticks)
        for sound in self.animation.advance(ticks):
            self._sounds.play(sound)
        self.hints.update(ticks, events, self.vision)
        if self.tutorial:
            self.tutorial.on_events(events)
            self.tutorial.update(seconds, game.state, self.vision.sees, game.two_play)

    def scene(self, view: int | None = None) -> Scene:
        """One of the `visions`; by default, that of the hero whose turn it is."""
        state, clock = self.game.state, self.animation.clock
        view = state.hero.index if view is None else view
        vision, is_only = self.visions[view], len(self.visions) == 1
        extra = self.hints.marks(clock, vision)
        if is_only or view == self._clicked_for:
            extra += self._path(clock)
        pointer = self.drag or self.hover
        if pointer and pointer.view == view:
            extra += pointer.marks()
        scene = self._animations[0 if is_only else view].scene(
            state,
            vision,
            self.shows_danger,
            extra,
            marks_turn=not self.game.two_play,
            game=self.game.playable,
        )
        piece = self.hover.piece if self.hover and self.hover.view == view else None
        if piece and piece.monster and not (self.shows_danger or state.over):
            scene.marks.extend(overlays.dangerous_floor(Knowledge(state, vision), piece.monster))
        return scene

    def _path(self, clock: int) -> list[Mark]:
        if self.obstacle and not self.drag:
            return [Sprite("icon.cross", *self.obstacle.at)]
        if self.game.walk is None or not self.game.walk.points or self.game.state.over:
            return []
        *way, goal = self.game.walk.route
        return [*(Sprite("ui.path", x, y) for x, y in way), looping("ui.target", *goal, clock)]
