"""Whether the draft can be won, worked out in another process while the designer draws."""

from __future__ import annotations

from math import inf
from typing import Literal, NamedTuple

from lolo.rules.moves import MovesError, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.solver.background import Background
from lolo.solver.budget import Budget
from lolo.solver.solve import solve

SECONDS = 20
_PAUSE = 0.12  # a drag edits on every frame, and only its last room is worth a search
_REMEMBERED = 500
_ACTIONS_AT_ONCE = 256


class Verdict(NamedTuple):
    status: Literal["unfinished", "searching", "solved", "unsolvable", "unknown"]
    moves: str = ""
    reason: str = ""
    solution_wins: bool | None = None
    """Of the room's stored solution; None if there is none, or it has not been played yet."""
    steps: int = 0


def readable(moves: str) -> bool:
    """A draft keeps a mistyped solution as it was typed."""
    try:
        parse_moves(moves)
    except MovesError:
        return False
    return True


def wins(room: Room, moves: str) -> bool:
    return _played(room, moves).won


def _played(room: Room, moves: str) -> State:
    actions = parse_moves(moves) if readable(moves) else ""
    state, budget = start(room), Budget(inf)
    for at in range(0, len(actions), _ACTIONS_AT_ONCE):
        budget.spend(_ACTIONS_AT_ONCE)  # where a newer edit can stop a solution of millions of moves
        state.play(actions[at : at + _ACTIONS_AT_ONCE])
    return state


def try_known(room: Room, last_win: str) -> Verdict:
    """Most edits leave the way to win as it was, and playing it is far quicker than a search."""
    if wins(room, room.solution):
        return _won(room, room.solution, True)
    stored = False if room.solution.strip() else None
    if start(room).death:  # which is marked on Lolo's tile, and needs no other reason
        return Verdict("unsolvable", solution_wins=stored)
    if wins(room, last_win):
        return _won(room, last_win, stored)
    return Verdict("searching", solution_wins=stored)


def search(room: Room, known: Verdict, seconds: float) -> Verdict:
    result = solve(room, seconds, alone=True)  # the other core is the window's
    if result.moves is not None:
        return _won(room, result.moves, known.solution_wins)
    return known._replace(status=result.verdict, reason=result.reason or "")


def _won(room: Room, moves: str, solution_wins: bool | None) -> Verdict:
    return Verdict("solved", moves, "", solution_wins, _played(room, moves).lolo.steps)


class Judge:
    """Its `verdict` is always about the room that it was last shown, never about an earlier one."""

    def __init__(self, background: Background) -> None:
        self.verdict = Verdict("unfinished")
        self.seconds: float = SECONDS
        self._background = background
        self._room: Room | None = None
        self._wait: float | None = None
        self._last_win = ""
        self._verdicts: dict[Room, Verdict] = {}

    def show(self, room: Room | None) -> None:
        """None stands for a draft that cannot be played."""
        room = room and room._replace(name="", author="", hint="", sight="lit")
        if room == self._room:
            return
        self.rest()
        self._room, self.seconds = room, SECONDS
        self.verdict = self._verdicts.get(room, Verdict("searching")) if room else Verdict("unfinished")

    def rest(self) -> None:
        """Stops searching until the next `update`."""
        self._background.cancel()
        self._wait = _PAUSE

    def hear_of_win(self, moves: str) -> None:
        """A person has won, which may settle what the solver could not."""
        if self._room and self.verdict.status != "solved":
            self._last_win = moves
            self.verdict = self.verdict._replace(status="searching")
            self.rest()

    def search_longer(self) -> None:
        if self._room and self.verdict.status == "unknown":
            self.seconds *= 6
            self.verdict = self.verdict._replace(status="searching")
            self.rest()

    def update(self, seconds: float) -> None:
        if self._room is None or self.verdict.status != "searching":
            return
        if self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._wait = None
                self._background.start(try_known, self._room, self._last_win)
        elif verdict := self._background.poll():
            self._hear(self._room, verdict)
        elif not self._background.busy:  # the system ended the worker
            self.verdict = self.verdict._replace(status="unknown")

    def _hear(self, room: Room, verdict: Verdict) -> None:
        self.verdict = verdict
        self._last_win = verdict.moves or self._last_win
        if verdict.status == "searching":
            self._background.start(search, room, verdict, self.seconds)
        elif verdict.status != "unknown":
            self._verdicts[room] = verdict
            if len(self._verdicts) > _REMEMBERED:
                del self._verdicts[next(iter(self._verdicts))]
