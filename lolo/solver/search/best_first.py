"""Best-first search over deeds, with several orderings that take turns on one set of states."""

from __future__ import annotations

import os
from heapq import heappop, heappush
from random import Random
from typing import Final, final

from lolo.rules.bodies import AWAY, EGG, HATCHED, RAFT
from lolo.rules.geometry import DOWN
from lolo.rules.state import State
from lolo.solver.search.budget import Budget
from lolo.solver.search.cover import shots_to_come
from lolo.solver.search.dodging import Flood, deeds_at_hand, is_lively
from lolo.solver.search.estimate import LOST, Estimator
from lolo.solver.search.floor import Floor, layout, weight
from lolo.solver.search.options import PUSH, Run, carry_out, list_options, push_on, ready_powers

_MOST_BYTES: Final = 200_000_000
_ID_BITS: Final = 24
_ID_MASK: Final = (1 << _ID_BITS) - 1


def knob(name: str, default: int) -> int:
    return int(os.environ.get(name, default))


@final
class Node:
    def __init__(self, number: int, parent: Node | None, actions: str) -> None:
        self.number = number
        self.parent = parent
        self.actions = actions
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.state: State | None = None  # kept only once expanded: most nodes never are
        self.score = 0
        self.rank = 0  # how many states like it came before
        self.novelty = 0
        self.dodges = 0
        self.kind = 0

    def all_actions(self) -> str:
        parts: list[str] = []
        node: Node | None = self
        while node is not None:
            parts.append(node.actions)
            node = node.parent
        return "".join(reversed(parts))


@final
class Niches:
    """A heap for each kind of state. The kinds take turns, so a tempting dead end cannot starve the rest."""

    def __init__(self) -> None:
        self.heaps: dict[int, list[int]] = {}
        self.turns: list[int] = []
        self.kinds: list[int] = []
        self.numbers: dict[int, int] = {}
        self.visits: list[int] = []
        self.weights: list[int] = []

    def add(self, kind: int, weight: int, entry: int) -> None:
        number = self.numbers.get(kind, -1)
        if number < 0:
            number = self.numbers[kind] = len(self.visits)
            self.visits.append(0)
            self.weights.append(weight)
            self.heaps[number] = []
        heap = self.heaps[number]
        if not heap:
            self._line_up(number)
        heappush(heap, entry)

    def _line_up(self, number: int) -> None:
        heappush(self.turns, (self.visits[number] + 1) * self.weights[number] << _ID_BITS | number)

    def take(self) -> int:
        number = heappop(self.turns) & _ID_MASK
        heap = self.heaps[number]
        entry = heappop(heap)
        self.visits[number] += 1
        if heap:
            self._line_up(number)
        return entry


@final
class Search:
    """Resumable. In a timeless room it leaves nothing out, so running dry proves that there is no win."""

    def __init__(self, start: State, budget: Budget, foresee: bool, seed: int, timeless: bool) -> None:
        self.start = start
        self.budget = budget
        self.foresee = foresee
        self.timeless = timeless
        self.random = Random(seed)
        self.floor = Floor(start)
        self.estimator = Estimator(start, self.floor)
        self.nodes: list[Node] = []
        self.met: set[int] = set()
        self.proven: set[bytes] = set()
        self.ranks: dict[int, int] = {}
        self.facts: set[int] = set()
        self.novel: list[int] = []
        self.greedy: list[int] = []
        self.niches = Niches()
        self.retries = Niches()
        self.dodged = 0
        self.walked = 0
        self.turn = 0
        self.expanded = 0
        self.win: str | None = None
        self.k_heart = knob("HEART", 4)
        self.k_line = knob("LINE", 1)
        self.k_mix = knob("MIX", 0)
        self.k_rank = knob("RANK", 3)
        self.k_shot = knob("SHOT", 2)
        self.k_niche = knob("NICHE", 0)
        self.k_depth = knob("DEPTH", 0)
        self.k_dodge = knob("DODGE", 1)
        self.k_part = knob("PART", 0)
        self.k_order = knob("ORDER", 0)
        self._add(None, Run(start.copy(), ""))

    @property
    def exhausted(self) -> bool:
        return self.expanded == len(self.nodes) and not self.retries.turns

    @property
    def full(self) -> bool:
        memory = self.expanded * weight(self.start) + 400 * len(self.nodes)
        return (
            memory + 100 * (len(self.facts) + len(self.met) + len(self.ranks) + 2 * len(self.proven))
            > _MOST_BYTES
        )

    def go_on(self, states: int) -> None:
        """Search about so many more states, or until there is a `win`."""
        budget = self.budget
        until = budget.states + states
        while budget.states < until and self.win is None and not self.exhausted:
            before = budget.states
            if self.retries.turns and (
                self.dodged < self.walked * self.k_dodge or self.expanded == len(self.nodes)
            ):
                self._dodge(self.nodes[self.retries.take() & _ID_MASK])
                self.dodged += budget.states - before
            else:
                self._expand(self._next_node())
                self.walked += budget.states - before
                if not self.retries.turns:
                    self.dodged = self.walked * self.k_dodge
            budget.spend(1)

    def _next_node(self) -> Node:
        self.turn += 1
        choice = self.turn % 3 if self.k_mix == 0 else self.k_mix - 1 if self.k_mix < 4 else self.turn % 2 * 2
        while True:
            entry = (
                heappop(self.novel)
                if choice == 0
                else heappop(self.greedy)
                if choice == 1
                else self.niches.take()
            )
            node = self.nodes[entry & _ID_MASK]
            if node.state is None:
                return node

    def _expand(self, node: Node) -> None:
        parent = node.parent
        state = (self.start if parent is None or parent.state is None else parent.state).copy()
        state.play(node.actions)
        node.state = state
        self.expanded += 1
        self.floor.survey(state)
        failed = False
        for option in list_options(state, self.floor):
            run = carry_out(state, option)
            if run is None:
                failed = True
                continue
            self._add(node, run)
            while self.k_line and option.deed == PUSH and push_on(run, option.way):
                self._add(node, run)
        if is_lively(state):
            if not failed:
                node.rank += 1
            self._retry(node)

    def _retry(self, node: Node) -> None:
        entry = (min(node.dodges + node.rank, 30) << 14 | node.score) << _ID_BITS | node.number
        self.retries.add(node.kind, 1 + node.score * node.score // 16, entry)

    def _dodge(self, node: Node) -> None:
        state = node.state
        assert state is not None
        node.dodges += 1
        visits = min(node.dodges * 2, 16)
        gap = self.random.choice([8, 16, 24, 40, 13, 64] if node.dodges > 1 else [16, 24, 32])
        flood = Flood(Run(state, ""), self.floor, self.budget, visits, gap, self.random.randrange(8), None)
        powers = ready_powers(state)
        arrangement = layout(state, self.floor)
        while self.win is None and (run := flood.next_visit()) is not None:
            if layout(run.state, self.floor) != arrangement:
                self._add(node, run)
            for done in deeds_at_hand(run, flood, powers):
                self._add(node, done)
        if node.dodges < 12 and (node.dodges < 3 or flood.size > 8):
            self._retry(node)

    def _add(self, parent: Node | None, run: Run) -> None:
        state = run.state
        floor = self.floor
        if state.over:
            if state.won and self.win is None:
                self.win = Node(0, parent, run.actions).all_actions()
            return
        arrangement = layout(state, floor)
        timing = _timing(state, floor)
        rank = 0
        if not self.timeless:
            if not _is_new(self.met, arrangement + timing + floor.at(state.lolo.x, state.lolo.y).salt * 211):
                return
        self.budget.spend(1)
        floor.survey(state)
        if self.timeless:
            key = _exact_key(state, floor)
            if key in self.proven:
                return
            self.proven.add(key)
        else:
            family = arrangement + floor.anchor.salt * 223
            rank = self.ranks.get(family, 0)
            if rank and (not timing or rank > self.k_rank * (1 + (parent.dodges if parent else 0))):
                return
            self.ranks[family] = rank + 1
        estimator = self.estimator
        distance = estimator.estimate(state, False)
        if distance == LOST:
            return
        if self.foresee and state.hearts_left:
            later = estimator.estimate(state, True)
            distance = distance + 40 if later == LOST else later
        node = Node(len(self.nodes), parent, run.actions)
        self.nodes.append(node)
        shots = shots_to_come(state)
        spent = 2 * len(state.setup.shot_hearts) - shots + 2 * state.spent.bit_count()
        node.rank = rank
        node.score = min(
            distance + self.k_heart * (state.hearts_left + int(not state.has_jewel)) + self.k_shot * spent,
            9999,
        )
        goals = (state.hearts_left * 64 + estimator.blocked_goals) * 64 + spent
        if self.k_part == 0:
            part = goals
        elif self.k_part == 1:
            part = goals * 4096 + distance
        elif self.k_part == 2:
            part = goals + state.board.checksum
        else:
            part = goals * 4096 + distance // 4
        node.novelty = self._novelty(state, part)
        node.kind = (
            goals + state.board.checksum
            if self.k_niche == 0
            else goals * 4096 + distance
            if self.k_niche == 1
            else goals
        )
        tie = (
            node.depth
            if self.k_depth == 0
            else 1000 - min(floor.area // 4, 1000)
            if self.k_depth == 1
            else self.random.randrange(1000)
        )
        tie = min(tie, 1023)
        late = min(rank, 3)
        heappush(
            self.novel,
            ((min(node.novelty + late, 3) << 14 | node.score) << 10 | tie) << _ID_BITS | node.number,
        )
        heappush(self.greedy, (node.score + 2 * rank << 10 | tie) << _ID_BITS | node.number)
        order = (
            node.score if self.k_order == 0 else node.score + node.depth if self.k_order == 1 else node.depth
        )
        self.niches.add(
            node.kind,
            8 + node.score,
            (((node.novelty + late) << 14 | order) << 10 | tie) << _ID_BITS | node.number,
        )

    def _novelty(self, state: State, part: int) -> int:
        """0 if a piece is somewhere new for states of this part, 1 if a pair of pieces is, else 2."""
        floor = self.floor
        salts = [floor.at(framer.x, framer.y).salt for framer in state.framers]
        for monster in state.monsters:
            if (
                monster.form == EGG
                or monster.form == RAFT
                or (
                    monster.form == HATCHED
                    and not monster.species.roams(monster, state)
                    and (
                        monster.habit
                        or monster.x != state.setup.monsters[monster.index].x
                        or monster.y != state.setup.monsters[monster.index].y
                    )
                )
            ):
                salts.append(floor.at(monster.x, monster.y).salt * (2 + monster.form))
        salts.append(floor.anchor.salt * 7)
        salts.append(state.board.checksum * 4093)
        part = (part & 0xFFFFFFFF) * 1000003
        novelty = 2
        for salt in salts:
            if _is_new(self.facts, part + salt):
                novelty = 0
        if len(salts) <= 12:
            for first in range(len(salts)):
                for second in range(first):
                    if _is_new(self.facts, part + salts[first] + salts[second]) and novelty:
                        novelty = 1
        return novelty


def _is_new(seen: set[int], key: int) -> bool:
    size = len(seen)
    seen.add(key)
    return len(seen) > size


def _timing(state: State, floor: Floor) -> int:
    """A hash of where the walkers are and roughly how the clocks stand; 0 if neither matters."""
    total = 0
    for monster in state.monsters:
        if monster.form == HATCHED:
            if monster.species.roams(monster, state):
                total += floor.at(monster.to_x, monster.to_y).salt * (5 + monster.facing.index)
        elif monster.form <= AWAY:
            total += floor.spots[max(monster.due - state.tick, 0) >> 6].salt * (11 + (monster.index & 31))
    for _, _, due in state.burning:
        total += floor.spots[due - state.tick >> 6].salt
    return total + len(state.fires)


def _exact_key(state: State, floor: Floor) -> bytes:
    """The same for all the places that Lolo can freely walk between."""
    twin = state.copy()
    twin.lolo.place(floor.anchor.x, floor.anchor.y)
    twin.lolo.facing = DOWN
    return twin.key()
