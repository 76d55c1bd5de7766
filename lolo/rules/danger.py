"""Where it is deadly to stand now: for overlays, click-to-walk and the solver."""

from __future__ import annotations

from lolo.rules.board import HELD
from lolo.rules.bodies import HATCHED, Monster
from lolo.rules.geometry import STEP, TILE, Direction, square
from lolo.rules.kinds import STOPS_GAZE
from lolo.rules.state import State


def reach(state: State, monster: Monster, way: Direction) -> int:
    """How many pixels of a monster's lane lie open that way, up to the first cover."""
    length = 0
    x, y = monster.x, monster.y
    aligned = (x | y) % STEP == 0
    while True:
        # Only a sub-cell that is held or solid can hold cover, and the wall ends the loop.
        bits = state.board.ahead(x, y, way) if aligned else HELD
        if bits & (STOPS_GAZE | HELD) and state.is_covered(way.ahead(square(x, y), STEP), monster):
            spare = 0
            while not state.is_covered(way.ahead(square(x, y), spare + 1), monster):
                spare += 1
            return length + spare
        x += way.dx * STEP
        y += way.dy * STEP
        length += STEP


def threats(state: State) -> list[tuple[Monster, Direction]]:
    """Each gaze and line of fire, by its monster and its way."""
    return [
        (monster, way)
        for monster in state.monsters
        if monster.form == HATCHED
        for way in monster.species.threatens(monster, state)
    ]


def deadly_spots(state: State) -> set[tuple[int, int]]:
    """Each (x, y) in a threatened lane at which Lolo would have no cover, if he could stand there."""
    return {
        (monster.x + way.dx * (TILE + gap), monster.y + way.dy * (TILE + gap))
        for monster, way in threats(state)
        for gap in range(0, reach(state, monster, way) + 1, STEP)
    }
