"""The last proof: a search of every state of the real rules. It is slow, but misses nothing."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from lolo.rules.bodies import EGG, GONE, Hero
from lolo.rules.future import shots_to_come
from lolo.rules.geometry import DOWN
from lolo.rules.moves import ACTIONS
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.solver.budget import Budget, state_bytes
from lolo.solver.proof.reach import is_lost
from lolo.solver.proof.still import StillRoom, is_still, walk_to
from lolo.solver.proof.tour import Tour

_BUSY: Final = "-"  # in place of an action, for a hero who is in mid-step
_WORK_TO_EXPAND: Final = 2
_MOST_BYTES: Final = 250_000_000
_BYTES_FOR_A_KEY: Final = 190  # its own length aside


@final
class Trail:
    """The last action of a game. If `spot` is not 0, he first walked there."""

    def __init__(self, before: Trail | None, spot: int, action: str) -> None:
        self.before = before
        self.spot = spot
        self.action = action


@final
class Exhaustive:
    """Resumable. If it `prunes`, it drops what the first proof shows to be lost, and skips idle walking.

    Given a `tour`, it goes in order of steps instead, and keeps only what could win in under `limit` of them.
    """

    def __init__(
        self,
        start: State,
        budget: Budget,
        prunes: bool,
        tour: Tour | None = None,
        most_bytes: int = _MOST_BYTES,
    ) -> None:
        self.start = start
        self.budget = budget
        self.prunes = prunes
        # With two heroes it tries all that both could do at once, a tick at a time.
        self.is_pair = len(start.heroes) == 2
        self.tour = tour
        self.limit = -1  # in the steps of `State.steps`; -1 for no limit
        self.most_bytes = most_bytes
        self.can_aim = shots_to_come(start) > 0 or len(unspent_powers(start)) > 0 or _may_heed_facing(start)
        self.actions = ACTIONS if self.can_aim else "UDLRW"
        self.still_room = StillRoom(start) if prunes else None
        self.hopeful: set[tuple[bytes, int, int]] = set()
        self.seen = {start.key(): start.steps}
        self.queues: list[deque[tuple[State, Trail | None]]] = [deque([(start, None)])]
        self.first = 0  # no queue before this one holds anything
        self.waiting = 1
        self.state_bytes = state_bytes(start)
        self.key_bytes = _BYTES_FOR_A_KEY + len(start.key())
        self.win: str | None = None

    @property
    def exhausted(self) -> bool:
        return not self.waiting

    @property
    def full(self) -> bool:
        return self.waiting * self.state_bytes + len(self.seen) * self.key_bytes > self.most_bytes

    def go_on(self, work: int) -> None:
        for _ in range(work // _WORK_TO_EXPAND):
            if self.win is not None or self.exhausted or self.full:
                return
            self.budget.spend(1, _WORK_TO_EXPAND)
            while not self.queues[self.first]:
                self.first += 1
            state, trail = self.queues[self.first].popleft()
            self.waiting -= 1
            self._expand(state, trail)

    def _expand(self, state: State, trail: Trail | None) -> None:
        if self.still_room is not None and self.limit < 0 and is_still(state):
            self.budget.spend(0, 4 * _WORK_TO_EXPAND)
            for spot, way in self.still_room.ways_on(state):
                after = state.copy()
                x, y = self.still_room.grid.position(spot)
                after.hero.place(x, y)
                self._try(after, Trail(trail, spot, way.action))
        elif self.is_pair:
            self.budget.spend(0, 4 * _WORK_TO_EXPAND)
            for lolos in self._choices(state.lolo):
                for lalas in self._choices(state.lala):
                    self._try(state.copy(), Trail(trail, 0, lolos + lalas))
        else:
            for action in self.actions:
                self._try(state.copy(), Trail(trail, 0, action))

    def _choices(self, hero: Hero | None) -> str:
        return self.actions if hero is not None and hero.is_free and not hero.has_left else _BUSY

    def _try(self, state: State, trail: Trail) -> None:
        if self.is_pair:
            state.advance_both(trail.action[0], trail.action[1])
        else:
            state.act(trail.action)
        rank = 0
        if self.limit >= 0:
            rank = state.steps + (0 if self.tour is None else self.tour.steps(state))
            if rank >= self.limit:
                return
        if state.won:
            if self.limit >= 0:
                self.limit = state.steps
            self.win = self._actions(trail)
        elif not state.over:
            if not self.can_aim:
                for hero in state.heroes:
                    hero.facing = DOWN
            key = state.key()
            steps = self.seen.get(key)
            if steps is None or (self.limit >= 0 and state.steps < steps):
                self.seen[key] = state.steps
                if not (self.prunes and self._is_lost(state)):
                    while len(self.queues) <= rank:
                        self.queues.append(deque())
                    self.queues[rank].append((state, trail))
                    self.first = min(self.first, rank)
                    self.waiting += 1

    def _is_lost(self, state: State) -> bool:
        """The proof is dear, so it is not tried again on what looks like a state that passed it."""
        pieces = 0
        for framer in state.framers:
            pieces = (pieces * 31 + (framer.x << 9) + framer.y) & 0xFFFFFF
        for monster in state.monsters:
            place = (monster.to_x << 9) + monster.to_y if monster.form == EGG else monster.form
            pieces = (pieces * 31 + place) & 0xFFFFFF
        look = state.board.changes, state.hero.shots, pieces
        if look in self.hopeful or not state.is_free:
            return False
        if is_lost(state, self.budget):
            return True
        self.hopeful.add(look)
        return False

    def _actions(self, last: Trail) -> str:
        trails: list[Trail] = []
        trail: Trail | None = last
        while trail is not None:
            trails.append(trail)
            trail = trail.before
        if self.is_pair:
            lolos, lalas = ["".join([trail.action[hero] for trail in reversed(trails)]) for hero in (0, 1)]
            return f"({lolos}|{lalas})".replace(_BUSY, "")
        state = self.start.copy()
        actions: list[str] = []
        for trail in reversed(trails):
            walk = ""
            if trail.spot and self.still_room is not None:
                x, y = self.still_room.grid.position(trail.spot)
                walk = walk_to(state, x, y)
            actions.append(walk + trail.action)
            state.play(actions[-1])
        return "".join(actions)


def _may_heed_facing(state: State) -> bool:
    """Whether some monster has not said enough of itself to rule out that it minds how a hero faces."""
    return any(
        monster.form != GONE and not (monster.species.flags_are_complete or monster.species.mimics)
        for monster in state.monsters
    )
