"""Help on request, a little more with each press: the designer's words, the piece, a ghost doing it."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, cached_property
from itertools import takewhile
from typing import Final

from lolo.files.mistakes import plural
from lolo.picture import overlays
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Mark, outline
from lolo.picture.vision import LIT, Vision
from lolo.play.game import Game
from lolo.play.input.routes import Position
from lolo.rules.bodies import AWAY, Body
from lolo.rules.events import Event, Happening
from lolo.rules.geometry import square
from lolo.rules.state import State
from lolo.solver.background import Background
from lolo.solver.hints import Advice, NextDeed, advise

_SECONDS_TO_THINK_ON: Final = 120  # after the first few, and unasked after each deed
_GHOST_REST: Final = 36  # ticks, at each end of its run
_GHOST_HASTE: Final = 4  # how much faster its waiting goes

# After any of these the marked piece has been dealt with, or the advice no longer holds.
_DEEDS: Final = {
    Happening.TURN_PASSED,
    Happening.LEFT,
    Happening.PUSHED,
    Happening.HEART_TAKEN,
    Happening.JEWEL_TAKEN,
    Happening.EGGED,
    Happening.BLASTED,
    Happening.RAFT_LAUNCHED,
    Happening.RAFT_BOARDED,
    Happening.FELL_ASLEEP,
    Happening.TURNED_TO_STONE,
    Happening.ROCK_SMASHED,
    Happening.BRIDGE_BUILT,
    Happening.ARROW_TURNED,
}


class HintLevel(IntEnum):
    NONE = 0
    WORDS = 1
    MARK = 2
    GHOST = 3


@cache
def searcher() -> Background:
    """One worker serves every room. A player who never asks for a hint never starts it."""
    return Background()


def _bearing(hero: Body, part: NextDeed) -> str:
    """Which of eight ways the part lies from him."""
    dx, dy = part.x - hero.x, part.y - hero.y
    vertical = ["up" if dy < 0 else "down"] * (2 * abs(dy) >= abs(dx))
    horizontal = ["to the left" if dx < 0 else "to the right"] * (2 * abs(dx) > abs(dy))
    return " and ".join(vertical + horizontal)


class Ghost:
    """Plays some actions over and over."""

    def __init__(self, start: State, actions: str) -> None:
        self._start, self._actions = start, actions
        self._begin()

    def _begin(self) -> None:
        self.state = self._start.copy()
        self._done = 0
        self._rest = _GHOST_REST

    @cached_property
    def way(self) -> list[Position]:
        """Where the hero who sets off stands after each action."""
        state = self._start.copy()
        hero, way = state.hero, [(state.hero.x, state.hero.y)]
        for action in self._actions:
            state.act(action)
            way.append((hero.x, hero.y))
        return way

    @cached_property
    def destination(self) -> Position | None:
        """Where the last thing that he pushes is left."""
        state, destination = self._start.copy(), None
        for action in self._actions:
            state.advance(action)
            for hero in state.heroes:
                destination = (hero.load.to_x, hero.load.to_y) if hero.load else destination
            while not (state.is_free or state.over):
                state.advance()
        return destination

    def advance(self) -> None:
        finished = self.state.over or (self._done == len(self._actions) and self.state.is_free)
        if self._rest:
            self._rest -= 1
            if finished and not self._rest:
                self._begin()
        elif finished:
            self._rest = _GHOST_REST
        elif not self.state.is_free:
            self.state.advance()
        else:
            waits = self._actions.startswith("W" * _GHOST_HASTE, self._done)
            for _ in range(_GHOST_HASTE if waits else 1):
                self._begin_action()

    def _begin_action(self) -> None:
        tick = self.state.tick
        # Passing the turn and reading a group take no time.
        while self.state.tick == tick and self._done < len(self._actions) and not self.state.over:
            self.state.advance(self._actions[self._done])
            self._done += 1


class Hints:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.level = HintLevel.NONE
        self._has_read = False
        self._is_thinking_on = False  # its first search ran out of time, and a long one has followed
        self._has_searched = False
        self._is_behind = False  # a deed has been done since it last looked ahead
        self._asked: str | None = None  # the actions that the search, or its advice, starts from
        self._asked_at = 0  # the game's count of changes then
        self._advice: Advice | None = None
        self._ghost: Ghost | None = None
        self._has_seen_part = False  # whether the hero has had sight of what the advice is about

    @property
    def is_searching(self) -> bool:
        """Whether the player is waiting for the search."""
        return self.level >= HintLevel.MARK and self._advice is None

    @property
    def part(self) -> NextDeed | None:
        return self._advice.part if self._advice and self.level >= HintLevel.MARK else None

    @property
    def _is_stuck(self) -> bool:
        advice = self._advice
        if advice is None or advice.verdict == "solved":
            return False
        return advice.verdict == "unsolvable" or self.level >= HintLevel.MARK

    @property
    def rewind_to(self) -> int | None:
        """How many actions the next press will keep, when it offers to rewind."""
        kept = self._advice.rewind_to if self._advice and self._is_stuck else None
        return kept if kept is not None and kept < len((self._asked or "").rstrip("W")) else None

    @property
    def words(self) -> str:
        """What to say besides the designer's hint."""
        if self.is_searching:
            return "Thinking…"
        if self.part and self.part.needs_sight and not self._has_seen_part:
            return f"What comes next is out of sight. Look {_bearing(self._game.state.hero, self.part)}."
        if self.part:
            words = self.part.words
            if self._game.two_play:  # they take no turns
                words = words.replace("Pass the turn to", "The next move is for").replace(
                    "pass the turn to", "wait for"
                )
            return f"{words}."
        if self._advice is None or not self._is_stuck:
            return ""
        if self._advice.verdict == "unsolvable":
            return (
                "The room can no longer be won." if self.rewind_to is not None else "No way wins from here."
            )
        words = "Still thinking…" if self._is_thinking_on else "No way on was found in time."
        return words + " You can go back to where a win is known." * (self.rewind_to is not None)

    @property
    def offer(self) -> str:
        """What the next press does."""
        if self.rewind_to is not None:
            steps = self._game.steps - self._steps_after(self.rewind_to)
            return f"Rewind {plural(steps, 'step')}" if steps else "Rewind"
        if self.is_searching or (self._is_thinking_on and self._is_stuck):
            return "Cancel"
        if self.level == HintLevel.WORDS and not self._is_stuck:
            return "Which piece?"
        return "Show me" if self.part and (self.level == HintLevel.MARK or self._has_moved) else "Close"

    @property
    def _has_moved(self) -> bool:
        return self._game.changes != self._asked_at

    def ask(self) -> bool:
        """Does what `offer` says, or opens the first hint. Returns whether it has rewound the game."""
        game = self._game
        if (kept := self.rewind_to) is not None:
            game.seek(kept)
            self.close()
            return True
        if self.level and self.offer in ("Cancel", "Close"):
            self.stop_thinking()
            self.close()
            return False
        game.halt()  # so that the answer still holds when it comes
        self.level = HintLevel(min(self.level + 1, HintLevel.GHOST))
        if self.level == HintLevel.WORDS and (self._has_read or not game.room.hint):
            self.level = HintLevel.MARK
        self._has_read = True
        if self._asked != game.actions:
            self._search()
        return False

    def _search(self) -> None:
        self._forget()
        self._asked, self._asked_at = self._game.actions, self._game.changes
        self._has_searched, self._is_behind = True, False
        self._think(self._asked)

    def _think(self, actions: str, *seconds: float) -> None:
        searcher().start(advise, self._game.room, actions, *seconds)

    def _new_ghost(self, start: State, actions: str) -> Ghost:
        return Ghost(start, actions)

    def _steps_after(self, done: int) -> int:
        return self._game.state_after(done).steps

    def close(self) -> None:
        self._forget()
        self.level = HintLevel.NONE

    def stop_thinking(self) -> None:
        if self._has_searched:
            searcher().cancel()

    def _forget(self) -> None:
        # The search is left to run, since what it learns will serve the next hint.
        self._is_thinking_on = self._has_seen_part = False
        self._asked = self._advice = self._ghost = None

    def outdate(self) -> None:
        """The advice no longer holds. The designer's words always do."""
        self._forget()
        if self.level != HintLevel.WORDS:
            self.level = HintLevel.NONE

    def update(self, ticks: int, events: Iterable[Event], vision: Vision = LIT) -> None:
        dealt_with = any(event.what in _DEEDS for event in events)
        self._is_behind = self._is_behind or (dealt_with and self._has_searched)
        if self._asked is None:
            self._look_ahead()
        # A mark or a ghost stays while he walks up to the piece, so that he can follow it.
        elif dealt_with or (self._has_moved and (not self.part or self._game.state.over)):
            self.outdate()
        elif self._advice is None or self._is_thinking_on:
            self._listen()
        elif self._ghost and self.level == HintLevel.GHOST:
            for _ in range(ticks):
                self._ghost.advance()
        if self._advice and (part := self._advice.part) and not self._has_seen_part:
            self._has_seen_part = self._is_known(Knowledge(self._game.state, vision), part)

    def _look_ahead(self) -> None:
        """A player who has asked once may ask again, so work out the next hint when he pauses."""
        game = self._game
        if self._is_behind and game.state.is_free and not game.state.over:
            self._is_behind = False
            self._think(game.actions, _SECONDS_TO_THINK_ON)

    def _listen(self) -> None:
        advice = searcher().poll()
        if advice is None and searcher().busy:
            return
        asked = self._asked or ""
        # A worker that was killed leaves no answer, and is no longer busy.
        self._advice = advice or Advice("unknown")
        self._is_thinking_on = advice is not None and advice.verdict == "unknown" and not self._is_thinking_on
        if self._is_thinking_on:
            self._think(asked, _SECONDS_TO_THINK_ON)
        elif self._advice.part:
            self._ghost = self._new_ghost(self._game.state_after(len(asked)), self._advice.part.actions)

    def marks(self, clock: int, vision: Vision = LIT) -> list[Mark]:
        """They show no place that the hero does not know: he is pointed as far along the way as he does."""
        part, ghost = self.part, self._ghost
        if part is None or ghost is None:
            return []
        known = Knowledge(self._game.state, vision)
        places = [*takewhile(lambda at: known.has_ground(square(*at)), ghost.way)][-1:]
        if self._is_known(known, part):
            places = [(part.x, part.y)]
        marks = [mark for x, y in places for mark in overlays.hint_mark(x, y, clock)]
        if self.level == HintLevel.GHOST:
            if ghost.destination and known.has_ground(square(*ghost.destination)):
                marks += outline(square(*ghost.destination), "white")
            marks += [
                each
                for each in overlays.ghost(ghost.state, clock)
                if known.has_ground(square(each.x, each.y))
            ]
        return marks

    def _is_known(self, known: Knowledge, part: NextDeed) -> bool:
        """Whether he knows the ground at its place, any piece on it, and the monster that it names."""
        state, x, y = self._game.state, part.x, part.y
        present = {each.index for each in state.monsters if each.form < AWAY}
        if part.monster in present - {each.index for each in known.monsters}:  # it may have walked on
            return False
        pieces = [*state.framers, *(each for each in state.monsters if each.form < AWAY)]
        is_piece = any((each.x, each.y) == (x, y) for each in pieces)
        is_believed = any((each.x, each.y) == (x, y) for each in [*known.framers, *known.monsters])
        return known.has_ground(square(x, y)) and (is_believed or not is_piece)
