"""What a hero has seen of a foggy room. It follows from the actions alone, so undo restores it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from lolo.picture.vision import NOTHING_SEEN, Memory, Vision, explore, look
from lolo.rules.playable import Playable
from lolo.rules.state import State

_SNAPSHOT_EVERY = 256


class Exploration:
    """Follows one hero, given by its place in `State.heroes`, through a game."""

    def __init__(self, start: Playable, hero: int = 0) -> None:
        self._hero = hero
        self._game = start.copy()
        self._snapshots = [start.copy()]
        self._actions = ""
        self._counts = [0]  # of the actions after which the memory changed
        self._seen = [explore(start.current, hero=hero)]

    def look(self, state: State, finished: Callable[[], str]) -> Vision:
        """What the hero sees and remembers in `state`. `finished` gives the actions so far, for fog."""
        seen = self.seen(finished()) if state.room.sight == "fog" else NOTHING_SEEN
        return look(state, seen, self._hero)

    def seen(self, actions: str) -> Memory:
        """What the hero has seen by the end of these actions. Only new actions cost any time."""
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
        self._game = self._snapshots[-1].copy()
        kept = bisect_right(self._counts, len(self._actions))
        del self._counts[kept:], self._seen[kept:]

    def _go_on(self, actions: str) -> None:
        game, shown = self._game, None
        for count in range(len(self._actions) + 1, len(actions) + 1):
            game.act(actions[count - 1])
            state = game.current
            hero = state.heroes[self._hero]
            # Most of a long game is waiting; the view changes only with a step, a tile or a monster's form.
            forms = [(monster.form, monster.asleep) for monster in state.monsters]
            before, shown = shown, (state.setup, hero.from_x, hero.from_y, state.board.changes, forms)
            if shown != before and (seen := explore(state, self._seen[-1], self._hero)) != self._seen[-1]:
                self._counts.append(count)
                self._seen.append(seen)
            if count % _SNAPSHOT_EVERY == 0:
                self._snapshots.append(game.copy())
        self._actions = actions
