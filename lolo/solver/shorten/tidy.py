"""Turns a win as the search found it into one that a person can follow."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.geometry import NONE
from lolo.rules.state import State
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.search.deeds import NO_PIECE, Deed, DeedFollower, list_deeds
from lolo.solver.search.options import ARRIVE, PUSH, SHOOT, Run
from lolo.solver.search.spot_map import SpotMap

_TICKS_FOR_A_DEED: Final = 48  # one thing fewer to do is worth this much more walking
_FARTHEST_MOVE: Final = 12  # deeds
_TICKS_FOR_A_STEP: Final = 10_000  # when only steps count
_PATIENCE: Final = 4
_LONGEST_ROUND_TRIP: Final = 48  # steps


def tidy(start: State, actions: str, budget: Budget, states: int, by_steps: bool = False) -> str:
    """Fewer deeds and less time, or else fewer steps. The result wins however early the budget ends."""
    tidier = _Tidier(start, actions, budget, by_steps)
    try:
        tidier.improve(budget.states + states)
        tidier.trim()
    except OutOfBudget:
        pass
    return tidier.actions


@final
class _Tidier:
    def __init__(self, start: State, actions: str, budget: Budget, by_steps: bool) -> None:
        self.start = start
        self.step_price = _TICKS_FOR_A_STEP if by_steps else 0
        self.budget = budget
        self.follower = DeedFollower(SpotMap(start), budget, True)
        self.actions = actions
        self.deeds: list[Deed] = []
        self.before: list[Run] = []  # the game as each deed begins
        self.cost = self.steps = 0
        self.until = 0

    def _adopt(self, actions: str, deeds: list[Deed]) -> None:
        self.actions = actions
        self.deeds = deeds
        run = Run(self.start.copy(), "")
        self.before = []
        for deed in deeds:
            self.before.append(run.fork())
            run.play(deed.actions)
        self.cost = self._cost(run.state, deeds)
        self.steps = run.state.steps

    def _try(self, first: int, rest: list[Deed], patience: int = 0) -> bool:
        """Keep the deeds before `first`, and do these after them instead."""
        if self.budget.states >= self.until:
            return False
        run = self.follower.follow(self.before[first], rest, patience)
        if run is None or self._cost(run.state, []) + _TICKS_FOR_A_DEED * first >= self.cost:
            return False
        deeds = list_deeds(self.start, run.actions)
        if self._cost(run.state, deeds) >= self.cost:
            return False
        self._adopt(run.actions, deeds)
        return True

    def improve(self, until: int) -> None:
        self.until = until
        self._adopt(self.actions, list_deeds(self.start, self.actions, self.budget))
        self._try(0, self.deeds)
        # Dodging is dear, so it waits until plain walks have gained all that they can.
        for dodges in (False, True):
            self.follower.dodges = dodges
            cost = self.cost + 1
            while self.cost < cost:
                cost = self.cost
                self._sweep(False)
                if not dodges:
                    self._sweep(True)

    def _sweep(self, reorder: bool) -> None:
        index = len(self.deeds) - 1
        while index >= 0:
            if not (self._reorder(index) if reorder else self._drop(index)):
                index -= 1
            index = min(index, len(self.deeds) - 1)

    def _drop(self, index: int) -> bool:
        """Leave out a deed, with or without the later ones on its piece; or push less far."""
        deed = self.deeds[index]
        later = self.deeds[index + 1 :]
        if deed.what == ARRIVE and self.before[index].state.board.tile_at(deed.x, deed.y).thing is not None:
            return False
        if self._try(index, later):
            return True
        others = [other for other in later if other.piece != deed.piece or deed.piece == NO_PIECE]
        if len(others) < len(later) and self._try(index, others):
            return True
        is_first = deed.piece not in [other.piece for other in self.deeds[:index]]
        if is_first and not self.follower.dodges and self._try(index, others, _PATIENCE):
            return True
        if deed.what == SHOOT and deed.piece != NO_PIECE:
            anywhere = deed.with_steps(1)
            anywhere.way = NONE
            return self._try(index, [anywhere, *later])
        if deed.what != PUSH:
            return False
        if deed.steps > 1 and self._try(index, [deed.with_steps(deed.steps - 1), *later]):
            return True
        for offset, other in enumerate(later):
            if other.what == PUSH and other.piece == deed.piece and other.way is deed.way.opposite:
                for fewer in sorted({min(deed.steps, other.steps), 1}, reverse=True):
                    rest = [deed.with_steps(deed.steps - fewer), *later]
                    rest[offset + 1] = other.with_steps(other.steps - fewer)
                    if self._try(index, rest):
                        return True
        return False

    def _reorder(self, index: int) -> bool:
        """Do a deed, or all the deeds in a row on its piece, sooner or later."""
        deeds = self.deeds
        end = index + 1
        while end < len(deeds) and deeds[end].piece == deeds[index].piece != NO_PIECE:
            end += 1
        for stop in sorted({index + 1, end}):
            moved = deeds[index:stop]
            for to in range(max(index - _FARTHEST_MOVE, 0), index):
                if self._try(to, moved + deeds[to:index] + deeds[stop:]):
                    return True
            for to in range(stop + 1, min(stop + _FARTHEST_MOVE, len(deeds) - 1)):
                if self._try(index, deeds[stop:to] + moved + deeds[to:]):
                    return True
        return False

    def trim(self) -> None:
        """Cut single actions, waits and round trips that change nothing."""
        state = self.start.copy()
        index = 0
        while index < len(self.actions):
            cut = 0 if state.group is not None else self._longest_cut(state, index)
            if cut:
                self.actions = self.actions[:index] + self.actions[index + cut :]
            else:
                # A wait that could not be shortened at its start cannot be later either.
                action = self.actions[index]
                state.act(action)
                index += 1
                while action == "W" and self.actions[index : index + 1] == "W":
                    state.act(action)
                    index += 1

    def _longest_cut(self, state: State, index: int) -> int:
        """How many actions from here leave Lolo where he is, and can go."""
        actions = self.actions
        later = state.copy()
        cuts: list[int] = []
        most_steps = state.steps + _LONGEST_ROUND_TRIP
        self.budget.look()
        for end in range(index, len(actions)):
            later.act(actions[end])
            if later.hearts_left != state.hearts_left or later.over or later.steps > most_steps:
                break
            cut = end + 1 - index
            at_rest = later.group is None and later.hero.x == state.hero.x and later.hero.y == state.hero.y
            ends_wait = actions[end] != "W" or actions[end + 1 : end + 2] != "W"
            if at_rest and (ends_wait or cut & (cut - 1) == 0):
                cuts.append(cut)
        for cut in reversed(cuts):
            self.budget.spend(1)
            later = state.copy()
            later.play(actions[index + cut :])
            if later.won and (not self.step_price or later.steps <= self.steps):
                self.steps = later.steps
                return cut
        return 0

    def _cost(self, end: State, deeds: list[Deed]) -> int:
        deeds_cost = sum([_TICKS_FOR_A_DEED + 8 * deed.steps for deed in deeds])
        return end.tick + self.step_price * end.steps + deeds_cost
