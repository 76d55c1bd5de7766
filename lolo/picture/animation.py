"""Turns the states of a game, and the events between them, into scenes."""

from __future__ import annotations

from collections.abc import Iterable

from lolo.picture import actors, atlas, game_over, overlays
from lolo.picture.effects import EFFECTS, Effect
from lolo.picture.ground import Ground
from lolo.picture.sprite import Mark, Scene, Sprite, box_of, looping, once
from lolo.picture.vision import LIT, Vision, look
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import DOWN, TILE, UP, Direction, square
from lolo.rules.state import State

_DOOR_TICKS = 24


class Animation:
    """Draws states as scenes. It has its own clock, so water ripples while the rules stand still."""

    def __init__(self, theme: str = atlas.DEFAULT_THEME) -> None:
        self.theme = theme
        self.clock = 0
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
            if event.what in EFFECTS and vision.sees(square(event.x, event.y)):
                self._effects += [(effect, event.x, event.y, self.clock) for effect in EFFECTS[event.what]]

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
        self, state: State, vision: Vision | None = None, gaze: bool = False, extra: Iterable[Mark] = ()
    ) -> Scene:
        """`gaze` shades the dangerous floor, and `extra` goes on top of everything."""
        vision, clock = vision or look(state), self.clock
        ground = self._ground
        if ground is None or ground.tiles is not state.board.tiles:
            ground = self._ground = Ground(state.board)
        marks = fixtures(state, ground, clock, self._age(self._door_opened))
        if gaze and not state.over:
            marks += overlays.dangerous_floor(state, vision)
        marks += actors.underneath(state, vision, clock)
        flames = actors.flames(state, clock)
        marks += flames
        marks += actors.standing(state, vision, clock)
        replaced = game_over.subject(state) if state.over else None
        marks += [actors.hero_sprite(hero, clock) for hero in state.heroes if hero is not replaced]
        marks += actors.shots(state, vision, clock)
        for effect, x, y, began in self._effects:
            marks += effect.draw(x, y, clock - began)
        above = _through_the_dark(state, vision, flames) + actors.fireballs(state, clock)
        flash, shake = 0, (0, 0)
        if state.over:
            last, flash, shake = game_over.frame_at(
                state, self._age(self._game_over and self._game_over[1]), clock
            )
            above += last
        else:
            above += actors.timers(state, vision)
            if state.has_jewel:
                exits = [(x, y, way) for x, y, way in _exits(state, ground) if vision.knows(square(x, y))]
                above += [overlays.exit_arrow(x, y, way, clock) for x, y, way in exits]
        above += extra
        layers = ground.layers(clock, vision)
        return Scene(box_of(state.room), self.theme, layers, marks, vision.fog_of_war, above, flash, shake)

    def _age(self, began: int | None) -> int | None:
        return None if began is None else self.clock - began


def fixtures(state: State, ground: Ground, clock: int, door_age: int | None = None) -> list[Mark]:
    """The exit and the chest."""
    marks: list[Mark] = [
        Sprite(atlas.most_exact(name, "open"), x, y) for name, x, y in ground.exits if state.has_jewel
    ]
    room = state.room
    for door in state.setup.doors:
        if not (0 <= door.inside_x < room.width * TILE and 0 <= door.inside_y < room.height * TILE):
            continue  # a draft's door may be off its wall
        if state.has_jewel and door_age is not None and door_age < _DOOR_TICKS:
            marks.append(
                once(atlas.most_exact("door.opening", door.side.name), door.x, door.y, door_age, _DOOR_TICKS)
            )
        else:
            name = "door.open" if state.has_jewel else "door.shut"
            marks.append(Sprite(atlas.most_exact(name, door.side.name), door.x, door.y))
    return marks + [looping(f"chest.{state.chest}", x, y, clock) for x, y in ground.chests]


def _exits(state: State, ground: Ground) -> list[tuple[int, int, Direction]]:
    """Each exit's corner, and the way for an arrow to point at it from inside the room."""
    doors = [(door.x, door.y, door.side) for door in state.setup.doors]
    return doors or [(x, y, DOWN if y else UP) for _, x, y in ground.exits]


def _through_the_dark(state: State, vision: Vision, flames: list[Mark]) -> list[Mark]:
    if not vision.hides:
        return []
    return actors.eyes(state) + [flame for flame in flames if not state.hero_in_way(flame.x, flame.y)]
