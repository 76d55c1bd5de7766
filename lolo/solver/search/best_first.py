"""Best-first search over deeds, with several orderings that take turns on one set of states."""

from __future__ import annotations

from collections import deque
from heapq import heappop, heappush
from typing import Final, final

from lolo.rules.bodies import AWAY, HATCHED
from lolo.rules.future import is_mimicked, shots_to_come
from lolo.rules.powers.use import ready_powers
from lolo.rules.state import State
from lolo.solver.budget import Budget, state_bytes
from lolo.solver.proof.reach import is_lost
from lolo.solver.proof.tour import Tour
from lolo.solver.search.dodging import DodgeSearch, deeds_at_hand, is_lively
from lolo.solver.search.heuristic.estimate import Heuristic
from lolo.solver.search.heuristic.prices import NO_WAY
from lolo.solver.search.heuristic.walkers import WalkerPressure
from lolo.solver.search.heuristic.waypoints import Waypoints
from lolo.solver.search.options import PUSH, Option, Run, carry_out, list_options, list_passes, push_on
from lolo.solver.search.queues import NUMBER_BITS, NUMBER_MASK, Novelty, RoundRobin
from lolo.solver.search.spot_map import SpotMap, layout
from lolo.solver.search.strategy import GREEDY, NICHES, NOVEL, Strategy

_MOST_BYTES: Final = 130_000_000
_BYTES_FOR_A_NODE: Final = 500
_BYTES_FOR_A_KEY: Final = 100
_WORK_TO_JUDGE: Final = 5
_SCORE_BITS: Final = 14
_TIE_BITS: Final = 10
_LOOKALIKES: Final = 3  # states kept that differ only in timing, for each dodge made from their parent
_WORTHWHILE_TICKS: Final = 48
_NEEDLESS_DODGE: Final = 3  # times dearer where every plain walk worked
_FEW_OPTIONS: Final = 8
_MOST_DODGES: Final = 12
_FORESEEN_LOSS: Final = 40
_WRONG_LAST_HEART: Final = 30


@final
class Node:
    def __init__(self, number: int, parent: Node | None, actions: str) -> None:
        self.number = number
        self.parent = parent
        self.actions = actions
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.state: State | None = None  # kept only once expanded: most nodes never are
        self.score = 0
        self.hearts_left = 0
        self.kind = 0
        self.rank = 0  # how many that differ only in timing came before it
        self.thwarted = False  # some plain walk from it failed
        self.dodges = 0

    def all_actions(self) -> str:
        parts: list[str] = []
        node: Node | None = self
        while node is not None:
            parts.append(node.actions)
            node = node.parent
        return "".join(reversed(parts))


@final
class Search:
    """Resumable. It looks for a win, and running dry proves nothing.

    With a `limit` it wants one in fewer steps than that, and prefers the states that `tour` puts nearest.
    """

    def __init__(
        self,
        start: State,
        heuristic: Heuristic,
        budget: Budget,
        seed: int,
        tour: Tour | None = None,
        limit: int = 0,
        waypoints: Waypoints | None = None,
    ) -> None:
        self.waypoints = waypoints
        self.on_course: list[int] = []  # a heap of the states that are at a waypoint
        self.tour = tour
        self.limit = limit
        self.fewest: dict[int, int] = {}
        self.start = start
        self.heuristic = heuristic
        self.budget = budget
        self.strategy = Strategy(start, seed)
        self.spot_map = heuristic.spot_map
        self.pressure = WalkerPressure(heuristic.lanes.heartless, self.spot_map)
        self.novelty = Novelty(self.spot_map)
        self.nodes: list[Node] = []
        self.met: set[int] = set()
        self.walked: set[int] = set()  # the layouts met in walking beside a monster that copies him
        self.ranks: dict[int, int] = {}
        self.most_spare: dict[int, int] = {}
        self.queues = [RoundRobin() for _ in self.strategy.orderings]
        self.retries = RoundRobin()  # lively states, to be gone over again with dodging
        self.doubtful: deque[Node] = deque()  # the estimate sees no way on from these, so they go last
        self.dodge_credit = 0
        self.expanded = 0
        self.win: str | None = None
        self._add(None, Run(start.copy(), ""))

    @property
    def exhausted(self) -> bool:
        return self.expanded == len(self.nodes) and not self.retries.turns and not self.doubtful

    @property
    def full(self) -> bool:
        keys = len(self.met) + len(self.walked) + len(self.fewest) + 2 * len(self.ranks)
        memory = (
            self.expanded * state_bytes(self.start)
            + (len(self.nodes) + len(self.doubtful)) * _BYTES_FOR_A_NODE
        )
        return memory + keys * _BYTES_FOR_A_KEY > _MOST_BYTES

    def go_on(self, work: int) -> None:
        """Do about so much more work, part of it dodging if that is called for."""
        budget = self.budget
        self.heuristic.hauls_eggs = self.strategy.hauls_eggs  # all the searches share one heuristic
        until = budget.work + work
        while budget.work < until and self.win is None and not self.exhausted:
            before = budget.work
            budget.spend(1)
            if self.retries.turns and (self.dodge_credit > 0 or self.expanded == len(self.nodes)):
                node = self.nodes[self.retries.take() & NUMBER_MASK]
                self._dodge(node)
                price = self.strategy.work_per_dodge * (1 if node.thwarted else _NEEDLESS_DODGE)
                self.dodge_credit -= (budget.work - before) * price
            elif self.expanded == len(self.nodes):
                self._reconsider(self.doubtful.popleft())
            else:
                self._expand(self._next_node())
                self.dodge_credit += budget.work - before if self.retries.turns else 0

    def _next_node(self) -> Node:
        while self.on_course:
            node = self.nodes[heappop(self.on_course) & NUMBER_MASK]
            if node.state is None:
                return node
        queue = self.queues[self.expanded % len(self.queues)]
        while True:
            node = self.nodes[queue.take() & NUMBER_MASK]
            if node.state is None:
                return node

    def _state_of(self, node: Node) -> State:
        parent = node.parent
        state = (self.start if parent is None or parent.state is None else parent.state).copy()
        state.play(node.actions)
        return state

    def _expand(self, node: Node) -> None:
        state = node.state = self._state_of(node)
        self.expanded += 1
        if is_mimicked(state):
            self._walk_every_way(node, state)
            if not is_lively(state):
                return
        self.spot_map.survey(state)
        for option in self._options(state):
            self.budget.spend(0)  # in a crowded room even a walk that fails takes a while
            run = carry_out(state, option)
            if run is None:
                node.thwarted = True
                continue
            self._add(node, run)
            while option.deed == PUSH and push_on(run, option.way):
                self._add(node, run)
        if is_lively(state):
            node.rank += int(not node.thwarted)
            self._retry(node)

    def _walk_every_way(self, node: Node, state: State) -> None:
        """The shortest walk to a deed is not enough, since each walk leaves a mimic somewhere else."""
        flood = DodgeSearch(Run(state, ""), self.spot_map, self.budget, 1, 0, 0, None)
        flood.walked = self.walked
        powers = ready_powers(state)
        while self.win is None and (run := flood.next_visit()) is not None:
            for done in deeds_at_hand(run, flood, powers) if is_mimicked(run.state) else [run]:
                self._add(node, done)

    def _options(self, state: State) -> list[Option]:
        strategy = self.strategy
        options = list_options(state, self.spot_map) + list_passes(state, self.spot_map, strategy.random)
        if strategy.is_thorough or self.waypoints is not None or len(options) <= _FEW_OPTIONS:
            return options
        self.heuristic.estimate(state, strategy.foresees)
        relevant = self.heuristic.relevant_spots()
        return [
            option
            for option in options
            if option.target is None
            or option.target.index in relevant
            or strategy.random.random() < strategy.curiosity
        ]

    def _retry(self, node: Node) -> None:
        entry = _entry(node, min(node.dodges + node.rank, 30), 0)
        interval = 1 + (
            node.depth * node.depth if self.strategy.dodges_early else node.score * node.score // 16
        )
        self.retries.add(node.kind, interval, interval, entry)

    def _dodge(self, node: Node) -> None:
        """Each go at a state is more patient than the last, and waits for different lengths of time."""
        state = node.state
        assert state is not None
        node.dodges += 1
        random = self.strategy.random
        gap = random.choice([8, 13, 16, 24, 40, 64] if node.dodges > 1 else [16, 24, 32])
        visits = min(2 * node.dodges, 16)
        flood = DodgeSearch(
            Run(state, ""), self.spot_map, self.budget, visits, gap, random.randrange(8), None
        )
        powers = ready_powers(state)
        arrangement = layout(state, self.spot_map)
        while self.win is None and (run := flood.next_visit()) is not None:
            if layout(run.state, self.spot_map) != arrangement:
                self._add(node, run)
            for done in deeds_at_hand(run, flood, powers):
                self._add(node, done)
        cornered = node.dodges >= 3 and flood.size <= 8
        if node.dodges < _MOST_DODGES and not cornered:
            self._retry(node)

    def _add(self, parent: Node | None, run: Run) -> None:
        state = run.state
        if self.limit and self._steps_at_least(state) >= self.limit:
            return
        if state.over:
            if state.won and self.win is None:
                self.win = Node(0, parent, run.actions).all_actions()
            return
        self.budget.spend(0, 0)
        rank = self._rank(state, 0 if parent is None else parent.dodges)
        if rank < 0:
            return
        distance = self.heuristic.estimate(state, self.strategy.foresees)
        if distance == NO_WAY and self.strategy.foresees:
            distance = self.heuristic.estimate(state, False)
            distance = NO_WAY if distance == NO_WAY else min(distance + _FORESEEN_LOSS, NO_WAY - 1)
        left = -1 if self.waypoints is None else self.waypoints.distance(state)
        if left >= 0:
            heappush(self.on_course, (left + 2 * rank) << NUMBER_BITS | len(self.nodes))
            self._keep(Node(len(self.nodes), parent, run.actions), state, rank, min(distance, left))
        elif distance == NO_WAY:
            self.doubtful.append(Node(0, parent, run.actions))
        else:
            self._keep(Node(len(self.nodes), parent, run.actions), state, rank, distance)

    def _steps_at_least(self, state: State) -> int:
        return state.steps + (0 if self.tour is None else self.tour.steps(state))

    def furthest(self) -> str:
        best = min(self.nodes, key=lambda node: (node.hearts_left, node.score), default=None)
        return "" if best is None else best.all_actions()

    def _keep(self, node: Node, state: State, rank: int, distance: int) -> None:
        node.rank = rank
        node.hearts_left = state.hearts_left
        self.nodes.append(node)
        self._judge(node, state, distance)
        self._line_up(node, self.novelty.staleness(state, node.kind, self.pressure.patrols))

    def _reconsider(self, node: Node) -> None:
        """The estimate can be wrong, so a state that it gave up on is kept unless it is proved lost."""
        state = self._state_of(node)
        if not is_lost(state, self.budget):
            self.spot_map.survey(state)
            self.pressure.take_stock(state)
            self.heuristic.estimate(state, False)
            node.number = len(self.nodes)
            self._keep(node, state, 0, NO_WAY)

    def _rank(self, state: State, dodges: int) -> int:
        """How many states like this one have been kept, or -1 if this one adds nothing."""
        spot_map = self.spot_map
        arrangement = layout(state, spot_map)
        timing = _timing(state, spot_map)
        place = arrangement + spot_map.at(state.hero.x, state.hero.y).zobrist * 211
        is_shortest = self.limit > 0 and state.steps < self.fewest.get(place, self.limit)
        if is_shortest:
            self.fewest[place] = state.steps
        elif place + timing in self.met:
            return -1
        self.met.add(place + timing)
        self.budget.spend(1, _WORK_TO_JUDGE)
        spot_map.survey(state)
        self.pressure.take_stock(state)
        if is_shortest:
            return 0
        family = arrangement + spot_map.anchor.zobrist * 223 + self.pressure.patrols
        rank = self.ranks.get(family, 0)
        if timing and (spare := _spare_ticks(state)) > self.most_spare.get(family, 0):
            # With clearly more time in hand than any before, it is as good as new.
            self.most_spare[family] = spare + _WORTHWHILE_TICKS
            self.ranks[family] = rank + 1
            return 0
        if rank and (not timing or rank > _LOOKALIKES * (1 + dodges)):
            return -1
        self.ranks[family] = rank + 1
        return rank

    def _judge(self, node: Node, state: State, distance: int) -> None:
        strategy = self.strategy
        setup = state.setup
        pressure = self.pressure.measure(state, self.heuristic.goals)
        spent = 2 * len(setup.shot_hearts) - shots_to_come(state) + 2 * state.spent.bit_count()
        score = distance + strategy.pressure * pressure + strategy.spending * spent
        hasty = False
        for index, (x, y) in enumerate(setup.heart_places):
            if state.board.tile_at(x, y).thing is not None:
                score += strategy.heart_prices[index]
            elif index == strategy.last_heart and state.hearts_left:
                hasty = True
        score += 4 * (len(state.heroes) - 1)
        if not state.has_jewel:
            score += 4 + _WRONG_LAST_HEART * int(hasty)
        if self.limit:
            score = self._steps_at_least(state) - self.start.steps + strategy.greed * score // 4
        node.score = min(score, (1 << _SCORE_BITS) - 1)
        kind = 2 * state.hearts_left + int(hasty or state.has_jewel) + 64 * (len(state.heroes) - 1)
        kind = ((kind * 37 + self.heuristic.blocked_goals) * 37 + spent) * 37 + pressure
        if strategy.by_distance:
            kind = kind * 1021 + distance
        node.kind = kind + (state.board.checksum if state.hearts_left <= strategy.by_hearts else 0)

    def _line_up(self, node: Node, staleness: int) -> None:
        strategy = self.strategy
        tie = (
            strategy.random.getrandbits(_TIE_BITS)
            if strategy.shuffles
            else min(node.depth, (1 << _TIE_BITS) - 1)
        )
        novel = _entry(node, min(staleness + node.rank, 3), tie)
        for index, ordering in enumerate(strategy.orderings):
            queue = self.queues[index]
            if ordering == NOVEL:
                queue.add(0, 0, 0, novel)
            elif ordering == GREEDY:
                queue.add(0, 0, 0, _entry(node, 0, tie) + (2 * node.rank << _TIE_BITS + NUMBER_BITS))
            elif ordering == NICHES:
                queue.add(node.kind, 8 + node.score, 8 + node.score, novel)
            else:
                queue.add(node.depth, node.depth, 4, _entry(node, min(node.rank, 3), tie))


def _entry(node: Node, tier: int, tie: int) -> int:
    return ((tier << _SCORE_BITS | node.score) << _TIE_BITS | tie) << NUMBER_BITS | node.number


def _timing(state: State, spot_map: SpotMap) -> int:
    """A hash of where the walkers are and roughly how the clocks stand; 0 if neither matters."""
    total = len(state.fires)
    for monster in state.monsters:
        if monster.form == HATCHED:
            if monster.species.roams(monster, state):
                total += spot_map.at(monster.to_x, monster.to_y).zobrist * (5 + monster.facing.index)
        elif monster.form <= AWAY:
            total += spot_map.spots[max(monster.due - state.tick, 0) >> 6].zobrist * (
                11 + (monster.index & 31)
            )
    for _, _, due in state.burning:
        total += spot_map.spots[due - state.tick >> 6].zobrist
    return total


def _spare_ticks(state: State) -> int:
    """Before eggs hatch, rafts sink, monsters return and bridges burn."""
    total = 0
    for monster in state.monsters:
        if monster.form != HATCHED and monster.form <= AWAY:
            total += monster.due - state.tick
    for _, _, due in state.burning:
        total += due - state.tick
    return total
