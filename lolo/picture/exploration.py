"""What a hero has seen of a room so far. It follows from the actions alone, so undo restores it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from lolo.picture.vision import NOTHING_SEEN, Memory, Vision, explore, is_remembered, look
from lolo.rules.playable import Playable
from lolo.rules.state import State

_SNAPSHOT_EVERY = 256
_GROUP_OR_ACTION = re.compile(r"\([^)]*\)|.")


class Exploration:
    """Follows a hero through a game: 0 for Lolo, 1 for Lala, or by default whoever's turn it is.

    For a split view keep one for each hero, and give what `look` returns to `Animation.scene` and to
    `Knowledge`. A hero who has left looks on through the other's eyes.
    """

    def __init__(self, start: Playable, hero: int | None = None) -> None:
        self._hero = hero
        self._trails = [_Trail(start, index) for index in range(2 if start.current.lala else 1)]

    def look(self, state: State, finished: Callable[[], str]) -> Vision:
        """What the hero sees and remembers in `state`. `finished` gives the actions so far, if they matter.

        While both move at once, end them with the group under way, as far as it is known, with or without
        its `)`. Whatever they hold beyond the state's tick is left out.
        """
        hero = state.hero.index if self._hero is None or len(state.heroes) == 1 else self._hero
        seen = NOTHING_SEEN
        if is_remembered(state):
            seen = self._trails[hero].seen(finished(), None if state.lala is None else state.tick)
        return look(state, seen, hero)

    def seen(self, actions: str) -> Memory:
        """What the hero, by default Lolo, has seen by the end of these actions. Only new ones cost time."""
        return self._trails[self._hero or 0].seen(actions)


class _InGroup(NamedTuple):
    """A moment in a group. While two play, the last group keeps growing, and is taken up again from here."""

    before: str  # the actions before the group
    begun: list[str]  # each hero's actions in it so far, with the waits of one who ran out
    state: State
    memories: list[Memory]  # the changes since the group began, and the tick of each
    ticks: list[int]


class _Trail:
    """One hero's memory at each moment of the longest list of actions that it has been asked about."""

    def __init__(self, start: Playable, hero: int) -> None:
        self._hero = hero
        self._game = start.copy()
        self._snapshots = [(0, start.copy())]  # each after so many actions
        self._before_group = self._snapshots[0]
        self._in_group: _InGroup | None = None
        self._actions = ""
        # Each change of the memory, with the count of actions begun and the tick by then.
        self._seen = [explore(start.current, hero=hero)]
        self._counts = [0]
        self._ticks = [start.tick]
        self._scene: object = None

    def seen(self, actions: str, tick: int | None = None) -> Memory:
        if actions.rfind("(") > actions.rfind(")"):
            actions += ")"
        if not self._actions.startswith(actions):
            if not actions.startswith(self._actions):
                self._go_back(actions)
            self._go_on(actions)
        known = bisect_right(self._counts, len(actions))
        return self._seen[(known if tick is None else bisect_right(self._ticks, tick, 1, known)) - 1]

    def _go_back(self, actions: str) -> None:
        """Return to the last snapshot that lies on the way of these actions."""
        while not actions.startswith(self._actions[: self._snapshots[-1][0]]):
            self._snapshots.pop()
        count = self._before_group[0]
        if count < self._snapshots[-1][0] or not actions.startswith(self._actions[:count]):
            self._before_group = self._snapshots[-1]
        count, game = self._before_group
        self._actions, self._game, self._scene = self._actions[:count], game.copy(), None
        kept = bisect_right(self._counts, count)
        del self._counts[kept:], self._ticks[kept:], self._seen[kept:]

    def _go_on(self, actions: str) -> None:
        for found in _GROUP_OR_ACTION.finditer(actions, len(self._actions)):
            count = found.end()
            if found[0].startswith("("):
                self._before_group = found.start(), self._game.copy()
                lolos, _, lalas = found[0][1:-1].partition("|")
                self._play_group(actions[: found.start()], [lolos, lalas], count)
            else:
                room = self._game.current
                self._game.act(found[0])
                self._note(count, is_new_room=self._game.current is not room)
            if count - self._snapshots[-1][0] >= _SNAPSHOT_EVERY:
                self._snapshots.append((count, self._game.copy()))
        self._actions = actions

    def _play_group(self, before: str, sides: list[str], count: int) -> None:
        """He looks on every tick of it."""
        first, begun, earlier = len(self._seen), ["", ""], self._in_group
        if (
            earlier is not None
            and earlier.before == before
            and all(
                side.ljust(len(done), "W").startswith(done)
                for side, done in zip(sides, earlier.begun, strict=True)
            )
            and any(len(side) >= len(done) for side, done in zip(sides, earlier.begun, strict=True))
        ):
            self._game, begun = earlier.state.copy(), earlier.begun.copy()
            self._seen += earlier.memories
            self._ticks += earlier.ticks
            self._counts += [count] * len(earlier.ticks)
        state = self._game.current
        while not state.over and any(
            len(begun[each.index]) < len(sides[each.index]) for each in state.heroes
        ):
            actions = ["W", "W"]
            for index in [each.index for each in state.heroes if each.is_free]:
                actions[index] = sides[index][len(begun[index]) :][:1] or "W"
                begun[index] += actions[index]
            state.advance_both(*actions)
            self._note(count)
        self._in_group = _InGroup(before, begun, state.copy(), self._seen[first:], self._ticks[first:])
        while not state.over and not all(each.is_free for each in state.heroes):
            state.advance_both("W", "W")
            self._note(count)

    def _note(self, count: int, is_new_room: bool = False) -> None:
        state = self._game.current
        # Most of a long game is waiting; a lone hero's view changes only with a step, a tile or a form.
        # With two, such a short cut would let what the other does unseen decide when this one looks.
        place = state.lolo.from_x, state.lolo.from_y
        forms = [(monster.form, monster.asleep) for monster in state.monsters]
        before, self._scene = self._scene, (state.setup, place, state.board.changes, forms)
        if self._scene == before and state.lala is None:
            return
        so_far = NOTHING_SEEN if is_new_room else self._seen[-1]
        if (seen := explore(state, so_far, self._hero)) != self._seen[-1]:
            self._seen.append(seen)
            self._counts.append(count)
            self._ticks.append(self._game.tick)
