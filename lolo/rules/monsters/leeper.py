"""Leeper."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE
from lolo.rules.monsters.species import Species
from lolo.rules.monsters.walker import chase

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Leeper(Species):
    name = "leeper"
    symbol = "L"
    rule = (
        "Chases Lolo but does no harm. When it touches him it falls asleep for good, as a block that cannot "
        "be pushed or shot."
    )
    walks = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        self.arrive(monster, state)
        return not monster.asleep and chase(monster, state)

    def arrive(self, monster: Monster, state: State) -> None:
        for hero in state.heroes:
            dx = abs(hero.x - monster.x)
            dy = abs(hero.y - monster.y)
            shares_an_edge = max(dx, dy) == TILE and dx != dy
            if shares_an_edge and not monster.asleep:
                monster.asleep = True
                state.report(Happening.FELL_ASLEEP, monster.x, monster.y)
