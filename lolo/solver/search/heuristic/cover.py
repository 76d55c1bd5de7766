"""The price of covering the lanes that Lolo must enter, with the pieces that a state has."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.bodies import EGG, GONE, HATCHED
from lolo.rules.future import may_be_egg, may_leave, may_walk
from lolo.rules.geometry import TILE, Direction
from lolo.rules.state import State
from lolo.solver.search.heuristic.lanes import NEVER, LaneMap, LaneSpot
from lolo.solver.search.heuristic.prices import (
    CHANCE_COVER,
    COVER_PRICE,
    EGG_AT_MOST,
    EGG_FROM_A_WALKER,
    FIRE_AT_MOST,
    HERO_COVER,
    NO_WAY,
    SHARED_COVER,
    SHOT_PRICE,
)
from lolo.solver.search.spot import Spot

_SAFE_FIRE_GAP: Final = 24


@final
class Blocker:
    """A framer, an egg or a monster that stays put, with the estimate's notes on it."""

    def __init__(self, index: int, pushable: bool, shootable: bool, leaves: bool) -> None:
        self.index = index  # of its spot
        self.pushable = pushable
        self.shootable = shootable
        self.leaves = leaves  # it will wake and walk away
        self.floats = shootable  # it is an egg, or could be made one
        self.freed = False
        self.price = 0  # of freeing it
        self.cost = 0  # of coming to where that is done
        self.in_the_way = False
        self.claimed = False  # as cover


NO_BLOCKER: Final = Blocker(0, False, False, False)


@final
class Cover:
    def __init__(self, lanes: LaneMap) -> None:
        self.lanes = lanes
        self.stamp = 0
        self.exposures = lanes.no_exposures
        self.pieces: list[Blocker] = []
        self.summons: list[tuple[int, int]] = []  # a hole's spot, and the price of bringing a monster there
        self.by_chance = False
        self.has_movables = self.has_shootable_walker = False
        self.other = -1  # the spot of the hero whose turn it is not
        self.needs: list[LaneSpot] = []

    def set_up(self, state: State, pieces: list[Blocker], shots: int, foresee: bool) -> None:
        self.stamp += 1
        self.exposures = self.lanes.exposures(state, foresee)
        self.pieces = pieces
        self.has_movables = any(piece.pushable or piece.shootable or piece.leaves for piece in pieces)
        other = state.other(state.hero)
        self.other = -1 if other is None else self.lanes.spot_map.at(other.x, other.y).index
        self.needs = []
        self.summons = self._summons(state, shots) if state.setup.holes else []
        self.by_chance = self.has_shootable_walker = False
        for monster in state.monsters:
            if monster.form != EGG and may_walk(monster) and may_be_egg(monster, shots):
                self.has_shootable_walker = True
            home = state.setup.monsters[monster.index]
            strayed = monster.form > EGG or monster.x != home.x or monster.y != home.y
            returns_elsewhere = may_leave(monster, shots) and (strayed or len(state.setup.holes) > 0)
            self.by_chance = self.by_chance or may_walk(monster) or returns_elsewhere

    def _summons(self, state: State, shots: int) -> list[tuple[int, int]]:
        """A monster whose home is covered comes back in the first free hole."""
        spot_map = self.lanes.spot_map
        prices: list[int] = []
        for monster in state.monsters:
            hits = 2 if monster.form == HATCHED else int(monster.form == EGG)
            if monster.form == GONE or not monster.species.can_be_egged(monster) or (hits == 2 and not shots):
                continue
            if monster.form == HATCHED and (monster.x, monster.y) in state.setup.holes:
                continue
            table = self.lanes.pushes_onto(state.setup.monsters[monster.index])
            pushes = min([table[spot_map.at(framer.x, framer.y).index] for framer in state.framers] + [NEVER])
            if pushes != NEVER:
                prices.append(1 + pushes + SHOT_PRICE * hits)
        taken = [piece.index for piece in self.pieces]
        holes = [spot_map.at(x, y).index for x, y in state.setup.holes]
        return list(zip([hole for hole in holes if hole not in taken], sorted(prices), strict=False))

    def price_of_step(self, source: int, onto: int, way: Direction, is_chest: bool) -> int:
        """Between two spots. Cover that the first needed already is not paid for twice."""
        price = 0
        exposure = self.exposures[onto]
        while exposure is not None:
            if _matters(exposure, way, is_chest):
                own = self._price(exposure)
                paid = self.exposures[source]
                while paid is not None and own < NO_WAY:
                    if paid.lane == exposure.lane and not paid.fire:
                        own = max(own - self._price(paid), 0)
                    paid = paid.also
                price += own
            exposure = exposure.also
        return price

    def price_of_launch(self, shore: Spot, way: Direction) -> int:
        """Of bringing an egg to a spot on the shore, to be pushed in that way."""
        if not self.lanes.admits_lolo[shore.next(way.opposite).next(way.opposite).index]:
            return EGG_AT_MOST
        best = EGG_FROM_A_WALKER if self.has_shootable_walker else EGG_AT_MOST
        table = self.lanes.pushes_to(shore)
        for piece in self.pieces:
            if piece.floats and table[piece.index] != NEVER:
                best = min(best, (table[piece.index] + 1) // 2 + (0 if piece.pushable else SHOT_PRICE))
        return best

    def note_step(self, onto: int, way: Direction, is_chest: bool) -> None:
        """Remember the hardest part of each lane that his way enters."""
        exposure = self.exposures[onto]
        while exposure is not None:
            if _matters(exposure, way, is_chest):
                self._need(exposure)
            exposure = exposure.also

    def _need(self, exposure: LaneSpot) -> None:
        for index, need in enumerate(self.needs):
            if need.lane == exposure.lane:
                if exposure.gap < need.gap:
                    self.needs[index] = exposure
                return
        self.needs.append(exposure)

    def share_out(self) -> int:
        """The price of all that was noted. Covered lanes keep their pieces; the others take what is left."""
        total = 0
        for covered in (True, False):
            for need in self.needs:
                if (self._price(need) == 0) == covered:
                    total += self._cheapest(need, True)
        return total

    def _price(self, exposure: LaneSpot) -> int:
        if exposure.priced != self.stamp:
            exposure.priced = self.stamp
            exposure.price = self._cheapest(exposure, False)
        return exposure.price

    def _cheapest(self, exposure: LaneSpot, claim: bool) -> int:
        """Once claimed, a piece is dearer for any other lane."""
        best = FIRE_AT_MOST if exposure.fire else CHANCE_COVER if self.by_chance and exposure.gap else NO_WAY
        if not self.has_movables and not self.summons and self.other < 0:
            return best
        table = self.lanes.pushes_to_cover(exposure)
        if self.other >= 0 and exposure.gap >= TILE:
            best = min(best, HERO_COVER if table[self.other] else 0)
        for hole, price in self.summons:
            if table[hole] == 0:
                best = min(best, price)
        chosen: Blocker | None = None
        for piece in self.pieces:
            pushes = table[piece.index]
            if pushes == 0:
                best = 0
                chosen = piece
                break
            if pushes != NEVER and (piece.pushable or piece.shootable):
                price = COVER_PRICE + pushes + (0 if piece.pushable else SHOT_PRICE)
                if claim and (piece.claimed or not piece.freed):
                    price += SHARED_COVER
                if price < best:
                    best = price
                    chosen = piece
        if claim and chosen is not None:
            chosen.claimed = True
        return best


def _matters(exposure: LaneSpot, way: Direction, is_chest: bool) -> bool:
    """A line of fire is harmless to one who only crosses it far off, or who takes the jewel in it."""
    if not exposure.fire:
        return True
    along = way is exposure.way or way is exposure.way.opposite
    return not is_chest and (along or exposure.gap < _SAFE_FIRE_GAP)
