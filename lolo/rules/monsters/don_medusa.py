"""Don Medusa."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Hero, Monster
from lolo.rules.monsters.medusa import Gazer, sees
from lolo.rules.monsters.walker import step

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class DonMedusa(Gazer):
    name = "don_medusa"
    symbol = "D"
    rule = (
        "Has Medusa's gaze, and patrols one line at Lolo's speed, turning back at anything in his way. "
        "His touch kills. Penned in, he still gazes. Shots do nothing to him."
    )
    walks = True
    patrols = True
    deadly = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        return step(monster, state, monster.facing) or step(monster, state, monster.facing.opposite)

    def may_act(self, monster: Monster, state: State) -> bool:
        return True

    def roams(self, monster: Monster, state: State) -> bool:
        return True

    def petrifies(self, monster: Monster, state: State, hero: Hero) -> bool:
        x, y = hero.x, hero.y
        # Going opposite ways, an odd gap skips zero: passing within a tick counts as being level.
        if (x - monster.x) * (hero.was_x - monster.was_x) < 0:
            x = monster.x
        if (y - monster.y) * (hero.was_y - monster.was_y) < 0:
            y = monster.y
        return (x == monster.x or y == monster.y) and sees(monster, state, hero, x, y)
