"""Skull."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Monster
from lolo.rules.monsters.species import Species
from lolo.rules.monsters.walker import chase

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Skull(Species):
    name = "skull"
    symbol = "K"
    rule = (
        "Sleeps, harmless, until the last heart. Then it chases Lolo at his own speed, and its touch kills."
    )
    walks = True
    deadly = True
    waits_for_last_heart = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        return self.is_awake(monster, state) and chase(monster, state)
