"""The doors in a room's walls: shut, opening, open or locked."""

from __future__ import annotations

from lolo.picture import atlas
from lolo.picture.sprite import Mark, Sprite, once
from lolo.rules.doors import Door
from lolo.rules.geometry import TILE
from lolo.rules.labyrinth import Journey
from lolo.rules.state import State

_OPENING_TICKS = 24
_MOST_SHOWN = 999  # a padlock has room for three digits
_DIGIT_WIDTH = 4
_DIGITS_TOP = 7


def doors(state: State, jewel_age: int | None = None, journey: Journey | None = None) -> list[Mark]:
    """`jewel_age` counts ticks since the jewel was taken, if that was seen. A `journey` adds its locks."""
    room = state.room
    marks: list[Mark] = []
    for door in state.setup.doors:
        if not (0 <= door.inside_x < room.width * TILE and 0 <= door.inside_y < room.height * TILE):
            continue  # a draft's door may be off its wall
        was_open = journey is not None and door.side is journey.entrance
        if not state.is_open(door):
            wanted = journey.rooms_wanted(door.side) if journey else 0
            marks += locked(door, wanted) if wanted else [_sprite(door, "shut")]
        elif jewel_age is not None and jewel_age < _OPENING_TICKS and not was_open:
            marks.append(once(_sprite(door, "opening").name, door.x, door.y, jewel_age, _OPENING_TICKS))
        else:
            marks.append(_sprite(door, "open"))
    return marks


def locked(door: Door, rooms_wanted: int) -> list[Mark]:
    """Bars, and a padlock that says how many more rooms must be cleared."""
    digits = str(min(rooms_wanted, _MOST_SHOWN))
    left = door.x + (TILE - len(digits) * _DIGIT_WIDTH) // 2
    return [
        _sprite(door, "locked"),
        Sprite("padlock.wide" if len(digits) > 2 else "padlock", door.x, door.y),
        *(
            Sprite("padlock.digits", left + place * _DIGIT_WIDTH, door.y + _DIGITS_TOP, int(digit))
            for place, digit in enumerate(digits)
        ),
    ]


def _sprite(door: Door, look: str) -> Sprite:
    return Sprite(atlas.most_exact(f"door.{look}", door.side.name), door.x, door.y)
