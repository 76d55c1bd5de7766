"""Puffs, sparkles and splashes. Each is drawn from one event and its age, and cannot affect the game."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, sin, tau
from typing import NamedTuple

from lolo.picture.sprite import OPAQUE, Mark, Sprite, looping, once, outline
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE, Rect

_FADE_TICKS = 10
_FAREWELL_TICKS = 36
_TURN_TICKS = 24


class Effect(NamedTuple):
    ticks: int
    draw: Callable[[int, int, int], list[Mark]]  # from the event's x and y, and its age
    shows_through: bool = False  # darkness and fog, as fire does


def _burst(name: str, ticks: int) -> Effect:
    return Effect(ticks, lambda x, y, age: [once(name, x, y, age, ticks)])


def _ring(name: str, count: int, radius: int, ticks: int) -> Effect:
    """Bursts that fly apart, slowing as they go."""

    def draw(x: int, y: int, age: int) -> list[Mark]:
        far = radius * (1 - (1 - age / ticks) ** 2)
        turns = [tau * (index + 0.5) / count for index in range(count)]
        return [
            once(name, x + round(far * cos(turn)), y + round(far * sin(turn)), age, ticks) for turn in turns
        ]

    return Effect(ticks, draw)


def _rise(name: str, height: int, ticks: int) -> Effect:
    """A prize held up over a hero's head."""

    def draw(x: int, y: int, age: int) -> list[Mark]:
        lift = 8 + round(height * (1 - (1 - age / ticks) ** 3))
        return [Sprite(name, x, y - lift, 0, min(OPAQUE, OPAQUE * (ticks - age) // _FADE_TICKS))]

    return Effect(ticks, draw)


def _blasted(x: int, y: int, age: int) -> list[Mark]:
    return [Sprite("egg.cracked", x + age, y - 5 * age + age * age // 8, 1, OPAQUE - 12 * age)]


def _picked_out(x: int, y: int, age: int) -> list[Mark]:
    """A frame closes in on the hero whose turn has come, and leaves the face clear."""
    far = max(12 - age, 1)
    frame = Rect(x - far, y - far, x + TILE + far, y + TILE + far)
    return outline(frame, "gold", min(OPAQUE, OPAQUE * (_TURN_TICKS - age) // _FADE_TICKS))


def farewell(hero: str) -> Effect:
    """A hero who leaves before the other cheers, and fades from the exit."""

    def draw(x: int, y: int, age: int) -> list[Mark]:
        alpha = min(OPAQUE, OPAQUE * (_FAREWELL_TICKS - age) // (2 * _FADE_TICKS))
        return [looping(f"{hero}.cheer", x, y - age // 6, age, alpha)]

    return Effect(_FAREWELL_TICKS, draw)


_PUFF = _burst("puff", 16)
_SPLASH = _burst("splash", 24)
_RUBBLE = _burst("rubble", 24)
_GLINT = _burst("sparkle", 16)

# Steps, bumps and the like show in the movement itself, and deaths and the win in `game_over`.
EFFECTS: dict[Happening, tuple[Effect, ...]] = {
    Happening.HEART_TAKEN: (_ring("sparkle", 4, 14, 20),),
    Happening.SHOTS_GAINED: (_rise("icon.shot", 10, 40),),
    Happening.POWER_GRANTED: (_ring("sparkle", 8, 24, 36),),
    Happening.CHEST_OPENED: (_ring("sparkle", 6, 20, 36),),
    Happening.JEWEL_TAKEN: (_ring("sparkle", 8, 30, 36), _rise("jewel", 12, 56)),
    Happening.LEFT: (_ring("sparkle", 6, 20, 36),),
    Happening.TURN_PASSED: (Effect(_TURN_TICKS, _picked_out),),
    Happening.MONSTER_VANISHED: (_burst("puff", 24),),
    Happening.SHOT_FIZZLED: (_GLINT,),
    Happening.EGGED: (_burst("puff", 12), _ring("sparkle", 4, 12, 16)),
    Happening.HATCHED: (_PUFF,),
    Happening.BLASTED: (_PUFF, Effect(20, _blasted)),
    Happening.RETURNED: (_PUFF,),
    Happening.RAFT_LAUNCHED: (_SPLASH,),
    Happening.RAFT_SANK: (_SPLASH,),
    Happening.FIRE_STOPPED: (_burst("puff", 28)._replace(shows_through=True),),
    Happening.TURNED_TO_STONE: (_ring("rubble", 6, 22, 48), _burst("basilisk.turning_to_stone", 48)),
    Happening.BRIDGE_CRACKED: (_RUBBLE,),
    Happening.BRIDGE_FELL: (_SPLASH, _RUBBLE),
    Happening.BRIDGE_BURNED: (_PUFF,),
    Happening.ROCK_SMASHED: (_PUFF, _ring("rubble", 4, 10, 24)),
    Happening.BRIDGE_BUILT: (_PUFF,),
    Happening.ARROW_TURNED: (_ring("sparkle", 4, 10, 16),),
}
