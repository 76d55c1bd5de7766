"""Rooms joined by doors into one map, and a game that goes from room to room."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import copy
from typing import Any
from zlib import crc32

from lolo.rules.events import Event, Happening
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.moves import TRAVEL, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start

Entrance = tuple[str, Direction | None]
"""A room's name, and the side of the door that he comes in by. The start room's `@` has no side."""

TRAVELS_OR_ACTION = re.compile(f"{TRAVEL}+|.")
RUN_OR_ACTION = re.compile(f"W+|{TRAVELS_OR_ACTION.pattern}")


class Labyrinth:
    """A value that play never changes. Rooms go by their names on the map."""

    def __init__(
        self,
        name: str,
        rooms: Mapping[str, Room],
        places: Mapping[str, tuple[int, int]],
        start: str,
        goal: str,
        locks: Mapping[str, int] | None = None,
    ) -> None:
        self.name = name
        self.rooms = rooms
        self.places = places  # column and row
        self.start = start
        self.goal = goal
        self.locks = locks or {}  # how many rooms must be cleared before the doors into one open
        self._names = {place: name for name, place in places.items()}

    def neighbour(self, name: str, side: Direction) -> str | None:
        """The next room on the map in that direction, whether or not a door leads there."""
        column, row = self.places[name]
        return self._names.get((column + side.dx, row + side.dy))

    def lock(self, name: str, side: Direction) -> int:
        """How many rooms must be cleared before a room's door on that side can open."""
        return self.locks.get(self.neighbour(name, side) or "", 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Labyrinth) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.start, self.goal))

    def __repr__(self) -> str:
        return f"<Labyrinth {self.name!r} of {len(self.rooms)} rooms>"


def start_journey(labyrinth: Labyrinth) -> Journey:
    """The game at tick 0, on the `@` of the start room."""
    return Journey(labyrinth)


class Journey:
    """A game in a labyrinth at one moment: a `Playable`.

    `current` becomes a new State, with its own clock at 0, each time that he enters a room.
    """

    def __init__(self, labyrinth: Labyrinth) -> None:
        self.labyrinth = labyrinth
        self.cleared: tuple[str, ...] = ()  # in the order cleared
        self.entrances: tuple[Entrance, ...] = ()  # in the order first used
        self.visits = 0  # how often he has entered a room, by a door or by travel
        self._ticks_before = self._steps_before = 0
        self._is_cleared = False  # whether `cleared` has the room that he is in
        self._noted: tuple[bytes, int] | None = None  # `_history`, which is slow in a large labyrinth
        self._enter(labyrinth.start, None, None)

    def copy(self) -> Journey:
        twin = copy(self)
        twin.current = self.current.copy()
        return twin

    # Questions

    @property
    def events(self) -> list[Event] | None:
        """As a State's. Going through a door is `LEFT`, and only the goal's jewel is `WON`."""
        return self.current.events

    @events.setter
    def events(self, events: list[Event] | None) -> None:
        self.current.events = events

    @property
    def tick(self) -> int:
        return self._ticks_before + self.current.tick

    @property
    def steps(self) -> int:
        return self._steps_before + self.current.steps

    @property
    def over(self) -> bool:
        return self.current.over

    @property
    def won(self) -> bool:
        return self.current.won

    @property
    def outcome(self) -> str:
        return self.current.outcome

    @property
    def is_free(self) -> bool:
        return self.current.is_free

    def rooms_wanted(self, side: Direction) -> int:
        """How many more rooms must be cleared before this room's door on that side can open."""
        return max(self.labyrinth.lock(self.room, side) - len(self.cleared), 0)

    def travel_to(self, name: str, side: Direction | None) -> str:
        """The actions that travel to one of the `entrances`. Raises ValueError for any other."""
        places = self.entrances.index((name, side)) - self.entrances.index((self.room, self.entrance))
        return TRAVEL * (places % len(self.entrances) or len(self.entrances))

    def summary(self) -> dict[str, Any]:
        return self.current.summary() | {"tick": self.tick, "room": self.room, "cleared": list(self.cleared)}

    def key(self) -> bytes:
        """Equal for two games in one labyrinth only if the same actions will go the same way in both."""
        return self._history()[0] + self.current.key()

    def fingerprint(self) -> int:
        return crc32(b"%d %d" % (self._ticks_before, self.current.fingerprint()), self._history()[1])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Journey)
            and self.key() == other.key()
            and (self.labyrinth is other.labyrinth or self.labyrinth == other.labyrinth)
        )

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return f"<Journey in {self.room!r} at tick {self.tick}: {self.outcome}>"

    # Playing

    def after(self, moves: str) -> Journey:
        later = self.copy()
        later.play(parse_moves(moves, has_lala=False, can_travel=True))
        return later

    def play(self, actions: str) -> None:
        for found in RUN_OR_ACTION.finditer(actions):
            if self.over:
                break
            first, rest = found[0][0], found[0][1:]
            self.act(first)
            if rest and not self.over:
                self._repeat(rest)

    def _repeat(self, run: str) -> None:
        """Go on travelling or waiting, to the same result as an action at a time."""
        if run[0] == TRAVEL:  # the rooms on the way need not be laid out
            self._travel(len(run))
        elif self.room == self.labyrinth.goal:  # being dragged to its jewel wins on that very tick
            for wait in run:
                self.act(wait)
        else:  # no wait takes him out of a room
            self.current.play(run)
            self._follow_room()

    def act(self, action: str) -> None:
        """Do one whole action."""
        while not self.is_free and not self.over:
            self.advance()
        if action == TRAVEL:
            self.advance(action)
        elif not self.over:
            self.current.act(action)
            self._follow_room()

    def advance(self, action: str = "W") -> None:
        """Let one tick pass, and begin the action if the game `is_free`. Travel takes no tick."""
        if self.over:
            return
        if action == TRAVEL and self.is_free:
            self._travel(1)
        else:
            self.current.advance(action)
            self._follow_room()

    def _travel(self, places: int) -> None:
        here = self.entrances.index((self.room, self.entrance))
        self._move_to(*self.entrances[(here + places) % len(self.entrances)])

    def _follow_room(self) -> None:
        """Take note of a jewel that he has just taken, or a door that he has just gone through."""
        state = self.current
        if state.has_jewel and not self._is_cleared:
            self._is_cleared = True
            self.cleared += (self.room,)
            self._noted = None
            if self.room == self.labyrinth.goal:
                state.leave(state.lolo)
        elif state.won:
            door = state.setup.door_at(state.lolo.x, state.lolo.y)
            assert door is not None
            if state.events:
                state.events[-1].what = Happening.LEFT  # the room by itself took it for a win
            name = self.labyrinth.neighbour(self.room, door.side)
            assert name is not None, "a door to nowhere is a mistake in the pack"
            self._move_to(name, door.side.opposite)

    def _move_to(self, name: str, side: Direction | None) -> None:
        self._ticks_before, self._steps_before = self.tick, self.steps
        self.visits += 1
        self._enter(name, side, self.events)

    def _enter(self, name: str, side: Direction | None, events: list[Event] | None) -> None:
        self.room: str = name
        self.entrance: Direction | None = side
        self._is_cleared = name in self.cleared
        if (name, side) not in self.entrances:
            self.entrances += ((name, side),)
        # Doors open with the jewel, by when this room counts too.
        count = len(self.cleared) + (not self._is_cleared)
        locked = tuple([way for way in DIRECTIONS if self.labyrinth.lock(name, way) > count])
        room = self.labyrinth.rooms[name]
        self.current: State = start(room, enter=side, cleared=self._is_cleared, locked=locked)
        self.current.open_entrance()
        self.current.events = events
        self._noted = None
        self._follow_room()

    def _history(self) -> tuple[bytes, int]:
        """All that lasts between rooms, and its checksum. Replays hold that, so the layout is fixed."""
        if self._noted is None:
            ways = [(name, way and way.name) for name, way in ((self.room, self.entrance), *self.entrances)]
            history = ascii((ways, sorted(self.cleared))).encode()
            self._noted = history, crc32(history)
        return self._noted
