"""Two ways to prove that the jewel cannot be taken while one of two heroes stands still."""

from collections import deque

from lolo.rules.future import shots_to_come
from lolo.rules.geometry import DOWN
from lolo.rules.kinds import CHEST, LALA, LOLO
from lolo.rules.moves import ACTIONS
from lolo.rules.state import run, start
from lolo.rules.terrain import STAIRS, WALL, Tile
from lolo.solver.budget import Budget
from lolo.solver.proof.prover import Prover

HEROES = {"lolo": LOLO, "lala": LALA}


def is_lost_with_a_wall_for(room, still):
    """Whether the first two proofs call the room lost with a wall for that hero, and stairs under the chest.

    A wall is all that a still hero is, unless a monster could go for him or move him. The stairs make the
    jewel a win, so that the proof cannot rest on the way out.
    """
    for x, y, tile in room.tiles():
        if tile.thing is HEROES[still]:
            room = room.with_tile(x, y, Tile(WALL))
        elif tile.thing in HEROES.values():
            room = room.with_tile(x, y, Tile(tile.terrain, tile.way, LOLO))
        elif tile.thing is CHEST:
            room = room.with_tile(x, y, Tile(STAIRS, thing=CHEST))
    prover = Prover(start(room), Budget(600))
    while prover.relaxed is not None and not prover.is_decided:
        prover.go_on(1)
    return prover.reason is not None


def is_lost_in_every_game_without(room, still):
    """Whether no state of the real rules has the jewel, among all that the other hero's actions lead to."""
    first = run(room, "T" if still == "lolo" else "")
    can_aim = shots_to_come(first) > 0 or room.powers
    states, seen = deque([first]), {first.key()}
    while states:
        state = states.popleft()
        for action in ACTIONS if can_aim else "UDLRW":
            after = state.copy()
            after.act(action)
            if after.has_jewel:
                return False
            if not can_aim:
                after.hero.facing = DOWN
            if not after.over and (key := after.key()) not in seen:
                seen.add(key)
                states.append(after)
    return True
