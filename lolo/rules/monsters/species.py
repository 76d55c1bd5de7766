"""What a kind of monster can decide. The defaults make one that is still and harmless."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.rules.bodies import Hero, Monster
from lolo.rules.geometry import DIRECTIONS, Direction, dominant_direction
from lolo.rules.kinds import Kind

if TYPE_CHECKING:
    from lolo.rules.state import State


class Species(Kind):
    """The behaviour of a hatched monster. It keeps nothing itself: the Monster is what states copy."""

    turns = "facing"
    provides_cover = True
    gazes: bool = False  # `petrifies` is asked on every tick
    grasps: bool = False  # `holds` is asked whenever a hero tries to walk
    fires: bool = False  # it may breathe fire
    walks: bool = False  # it may leave its place unaided
    patrols: bool = False  # it walks only along the axis that it faces
    mimics: bool = False  # it walks only when a hero does, whichever way he faces, so his very route matters
    deadly: bool = False  # it kills by stepping into a hero; a harmless walker is blocked by him
    moves_heroes: bool = False  # it may drag or shove a hero
    waits_for_last_heart: bool = False  # until then it does nothing
    # The flags above tell all that it can do: it moves nothing but itself and, by `force`, heroes, in
    # ordinary steps, and changes nothing else. Proofs reason about a monster only if it says this.
    flags_are_complete: bool = False

    def __init__(self) -> None:
        # It does nothing but stand there, and perhaps gaze, so the tick need not ask it.
        self.is_inert = self.flags_are_complete and not (self.walks or self.fires or self.moves_heroes)

    def decide(self, monster: Monster, state: State) -> bool:
        """Its turn while at rest. True if it has begun a step, which then moves on this same tick."""
        return False

    def arrive(self, monster: Monster, state: State) -> None:
        """It has just finished a step."""

    def is_awake(self, monster: Monster, state: State) -> bool:
        return not (monster.asleep or (self.waits_for_last_heart and state.hearts_left > 0))

    def roams(self, monster: Monster, state: State) -> bool:
        """Whether it is trying to walk now."""
        return self.walks and self.is_awake(monster, state)

    def may_act(self, monster: Monster, state: State) -> bool:
        """Whether it could do anything but gaze, wherever a hero went, with the hearts as they are."""
        return not self.is_inert and (not self.flags_are_complete or self.is_awake(monster, state))

    def is_predictable(self, monster: Monster) -> bool:
        """Whether its flags tell all that it can do from now on."""
        return self.flags_are_complete

    def ways_to_walk(self, monster: Monster) -> list[Direction]:
        return [monster.facing, monster.facing.opposite] if self.patrols else DIRECTIONS

    def is_still(self, monster: Monster, state: State) -> bool:
        """Whether it does nothing new while a hero is between sub-cells, so those ticks can be skipped."""
        return not self.roams(monster, state)

    def can_be_egged(self, monster: Monster) -> bool:
        """Once false, it stays false."""
        return not monster.asleep

    def petrifies(self, monster: Monster, state: State, hero: Hero) -> bool:
        return False

    def holds(self, monster: Monster, state: State, hero: Hero) -> bool:
        return False

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        """The lines in which a hero would now be attacked from afar, as far as the first cover."""
        return []


def way_to(monster: Monster, hero: Hero) -> Direction:
    return dominant_direction((monster.x, monster.y), (hero.x, hero.y))


def is_in_line(monster: Monster, hero: Hero) -> bool:
    return monster.x == hero.x or monster.y == hero.y


def faces(monster: Monster, hero: Hero) -> bool:
    """Whether he is exactly in the line ahead of it."""
    return is_in_line(monster, hero) and way_to(monster, hero) is monster.facing
