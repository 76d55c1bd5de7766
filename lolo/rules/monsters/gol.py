"""Gol."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from lolo.rules.bodies import Monster
from lolo.rules.geometry import Direction
from lolo.rules.missiles import breathe_fire
from lolo.rules.monsters.species import Species, faces

if TYPE_CHECKING:
    from lolo.rules.state import State


@final
class Gol(Species):
    name = "gol"
    symbol = "G"
    rule = (
        "Sleeps until the last heart, then breathes fire when Lolo is exactly in the line ahead. Cover or a "
        "shot stops the fire. You can run across its line with a gap of a tile and a half, but no nearer."
    )
    fires = True
    waits_for_last_heart = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        if self._is_aimed(monster, state) and not state.is_covered(
            monster.facing.ahead(monster.rect, 1), monster
        ):
            breathe_fire(state, monster)
        return False

    def is_still(self, monster: Monster, state: State) -> bool:
        return not self._is_aimed(monster, state)

    def _is_aimed(self, monster: Monster, state: State) -> bool:
        if self.is_awake(monster, state):
            for hero in state.heroes:
                if faces(monster, hero) and not state.is_shielded(
                    hero, monster.facing.gap(monster.rect, hero.rect), monster
                ):
                    return True
        return False

    def threatens(self, monster: Monster, state: State) -> list[Direction]:
        return [monster.facing] if self.is_awake(monster, state) else []
