"""Rocky."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE
from lolo.rules.monsters.species import Species, way_to
from lolo.rules.monsters.walker import is_open, step
from lolo.rules.walking import force

if TYPE_CHECKING:
    from lolo.rules.state import State

STROLL_PACE: Final = 2
STARE_DISTANCE: Final = 2 * TILE


@final
class Rocky(Species):
    name = "rocky"
    symbol = "R"
    rule = (
        "Harmless. Strolls at half speed and at an obstacle turns right, or else left. In Lolo's column it "
        "charges and shoves him as far as there is room. In his row, with a gap of a tile or less, it "
        "stands still."
    )
    walks = True
    moves_heroes = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        hero = state.target(monster)
        if hero.y == monster.y and abs(hero.x - monster.x) <= STARE_DISTANCE:
            return False
        if hero.x == monster.x:
            charge = way_to(monster, hero)
            if is_open(monster, state, charge):
                monster.facing = charge
                if step(monster, state, charge):
                    return True
                self.arrive(monster, state)  # only he is in the way
                return False
        facing = monster.facing
        return (
            step(monster, state, facing, STROLL_PACE)
            or step(monster, state, facing.clockwise, STROLL_PACE)
            or step(monster, state, facing.anticlockwise, STROLL_PACE)
            or step(monster, state, facing.opposite, STROLL_PACE)
        )

    def arrive(self, monster: Monster, state: State) -> None:
        """Shove him. Both set off on the next tick, so one shove follows another with no chance to escape."""
        hero = state.target(monster)
        if hero.x == monster.x and abs(hero.y - monster.y) == TILE:
            way = way_to(monster, hero)
            if is_open(monster, state, way) and force(state, hero, way):
                monster.facing = way
                monster.start_step(state.board, way)
                state.report(Happening.SHOVED, monster.x, monster.y)
