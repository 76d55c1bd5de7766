"""What the rules report as it happens. Sound and animation react to events, and never feed back."""

from __future__ import annotations

from enum import Enum, auto
from typing import final

from lolo.rules.geometry import Rect


class Happening(Enum):
    STEPPED = auto()
    BUMPED = auto()
    PUSHED = auto()
    HEART_TAKEN = auto()
    SHOTS_GAINED = auto()
    CHEST_OPENED = auto()
    JEWEL_TAKEN = auto()
    MONSTER_VANISHED = auto()
    WON = auto()
    LEFT = auto()  # one hero, with the other still to follow
    TURN_PASSED = auto()

    PETRIFIED = auto()
    CAUGHT = auto()
    SCORCHED = auto()
    DROWNED = auto()
    BURNED = auto()

    SHOT_FIRED = auto()
    SHOT_FIZZLED = auto()
    EGGED = auto()
    EGG_CRACKED = auto()
    HATCHED = auto()
    BLASTED = auto()
    RETURNED = auto()
    RAFT_LAUNCHED = auto()
    RAFT_BOARDED = auto()
    RAFT_SANK = auto()

    FIRE_BREATHED = auto()
    FIRE_STOPPED = auto()
    FELL_ASLEEP = auto()
    TURNED_TO_STONE = auto()  # a monster; a hero is PETRIFIED
    ROLLED = auto()
    SHOVED = auto()
    DRAGGED = auto()

    BRIDGE_CRACKED = auto()
    BRIDGE_FELL = auto()
    BRIDGE_BURNED = auto()
    POWER_GRANTED = auto()
    ROCK_SMASHED = auto()
    BRIDGE_BUILT = auto()
    ARROW_TURNED = auto()


@final
class Event:
    """Something that happened on `tick`, at the tile-sized square whose corner is (x, y)."""

    def __init__(self, what: Happening, tick: int, x: int, y: int, hero: int = -1) -> None:
        self.what = what
        self.hero = hero  # the index of the one who did or suffered it, or -1
        self.tick = tick
        self.x = x
        self.y = y

    def __repr__(self) -> str:
        return f"Event({self.what.name}, tick={self.tick}, x={self.x}, y={self.y})"


@final
class Death:
    """How a hero died. `source` is where the killer was: a monster, its fire, or the ground that gave way."""

    def __init__(self, victim: int, how: Happening, cause: str, source: Rect) -> None:
        self.victim = victim  # the hero's index
        self.how = how
        self.cause = cause
        self.source = source
