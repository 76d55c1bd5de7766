"""The Basilisk."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import HATCHED, Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import STEP, Direction, dominant_direction
from lolo.rules.monsters.medusa import Gazer, sees_in_passing
from lolo.rules.monsters.walker import step

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Basilisk(Gazer):
    """Once she is `asleep` she is a statue."""

    name = "basilisk"
    symbol = "&"
    rule = (
        "Has Medusa's gaze, and shots do nothing to her. She copies each step that Lolo takes, with left and "
        "right swapped, unless she is blocked. If she stops in a Medusa's gaze, she is a statue for good."
    )
    walks = True
    mimics = True

    def decide(self, monster: Monster, state: State) -> bool:
        self.arrive(monster, state)  # her cover may have gone while she stood
        hero = _nearer_hero(monster, state)
        if monster.asleep or not _has_just_set_off(hero):
            return False
        way = hero.heading
        return step(monster, state, way.opposite if way.dx else way, hero.pace)

    def arrive(self, monster: Monster, state: State) -> None:
        if monster.asleep:
            return
        for index in state.setup.gazers:
            gazer = state.monsters[index]
            if gazer.species is not self and gazer.form == HATCHED and _is_seen_by(monster, gazer, state):
                monster.asleep = True
                state.report(Happening.TURNED_TO_STONE, monster.x, monster.y)
                return

    def is_awake(self, monster: Monster, state: State) -> bool:
        return not monster.asleep

    def roams(self, monster: Monster, state: State) -> bool:
        return False

    def may_act(self, monster: Monster, state: State) -> bool:
        return not monster.asleep

    def is_still(self, monster: Monster, state: State) -> bool:
        return not monster.ticks_left

    def is_predictable(self, monster: Monster) -> bool:
        """The proofs take a gaze to be for ever, so they can reason only about her statue."""
        return monster.asleep

    def petrifies(self, monster: Monster, state: State, hero: Hero) -> bool:
        return not monster.asleep and sees_in_passing(monster, state, hero)

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        return [] if monster.asleep else super().threatens(monster, state)


def _nearer_hero(monster: Monster, state: State) -> Hero:
    """Measured from where their steps began, so that setting off cannot settle a tie."""
    first, last = state.heroes[0], state.heroes[-1]
    return last if last is not first and _distance(monster, last) < _distance(monster, first) else first


def _distance(monster: Monster, hero: Hero) -> int:
    return abs(hero.from_x - monster.x) + abs(hero.from_y - monster.y)


def _has_just_set_off(hero: Hero) -> bool:
    """Whether he began a step of his own on this tick. A hop on or off a raft is longer than a step."""
    length = abs(hero.to_x - hero.from_x + hero.to_y - hero.from_y)
    return hero.ticks_left == STEP * hero.pace - 1 and length == STEP and not hero.forced


def _is_seen_by(monster: Monster, gazer: Monster, state: State) -> bool:
    if gazer.x != monster.x and gazer.y != monster.y:
        return False
    way = dominant_direction((gazer.x, gazer.y), (monster.x, monster.y))
    return not state.is_covered(way.gap(gazer.rect, monster.rect), gazer)
