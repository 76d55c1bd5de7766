"""Moby."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import Direction
from lolo.rules.monsters.medusa import sees
from lolo.rules.monsters.species import Species, faces
from lolo.rules.walking import force

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Moby(Species):
    name = "moby"
    symbol = "W"
    rule = (
        "Drags Lolo toward itself while he is exactly in the line ahead with no cover between, and never "
        "lets go. Held, he can still turn and shoot."
    )
    grasps = True
    moves_heroes = True
    flags_are_complete = True

    def holds(self, monster: Monster, state: State, hero: Hero) -> bool:
        return faces(monster, hero) and sees(monster, state, hero, hero.x, hero.y)

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        return [monster.facing]

    def decide(self, monster: Monster, state: State) -> bool:
        for hero in state.heroes:
            if self.holds(monster, state, hero) and force(state, hero, monster.facing.opposite):
                state.report(Happening.DRAGGED, hero.x, hero.y, hero)
        return False
