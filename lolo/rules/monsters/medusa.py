"""Medusa, and the gaze that Don Medusa and the Basilisk share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from lolo.rules.bodies import Hero, Monster
from lolo.rules.geometry import DIRECTIONS, TILE, Direction, Rect, dominant_direction, square
from lolo.rules.monsters.species import Species, is_in_line
from lolo.rules.room import MAX_SIDE

if TYPE_CHECKING:
    from lolo.rules.state import State

# Measured from her own corner, so they are computed once and travel with a gazer that moves.
SIGHT: Final[list[Rect]] = [way.ahead(square(0, 0), MAX_SIDE * TILE) for way in DIRECTIONS]


class Gazer(Species):
    """A monster that petrifies along its row and its column."""

    gazes = True

    def is_awake(self, monster: Monster, state: State) -> bool:
        return any(
            sight.intersects(square(hero.x - monster.x, hero.y - monster.y))
            for hero in state.heroes
            for sight in SIGHT
        )

    def can_be_egged(self, monster: Monster) -> bool:
        return False

    def petrifies(self, monster: Monster, state: State, hero: Hero) -> bool:
        return is_in_line(monster, hero) and sees(monster, state, hero, hero.x, hero.y)

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        return DIRECTIONS


@final
class Medusa(Gazer):
    name = "medusa"
    symbol = "M"
    rule = (
        "Turns Lolo to stone when he is exactly in her row or column with no cover between. Rocks, framers, "
        "hearts, eggs and monsters are cover, even by half; trees are not. Shots do nothing to her."
    )
    flags_are_complete = True


def sees(monster: Monster, state: State, hero: Hero, x: int, y: int) -> bool:
    """Whether nothing covers a hero at (x, y), in line with the monster."""
    gap = dominant_direction((monster.x, monster.y), (x, y)).gap(monster.rect, square(x, y))
    return not state.is_covered(gap, monster) and not state.is_shielded(hero, gap, monster)


def sees_in_passing(monster: Monster, state: State, hero: Hero) -> bool:
    """Whether a gazer that walks has had a hero in line, with no cover, on this tick."""
    x, y = hero.x, hero.y
    # Going opposite ways, an odd gap skips zero: passing within a tick counts as being level.
    if (x - monster.x) * (hero.was_x - monster.was_x) < 0:
        x = monster.x
    if (y - monster.y) * (hero.was_y - monster.was_y) < 0:
        y = monster.y
    return (x == monster.x or y == monster.y) and sees(monster, state, hero, x, y)
