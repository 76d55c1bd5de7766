"""Whether the draft can be won, worked out in another process while the designer draws."""

from __future__ import annotations

from math import inf
from typing import Literal, NamedTuple

from lolo.rules.moves import MovesError, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.solver.attempt import Attempt
from lolo.solver.background import Background
from lolo.solver.budget import Budget
from lolo.solver.solve import Result, Verdict, solve

SECONDS = 20
LONGER = 6
"""How many times as long a search takes when the designer asks for more."""
_PAUSE = 0.12  # a drag edits on every frame, and only its last room is worth a search
_REMEMBERED = 500


class Trail(NamedTuple):
    hero: str
    places: tuple[tuple[int, int], ...]  # in pixels


class Solvability(NamedTuple):
    """What is known so far about whether a draft can be won."""

    status: Verdict | Literal["unfinished", "searching"]
    moves: str = ""
    reason: str = ""
    solution_wins: bool | None = None
    """Of the room's stored solution; None if there is none, or it has not been played yet."""
    steps: int = 0
    attempt: Attempt | None = None
    """How far a search got, if it ended without a win."""
    trails: tuple[Trail, ...] = ()
    """Where each hero goes in that attempt."""

    @property
    def is_settled(self) -> bool:
        return self.status in ("solved", "unsolvable")


def readable(room: Room, moves: str) -> bool:
    """A draft keeps a mistyped solution as it was typed, and one for a Lala who has gone."""
    try:
        parse_moves(moves, room.has_lala)
    except MovesError:
        return False
    return True


def without_words(room: Room) -> Room:
    """Less all that makes no difference to a verdict."""
    return room._replace(
        name="", author="", hint="", note="", par=None, requires=(), sight="lit", solutions=()
    )


def _played(room: Room, moves: str) -> State:
    state = start(room)
    # A budget lets a newer edit stop a solution of millions of moves.
    Budget(inf).play(state, parse_moves(moves) if readable(room, moves) else "")
    return state


def try_known(room: Room, last_win: str) -> Solvability:
    """Plays the stored solution and the last win: most edits leave one winning, which saves a search."""
    if (end := _played(room, room.solution)).won:
        return Solvability("solved", room.solution, solution_wins=True, steps=end.steps)
    stored = False if room.solution.strip() else None
    if start(room).death:  # a hero's own tile is marked, and needs no other reason
        reason = "Lolo comes in under a gaze" if room.entrance else ""
        return Solvability("unsolvable", reason=reason, solution_wins=stored)
    if (end := _played(room, last_win)).won:
        return Solvability("solved", last_win, solution_wins=stored, steps=end.steps)
    return Solvability("searching", solution_wins=stored)


def search(room: Room, known: Solvability, seconds: float) -> Solvability:
    result = solve(room, seconds, alone=True)  # the other core is the window's
    if result.moves is not None:
        return known._replace(status="solved", moves=result.moves, steps=_played(room, result.moves).steps)
    trails = _trails(room, result.attempt.moves) if result.attempt else ()
    return known._replace(
        status=result.verdict, reason=result.reason or "", attempt=result.attempt, trails=trails
    )


def _trails(room: Room, moves: str) -> tuple[Trail, ...]:
    state = start(room)
    places = {hero.name: [(hero.x, hero.y)] for hero in state.heroes}
    for action in parse_moves(moves):
        state.play(action)
        for hero in state.heroes:
            if (hero.x, hero.y) != places[hero.name][-1]:
                places[hero.name].append((hero.x, hero.y))
    return tuple(Trail(name, tuple(trail)) for name, trail in places.items())


def search_shortest(room: Room, seconds: float) -> Result:
    return solve(room, seconds, shortest=True, alone=True)


class LiveSolver:
    """Searches again after each edit. `solvability` is always about the room last given to `show`."""

    def __init__(self, background: Background) -> None:
        self.solvability = Solvability("unfinished")
        self.seconds: float = SECONDS
        self._background = background
        self._room: Room | None = None
        self._wait: float | None = None
        self._last_win = ""
        self._remembered: dict[Room, Solvability] = {}

    def show(self, room: Room | None) -> None:
        """Starts on this room. None stands for a draft that cannot be played."""
        room = room and without_words(room)
        if room == self._room:
            return
        self.pause()
        self._room, self.seconds = room, SECONDS
        self.solvability = (
            self._remembered.get(room, Solvability("searching")) if room else Solvability("unfinished")
        )

    def pause(self) -> None:
        """Stops searching until the next `update`."""
        self._background.cancel()
        self._wait = _PAUSE

    def note_win(self, moves: str) -> None:
        """A person has won, which may settle what the solver could not."""
        if self._room and self.solvability.status != "solved":
            self._last_win = moves
            self._search_again()

    def search_longer(self) -> None:
        if self._room and self.solvability.status == "unknown":
            self.seconds *= LONGER
            self._search_again()

    def _search_again(self) -> None:
        self.solvability = self.solvability._replace(status="searching", attempt=None, trails=())
        self.pause()

    def update(self, seconds: float) -> None:
        if self._room is None or self.solvability.status != "searching":
            return
        if self._wait is not None:
            self._wait -= seconds
            if self._wait <= 0:
                self._wait = None
                self._background.start(try_known, self._room, self._last_win)
        elif solvability := self._background.poll():
            self._take_answer(self._room, solvability)
        elif not self._background.busy:  # the system ended the worker
            self.solvability = self.solvability._replace(status="unknown")

    def _take_answer(self, room: Room, solvability: Solvability) -> None:
        self.solvability = solvability
        self._last_win = solvability.moves or self._last_win
        if solvability.status == "searching":
            self._background.start(search, room, solvability, self.seconds)
        elif solvability.status != "unknown":
            self._remembered[room] = solvability
            if len(self._remembered) > _REMEMBERED:
                del self._remembered[next(iter(self._remembered))]
