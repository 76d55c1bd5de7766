"""Turns the states of a game, and the events between them, into scenes."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from lolo.picture import actors, atlas, game_over, overlays
from lolo.picture.doors import doors
from lolo.picture.effects import EFFECTS, Effect, farewell
from lolo.picture.ground import Ground
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, Scene, Sprite, box_of, looping
from lolo.picture.vision import LIT, Vision, look
from lolo.picture.whole_pieces import whole_pieces
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import DOWN, UP, Direction, square
from lolo.rules.labyrinth import Journey
from lolo.rules.playable import Playable
from lolo.rules.setup import Setup
from lolo.rules.state import State


class Animation:
    """Draws states as scenes. It has its own clock, so water ripples while the rules stand still.

    A split view has one for each hero, and tells both of every event.
    """

    def __init__(self, theme: str = atlas.DEFAULT_THEME) -> None:
        self.theme = theme
        self.clock = 0
        self._setup: Setup | None = None  # of the room last drawn
        self._ground: Ground | None = None
        self._effects: list[tuple[Effect, int, int, int]] = []  # with its x, y and first tick
        self._game_over: tuple[Happening, int] | None = None
        self._door_opened: int | None = None

    def on_events(self, events: Iterable[Event], vision: Vision = LIT) -> None:
        """Start the effects of what has just happened in live play."""
        for event in events:
            if event.what in game_over.LENGTHS:
                self._game_over = event.what, self.clock
            elif event.what is Happening.JEWEL_TAKEN:
                self._door_opened = self.clock
            effects = EFFECTS.get(event.what, ())
            if event.what is Happening.LEFT:
                effects += (farewell("lala" if event.hero else "lolo"),)
            for effect in effects:
                if effect.shows_through or vision.sees(square(event.x, event.y)):
                    self._effects.append((effect, event.x, event.y, self.clock))

    def forget(self) -> None:
        """Drop the effects under way, when the game jumps to another moment."""
        self._effects = []
        self._game_over = self._door_opened = None

    def advance(self, ticks: int = 1) -> list[str]:
        """Let time pass, and name the sounds that fall due in it."""
        self.clock += ticks
        if self._effects:
            self._effects = [live for live in self._effects if self.clock - live[3] < live[0].ticks]
        if self._game_over is None:
            return []
        how, began = self._game_over
        age = self.clock - began
        return [
            sound for due, sound in game_over.TIMED_SOUNDS.get(how, {}).items() if age - ticks < due <= age
        ]

    @property
    def game_over_shown(self) -> bool:
        """False while a death or a celebration is playing."""
        return (
            self._game_over is None
            or self.clock - self._game_over[1] >= game_over.LENGTHS[self._game_over[0]]
        )

    def scene(
        self,
        state: State,
        vision: Vision | None = None,
        gaze: bool = False,
        extra: Iterable[Mark] = (),
        *,
        game: Playable | None = None,
        marks_turn: bool = True,
    ) -> Scene:
        """`gaze` shades the dangerous floor, and `extra` goes on top of everything.

        Give the `game` that the state is the current room of, so that a labyrinth's locks are drawn.
        With two heroes, `marks_turn` points at the one whose turn it is; turn it off when two play.
        """
        vision, clock = vision or look(state), self.clock
        journey = game if isinstance(game, Journey) else None
        if journey and self._setup not in (None, state.setup):  # the effects belong to the last room
            self._effects, self._door_opened = [], None
        self._setup = state.setup
        known = Knowledge(state, vision)
        shown, ground = known.shown, self._ground
        if ground is None or ground.tiles is not known.tiles:
            ground = self._ground = Ground(state.board, known.tiles)
        marks = fixtures(state, ground, clock, self._age(self._door_opened), journey)
        if gaze and not state.over:
            marks += overlays.dangerous_floor(known)
        underneath = actors.underneath(state, shown, vision, clock)
        marks += underneath
        flames = actors.flames(shown, clock)
        marks += flames
        standing = actors.standing(known, clock)
        replaced = game_over.subject(state) if state.over else None
        standing += [actors.hero_sprite(hero, clock) for hero in known.heroes if hero is not replaced]
        marks += standing
        marks += actors.shots(state, vision, clock)
        above: list[Mark] = []
        if vision.hides:
            things = [*_open_exits(state, ground), *_chests(state, ground, clock)]
            lying = chain(*ground.pieces(clock), *ground.hearts(clock), things, underneath)
            above = whole_pieces(shown, vision, lying, standing)
        for effect, x, y, began in self._effects:
            if shown is state or vision.sees(square(x, y)):  # it may have begun in the other's view
                (above if effect.shows_through else marks).extend(effect.draw(x, y, clock - began))
        above += _through_the_dark(shown, vision, flames) + actors.fireballs(shown, clock)
        flash, shake = 0, (0, 0)
        if state.over:
            last, flash, shake = game_over.frame_at(
                state, self._age(self._game_over and self._game_over[1]), clock
            )
            above += last
        else:
            above += actors.timers(state, shown, vision)
            # A room cleared on an earlier visit has nothing new to point at.
            if state.has_jewel and (journey is None or self._door_opened is not None):
                exits = [(x, y, way) for x, y, way in _exits(state, ground) if vision.knows(square(x, y))]
                arrows = [overlays.exit_arrow(x, y, way, clock) for x, y, way in exits]
                above += [arrow for arrow in arrows if not shown.hero_in_way(arrow.x, arrow.y)]
            if marks_turn and len(state.heroes) == 2 and state.group is None and state.hero in known.heroes:
                above.append(actors.turn_mark(state.hero, clock))
        above += extra
        layers = ground.layers(clock, vision)
        return Scene(box_of(state.room), self.theme, layers, marks, vision.fog_of_war, above, flash, shake)

    def _age(self, began: int | None) -> int | None:
        return None if began is None else self.clock - began


def fixtures(
    state: State, ground: Ground, clock: int, door_age: int | None = None, journey: Journey | None = None
) -> list[Mark]:
    """The exits and the chest."""
    return [*_open_exits(state, ground), *doors(state, door_age, journey), *_chests(state, ground, clock)]


def _open_exits(state: State, ground: Ground) -> list[Mark]:
    return [Sprite(atlas.most_exact(name, "open"), x, y) for name, x, y in ground.exits if state.has_jewel]


def _chests(state: State, ground: Ground, clock: int) -> list[Mark]:
    return [looping(f"chest.{state.chest}", x, y, clock) for x, y in ground.chests]


def _exits(state: State, ground: Ground) -> list[tuple[int, int, Direction]]:
    """Each open exit's corner, and the way for an arrow to point at it from inside the room."""
    if state.setup.doors:
        return [(door.x, door.y, door.side) for door in state.setup.doors if state.is_open(door)]
    return [(x, y, DOWN if y else UP) for _, x, y in ground.exits]


def _through_the_dark(state: State, vision: Vision, flames: list[Mark]) -> list[Mark]:
    if not vision.hides:
        return []
    return actors.eyes(state) + [flame for flame in flames if not state.hero_in_way(flame.x, flame.y)]
