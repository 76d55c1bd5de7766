"""Moby."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import Direction
from lolo.rules.monsters.medusa import sees
from lolo.rules.monsters.species import Species, faces_lolo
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
    moves_lolo = True
    flags_are_complete = True

    def holds_lolo(self, monster: Monster, state: State) -> bool:
        return faces_lolo(monster, state) and sees(monster, state, state.lolo.x, state.lolo.y)

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        return [monster.facing]

    def decide(self, monster: Monster, state: State) -> bool:
        if self.holds_lolo(monster, state) and force(state, monster.facing.opposite):
            state.report(Happening.DRAGGED, state.lolo.x, state.lolo.y)
        return False
