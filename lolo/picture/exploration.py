"""What Lolo has seen of a foggy room. It follows from his actions alone, so undo and seeking get it right."""

from __future__ import annotations

from bisect import bisect_right

from lolo.picture.vision import NOTHING_SEEN, Memory, explore
from lolo.rules.room import Room
from lolo.rules.state import State, start

_SNAPSHOT_EVERY = 256


class Exploration:
    def __init__(self, room: Room) -> None:
        self._foggy = room.sight == "fog"
        if self._foggy:
            self._state = start(room)
            self._snapshots: list[State] = [self._state.copy()]
            self._actions = ""
            self._counts = [0]  # of the actions after which his memory changed
            self._seen = [explore(self._state)]

    def seen(self, actions: str) -> Memory:
        """What he has seen by the end of these actions, for `vision.look`. Only new actions cost any time."""
        if not self._foggy:
            return NOTHING_SEEN
        if not self._actions.startswith(actions):
            if not actions.startswith(self._actions):
                self._go_back(actions)
            self._go_on(actions)
        return self._seen[bisect_right(self._counts, len(actions)) - 1]

    def _go_back(self, actions: str) -> None:
        """Return to the last snapshot that lies on the way of these actions."""
        while not actions.startswith(self._actions[: (len(self._snapshots) - 1) * _SNAPSHOT_EVERY]):
            self._snapshots.pop()
        self._actions = self._actions[: (len(self._snapshots) - 1) * _SNAPSHOT_EVERY]
        self._state = self._snapshots[-1].copy()
        kept = bisect_right(self._counts, len(self._actions))
        del self._counts[kept:], self._seen[kept:]

    def _go_on(self, actions: str) -> None:
        state, stand = self._state, None
        for count in range(len(self._actions) + 1, len(actions) + 1):
            state.act(actions[count - 1])
            # Most of a long game is waiting, and the view changes only with him, a tile or a monster's form.
            forms = [(monster.form, monster.asleep) for monster in state.monsters]
            before, stand = stand, (state.lolo.from_x, state.lolo.from_y, state.board.changes, forms)
            if stand != before and (seen := explore(state, self._seen[-1])) != self._seen[-1]:
                self._counts.append(count)
                self._seen.append(seen)
            if count % _SNAPSHOT_EVERY == 0:
                self._snapshots.append(state.copy())
        self._actions = actions
