"""The spots where a body can rest, and which of them Lolo can walk to without changing anything."""

from __future__ import annotations

from random import Random
from typing import Final, final

from lolo.rules.arrival import changes_something
from lolo.rules.bodies import EGG, HATCHED, NO_RAFT, RAFT, Monster
from lolo.rules.danger import lane_length
from lolo.rules.future import is_mimicked
from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, NONE, RIGHT, STEP, TILE, UP, Direction, Rect, square
from lolo.rules.monsters.species import is_in_line, way_to
from lolo.rules.monsters.walker import is_open
from lolo.rules.state import State
from lolo.solver.search.spot import Spot

# In a ground's byte for a spot, above a bit for each direction in which Lolo may leave it.
HALT: Final = 16  # standing there changes something, so a walk ends on it
_GROUNDS_KEPT: Final = 4096


@final
class SpotMap:
    """One room's spots, and the last survey of them."""

    def __init__(self, state: State) -> None:
        board = state.board
        stride = board.stride
        count = len(board.cells)
        keys = Random(0)
        self.stride = stride
        self.spots = [
            Spot(index, index % stride * STEP - TILE, index // stride * STEP - TILE, keys.getrandbits(44))
            for index in range(count)
        ]
        right = (state.room.width - 1) * TILE
        bottom = (state.room.height - 1) * TILE
        self.inside = [spot for spot in self.spots if 0 <= spot.x <= right and 0 <= spot.y <= bottom]
        for spot in self.spots:
            spot.up = self.spots[spot.index - stride]
            spot.right = self.spots[(spot.index + 1) % count]
            spot.down = self.spots[(spot.index + stride) % count]
            spot.left = self.spots[spot.index - 1]
        for spot in self.inside:
            for level in (spot.up, spot, spot.down):
                spot.overlaps += [level.left, level, level.right]
        self.grounds: dict[bytes, bytes] = {}
        self.surveys = 0
        self.tethers: list[Rect] = []  # where he is the other hero's only cover, and so must stay
        self.estimates = 0
        self.halts: list[Spot] = []  # of the last survey
        self.anchor = self.spots[0]  # the first spot that he can both walk to and come back from

    def at(self, x: int, y: int) -> Spot:
        return self.spots[((y >> 3) + 2) * self.stride + (x >> 3) + 2]

    def ground(self, state: State) -> bytes:
        """What the rules say of each spot, bodies aside."""
        board = state.board
        key = board.changes + b"!" if state.has_jewel else board.changes
        known = self.grounds.get(key)
        if known is not None:
            return known
        ground = bytearray(len(self.spots))
        for spot in self.inside:
            bits = HALT if changes_something(state, spot.x, spot.y) else 0
            for way in DIRECTIONS:
                if not board.bars_hero(spot.x, spot.y, way, 0):
                    bits |= 1 << way.index
            ground[spot.index] = bits
        for door in state.setup.doors:
            ground[self.at(door.doorway_x, door.doorway_y).index] = HALT
        if len(self.grounds) >= _GROUNDS_KEPT:
            self.grounds.clear()
        known = self.grounds[key] = bytes(ground)
        return known

    def survey(self, state: State) -> None:
        """Find the shortest safe walk to each spot. Monsters that are on the move are left to `dodging`."""
        self.surveys += 1
        self._close_off(state)
        ground = self.ground(state)
        start = self.anchor = self.at(state.hero.x, state.hero.y)
        start.reached = self.surveys
        start.came_by = NONE
        start.steps = 0
        start.returnable = not state.hero.on_weak_bridge
        self.halts = []
        spot = last = start
        while state.hero.raft == NO_RAFT:
            bits = ground[spot.index]
            if spot is not start and (
                bits & HALT or (state.hero.on_weak_bridge and _is_off_bridge(state, spot))
            ):
                self.halts.append(spot)
                spot.closed = self.surveys
            else:
                if spot.returnable and spot.index < self.anchor.index:
                    self.anchor = spot
                if bits & 1 and spot.up.reached != self.surveys:
                    last = self._enter(spot, spot.up, UP, ground, last)
                if bits & 2 and spot.right.reached != self.surveys:
                    last = self._enter(spot, spot.right, RIGHT, ground, last)
                if bits & 4 and spot.down.reached != self.surveys:
                    last = self._enter(spot, spot.down, DOWN, ground, last)
                if bits & 8 and spot.left.reached != self.surveys:
                    last = self._enter(spot, spot.left, LEFT, ground, last)
            if spot is last:
                break
            spot = spot.following

    def _enter(self, spot: Spot, onto: Spot, way: Direction, ground: bytes, last: Spot) -> Spot:
        """Gives the end of the queue."""
        if onto.closed == self.surveys or (self.tethers and not self._keeps_cover(onto)):
            return last
        onto.reached = self.surveys
        onto.came_from = spot
        onto.came_by = way
        onto.steps = spot.steps + 1
        onto.returnable = spot.returnable and ground[onto.index] & 1 << way.opposite.index != 0
        last.following = onto
        return onto

    def _keeps_cover(self, spot: Spot) -> bool:
        return all(tether.intersects(square(spot.x, spot.y)) for tether in self.tethers)

    def _close_off(self, state: State) -> None:
        other = state.other(state.hero)
        if self.tethers:
            self.tethers = []
        if other is not None:
            self._close_round(other.to_x, other.to_y)
        for framer in state.framers:
            self._close_round(framer.to_x, framer.to_y)
        for monster in state.monsters:
            if monster.form == EGG:
                self._close_round(monster.to_x, monster.to_y)
            elif monster.form == HATCHED:
                settled = is_settled(monster, state)
                if settled:
                    self._close_round(monster.x, monster.y)
                if not monster.species.fires:  # fire can be outrun
                    for way in monster.species.threatens(monster, state):
                        # A patrol's gaze along its own line is the same wherever it is.
                        if settled or way is monster.facing or way is monster.facing.opposite:
                            self._close_lane(state, monster, way)

    def _close_round(self, x: int, y: int) -> None:
        for spot in self.at(x, y).overlaps:
            spot.closed = self.surveys

    def _close_lane(self, state: State, monster: Monster, way: Direction) -> None:
        spot = self.at(monster.x, monster.y).next(way)
        other = state.other(state.hero)
        if other is not None and is_in_line(monster, other) and way_to(monster, other) is way:
            gap = way.gap(monster.rect, other.rect)
            if not state.is_covered(gap, monster) and state.is_shielded(other, gap, monster):
                self.tethers = [*self.tethers, gap]
        for _ in range(lane_length(state, monster, way, state.hero) // STEP + 1):
            spot = spot.next(way)
            spot.closed = self.surveys

    def reaches(self, spot: Spot) -> bool:
        return spot.reached == self.surveys

    def can_act_from(self, spot: Spot) -> bool:
        """Whether he can walk there and still find everything as it is."""
        return spot.reached == self.surveys and (spot.closed != self.surveys or spot.steps == 0)

    def walk_to(self, spot: Spot) -> str:
        walk = bytearray(spot.steps)
        while spot.steps:
            walk[spot.steps - 1] = ord(spot.came_by.action[0])
            spot = spot.came_from
        return walk.decode("ascii")


def is_settled(monster: Monster, state: State) -> bool:
    """Whether a hatched monster stays where it is, by nature or because it is penned in."""
    if not monster.species.roams(monster, state):
        return True
    if monster.ticks_left or is_open(monster, state, monster.facing):
        return False
    if is_open(monster, state, monster.facing.opposite):
        return False
    side = monster.facing.clockwise
    return monster.species.patrols or not (
        is_open(monster, state, side) or is_open(monster, state, side.opposite)
    )


def _is_off_bridge(state: State, spot: Spot) -> bool:
    return abs(spot.x - state.hero.weak_x) >= TILE or abs(spot.y - state.hero.weak_y) >= TILE


def layout(state: State, spot_map: SpotMap) -> int:
    """A hash of what Lolo's deeds have changed. It leaves out his place, the walkers and the clocks.

    While a monster copies his steps, every step is a deed, so his place counts too.
    """
    total = state.board.checksum << 12
    total += state.hero.shots * 7919 + (state.spent & 0xFFFF) * 104729 + (state.hero.raft + 1) * 15485863
    total += int(state.has_jewel) + 2 * int(state.hero.on_weak_bridge)
    if is_mimicked(state):
        total += spot_map.at(state.hero.x, state.hero.y).zobrist * 227
    other = state.other(state.hero)
    if other is not None:
        total += (
            spot_map.at(other.x, other.y).zobrist * (199 + other.index)
            + other.shots * 613
            + (other.raft + 1) * 6007
        )
    for framer in state.framers:
        total += spot_map.at(framer.to_x, framer.to_y).zobrist
    for monster in state.monsters:
        weight = 2 + monster.form + 5 * (monster.index & 31)
        if monster.form > RAFT or (monster.form == HATCHED and monster.species.roams(monster, state)):
            total += spot_map.spots[monster.form].zobrist * weight
        else:
            total += spot_map.at(monster.x, monster.y).zobrist * weight
    return total
