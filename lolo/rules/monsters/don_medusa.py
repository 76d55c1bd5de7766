"""Don Medusa."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Hero, Monster
from lolo.rules.monsters.medusa import Gazer, sees_in_passing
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
        return sees_in_passing(monster, state, hero)
