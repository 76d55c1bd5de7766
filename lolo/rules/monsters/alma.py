"""Alma."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.monsters.species import Species, way_to
from lolo.rules.monsters.walker import chase, step

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Alma(Species):
    name = "alma"
    symbol = "A"
    rule = (
        "Chases Lolo from the start, and its touch kills. In his row it rolls at him, and cannot turn until "
        "something stops it."
    )
    walks = True
    deadly = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        if monster.rolling and step(monster, state, monster.facing):
            return True
        hero = state.target(monster)
        monster.rolling = monster.y == hero.y and step(monster, state, way_to(monster, hero))
        if monster.rolling:
            state.report(Happening.ROLLED, monster.x, monster.y)
        return monster.rolling or chase(monster, state)
