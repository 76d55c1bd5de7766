"""Where nothing moves but Lolo, all the spots that he can walk between are as good as one state."""

from __future__ import annotations

from typing import final

from lolo.rules.acting import is_quiet
from lolo.rules.arrival import changes_something
from lolo.rules.bodies import HATCHED
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.kinds import HEARTS
from lolo.rules.powers.use import ready_powers
from lolo.rules.state import State
from lolo.solver.proof.gaze import gaze
from lolo.solver.proof.grid import Grid, each, without
from lolo.solver.proof.ground import GroundSets, tiles_of


def is_still(state: State) -> bool:
    """Whether he can only walk, and neither walking nor waiting sets anything else going."""
    lolo = state.hero
    return (
        is_quiet(state)
        and state.lala is None
        and not (lolo.shots or lolo.on_weak_bridge or state.has_jewel or ready_powers(state))
    )


@final
class StillRoom:
    def __init__(self, state: State) -> None:
        self.grid = Grid(state)
        self.grounds: dict[bytes, tuple[GroundSets, int, int]] = {}
        self.visited: dict[bytes, int] = {}

    def ways_on(self, state: State) -> list[tuple[int, Direction]]:
        """Each step that is more than a walk, from each new spot that he can walk to."""
        grid = self.grid
        ground, hearts, halts = self._ground(state)
        bodies = gazers = 0
        for framer in state.framers:
            bodies |= grid.at(framer.x, framer.y)
        for monster in state.monsters:
            if monster.form == HATCHED:
                bodies |= grid.at(monster.x, monster.y)
                gazers |= grid.at(monster.x, monster.y) if monster.species.gazes and not monster.asleep else 0
        deadly = gaze(grid, gazers, DIRECTIONS, ground.may_cover | hearts, bodies)
        plain = without(grid.inside, grid.overlaps(bodies) | deadly | halts)
        elsewhere = state.copy()
        elsewhere.hero.place(0, 0)
        key = elsewhere.key()
        visited = self.visited.get(key, 0)
        lolo = without(grid.flood(grid.at(state.hero.x, state.hero.y), ground.walks, plain), visited)
        self.visited[key] = visited | lolo
        return [
            (spot, way)
            for way in DIRECTIONS
            for spot in each(
                lolo & ground.walks[way.index] & (grid.moved(halts, way, -1) | grid.moved(bodies, way, -2))
            )
        ]

    def _ground(self, state: State) -> tuple[GroundSets, int, int]:
        """With its hearts, and the spots on which standing changes something."""
        known = self.grounds.get(state.board.changes)
        if known is None:
            grid = self.grid
            tiles = tiles_of(state, grid)
            halts = hearts = 0
            for spots in tiles.values():
                for spot in each(spots):
                    x, y = grid.position(spot)
                    halts |= spot if changes_something(state, x, y) else 0
                    hearts |= spot if state.board.tile_at(x, y).thing in HEARTS else 0
            known = self.grounds[state.board.changes] = GroundSets(grid, tiles, [], False), hearts, halts
        return known


def walk_to(state: State, x: int, y: int) -> str:
    """The actions of a walk there that changes nothing, found on the rules."""
    walks = [(state, "")]
    seen = {(state.hero.x, state.hero.y)}
    for before, walk in walks:
        if before.hero.x == x and before.hero.y == y:
            return walk
        for way in DIRECTIONS:
            after = before.after(way.action)
            place = after.hero.x, after.hero.y
            is_plain = after.framers == before.framers and not changes_something(state, place[0], place[1])
            if is_plain and not after.over and place not in seen:
                seen.add(place)
                walks.append((after, walk + way.action))
    raise RuntimeError("the map of a still room disagrees with the rules")
