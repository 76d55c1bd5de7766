"""The search's queues. An entry is an integer: a priority above a node's number."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from lolo.rules.bodies import HATCHED, RAFT
from lolo.rules.state import State
from lolo.solver.search.spot_map import SpotMap

NUMBER_BITS: Final = 24
NUMBER_MASK: Final = (1 << NUMBER_BITS) - 1
_FACT_BYTES: Final = 1 << 20
_MOST_PARTNERS: Final = 12


@final
class RoundRobin:
    """A heap for each kind of state. The kinds take turns, so a tempting dead end cannot starve the rest."""

    def __init__(self) -> None:
        self.numbers: dict[int, int] = {}
        self.heaps: list[list[int]] = []
        self.due: list[int] = []
        self.intervals: list[int] = []
        self.turns: list[int] = []

    def add(self, kind: int, delay: int, interval: int, entry: int) -> None:
        """A kind's first turn comes after its `delay`, and the others every `interval`."""
        number = self.numbers.get(kind, -1)
        if number < 0:
            number = self.numbers[kind] = len(self.heaps)
            self.heaps.append([])
            self.due.append(delay)
            self.intervals.append(interval)
        heap = self.heaps[number]
        if not heap:
            self._line_up(number)
        heappush(heap, entry)

    def take(self) -> int:
        number = heappop(self.turns) & NUMBER_MASK
        heap = self.heaps[number]
        entry = heappop(heap)
        self.due[number] += self.intervals[number]
        if heap:
            self._line_up(number)
        return entry

    def _line_up(self, number: int) -> None:
        heappush(self.turns, self.due[number] << NUMBER_BITS | number)


@final
class Novelty:
    """Remembers where pieces have been, singly and in pairs, in each kind of state."""

    def __init__(self, spot_map: SpotMap) -> None:
        self.spot_map = spot_map
        self.seen = bytearray(_FACT_BYTES)

    def staleness(self, state: State, kind: int, patrols: int) -> int:
        """0 if a piece is somewhere new, 1 if a pair of pieces is, else 2. It needs a survey."""
        spot_map = self.spot_map
        homes = state.setup
        facts = [spot_map.anchor.zobrist * 7, (state.board.checksum << 12) + patrols]
        if (other := state.other(state.hero)) is not None:
            facts.append(spot_map.at(other.x, other.y).zobrist * (11 + other.index))
        for index, framer in enumerate(state.framers):
            if framer is not homes.framers[index]:
                facts.append(spot_map.at(framer.x, framer.y).zobrist)
        for monster in state.monsters:
            home = homes.monsters[monster.index]
            strayed = monster.x != home.x or monster.y != home.y
            if monster.form > RAFT:
                facts.append(spot_map.at(home.x, home.y).zobrist * (2 + monster.form))
            elif monster.form != HATCHED or (strayed and not monster.species.roams(monster, state)):
                facts.append(spot_map.at(monster.x, monster.y).zobrist * (2 + monster.form))
        base = (kind & 0xFFFFFFF) * 1000003
        staleness = 2
        for first in range(len(facts)):
            if self._note(base + facts[first]):
                staleness = 0
            for second in range(max(first - _MOST_PARTNERS, 0), first):
                if self._note(base + facts[first] + facts[second]) and staleness:
                    staleness = 1
        return staleness

    def _note(self, fact: int) -> bool:
        """Whether it is new. Two facts that share a bit only make a state seem duller than it is."""
        slot = (fact >> 3 ^ fact >> 25) & (_FACT_BYTES - 1)
        bits = self.seen[slot]
        self.seen[slot] = bits | 1 << (fact & 7)
        return not bits >> (fact & 7) & 1
