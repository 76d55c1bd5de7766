"""Judges a state by how far along a win of the relaxed game it is."""

from __future__ import annotations

from typing import final

from lolo.rules.bodies import EGG, RAFT
from lolo.rules.future import may_walk
from lolo.rules.state import State
from lolo.solver.proof.grid import without
from lolo.solver.proof.reach import Reach, places_of
from lolo.solver.proof.relaxed import Position


@final
class Waypoints:
    def __init__(self, reach: Reach, win: Position) -> None:
        self.reach = reach
        self.fixed = places_of([piece for piece in reach.ranges if piece.is_fixed])
        # For each placing of the pieces and count of rafts: the deeds left from there, and the hearts left.
        self.points: dict[tuple[int, int], list[tuple[int, int]]] = {}
        self.length = 0
        position: Position | None = win
        while position is not None:
            layout = position.layout
            point = layout.places(), len(layout.rafts())
            self.points.setdefault(point, []).append((self.length, layout.phase.hearts))
            self.length += 1
            position = position.before

    def distance(self, state: State) -> int:
        """The deeds left, or -1 if the pieces are not as they ever are in that win."""
        grid = self.reach.grid
        places = rafts = 0
        for framer in state.framers:
            places |= grid.at(framer.x, framer.y)
        for monster in state.monsters:
            if not may_walk(monster) or (monster.species.waits_for_last_heart and state.hearts_left):
                places |= grid.at(monster.to_x, monster.to_y) if monster.form <= EGG else 0
                rafts += int(monster.form == RAFT)
        points = self.points.get((without(places, self.fixed), rafts))
        if points is None:
            return -1
        hearts = self.reach.hearts_in(state)
        return min([left + self.length * without(hearts, wanted).bit_count() for left, wanted in points])
