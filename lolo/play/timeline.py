"""A list of actions, with snapshots that make any moment of the game quick to reach."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left, bisect_right
from typing import Final

from lolo.rules.moves import format_moves
from lolo.rules.playable import Playable

SNAPSHOT_TICKS: Final = 128
MAX_SNAPSHOTS: Final = 2048  # past this they are thinned, so that memory hardly grows with the game
_WAITS_OR_ACTION: Final = re.compile("W{1,64}|.")


class Timeline:
    """A `count` is a number of actions from the start. Every state given out is the caller's own copy."""

    def __init__(self, start: Playable, actions: str = "") -> None:
        self._end = start.copy()
        self._actions = bytearray()
        self._ticks = array("I", [0])  # the tick reached after each count
        self._snapshots = [self._end.copy()]
        self._snapshot_counts = [0]
        self._spacing = SNAPSHOT_TICKS
        self.append(actions)

    def __len__(self) -> int:
        return len(self._actions)

    def __getitem__(self, index: int) -> str:
        return chr(self._actions[index])

    @property
    def actions(self) -> str:
        return self._actions.decode("ascii")

    @property
    def moves(self) -> str:
        return format_moves(self.actions)

    @property
    def last_tick(self) -> int:
        return self._end.tick

    @property
    def outcome(self) -> str:
        return str(self._end.summary()["outcome"])

    def append(self, actions: str) -> None:
        """Add one action or many. Any that come after the game has ended are dropped."""
        end = self._end
        due = self._snapshots[-1].tick + self._spacing
        for run in _WAITS_OR_ACTION.findall(actions):
            if end.over:
                break
            # Listed first, so that an action that crashes the rules is in the replay of the crash.
            self._actions += run.encode()
            if len(run) == 1:
                end.act(run)
                self._ticks.append(end.tick)
            else:
                self._wait(run)
            if end.tick >= due:
                self._take_snapshot()
                due = self._snapshots[-1].tick + self._spacing

    def _wait(self, waits: str) -> None:
        """Most of a long game is waiting, which the rules play much faster in one call."""
        end, began = self._end, self._end.tick
        end.play(waits)
        if end.tick == began:  # they are part of a group, which takes no time until it is closed
            self._ticks.extend([began] * len(waits))
        else:
            self._ticks.extend(range(began + 1, end.tick + 1))
            del self._actions[len(self._ticks) - 1 :]  # any that came after the end of the game

    def truncate(self, count: int) -> None:
        """Keep only the first `count` actions."""
        if count < len(self):
            count = max(count, 0)
            self._end = self.state_after(count)
            kept = bisect_right(self._snapshot_counts, count)
            del self._snapshots[kept:], self._snapshot_counts[kept:]
            del self._actions[count:], self._ticks[count + 1 :]

    def tick_after(self, count: int) -> int:
        return self._ticks[self._within(count)]

    def count_at(self, tick: int) -> int:
        """How many actions have ended by a tick, which is also the index of the one under way or next.

        A group is one whole: none of it has ended until all of it has.
        """
        count = max(bisect_right(self._ticks, tick) - 1, 0)
        return self._actions.rfind(b"(", 0, count) if self._actions[count : count + 1] == b")" else count

    def counts_at(self, tick: int) -> range:
        """Each count that ends on a tick. There are several where actions, such as `T`, take no time."""
        return range(bisect_left(self._ticks, tick), self.count_at(tick) + 1)

    def end_of(self, count: int) -> int:
        """The count after the next action, or after the group that it opens."""
        if self._actions[count : count + 1] == b"(":
            return self._actions.find(b")", count) + 1
        return self._within(count + 1)

    def state_after(self, count: int) -> Playable:
        count = self._within(count)
        if count == len(self):
            return self._end.copy()
        nearest = bisect_right(self._snapshot_counts, count) - 1
        state = self._snapshots[nearest].copy()
        state.play(self._actions[self._snapshot_counts[nearest] : count].decode("ascii"))
        return state

    def state_at(self, tick: int) -> Playable:
        """The state on any tick, perhaps in the middle of an action."""
        state = self.state_after(self.count_at(tick))
        while state.tick < tick and self.advance(state):
            pass
        return state

    def advance(self, state: Playable) -> bool:
        """Move a state of this game on by one tick, unless it has reached the end."""
        if state.tick >= self.last_tick:
            return False
        count = self.count_at(state.tick)
        if self._ticks[count] == state.tick:
            for index in range(count, self.end_of(count)):
                state.advance(self[index])
        else:
            state.advance()
        for index in self.counts_at(state.tick)[:-1]:
            state.advance(self[index])
        return True

    def _within(self, count: int) -> int:
        return min(max(count, 0), len(self))

    def _take_snapshot(self) -> None:
        self._snapshots.append(self._end.copy())
        self._snapshot_counts.append(len(self))
        if len(self._snapshots) > MAX_SNAPSHOTS:
            del self._snapshots[1::2], self._snapshot_counts[1::2]
            self._spacing *= 2
