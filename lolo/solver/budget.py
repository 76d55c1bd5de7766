"""How long a search may go on."""

from __future__ import annotations

from collections.abc import Callable
from time import perf_counter
from typing import Final, final

from lolo.rules.state import State

_CALLS_BETWEEN_LOOKS: Final = 16
_ACTIONS_BETWEEN_LOOKS: Final = 64

# Called now and then by every search in this process. One may raise, to stop it.
WATCHERS: Final[list[Callable[[], None]]] = []


class OutOfBudget(Exception):
    pass


@final
class Budget:
    """Searches take turns by a count of work, so what they find never depends on the clock."""

    def __init__(
        self, seconds: float, most_states: int | None = None, progress: Callable[[int], object] | None = None
    ) -> None:
        self.began = perf_counter()  # on Windows, `monotonic` moves only 64 times a second
        self.seconds = seconds
        self.most_states = most_states
        self.progress = progress
        self.states = 0
        self.work = 0  # in about the cost of one action on a copied state
        self.calls = 0

    @property
    def elapsed(self) -> float:
        return perf_counter() - self.began

    @property
    def left(self) -> float:
        return self.seconds - self.elapsed

    def play(self, state: State, actions: str) -> None:
        """Play actions that may be far too many for the time."""
        for first in range(0, len(actions), _ACTIONS_BETWEEN_LOOKS):
            if first:
                self.look()
            state.play(actions[first : first + _ACTIONS_BETWEEN_LOOKS])
            if state.over:
                return

    def spend(self, states: int, work: int = 1) -> None:
        self.work += work
        self.states += states
        self.calls += 1
        if self.calls % _CALLS_BETWEEN_LOOKS == 0:
            self.look()

    def look(self) -> None:
        """Raise OutOfBudget if it is time to stop."""
        if self.progress is not None:
            self.progress(self.states)
        for watcher in WATCHERS:
            watcher()
        if self.elapsed >= self.seconds or (self.most_states is not None and self.states >= self.most_states):
            raise OutOfBudget


def state_bytes(state: State) -> int:
    """About how much memory a copy of a state takes, with a list of tiles of its own."""
    return 900 + 3 * len(state.board.cells) + 200 * len(state.monsters) + 8 * len(state.framers)
