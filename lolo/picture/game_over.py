"""The animations of a death and of a win. Each comes to rest on a picture that shows what happened."""

from __future__ import annotations

from math import cos, sin
from typing import NamedTuple

from lolo.picture import actors, overlays
from lolo.picture.sprite import OPAQUE, Mark, Sprite, looping, once
from lolo.picture.vision import hero_at
from lolo.rules.bodies import Hero
from lolo.rules.events import Death, Happening
from lolo.rules.geometry import TILE, Direction, Rect, dominant_direction, square
from lolo.rules.state import State

# The petrify sequence, in ticks from the gaze: stone, then snakes, then the crumble.
SNAKES_LEAVE = 28
SNAKES_ARRIVE = 58
CRUMBLE_BEGINS = 72
CRUMBLE_ENDS = 108

_OTHER_DEATH = 48
_CELEBRATION = 84
_CONFETTI = 36
_FLASH_TICKS = 10

LENGTHS = {
    Happening.PETRIFIED: CRUMBLE_ENDS,
    Happening.CAUGHT: _OTHER_DEATH,
    Happening.SCORCHED: _OTHER_DEATH,
    Happening.BURNED: _OTHER_DEATH,
    Happening.DROWNED: _OTHER_DEATH,
    Happening.WON: _CELEBRATION,
}
TIMED_SOUNDS = {Happening.PETRIFIED: {SNAKES_LEAVE: "snakes", CRUMBLE_BEGINS: "crumble"}}


class GameOverFrame(NamedTuple):
    """One moment of an animation. It is drawn instead of the `subject`, and shows through any darkness."""

    marks: list[Mark]
    flash: int = 0
    shake: tuple[int, int] = (0, 0)


def subject(state: State) -> Hero:
    """The hero that the animation is of: the one who died, or else the last to leave."""
    return hero_at(state, state.death.victim if state.death else None)


def length_of(state: State) -> int:
    """How many ticks the end of a finished game takes to show."""
    return LENGTHS[Happening.WON if state.death is None else state.death.how]


def frame_at(state: State, age: int | None, clock: int) -> GameOverFrame:
    """`age` counts ticks from the end of the game; None gives the picture that the sequence rests on."""
    death = state.death
    length = length_of(state)
    age = length if age is None else min(age, length)
    if death is None:
        return _celebrate(state, age, clock)
    if death.how is Happening.PETRIFIED:
        return _petrify(state, death, age, clock)
    return _other_death(state, death, age, clock)


def _petrify(state: State, death: Death, age: int, clock: int) -> GameOverFrame:
    hero, source = subject(state), death.source
    x, y = hero.x, hero.y - actors.raft_lift(hero)
    way, distance = _line(source, hero.rect)
    marks: list[Mark] = []
    if not SNAKES_LEAVE <= age < CRUMBLE_BEGINS:
        marks += overlays.lane(source, way, distance, "red")
    else:
        head = (
            distance * min(age - SNAKES_LEAVE, SNAKES_ARRIVE - SNAKES_LEAVE) // (SNAKES_ARRIVE - SNAKES_LEAVE)
        )
        tail = distance * max(age - SNAKES_ARRIVE, 0) // (CRUMBLE_BEGINS - SNAKES_ARRIVE)
        # Laid from the head back, so that the snakes travel rather than appear.
        head_x, head_y = source.left + way.dx * head, source.top + way.dy * head
        marks += actors.stream(f"snake_wave.{way.name}", head_x, head_y, way.opposite, 0, head - tail, clock)
    marks += _killer_sprite(state, clock)
    if age < CRUMBLE_BEGINS:
        shiver = age // 2 % 2 if age >= SNAKES_ARRIVE else 0
        marks.append(Sprite(f"{hero.name}.stone.{hero.facing.name}", x + shiver, y))
    else:
        marks.append(once(f"{hero.name}.crumble", x, y, age - CRUMBLE_BEGINS, CRUMBLE_ENDS - CRUMBLE_BEGINS))
    flash = max(_FLASH_TICKS - age, 0) * 16
    return GameOverFrame(marks, flash, _shake(age if age < CRUMBLE_BEGINS else age - CRUMBLE_BEGINS))


def _other_death(state: State, death: Death, age: int, clock: int) -> GameOverFrame:
    hero = subject(state)
    x, y = hero.x, hero.y
    resting = age == _OTHER_DEATH
    frame = 1 if resting else age // 6 % 2
    killer = actors.killer(state)
    marks: list[Mark] = []
    if death.how is Happening.SCORCHED and killer is not None:
        way = killer.facing
        marks += overlays.lane(killer.rect, way, way.along(x - killer.x, y - killer.y), "orange")
    marks += _killer_sprite(state, clock)
    if death.how is Happening.DROWNED:
        # He stops short of the last frame, so that there is something left to see.
        marks.append(
            once(f"{hero.name}.drowning", x, y, min(age, _OTHER_DEATH * 2 // 3 - 1), _OTHER_DEATH * 4 // 3)
        )
    elif death.how is Happening.CAUGHT:
        hop = max(age * (16 - age), 0) // 12
        marks.append(Sprite(f"{hero.name}.hurt", x, y - hop, frame))
    else:
        marks.append(Sprite(f"{hero.name}.burnt", x, y - actors.raft_lift(hero), frame))
        if not resting:
            marks.append(looping("bridge.burning", x, y, clock))
    if resting:
        cause = death.source if killer is None else killer.rect
        bubble = square(cause.left, cause.top - TILE + 2)
        if killer is not None and y < killer.y and bubble.intersects(hero.rect):  # it would hide him
            bubble = square(cause.left + TILE - 2, cause.top - TILE // 4)
        marks.append(Sprite("alert", bubble.left, bubble.top))
    return GameOverFrame(marks, 0, (0, 0) if death.how is Happening.DROWNED else _shake(age))


def _celebrate(state: State, age: int, clock: int) -> GameOverFrame:
    hero = subject(state)
    x, y = hero.x, hero.y
    bounce = age % 21
    marks: list[Mark] = [looping(f"{hero.name}.cheer", x, y - bounce * (21 - bounce) // 22, clock)]
    if age < _CELEBRATION:
        for piece in range(_CONFETTI):
            turn, reach = piece * 2.4, 14 + piece * 37 % 50  # the golden angle spreads them evenly
            far = reach * (1 - 0.92**age)
            flutter = 2 * sin(age / 5 + piece)
            alpha = min(OPAQUE, (_CELEBRATION - age) * 16)
            across, down = far * cos(turn) + flutter, far * sin(turn) * 0.6 + age * (0.4 + piece % 4 / 8)
            marks.append(Sprite("confetti", x + 6 + round(across), y + 6 + round(down), piece % 6, alpha))
    return GameOverFrame(marks)


def _killer_sprite(state: State, clock: int) -> list[Mark]:
    killer = actors.killer(state)
    return [] if killer is None else [actors.monster_sprite(state, killer, clock)]


def _line(source: Rect, target: Rect) -> tuple[Direction, int]:
    way = dominant_direction((source.left, source.top), (target.left, target.top))
    return way, way.along(target.left - source.left, target.top - source.top)


def _shake(age: int) -> tuple[int, int]:
    size = max(3 - age // 4, 0)
    return ((size, 0), (0, -size), (-size, 0), (0, size))[age % 4]
