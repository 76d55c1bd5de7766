"""Cutting a game down to the fewest actions that still end with the same outcome, cause and victim.

The cuts are only guesses. One is kept when the real rules play it to the same end.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Hashable
from time import perf_counter
from typing import NamedTuple

from lolo.rules.geometry import DIRECTIONS
from lolo.rules.labyrinth import Journey
from lolo.rules.moves import ACTIONS, TRAVEL
from lolo.rules.playable import Playable

SEARCH_STATES = 20_000  # for the breadth-first search, which finds any end that is near the start
_OPPOSITES = {way.action: way.opposite.action for way in DIRECTIONS} | {"T": "T"}
_ACTIONS_AT_ONCE = 256  # between looks at the clock
_GROUP = re.compile(r"\(([^()|]*)\|([^()|]*)\)")

_End = tuple[str | None, str | None, str | None]  # outcome, cause and victim


class Shrunk(NamedTuple):
    actions: str
    outcome: str | None  # None if the time ran out before the game had been played once
    cause: str | None
    victim: str | None  # only with two heroes
    finished: bool  # False if the time ran out while there were still cuts to try


class _OutOfTime(Exception):
    pass


def shrink(
    start: Playable, actions: str, seconds: float, progress: Callable[[int], None] | None = None
) -> Shrunk:
    """`progress` is told now and then how many actions are left."""
    shrinker = _Shrinker(start, actions, perf_counter() + seconds, progress)
    try:
        shrinker.run()
    except _OutOfTime:
        return Shrunk(shrinker.best, *shrinker.end, finished=False)
    return Shrunk(shrinker.best, *shrinker.end, finished=True)


def _end_of(game: Playable) -> _End:
    summary = game.summary()
    return summary["outcome"], summary["cause"], summary.get("victim")


def _state(game: Playable) -> Hashable:
    return game.key() if isinstance(game, Journey) else game.current.key()


def _without_monsters(game: Playable) -> Hashable:
    """Monsters that wander never bring a state back exactly, though they seldom matter to a detour."""
    state = game.current
    framers = [(framer.x, framer.y) for framer in state.framers]
    heroes = [(hero.x, hero.y, hero.shots) for hero in state.heroes]
    visit = (game.room, game.cleared) if isinstance(game, Journey) else None
    return visit, state.hearts_left, state.has_jewel, state.spent, state.hero.index, *heroes, *framers


def _with_eggs(game: Playable) -> Hashable:
    """As `_without_monsters`, for a game in which it matters where a shot goes."""
    facings = [hero.facing.index for hero in game.current.heroes]
    return _without_monsters(game), *facings, *[monster.form for monster in game.current.monsters]


def _brackets_of(actions: str) -> str:
    """What must stay of a stretch of actions that is cut out, for the groups around it to be whole."""
    return re.sub(r"[^(|)]", "", _GROUP.sub("", actions))


def _in_turns(group: re.Match[str], turn: int) -> str:
    """A group's actions with one hero after the other, which leave the turn as it was."""
    own, others = group[1 + turn], group[2 - turn]
    return own + f"T{others}T" * bool(others)


class _Shrinker:
    """Holds the shortest actions so far, and the end that they must reach."""

    def __init__(
        self, start: Playable, actions: str, deadline: float, progress: Callable[[int], None] | None
    ) -> None:
        self.start, self.best = start, actions
        self._deadline, self._progress = deadline, progress
        self.end: _End = None, None, None

    def run(self) -> None:
        game = self.start.copy()
        self._play(game, self.best)
        self.end = _end_of(game)
        if self._try(""):  # as does any game that is still being played
            return
        self._try(self.best)  # which drops the actions after the end
        self._try(self.best.replace("W", ""))
        self._try(self._without_groups())
        for key in (_without_monsters, _with_eggs, _state):
            self._try(self._without_loops(key))
        if not self._search_from_start():
            while self._cut_runs() | self._cut_pairs() | self._cut_groups():
                self._try(self._without_loops(_without_monsters))

    def _check_time(self) -> None:
        if self._progress:
            self._progress(len(self.best))
        if perf_counter() > self._deadline:
            raise _OutOfTime

    def _play(self, game: Playable, actions: str) -> None:
        for first in range(0, len(actions), _ACTIONS_AT_ONCE):
            if game.over:
                break
            self._check_time()
            game.play(actions[first : first + _ACTIONS_AT_ONCE])

    def _try(self, rest: str, kept: int = 0, after_kept: Playable | None = None) -> bool:
        """Take the first `kept` actions and then `rest` as the best, if they end as they must."""
        game = (after_kept or self.start).copy()
        before, first = game, 0
        for first in range(0, len(rest), _ACTIONS_AT_ONCE):
            self._check_time()
            before = game.copy()
            game.play(rest[first : first + _ACTIONS_AT_ONCE])
            if game.over:
                break
        if _end_of(game) != self.end:
            return False
        while first < len(rest) and not before.over:
            before.act(rest[first])
            first += 1
        self.best = self.best[:kept] + rest[:first]
        return True

    def _without_loops(self, key: Callable[[Playable], Hashable]) -> str:
        """The fewest of the game's own actions that lead from its first key to its end."""
        game = self.start.copy()
        here = first = key(game)
        ways: dict[Hashable, dict[Hashable, str]] = {}
        for count, move in enumerate(re.finditer(rf"{_GROUP.pattern}|.", self.best)):
            if not count % _ACTIONS_AT_ONCE:
                self._check_time()
            game.play(move[0])
            there = None if game.over else key(game)
            ways.setdefault(here, {}).setdefault(there, move[0])
            here = there
        came_from: dict[Hashable, Hashable] = {first: first}
        waiting = deque([first])
        while waiting:
            place = waiting.popleft()
            for there in ways.get(place, ()):
                if there not in came_from:
                    came_from[there] = place
                    waiting.append(there)
        backwards = []
        while here != first:
            backwards.append(ways[came_from[here]][here])
            here = came_from[here]
        return "".join(reversed(backwards))

    def _without_groups(self) -> str:
        """The game with each group played in turns, which needs no brackets and hides no detour."""
        parts, turn, at = [], self.start.current.hero.index, 0
        for group in _GROUP.finditer(self.best):
            between, at = self.best[at : group.start()], group.end()
            turn = (turn + between.count("T")) % 2
            parts += [between, _in_turns(group, turn)]
        return "".join([*parts, self.best[at:]]).replace("TT", "")

    def _search_from_start(self) -> bool:
        """Try every short game, shortest first. True if that leaves nothing shorter to find."""
        seen, waiting = {_state(self.start)}, deque([(self.start, "")])
        while waiting and len(seen) < SEARCH_STATES:
            self._check_time()
            game, actions = waiting.popleft()
            if len(actions) + 1 >= len(self.best):
                return True
            for action in ACTIONS + "T" * (len(game.current.heroes) - 1) + TRAVEL * isinstance(game, Journey):
                after = game.copy()
                after.act(action)
                if after.over:
                    if _end_of(after) == self.end:
                        return self._try(actions + action)
                elif (key := _state(after)) not in seen:
                    seen.add(key)
                    waiting.append((after, actions + action))
        return False

    def _cut_runs(self) -> bool:
        """Delta debugging: leave out each half, then each quarter, and so on down to single actions."""
        length = size = len(self.best)
        while size > 1:
            size = (min(size, len(self.best)) + 1) // 2
            game, at = self.start.copy(), 0
            while at < len(self.best):
                cut = self.best[at : at + size]
                if (kept := _brackets_of(cut)) == cut or not self._try(
                    kept + self.best[at + size :], at, game
                ):
                    self._play(game, cut)
                    at += size
        return len(self.best) < length

    def _cut_groups(self) -> bool:
        """Play each group in turns, where the two need not move at once."""
        length, game, at = len(self.best), self.start.copy(), 0
        while group := _GROUP.search(self.best, at):
            self._play(game, self.best[at : group.start()])
            at = group.start()
            if not self._try(_in_turns(group, game.current.hero.index) + self.best[group.end() :], at, game):
                self._play(game, group[0])
                at = group.end()
        return len(self.best) < length

    def _cut_pairs(self) -> bool:
        """Leave out a step together with the next step back, which neither can do without."""
        length, game, at = len(self.best), self.start.copy(), 0
        while at < len(self.best):
            back = self.best.find(_OPPOSITES.get(self.best[at], "?"), at + 1)
            if back < 0 or not self._try(self.best[at + 1 : back] + self.best[back + 1 :], at, game):
                self._play(game, self.best[at])
                at += 1
        return len(self.best) < length
