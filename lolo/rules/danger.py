"""Which lanes are dangerous now: for the shading, click-to-walk and the solver."""

from __future__ import annotations

from typing import final

from lolo.rules.board import HELD
from lolo.rules.bodies import HATCHED, Hero, Monster
from lolo.rules.geometry import STEP, TILE, Direction, Rect, square
from lolo.rules.kinds import STOPS_GAZE
from lolo.rules.state import State


def lane_length(state: State, monster: Monster, way: Direction, hero: Hero | None = None) -> int:
    """How many pixels of a monster's lane lie open that way, up to the first cover.

    For a `hero`, the other one is cover too.
    """
    length = _open_length(state, monster, way)
    other = None if hero is None else state.other(hero)
    if (
        hero is not None
        and other is not None
        and state.is_shielded(hero, way.ahead(monster.rect, length), monster)
    ):
        return max(way.along(other.x - monster.x, other.y - monster.y) - TILE, 0)
    return length


def _open_length(state: State, monster: Monster, way: Direction) -> int:
    length = 0
    x, y = monster.x, monster.y
    aligned = (x | y) % STEP == 0
    while True:
        # Only a sub-cell that is held or solid can hold cover, and the wall ends the loop.
        bits = state.board.ahead(x, y, way) if aligned else HELD
        if bits & (STOPS_GAZE | HELD) and state.is_covered(way.ahead(square(x, y), STEP), monster):
            spare = 0
            while not state.is_covered(way.ahead(square(x, y), spare + 1), monster):
                spare += 1
            return length + spare
        x += way.dx * STEP
        y += way.dy * STEP
        length += STEP


def threats(state: State) -> list[tuple[Monster, Direction]]:
    """Each gaze, line of fire and pull, by its monster and its way."""
    return [
        (monster, way)
        for monster in state.monsters
        if monster.form == HATCHED
        for way in monster.species.threatens(monster, state)
    ]


@final
class Lane:
    """One threat, as far as the first cover. Its monster's species tells a gaze, fire and a pull apart."""

    def __init__(self, state: State, monster: Monster, way: Direction, hero: Hero | None = None) -> None:
        self.monster = monster
        self.way = way
        self.length = lane_length(state, monster, way, hero)

    @property
    def area(self) -> Rect:
        """All that Lolo could overlap while he is in it, which takes in a heart at its end."""
        return self.way.ahead(self.monster.rect, self.length + TILE)

    def spots(self) -> list[tuple[int, int]]:
        """Each (x, y) in it at which Lolo would have no cover, if he could stand there."""
        monster, way = self.monster, self.way
        return [
            (monster.x + way.dx * (TILE + gap), monster.y + way.dy * (TILE + gap))
            for gap in range(0, self.length + 1, STEP)
        ]


def lanes(state: State, hero: Hero | None = None) -> list[Lane]:
    """As they are for a hero, or for the one whose turn it is."""
    return [Lane(state, monster, way, hero or state.hero) for monster, way in threats(state)]
