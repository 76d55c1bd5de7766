"""The price of crossing ground that only a raft or a power could open."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.board import Board
from lolo.rules.geometry import STEP, TILE, Direction
from lolo.rules.kinds import ONE_WAY, STOPS_HEROES
from lolo.rules.powers.power import PowerKind
from lolo.rules.terrain import Tile
from lolo.solver.search.heuristic.prices import LAUNCH_PRICE, NO_WAY, PADDLE_PRICE, POWER_PRICE
from lolo.solver.search.spot import Spot

_NOT_ASKED: Final = 0
_SHUT: Final = 255


@final
class CrossingPrices:
    """For one board and one set of means. Each toll is worked out when it is first asked for."""

    def __init__(self, board: Board, powers: list[PowerKind], afloat: bool) -> None:
        self.board = board
        self.powers = powers
        self.afloat = afloat
        self.known = bytearray(4 * len(board.cells))  # each toll plus 1

    def of(self, spot: Spot, way: Direction) -> int:
        slot = 4 * spot.index + way.index
        known = self.known[slot]
        if known == _NOT_ASKED:
            known = self.known[slot] = min(self._work_out(spot.x, spot.y, way) + 1, _SHUT)
        return NO_WAY if known == _SHUT else known - 1

    def _work_out(self, x: int, y: int, way: Direction) -> int:
        board = self.board
        front_x = x + (TILE if way.dx > 0 else way.dx)
        front_y = y + (TILE if way.dy > 0 else way.dy)
        toll = 0
        for side in (0, STEP):
            tile = board.tile_at(front_x + side * abs(way.dy), front_y + side * abs(way.dx))
            if tile.floats and self.afloat:
                toll = max(toll, self._by_raft(x, y, way))
            elif tile.stops & STOPS_HEROES or (tile.stops & ONE_WAY and tile.way is way.opposite):
                if not self._yields(tile):
                    return NO_WAY
                toll = max(toll, POWER_PRICE)
        return toll

    def _yields(self, tile: Tile) -> bool:
        return any(power.used_on(tile) is not None for power in self.powers)

    def _by_raft(self, x: int, y: int, way: Direction) -> int:
        board = self.board
        if not (board.is_water(x, y) or board.is_water(x + way.dx * STEP, y + way.dy * STEP)):
            return LAUNCH_PRICE
        carried = board.tile_at(x, y).way is way or board.tile_at(x + STEP, y + STEP).way is way
        return 0 if carried else PADDLE_PRICE
