"""How far a state looks from a win, in an easier game where whatever is pushed or shot just vanishes.

It is a heuristic, which only puts states in order. Whether one is lost is for `lolo.solver.proof` to say.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from lolo.rules.bodies import EGG, HATCHED, RAFT
from lolo.rules.future import can_make_eggs, may_walk, shots_to_come
from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, NONE, RIGHT, TILE, UP, Direction
from lolo.rules.kinds import SHOT_HEART
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.solver.budget import Budget
from lolo.solver.search.heuristic.cover import NO_BLOCKER, Blocker, Cover
from lolo.solver.search.heuristic.crossings import CrossingPrices
from lolo.solver.search.heuristic.lanes import LaneMap
from lolo.solver.search.heuristic.prices import (
    EXIT_IN_DOUBT,
    HINDRANCE,
    LAUNCH_PRICE,
    NO_WAY,
    PUSH_PRICE,
    SHOT_FROM_AFAR,
    SHOT_PRICE,
)
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import SpotMap

_SHORT_RUN: Final = 6  # steps
_TOLL_TABLES_KEPT: Final = 512


@final
class Heuristic:
    """Finds the cheapest way to every spot, freeing each piece once Lolo has come to where he could."""

    def __init__(self, state: State, budget: Budget) -> None:
        self.spot_map = spot_map = SpotMap(state)
        self.lanes = LaneMap(state, spot_map, budget)
        self.cover = Cover(self.lanes)
        setup = state.setup
        self.hearts = [spot_map.at(x, y) for x, y in setup.heart_places]
        self.chest = spot_map.at(setup.chest_x, setup.chest_y)
        self.exits = [
            spot_map.at(column * TILE, row * TILE)
            for column, row, tile in state.room.tiles()
            if tile.terrain.is_exit
        ]
        self.exits += [spot_map.at(door.inside_x, door.inside_y) for door in setup.doors]
        self.toll_tables: dict[tuple[bytes, int, int, bool], CrossingPrices] = {}
        self.hauls_eggs = False  # a raft also costs the pushes that bring its egg to the shore

        # The estimate under way, or the last one.
        self.state = state
        self.ground = b""
        self.tolls = CrossingPrices(state.board, [], False)
        self.pieces: list[Blocker] = []
        self.goals: list[Spot] = []
        self.heap: list[int] = []
        self.jammed: list[tuple[Spot, Direction]] = []  # pieces that he met and could not free yet
        self.shut: list[tuple[Spot, Direction]] = []  # steps that wait for a power or an egg
        self.hearts_taken = 0
        self.has_eggs = False  # or ever could have
        self.has_means = False  # eggs or powers
        self.armed = False
        self.afloat = False
        self.pays_tolls = False
        self.blocked_goals = 0

    def estimate(self, state: State, foresee: bool) -> int:
        """0 if he can simply walk to every goal; NO_WAY if it sees no way to one."""
        self._set_up(state, foresee)
        stamp = self.spot_map.estimates
        for hero in state.heroes:
            start = self.spot_map.at(hero.x, hero.y)
            start.traced = stamp
            self._offer(start, start, NONE, 0, 0)
        waiting = len(self.goals)
        while self.heap and (waiting or self._exit() is None):
            spot = self.spot_map.spots[heappop(self.heap) & 0xFFFF]
            if spot.settled != stamp:
                self._flood(spot)
            if not self.heap and self.jammed:
                self._shoot_from_afar(spot)
            while waiting and self.goals[waiting - 1].settled == stamp:
                waiting -= 1
        return self._total()

    def relevant_spots(self) -> list[int]:
        """Where the pieces are that the last estimate counted on."""
        return [
            piece.index
            for piece in self.pieces
            if piece.in_the_way or piece.claimed or (self.pays_tolls and piece.floats)
        ]

    def _set_up(self, state: State, foresee: bool) -> None:
        spot_map = self.spot_map
        spot_map.estimates += 1
        self.state = state
        self.ground = spot_map.ground(state)
        self.pieces = []
        self.heap = []
        self.jammed = []
        self.shut = []
        self.goals = [
            heart for heart in self.hearts if state.board.tile_at(heart.x, heart.y).thing is not None
        ]
        for heart in self.goals:
            heart.wanted = spot_map.estimates
        if not state.has_jewel:
            self.goals.append(self.chest)
        shots = shots_to_come(state)
        self.hearts_taken = state.hearts_taken
        self.has_eggs = can_make_eggs(state)
        self.has_means = self.has_eggs or len(unspent_powers(state)) > 0
        self.armed = any(hero.shots > 0 or hero.shot is not None for hero in state.heroes)
        self.afloat = False
        for framer in state.framers:
            self._place(spot_map.at(framer.to_x, framer.to_y), True, False, False)
        for monster in state.monsters:
            spot = spot_map.at(monster.to_x, monster.to_y)
            self.afloat = self.afloat or monster.form == EGG or monster.form == RAFT
            if monster.form == EGG:
                self._place(spot, True, shots > 0, False)
                self.pieces[-1].floats = True
            elif monster.form == RAFT:
                for near in (spot, spot.up, spot.right, spot.down, spot.left):
                    near.rafted = spot_map.estimates
            elif monster.form == HATCHED and not monster.species.roams(monster, state):
                leaves = may_walk(monster)
                self._place(spot, False, shots > 0 and monster.species.can_be_egged(monster), leaves)
        self.cover.set_up(state, self.pieces, shots, foresee)
        self._take_up_means()

    def _take_up_means(self) -> None:
        state = self.state
        self.afloat = self.afloat or (self.armed and self.has_eggs)
        if self.has_means:
            powers = unspent_powers(state, self.hearts_taken)
            key = (state.board.changes, state.spent, len(powers), self.afloat)
            tolls = self.toll_tables.get(key)
            if tolls is None:
                if len(self.toll_tables) >= _TOLL_TABLES_KEPT:
                    self.toll_tables.clear()
                tolls = self.toll_tables[key] = CrossingPrices(state.board.copy(), powers, self.afloat)
            self.tolls = tolls

    def _place(self, spot: Spot, pushable: bool, shootable: bool, leaves: bool) -> None:
        stamp = self.spot_map.estimates
        spot.holding = stamp
        spot.piece = len(self.pieces)
        self.pieces.append(Blocker(spot.index, pushable, shootable, leaves))
        for near in spot.overlaps:
            near.blockers = near.blockers + 1 if near.blocked == stamp else 1
            near.blocked = stamp

    def _is_blocked(self, spot: Spot) -> bool:
        return spot.blocked == self.spot_map.estimates and spot.blockers > 0

    # Spreading

    def _offer(self, spot: Spot, parent: Spot, way: Direction, cost: int, toll: int) -> None:
        if spot.offered != self.spot_map.estimates or cost < spot.cost:
            spot.offered = self.spot_map.estimates
            spot.cost = cost
            spot.parent = parent
            spot.entered_by = way
            spot.toll = toll
            heappush(self.heap, cost << 16 | spot.index)

    def _flood(self, spot: Spot) -> None:
        """Settle all that is free from here, and offer the rest at its price."""
        stamp = self.spot_map.estimates
        spot.settled = stamp
        last = spot
        while True:
            exits = self.ground[spot.index]
            if spot.wanted == stamp:
                self._take_heart(spot)
            if spot.up.settled != stamp:
                last = self._cross(spot, spot.up, UP, exits & 1, last)
            if spot.right.settled != stamp:
                last = self._cross(spot, spot.right, RIGHT, exits & 2, last)
            if spot.down.settled != stamp:
                last = self._cross(spot, spot.down, DOWN, exits & 4, last)
            if spot.left.settled != stamp:
                last = self._cross(spot, spot.left, LEFT, exits & 8, last)
            if spot is last:
                return
            spot = spot.following

    def _cross(self, spot: Spot, onto: Spot, way: Direction, walkable: int, last: Spot) -> Spot:
        """Gives the end of the flood's queue, which is `onto` if the step is free."""
        stamp = self.spot_map.estimates
        if not walkable and not (self.has_means and self.lanes.holds_lolo[onto.index]):
            return last
        plain = walkable and onto.blocked != stamp and onto.hindered != stamp and not onto.exposed
        if not plain and self._attempt(spot, onto, way):
            return last
        onto.settled = stamp
        onto.cost = spot.cost
        onto.parent = spot
        onto.entered_by = way
        onto.toll = 0
        last.following = onto
        return onto

    def _attempt(self, spot: Spot, onto: Spot, way: Direction) -> bool:
        """Press on what blocks a step, or offer it at its price. False if it turns out to be free."""
        if self._is_blocked(onto):
            self._press(spot, way)
            return True
        stamp = self.spot_map.estimates
        cost = spot.cost
        toll = 0
        if not self.ground[spot.index] & 1 << way.index:
            toll = self.tolls.of(spot, way) if self.has_means else NO_WAY
            if toll == NO_WAY:
                self.shut.append((spot, way))
                return True
            if onto.rafted == stamp:
                toll = min(toll, 1)
            elif self.hauls_eggs and self.afloat and toll == LAUNCH_PRICE and self._is_water(onto.next(way)):
                toll += self.cover.price_of_launch(spot, way)
        if onto.hindered == stamp and spot.hindered != stamp:
            toll += HINDRANCE
        if onto.blocked == stamp and not (spot.blocked == stamp and spot.last_blocker == onto.last_blocker):
            piece = self.pieces[onto.last_blocker]
            toll += piece.price
            cost = max(cost, piece.cost)
        price = toll + self.cover.price_of_step(spot.index, onto.index, way, onto is self.chest)
        if 0 < price < NO_WAY:
            self._offer(onto, spot, way, cost + price, toll)
        return price > 0

    def _is_water(self, spot: Spot) -> bool:
        return self.state.board.is_water(spot.x, spot.y)

    def _retry(self, steps: list[tuple[Spot, Direction]]) -> None:
        for spot, way in steps:
            onto = spot.next(way)
            if onto.settled != self.spot_map.estimates and not self._attempt(spot, onto, way):
                self._offer(onto, spot, way, spot.cost, 0)

    def _take_heart(self, heart: Spot) -> None:
        """Shots and powers open ways only once he has come to the hearts that give them."""
        state = self.state
        self.hearts_taken += 1
        arms = not self.armed and state.board.tile_at(heart.x, heart.y).thing is SHOT_HEART
        if arms or (self.has_means and self.hearts_taken in state.setup.power_hearts):
            self.armed = self.armed or arms
            self._take_up_means()
            shut, self.shut = self.shut, []
            self._retry(shut)
        self._press_again()

    # Freeing pieces

    def _press(self, spot: Spot, way: Direction) -> None:
        """Lolo has come up against pieces: free each that he can push from here, or shoot."""
        ahead = spot.next(way).next(way)
        self._press_on(ahead, spot, way, True)
        self._press_on(ahead.next(way.clockwise), spot, way, False)
        self._press_on(ahead.next(way.anticlockwise), spot, way, False)

    def _press_on(self, place: Spot, spot: Spot, way: Direction, lined_up: bool) -> None:
        piece = self.pieces[place.piece] if place.holding == self.spot_map.estimates else NO_BLOCKER
        if piece.freed:
            return
        if lined_up and piece.pushable and self._gives_way(place, way):
            self._hinder(place, way)
            self._free(place, spot, PUSH_PRICE)
        elif piece.leaves or (piece.shootable and self.armed):
            self._free(place, spot, SHOT_PRICE)
        elif piece.shootable or (lined_up and piece.pushable):
            self.jammed.append((spot, way))

    def _press_again(self) -> None:
        if self.jammed:
            jammed, self.jammed = self.jammed, []
            for spot, way in jammed:
                self._press(spot, way)

    def _shoot_from_afar(self, spot: Spot) -> None:
        """What jams a push may be out of his reach, yet not out of range."""
        for piece in self.pieces:
            if (piece.leaves or (piece.shootable and self.armed)) and not piece.freed:
                self._free(self.spot_map.spots[piece.index], spot, SHOT_FROM_AFAR)

    def _gives_way(self, place: Spot, way: Direction) -> bool:
        stamp = self.spot_map.estimates
        beyond = place.next(way)
        if not self.lanes.holds_load[beyond.index]:
            return self.has_eggs and self.lanes.holds_lolo[beyond.index] != 0  # it might float
        if beyond.blockers > 1:
            return False
        for near in beyond.overlaps:  # noqa: SIM110
            if near.wanted == stamp and near.settled != stamp:
                return False  # a heart that he has not come to yet
        return True

    def _hinder(self, place: Spot, way: Direction) -> None:
        """A piece that can go only a little way, and straight, is in the way again where it stops."""
        stamp = self.spot_map.estimates
        holds_load = self.lanes.holds_load
        side = way.clockwise
        for gone in range(_SHORT_RUN):
            place = place.next(way)
            one, other = place.next(side), place.next(side.opposite)
            if holds_load[one.index] and other.next(side.opposite).settled == stamp:
                return
            if holds_load[other.index] and one.next(side).settled == stamp:
                return
            if not holds_load[place.next(way).index] or (gone and self._is_blocked(place.next(way))):
                for near in place.overlaps:
                    near.hindered = stamp
                return

    def _free(self, place: Spot, spot: Spot, price: int) -> None:
        stamp = self.spot_map.estimates
        piece = self.pieces[place.piece]
        piece.freed = True
        piece.price = price
        piece.cost = spot.cost
        for near in place.overlaps:
            near.blockers -= 1
            if not near.blockers and near.settled != stamp:
                near.last_blocker = place.piece
                for way in DIRECTIONS:
                    source = near.next(way.opposite)
                    if source.settled == stamp and not self._attempt(source, near, way):
                        self._offer(near, source, way, source.cost, 0)
        self._press_again()

    # Adding up

    def _total(self) -> int:
        """The tolls on the way to every goal, each once, and the cover that those ways need."""
        state = self.state
        total = 0
        self.blocked_goals = 0
        self.pays_tolls = False
        for goal in self.goals:
            if goal.settled != self.spot_map.estimates:
                return NO_WAY
            self.blocked_goals += int(goal.cost > 0)
            total += self._trace(goal, True)
        way_out = self._exit()
        if way_out is not None:
            total += self._trace(way_out, False)
        elif state.has_jewel:
            return NO_WAY
        else:
            total += EXIT_IN_DOUBT  # it may open up when the monsters vanish
        if state.hearts_left:
            # No heart will be left to shield him on the chest.
            self.cover.exposures = self.lanes.exposures(state, True)
            if self._is_unshielded(self.chest):
                return NO_WAY
            self.cover.note_step(self.chest.index, NONE, True)
        return min(total + self.cover.share_out(), NO_WAY - 1)

    def _exit(self) -> Spot | None:
        for way_out in self.exits:
            if way_out.settled == self.spot_map.estimates:
                return way_out
        return None

    def _trace(self, spot: Spot, needs_cover: bool) -> int:
        stamp = self.spot_map.estimates
        tolls = 0
        while spot.traced != stamp:
            spot.traced = stamp
            tolls += spot.toll
            if spot.toll and spot.blocked == stamp:
                self.pieces[spot.last_blocker].in_the_way = True
            elif spot.toll:
                self.pays_tolls = True
            if needs_cover and spot.exposed:
                self.cover.note_step(spot.index, spot.entered_by, spot is self.chest)
            spot = spot.parent
        return tolls

    def _is_unshielded(self, spot: Spot) -> bool:
        return self.cover.price_of_step(0, spot.index, NONE, True) >= NO_WAY
