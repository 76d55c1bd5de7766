"""The last proof: breadth-first search of the real rules. It is slow, but misses nothing."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from lolo.rules.bodies import EGG
from lolo.rules.future import is_predictable, shots_to_come
from lolo.rules.geometry import DOWN
from lolo.rules.moves import ACTIONS
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.solver.budget import Budget, state_bytes
from lolo.solver.proof.reach import is_lost

_WORK_TO_EXPAND: Final = 2
_MOST_BYTES: Final = 130_000_000
_BYTES_FOR_A_KEY: Final = 130  # its own length aside


@final
class Exhaustive:
    """Resumable. If it `prunes`, it drops the states that the first proof shows to be lost."""

    def __init__(self, start: State, budget: Budget, prunes: bool, most_bytes: int = _MOST_BYTES) -> None:
        self.most_bytes = most_bytes
        self.budget = budget
        self.prunes = prunes
        self.hopeful: set[tuple[bytes, int, int]] = set()
        self.can_aim = shots_to_come(start) > 0 or len(unspent_powers(start)) > 0 or not is_predictable(start)
        self.actions = ACTIONS if self.can_aim else "UDLRW"
        self.seen = {start.key()}
        self.frontier = deque([start])
        self.parents = [0]
        self.last_actions = ["W"]
        self.expanded = 0
        self.state_bytes = state_bytes(start)
        self.key_bytes = _BYTES_FOR_A_KEY + len(start.key())
        self.win: str | None = None

    @property
    def exhausted(self) -> bool:
        return not self.frontier

    @property
    def full(self) -> bool:
        return len(self.frontier) * self.state_bytes + len(self.seen) * self.key_bytes > self.most_bytes

    def go_on(self, work: int) -> None:
        for _ in range(work // _WORK_TO_EXPAND):
            if self.win is not None or self.exhausted or self.full:
                return
            self.budget.spend(1, _WORK_TO_EXPAND)
            self._expand(self.frontier.popleft())
            self.expanded += 1

    def _expand(self, state: State) -> None:
        for action in self.actions:
            after = state.copy()
            after.act(action)
            if after.won:
                self.win = self._path(self.expanded) + action
                return
            if not self.can_aim:
                after.lolo.facing = DOWN
            key = after.key()
            if not after.over and key not in self.seen:
                self.seen.add(key)
                if not (self.prunes and self._is_lost(after)):
                    self.frontier.append(after)
                    self.parents.append(self.expanded)
                    self.last_actions.append(action)

    def _is_lost(self, state: State) -> bool:
        """The proof is dear, so it is not tried again on what looks like a state that passed it."""
        pieces = [framer.x << 10 | framer.y for framer in state.framers]
        pieces += [
            monster.form if monster.form != EGG else monster.x << 10 | monster.y for monster in state.monsters
        ]
        look = state.board.changes, state.lolo.shots, hash(tuple(pieces))
        if look in self.hopeful:
            return False
        if is_lost(state, self.budget):
            return True
        self.hopeful.add(look)
        return False

    def _path(self, number: int) -> str:
        actions: list[str] = []
        while number:
            actions.append(self.last_actions[number])
            number = self.parents[number]
        return "".join(reversed(actions))
