"""How far a state looks from a win, in an easier game where whatever is pushed or shot just vanishes.

The easier game allows all that the real one does, so a goal that it cannot reach is proof of a loss.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from lolo.rules.bodies import EGG, GONE, HATCHED, RAFT
from lolo.rules.geometry import DIRECTIONS, DOWN, LEFT, RIGHT, STEP, TILE, UP, Direction
from lolo.rules.kinds import SHOT_HEART, STOPS_LOLO
from lolo.rules.state import State
from lolo.rules.terrain import LAVA, ROCK, STAIRS, WATER
from lolo.solver.search.cover import NEVER, Exposure, Lanes, can_make_eggs, shots_to_come, unspent_powers
from lolo.solver.search.floor import Floor, Spot

LOST: Final = 10_000

# Prices, in about the worth of one push.
_PUSH: Final = 2
_SHOT: Final = 3
_COVER: Final = 3
_FIRE_AT_MOST: Final = 10
_CHANCE_COVER: Final = 24  # from a walker, or from an egg brought by water
_SHARED_COVER: Final = 12
_LAUNCH: Final = 4
_PADDLE: Final = 3
_POWER: Final = 4
_EXIT_IN_DOUBT: Final = 30
_SAFE_FIRE_GAP: Final = 24


@final
class _Cell:
    """The estimate's notes on a spot."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.index = spot.index
        self.up = self
        self.right = self
        self.down = self
        self.left = self
        self.overlaps: list[_Cell] = []
        self.blocked = 0  # the stamp for which `blockers` counts
        self.blockers = 0
        self.last_blocker = _NO_PIECE  # the one whose going left it clear
        self.holding = 0  # the stamp for which `piece` rests exactly here
        self.piece = _NO_PIECE
        self.wanted = 0  # the stamp for which a heart is here
        self.settled = 0
        self.offered = 0
        self.cost = 0
        self.parent = self
        self.toll = 0  # the part of the price of coming from the parent that is not for cover
        self.traced = 0

    def next(self, way: Direction) -> _Cell:
        return (
            self.up if way is UP else self.right if way is RIGHT else self.down if way is DOWN else self.left
        )


@final
class _Piece:
    """A framer, an egg or a monster that stays put."""

    def __init__(self, index: int, pushable: bool, shootable: bool) -> None:
        self.index = index  # of its spot
        self.pushable = pushable
        self.shootable = shootable
        self.leaves = False  # it will wake and walk away
        self.freed = False
        self.used = False
        self.price = 0  # of freeing it
        self.cost = 0  # of coming to where that is done
        self.summons = 0  # the price of bringing it there, if it is only a hope in a hole


_NO_PIECE: Final = _Piece(0, False, False)


@final
class Estimator:
    def __init__(self, state: State, floor: Floor) -> None:
        self.floor = floor
        self.lanes = Lanes(state, floor)
        self.cells = cells = [_Cell(spot) for spot in floor.spots]
        for cell in cells:
            spot = cell.spot
            cell.up = cells[spot.up.index]
            cell.right = cells[spot.right.index]
            cell.down = cells[spot.down.index]
            cell.left = cells[spot.left.index]
            cell.overlaps = [cells[other.index] for other in spot.overlaps]
        setup = state.setup
        self.hearts = [self._at(x, y) for x, y in setup.heart_places]
        self.chest = self._at(setup.chest_x, setup.chest_y)
        self.exits = [
            self._at(x * TILE, y * TILE) for x, y, tile in state.room.tiles() if tile.terrain is STAIRS
        ]
        if setup.door is not None:
            self.exits.append(self._at(setup.door * TILE, 0))
        self.stamp = 0
        self.state = state
        self.ground = b""
        self.exposures: list[Exposure | None] = []
        self.pieces: list[_Piece] = []
        self.powers: list[str] = []
        self.has_powers = False  # granted yet or not
        self.hearts_taken = 0
        self.armed = False
        self.afloat = False
        self.shut: list[tuple[_Cell, Direction]] = []  # steps that wait for a power or an egg
        self.shots = 0
        self.eggs = False
        self.chancy = False
        self.goals: list[_Cell] = []
        self.heap: list[int] = []
        self.stuck: list[tuple[_Cell, Direction]] = []
        self.needs: dict[int, Exposure] = {}
        # Of the last estimate:
        self.blocked_goals = 0
        self.lost_goal = floor.spots[0]
        self.lost_to_gaze = False  # for want of cover on that goal itself

    def _at(self, x: int, y: int) -> _Cell:
        return self.cells[self.floor.at(x, y).index]

    def estimate(self, state: State, foresee: bool) -> int:
        """0 if he can simply walk to every goal; LOST if even the easier game cannot be won."""
        self._set_up(state, foresee)
        start = self._at(state.lolo.x, state.lolo.y)
        self._offer(start, start, 0, 0)
        start.traced = self.stamp
        waiting = len(self.goals)
        while self.heap and (waiting or self._exit() is None):
            cell = self.cells[heappop(self.heap) & 0xFFFF]
            if cell.settled != self.stamp:
                self._flood(cell)
            if not self.heap and self.stuck:
                self._shoot_from_afar(cell)
            while waiting and self.goals[waiting - 1].settled == self.stamp:
                waiting -= 1
        return self._total()

    def _set_up(self, state: State, foresee: bool) -> None:
        self.stamp += 1
        self.state = state
        self.ground = self.floor.ground(state)
        self.exposures = self.lanes.exposures(state, foresee)
        self.hearts_taken = state.hearts_taken
        self.powers = unspent_powers(state, self.hearts_taken)
        self.has_powers = len(unspent_powers(state)) > 0
        self.armed = state.lolo.shots > 0 or state.shot is not None
        self.shots = shots_to_come(state)
        self.eggs = can_make_eggs(state)
        self.afloat = self.armed and self.eggs
        self.chancy = False
        self.shut = []
        self.pieces = []
        self.heap = []
        self.stuck = []
        self.goals = [
            heart
            for heart in self.hearts
            if state.board.tile_at(heart.spot.x, heart.spot.y).thing is not None
        ]
        for heart in self.goals:
            heart.wanted = self.stamp
        if not state.has_jewel:
            self.goals.append(self.chest)
        for framer in state.framers:
            self._place(framer.to_x, framer.to_y, True, False)
        for monster in state.monsters:
            self.afloat = self.afloat or monster.form == EGG or monster.form == RAFT
            if monster.form == EGG:
                self._place(monster.to_x, monster.to_y, True, self.shots > 0)
            elif monster.form == HATCHED and not monster.species.roams(monster, state):
                leaves = monster.species.walks and not monster.habit
                shootable = leaves or (self.shots > 0 and monster.species.can_be_egged(monster))
                self._place(monster.x, monster.y, False, shootable)
                self.pieces[-1].leaves = leaves
                self.chancy = self.chancy or leaves
            elif monster.form != GONE:
                self.chancy = True
            home = state.setup.monsters[monster.index]
            if self.shots and self.eggs and (state.setup.holes or monster.x != home.x or monster.y != home.y):
                self.chancy = True  # blasted, it would come back somewhere else

        if state.setup.holes and not state.has_jewel:
            self._offer_holes(state)

    def _offer_holes(self, state: State) -> None:
        """A monster whose home is covered comes back in a hole, where it may be cover itself."""
        prices: list[int] = []
        for monster in state.monsters:
            shots = 2 if monster.form == HATCHED else int(monster.form == EGG)
            in_hole = monster.form == HATCHED and (monster.x, monster.y) in state.setup.holes
            if (
                monster.form != GONE
                and not in_hole
                and monster.species.can_be_egged(monster)
                and (shots + 1) // 2 <= self.shots
            ):
                table = self.lanes.pushes_onto(state.setup.monsters[monster.index])
                pushes = min(
                    [table[self.floor.at(framer.x, framer.y).index] for framer in state.framers] + [NEVER]
                )
                if pushes != NEVER:
                    prices.append(1 + pushes + _SHOT * shots)
        prices.sort(reverse=True)
        for x, y in state.setup.holes:
            hole = self._at(x, y)
            if prices and not self._blockers(hole):
                piece = _Piece(hole.index, False, False)
                piece.summons = prices.pop()
                self.pieces.append(piece)

    def _place(self, x: int, y: int, pushable: bool, shootable: bool) -> None:
        cell = self._at(x, y)
        cell.piece = _Piece(cell.index, pushable, shootable)
        cell.holding = self.stamp
        self.pieces.append(cell.piece)
        for near in cell.overlaps:
            near.blockers = near.blockers + 1 if near.blocked == self.stamp else 1
            near.blocked = self.stamp

    def _blockers(self, cell: _Cell) -> int:
        return cell.blockers if cell.blocked == self.stamp else 0

    def _offer(self, cell: _Cell, parent: _Cell, cost: int, toll: int) -> None:
        if cost < LOST and (cell.offered != self.stamp or cost < cell.cost):
            cell.offered = self.stamp
            cell.cost = cost
            cell.parent = parent
            cell.toll = toll
            heappush(self.heap, cost << 16 | cell.index)

    def _flood(self, first: _Cell) -> None:
        """Settle all that is free from here, and offer the rest at its price."""
        first.settled = self.stamp
        queue = [first]
        for cell in queue:
            exits = self.ground[cell.index]
            if cell.wanted == self.stamp:
                self._take_heart(cell)
            if cell.up.settled != self.stamp and self._cross(cell, cell.up, UP, exits & 1):
                queue.append(cell.up)
            if cell.right.settled != self.stamp and self._cross(cell, cell.right, RIGHT, exits & 2):
                queue.append(cell.right)
            if cell.down.settled != self.stamp and self._cross(cell, cell.down, DOWN, exits & 4):
                queue.append(cell.down)
            if cell.left.settled != self.stamp and self._cross(cell, cell.left, LEFT, exits & 8):
                queue.append(cell.left)

    def _cross(self, cell: _Cell, onto: _Cell, way: Direction, walkable: int) -> bool:
        if not walkable and not (self.eggs or self.has_powers):
            return False
        if self._blockers(onto):
            self._press(cell, way)
            return False
        if (not walkable or onto.blocked == self.stamp or self.exposures[onto.index] is not None) and (
            self._charge(cell, onto, way)
        ):
            return False
        onto.settled = self.stamp
        onto.cost = cell.cost
        onto.parent = cell
        onto.toll = 0
        return True

    def _charge(self, cell: _Cell, onto: _Cell, way: Direction) -> bool:
        """Offer a step at its price, unless it is free."""
        cost = cell.cost
        toll = 0 if self.ground[cell.index] & 1 << way.index else self._ground_price(cell, onto, way)
        if toll == LOST and self.lanes.holds_lolo[onto.index]:
            self.shut.append((cell, way))
        piece = onto.last_blocker
        if onto.blocked == self.stamp and not (cell.blocked == self.stamp and cell.last_blocker is piece):
            toll += piece.price
            cost = max(cost, piece.cost)
        price = toll + self._cover_price(onto, cell, way)
        if price:
            self._offer(onto, cell, cost + price, toll)
        return price > 0

    def _take_heart(self, heart: _Cell) -> None:
        """Shots and powers open ways only once he has come to the hearts that give them."""
        state = self.state
        self.hearts_taken += 1
        gives_shots = state.board.tile_at(heart.spot.x, heart.spot.y).thing is SHOT_HEART
        if (gives_shots and not self.armed) or self.hearts_taken in state.setup.power_hearts:
            self.armed = self.armed or gives_shots
            self.afloat = self.afloat or (self.armed and self.eggs)
            self.powers = unspent_powers(state, self.hearts_taken)
            shut = self.shut
            self.shut = []
            for cell, way in shut:
                if self._blockers(cell.next(way)):
                    self._press(cell, way)
                elif cell.next(way).settled != self.stamp:
                    self._charge(cell, cell.next(way), way)
        self._press_again()

    def _press(self, cell: _Cell, way: Direction) -> None:
        """Lolo has come up against a piece: free it if he can push it from here, or shoot it."""
        ahead = cell.next(way).next(way)
        for place in (ahead, ahead.next(way.clockwise), ahead.next(way.anticlockwise)):
            if place.holding == self.stamp and not place.piece.freed:
                if place is ahead and place.piece.pushable and self._gives_way(place, way):
                    self._free(place, cell, _PUSH)
                elif place.piece.leaves or (place.piece.shootable and self.armed):
                    self._free(place, cell, _SHOT)
                elif place.piece.shootable or (place is ahead and place.piece.pushable):
                    self.stuck.append((cell, way))

    def _shoot_from_afar(self, by: _Cell) -> None:
        """What jams a push may be out of his reach, yet not out of range."""
        for piece in self.pieces:
            if (piece.leaves or (piece.shootable and self.armed)) and not piece.freed:
                self._free(self.cells[piece.index], by, _SHOT)

    def _gives_way(self, place: _Cell, way: Direction) -> bool:
        beyond = place.next(way)
        if self.lanes.holds_load[beyond.index]:
            return self._blockers(beyond) <= 1 and not self._meets_heart(beyond)
        return self.eggs and self.lanes.holds_lolo[beyond.index] != 0

    def _meets_heart(self, place: _Cell) -> bool:
        """Whether a piece there would be on a heart that he has not come to yet."""
        for near in place.overlaps:  # noqa: SIM110
            if near.wanted == self.stamp and near.settled != self.stamp:
                return True
        return False

    def _free(self, place: _Cell, by: _Cell, price: int) -> None:
        piece = place.piece
        piece.freed = True
        piece.price = price
        piece.cost = by.cost
        for near in place.overlaps:
            near.blockers -= 1
            if not near.blockers and near.settled != self.stamp:
                near.last_blocker = piece
                for way in DIRECTIONS:
                    if near.next(way.opposite).settled == self.stamp:
                        self._charge(near.next(way.opposite), near, way)
        self._press_again()

    def _press_again(self) -> None:
        if self.stuck:
            stuck = self.stuck
            self.stuck = []
            for cell, way in stuck:
                self._press(cell, way)

    def _ground_price(self, cell: _Cell, onto: _Cell, way: Direction) -> int:
        """For a step that the ground refuses as it is."""
        if not self.lanes.holds_lolo[onto.index]:
            return LOST
        state = self.state
        board = state.board
        x, y = cell.spot.x, cell.spot.y
        if not board.ahead(x, y, way) & STOPS_LOLO:
            return _POWER if "arrow" in self.powers else LOST
        x += TILE if way.dx > 0 else way.dx
        y += TILE if way.dy > 0 else way.dy
        price = 0
        for tile in (board.tile_at(x, y), board.tile_at(x + STEP * abs(way.dy), y + STEP * abs(way.dx))):
            ground = tile.terrain
            if ground is WATER and self.afloat:
                price = max(price, self._water_price(cell, onto, way))
            elif (ground is ROCK and "hammer" in self.powers) or (
                (ground is WATER or ground is LAVA) and "bridge" in self.powers
            ):
                price = max(price, _POWER)
            elif ground.stops & STOPS_LOLO:
                return LOST
        return price

    def _water_price(self, cell: _Cell, onto: _Cell, way: Direction) -> int:
        state = self.state
        for monster in state.monsters:
            near = abs(monster.to_x - onto.spot.x) + abs(monster.to_y - onto.spot.y) <= STEP
            if monster.form == RAFT and near:
                return 0 if monster.index == state.lolo.raft else 1
        x, y = cell.spot.x, cell.spot.y
        if state.board.is_all(onto.spot.x, onto.spot.y, WATER) or state.board.is_all(x, y, WATER):
            drifts = (
                state.board.tile_at(x, y).way is way or state.board.tile_at(x + STEP, y + STEP).way is way
            )
            return 0 if drifts else _PADDLE
        return _LAUNCH

    def _cover_price(self, cell: _Cell, source: _Cell, way: Direction) -> int:
        """Cover that the source spot needed already is not paid for twice."""
        price = 0
        exposure = self.exposures[cell.index]
        while exposure is not None:
            if _matters(exposure, way, cell is self.chest):
                own = self._shield(exposure, False)
                paid = self.exposures[source.index]
                while paid is not None and own < LOST:
                    if paid.lane == exposure.lane and not paid.fire:
                        own = max(own - self._shield(paid, False), 0)
                    paid = paid.also
                price += own
            exposure = exposure.also
        return price

    def _shield(self, exposure: Exposure, claim: bool) -> int:
        """The price of the handiest cover. Once claimed, a piece is dearer for any other lane."""
        best = _FIRE_AT_MOST if exposure.fire else _CHANCE_COVER if self.chancy and exposure.gap else LOST
        chosen = _NO_PIECE
        for piece in self.pieces:
            pushes = exposure.pushes[piece.index]
            if piece.summons:
                best = min(best, piece.summons) if pushes == 0 else best
            elif pushes == 0:
                piece.used = piece.used or claim
                return 0
            elif pushes != NEVER and (piece.pushable or piece.shootable):
                price = _COVER + pushes + (0 if piece.pushable else _SHOT)
                if claim and (piece.used or not piece.freed):
                    price += _SHARED_COVER
                if price < best:
                    best = price
                    chosen = piece
        chosen.used = chosen.used or claim
        return best

    def _total(self) -> int:
        """Add up the tolls on the way to every goal, each once, and share out the cover that they need."""
        state = self.state
        total = 0
        self.blocked_goals = 0
        self.needs.clear()
        for goal in self.goals:
            if goal.settled != self.stamp:
                return self._lose(goal)
            self.blocked_goals += int(goal.cost > 0)
            total += self._trace(goal, True)
        way_out = self._exit()
        if way_out is not None:
            total += self._trace(way_out, False)
        elif state.has_jewel:
            return self._lose(self.exits[0])
        else:
            total += _EXIT_IN_DOUBT  # it may open up when the monsters vanish
        if state.hearts_left:
            # No heart will be left to shield him on the chest.
            self.exposures = self.lanes.exposures(state, True)
            if self._is_unshielded(self.chest):
                return self._lose(self.chest)
            self._note_needs(self.chest)
        # Lanes that are covered already keep their pieces; the others then take what is left.
        wanting = [
            need for need in self.needs.values() if self._shield(need, False) or self._shield(need, True)
        ]
        for need in wanting:
            total += self._shield(need, True)
        return min(total, LOST - 1)

    def _is_unshielded(self, cell: _Cell) -> bool:
        return self._cover_price(cell, self.cells[0], UP) >= LOST

    def _lose(self, goal: _Cell) -> int:
        self.lost_goal = goal.spot
        self.lost_to_gaze = self._is_unshielded(goal)
        return LOST

    def _exit(self) -> _Cell | None:
        for way_out in self.exits:
            if way_out.settled == self.stamp:
                return way_out
        return None

    def _trace(self, cell: _Cell, needs_cover: bool) -> int:
        tolls = 0
        while cell.traced != self.stamp:
            cell.traced = self.stamp
            tolls += cell.toll
            if needs_cover:
                self._note_needs(cell)
            cell = cell.parent
        return tolls

    def _note_needs(self, cell: _Cell) -> None:
        exposure = self.exposures[cell.index]
        while exposure is not None:
            way = exposure.way
            along = cell.parent is cell.next(way) or cell.parent is cell.next(way.opposite)
            if _matters(exposure, way if along else way.clockwise, cell is self.chest):
                known = self.needs.get(exposure.lane)
                if known is None or exposure.gap < known.gap:
                    self.needs[exposure.lane] = exposure
            exposure = exposure.also


def _matters(exposure: Exposure, way: Direction, is_chest: bool) -> bool:
    """A line of fire is harmless to one who only crosses it far off, or who takes the jewel in it."""
    if not exposure.fire:
        return True
    return not is_chest and (
        exposure.gap < _SAFE_FIRE_GAP or way is exposure.way or way is exposure.way.opposite
    )
