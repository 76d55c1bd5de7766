"""Rocky."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from lolo.rules.bodies import Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import TILE
from lolo.rules.monsters.species import Species, way_to_lolo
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
        "Harmless. Strolls at half speed and turns right at obstacles. In Lolo's column it charges and "
        "shoves him as far as there is room. In his row, with a gap of a tile or less, it stands still."
    )
    walks = True
    moves_lolo = True
    flags_are_complete = True

    def decide(self, monster: Monster, state: State) -> bool:
        lolo = state.lolo
        if lolo.y == monster.y and abs(lolo.x - monster.x) <= STARE_DISTANCE:
            return False
        if lolo.x == monster.x:
            charge = way_to_lolo(monster, state)
            if is_open(monster, state, charge):
                monster.facing = charge
                if step(monster, state, charge):
                    return True
                self.arrive(monster, state)  # only Lolo is in the way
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
        if state.lolo.x == monster.x and abs(state.lolo.y - monster.y) == TILE:
            way = way_to_lolo(monster, state)
            if is_open(monster, state, way) and force(state, way):
                monster.facing = way
                monster.start_step(state.board, way)
                state.report(Happening.SHOVED, monster.x, monster.y)
