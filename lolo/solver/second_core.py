"""A second process that tries other strategies on a hard room."""

import gc
import os
from concurrent.futures import Future
from contextlib import suppress
from time import perf_counter

from lolo.rules.interrupts import allow_interrupt
from lolo.rules.room import Room
from lolo.rules.state import run
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.portfolio import Portfolio
from lolo.workers import Worker

_SECONDS_ALONE = 0.5  # most rooms are solved by then
_SECONDS_BETWEEN_LOOKS = 0.02
_FIRST_SEED = 1_000_000


class SecondCoreWon(Exception):
    def __init__(self, actions: str, states: int) -> None:
        self.actions = actions
        self.states = states


class SecondCore:
    def __init__(self, room: Room, moves: str, seconds: float) -> None:
        self._job = (room, moves, seconds)
        self._next_look = perf_counter() + _SECONDS_ALONE if (os.cpu_count() or 1) > 1 else float("inf")
        self._worker: Worker | None = None
        self._answer: Future[tuple[str, int] | None] | None = None

    def poll(self) -> None:
        """Start it when it is time, and raise SecondCoreWon once it has a win."""
        if perf_counter() < self._next_look:
            return
        self._next_look = perf_counter() + _SECONDS_BETWEEN_LOOKS
        if self._answer is None:
            self._worker = Worker()
            self._answer = self._worker.submit(_search, *self._job)
        elif self._answer.done():
            self.close()
            # If it failed, the first search is whole without it.
            if self._answer.exception() is None and (win := self._answer.result()):
                raise SecondCoreWon(*win)

    def close(self) -> None:
        self._next_look = float("inf")
        if self._worker is not None:
            self._worker.close()


def _search(room: Room, moves: str, seconds: float) -> tuple[str, int] | None:
    """In the worker: the actions that win and the states searched, if it finds a win."""
    gc.disable()
    budget = Budget(seconds, None, lambda states: allow_interrupt())
    with suppress(OutOfBudget):
        if actions := Portfolio(run(room, moves), budget, _FIRST_SEED).decide()[0]:
            return actions, budget.states
    return None
