"""The lanes that gazes and fire could sweep, and how many pushes it takes to cover each part of them."""

from __future__ import annotations

from typing import Final, final

from lolo.rules import eggs
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import HATCHED, Monster
from lolo.rules.danger import lane_length
from lolo.rules.future import can_make_eggs, future_tiles, is_fixed, shots_to_come
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction, Rect, square
from lolo.rules.kinds import CHEST, STOPS_HEROES, STOPS_PUSHES
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.rules.terrain import Tile
from lolo.solver.budget import Budget
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import SpotMap

NEVER: Final = 255  # pushes
_MOST_MONSTERS: Final = 2000
_SPOTS_KEPT: Final = 200_000


@final
class LaneSpot:
    """A spot in a monster's lane, `gap` pixels from its face."""

    def __init__(self, monster: Monster, way: Direction, gap: int) -> None:
        self.monster = monster
        self.lane = 4 * monster.index + way.index
        self.gap = gap
        self.way = way
        self.fire = not monster.species.gazes  # it can be outrun, unlike a gaze
        self.pushes = b""  # until `LaneMap.pushes_to_cover` is asked
        self.priced = 0  # the estimate for which `price` holds
        self.price = 0
        self.also: LaneSpot | None = None  # another lane through the same spot


@final
class LaneMap:
    """Exposures are found with everything movable out of the way, and powers used wherever they help."""

    def __init__(self, state: State, spot_map: SpotMap, budget: Budget) -> None:
        self.budget = budget
        self.spot_map = spot_map
        self.bare = _without_movables(state)
        self.heartless = _without_hearts(self.bare)
        self.holds_lolo = self._spots_free_of(state, STOPS_HEROES)
        self.holds_load = self._spots_free_of(state, STOPS_PUSHES)
        # Until the jewel, nothing can be where a monster that never moves is.
        self.admits_lolo = bytearray(self.holds_lolo)
        self.admits_load = bytearray(self.holds_load)
        for monster in self.bare.monsters:
            for spot in spot_map.at(monster.x, monster.y).overlaps if monster.form == HATCHED else []:
                self.admits_lolo[spot.index] = self.admits_load[spot.index] = 0
        self.start = state
        self.no_exposures: list[LaneSpot | None] = [None] * len(spot_map.spots)
        self.tables: dict[int, bytes] = {}
        self.maps: dict[bytes, list[LaneSpot | None]] = {}
        self.final_map: list[LaneSpot | None] | None = None

    def _spots_free_of(self, state: State, stops: int) -> bytes:
        kinds = unspent_powers(state)
        afloat = stops == STOPS_HEROES and can_make_eggs(state)
        free = bytearray(len(self.spot_map.spots))
        for spot in self.spot_map.inside:
            free[spot.index] = 1
        for spot in self.spot_map.inside:
            if (spot.x | spot.y) % TILE == 0:
                tile = state.board.tile_at(spot.x, spot.y)
                if tile.stops & stops and all(
                    _stops(later, stops, afloat) for later in future_tiles(tile, kinds)
                ):
                    for near in spot.overlaps:
                        free[near.index] = 0
        return bytes(free)

    def exposures(self, state: State, foresee: bool) -> list[LaneSpot | None]:
        """By spot. To `foresee` is to take the hearts as gone already."""
        if state.has_jewel:
            return self.no_exposures
        if foresee:
            if self.final_map is None:
                self.final_map = self._map(self.heartless)
            return self.final_map
        known = self.maps.get(state.board.changes)
        if known is None:
            if len(self.maps) * len(self.spot_map.spots) >= _SPOTS_KEPT:
                self.maps.clear()
            known = self.maps[state.board.changes] = self._map(_without_movables(state))
        return known

    def _map(self, bare: State) -> list[LaneSpot | None]:
        exposures = self.no_exposures.copy()
        for monster in self.start.monsters:
            species = monster.species
            if monster.form != HATCHED or species.walks:
                continue
            for way in species.threatens(monster, bare):
                spot = self.spot_map.at(monster.x, monster.y).next(way)
                for gap in range(0, lane_length(bare, monster, way) + 1, STEP):
                    spot = spot.next(way)
                    exposure = LaneSpot(monster, way, gap)
                    spot.exposed = True
                    exposure.also = exposures[spot.index]
                    exposures[spot.index] = exposure
        return exposures

    def pushes_to_cover(self, exposure: LaneSpot) -> bytes:
        """For each spot, the pushes that bring a body from there between the monster and Lolo."""
        if not exposure.pushes:
            monster, way, gap = exposure.monster, exposure.way, exposure.gap
            key = exposure.lane * 1024 + gap
            if key not in self.tables:
                lolo = square(monster.x + way.dx * (TILE + gap), monster.y + way.dy * (TILE + gap))
                strip = way.ahead(monster.rect, gap)
                self.tables[key] = self._pushes_into(
                    strip, lolo, way if self.start.setup.bans_half_cover else NONE
                )
            exposure.pushes = self.tables[key]
        return exposure.pushes

    def pushes_onto(self, home: Monster) -> bytes:
        """For each spot, the pushes that bring a body from there over a monster's home."""
        known = self.tables.get(-1 - home.index)
        if known is None:
            known = self.tables[-1 - home.index] = self._pushes_into(home.rect, Rect(0, 0, 0, 0), NONE)
        return known

    def pushes_to(self, spot: Spot) -> bytes:
        """For each spot, the pushes that bring a body from there to this one."""
        key = -_MOST_MONSTERS - spot.index
        known = self.tables.get(key)
        if known is None:
            known = self.tables[key] = self._pull([spot])
        return known

    def _pushes_into(self, area: Rect, avoiding: Rect, along: Direction) -> bytes:
        """Pull backward from every place that would do: wholly in the lane, if that runs `along` some way."""
        queue: list[Spot] = []
        for y in range(area.top - STEP, area.bottom, STEP):
            for x in range(area.left - STEP, area.right, STEP):
                is_whole = along.clockwise.along(x - area.left, y - area.top) == 0
                if is_whole and area.intersects(square(x, y)) and not avoiding.intersects(square(x, y)):
                    queue.append(self.spot_map.at(x, y))
        return self._pull(queue)

    def _pull(self, queue: list[Spot]) -> bytes:
        self.budget.look()  # a big room full of gazes needs thousands of these
        pushes = bytearray([NEVER]) * len(self.spot_map.spots)
        for spot in queue:
            pushes[spot.index] = 0
        for spot in queue:
            for pull in DIRECTIONS if self.admits_load[spot.index] else []:
                source = spot.next(pull)
                if pushes[source.index] == NEVER:
                    pusher = source.next(pull)
                    if self.admits_lolo[pusher.index] and self.admits_lolo[pusher.next(pull).index]:
                        pushes[source.index] = min(pushes[spot.index] + 1, NEVER - 1)
                        queue.append(source)
        return bytes(pushes)


def _stops(tile: Tile, stops: int, afloat: bool) -> bool:
    """Hearts aside, since they can be taken."""
    return (tile if tile.thing is CHEST else tile.bare()).stops & stops != 0 and not (afloat and tile.floats)


def _without_movables(state: State) -> State:
    bare = state.copy()
    for framer in bare.framers:
        bare.board.unmark(framer.held, OCCUPIED)
    bare.framers = []
    shots = shots_to_come(state)
    for monster in bare.monsters:
        if not is_fixed(monster, shots):
            eggs.remove(bare, monster)
    return bare


def _without_hearts(state: State) -> State:
    bare = state.copy()
    bare.hearts_left = 0
    for x, y in state.setup.heart_places:
        bare.board.set_tile(x, y, bare.board.tile_at(x, y).bare())
    return bare
