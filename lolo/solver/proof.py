"""Grounds for saying that a room cannot be won."""

from lolo.rules import eggs
from lolo.rules.bodies import GONE, HATCHED, NO_RAFT
from lolo.rules.future import can_make_eggs
from lolo.rules.geometry import STEP, TILE
from lolo.rules.kinds import CHEST, HEART, SHOT_HEART
from lolo.rules.monsters.species import Species
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.rules.summary import in_tiles
from lolo.rules.terrain import (
    ARROW,
    BRIDGE,
    BURNING_BRIDGE,
    CRACKED_BRIDGE,
    CRUMBLING_BRIDGE,
    FLOOR,
    LAVA,
    WATER,
    Terrain,
    Tile,
)
from lolo.solver.search.estimate import Estimator
from lolo.solver.search.prices import LOST

_HARMLESS = Species()


def plain_reason(state: State, estimator: Estimator) -> str | None:
    """Why the room is lost, where even the estimator's easier game shows it."""
    if estimator.estimate(state, False) != LOST:
        cleared = state.copy()
        cleared.has_jewel = True
        if can_make_eggs(state):
            cleared = eased(cleared)
        for monster in cleared.monsters:
            eggs.remove(cleared, monster)
        return "Lolo cannot reach the exit" if estimator.estimate(cleared, False) == LOST else None
    goal = estimator.lost_goal
    thing = state.board.tile_at(goal.x, goal.y).thing
    if state.has_jewel or thing is None:
        return "Lolo cannot reach the exit"
    what = f"the {'chest' if thing is CHEST else 'heart'} at {in_tiles(goal.x, goal.y)}"
    return f"no cover can reach {what}" if estimator.lost_to_gaze else f"Lolo cannot reach {what} alive"


def is_timeless(state: State) -> bool:
    """Whether the search over deeds leaves out nothing that Lolo could do, because only he ever moves."""
    if can_make_eggs(state) or state.burning or state.fires or state.lolo.moving or _replacements(state):
        return False
    return not any(
        monster.form != GONE and (monster.form != HATCHED or _is_restless(monster.species))
        for monster in state.monsters
    )


def eased(state: State) -> State:
    """A timeless state in which Lolo can do all that he can in this one, and more."""
    easy = state.copy()
    shelled = can_make_eggs(state)
    replacements = _replacements(state)
    if shelled:
        replacements |= dict.fromkeys((WATER, CRUMBLING_BRIDGE, CRACKED_BRIDGE), FLOOR)
    for column, row, _ in state.room.tiles():
        tile = state.board.tile_at(column * TILE, row * TILE)
        if tile.terrain in replacements or tile.thing is SHOT_HEART:
            ground = Tile(replacements[tile.terrain]) if tile.terrain in replacements else tile.bare()
            thing = HEART if tile.thing is SHOT_HEART else tile.thing
            easy.board.set_tile(column * TILE, row * TILE, ground.with_thing(thing) if thing else ground)

    # Whatever could move might be out of his way, or might be cover against any gaze.
    stray_cover = False
    for monster in easy.monsters:
        loose = monster.species.walks or (shelled and monster.species.can_be_egged(monster))
        if monster.form != GONE and (loose or monster.form != HATCHED):
            eggs.remove(easy, monster)
            stray_cover = True
    for monster in easy.monsters:
        if stray_cover or not monster.species.gazes:
            monster.species = _HARMLESS

    lolo = easy.lolo
    lolo.place(lolo.from_x & -STEP, lolo.from_y & -STEP)
    lolo.forced = False
    lolo.shots = 0
    lolo.raft = lolo.raft_behind = NO_RAFT
    easy.on_weak_bridge = easy.on_weak_bridge and not shelled
    easy.shot = None
    easy.fires = []
    easy.burning = []
    return easy


def _is_restless(species: Species) -> bool:
    return species.walks or species.fires or species.grasps


def _replacements(state: State) -> dict[Terrain, Terrain]:
    """Easier ground for where a power brings in timing or aim."""
    powers = [power.name for power in unspent_powers(state)]
    easier = {BURNING_BRIDGE: BRIDGE}
    if "bridge" in powers:
        easier[LAVA] = WATER
    if "arrow" in powers:
        easier[ARROW] = FLOOR
    present = {tile.terrain for tile in state.board.tiles}
    return {terrain: other for terrain, other in easier.items() if terrain in present}
