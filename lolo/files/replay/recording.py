"""A replay's [recording] table: enough about each action to say later which one first went differently.

Fingerprints notice any difference in a state, but cannot say what it was, and all of them differ in a room
whose pieces start elsewhere. So it also holds where the heroes (the trail) and the other pieces went.
"""

from __future__ import annotations

import struct
import zlib
from base64 import b64decode, encodebytes
from itertools import zip_longest
from operator import add, sub
from typing import Any, NamedTuple

from lolo.files.replay.games import checksum_of, played_in
from lolo.files.replay.pieces import record_pieces
from lolo.files.replay.room_edits import pack_layout
from lolo.files.toml.reading import Section
from lolo.rules import RULES_VERSION
from lolo.rules.identity import fingerprints
from lolo.rules.playable import Playable
from lolo.rules.summary import in_tiles

# Over four hours of play. Past it only [expect] checks a game, so that its file stays within the limit.
MAX_RECORDED = 1_000_000
PRINT_BYTES = 3  # a state that differs goes unnoticed once in 16 million times
# What an action adds to each field of a TrailPoint. With two heroes a group may last any number of ticks.
_DELTA = struct.Struct("<5h")
_DELTA_FOR_TWO = struct.Struct("<i6h")
_OUTCOMES = ("playing", "won", "dead")


class TrailPoint(NamedTuple):
    """Where the heroes are after an action, and how far the game has come."""

    tick: int = 0
    x: int = 0
    y: int = 0
    hearts_left: int = 0
    outcome: int = 0
    lala: tuple[int, ...] = ()  # her x and y, in a room that has her

    @classmethod
    def of(cls, game: Playable) -> TrailPoint:
        state = game.current
        outcome = _OUTCOMES.index(state.outcome) if game.over else 0
        lala = () if state.lala is None else (state.lala.x, state.lala.y)
        return cls(game.tick, state.lolo.x, state.lolo.y, state.hearts_left, outcome, lala)

    @property
    def numbers(self) -> tuple[int, ...]:
        return (*self[:5], *self.lala)

    def summary(self) -> dict[str, Any]:
        return {
            "outcome": _OUTCOMES[self.outcome % len(_OUTCOMES)],
            "tick": self.tick,
            "lolo": in_tiles(self.x, self.y),
            "hearts_left": self.hearts_left,
        } | ({"lala": in_tiles(*self.lala)} if self.lala else {})


class Recording(NamedTuple):
    """`room`, `moves` and `start` are checksums. `trail` is the first TrailPoint, then each change."""

    rules: int
    room: int
    moves: int
    start: int
    fingerprints: bytes
    trail: bytes
    pieces: bytes  # still packed, and followed by the room's layout; a file may leave either out

    @property
    def length(self) -> int:
        """How many actions it holds."""
        return len(self.fingerprints) // PRINT_BYTES

    @property
    def _delta(self) -> struct.Struct:
        return _DELTA if len(self.trail) == (self.length + 1) * _DELTA.size else _DELTA_FOR_TWO

    def table(self) -> dict[str, Any]:
        packed = {
            "fingerprints": self.fingerprints,
            "trail": zlib.compress(self.trail),
            "pieces": self.pieces,
        }
        return self._asdict() | {key: _as_text(data) for key, data in packed.items()}

    def point_after(self, count: int) -> TrailPoint | None:
        """None if the recording ends sooner."""
        if count > self.length:
            return None
        deltas = self._delta.iter_unpack(self.trail[: (count + 1) * self._delta.size])
        totals = next(deltas)
        for delta in deltas:
            totals = tuple(map(add, totals, delta))
        tick, x, y, hearts_left, outcome, *lala = totals
        return TrailPoint(tick, x, y, hearts_left, outcome, tuple(lala))

    def first_state_difference(self, other: Recording) -> int | None:
        """The first action, counted from 1, after which the two games' states differ."""
        index = _first_unequal(self.fingerprints, other.fingerprints)
        return None if index is None else index // PRINT_BYTES + 1

    def first_trail_difference(self, other: Recording) -> int | None:
        """The first action, counted from 1, that did something else for a hero who is in both games."""
        pairs = zip_longest(self._delta.iter_unpack(self.trail), other._delta.iter_unpack(other.trail))
        for count, (one, two) in enumerate(pairs):
            if count and (one is None or two is None or one[: len(two)] != two[: len(one)]):
                return count
        return None


def record(game: Playable, actions: str) -> tuple[Recording, Playable]:
    """Play a game from its start, and give its recording and its end."""
    room, width = played_in(game), game.current.room.width
    first = zlib.crc32(bytes([width]), game.fingerprint())  # fingerprints number the tiles by row
    pieces = record_pieces(game, actions) + pack_layout(room)
    before, delta = TrailPoint.of(game).numbers, _DELTA if game.current.lala is None else _DELTA_FOR_TWO
    prints, trail = bytearray(), bytearray(delta.pack(*before))
    for action in actions[:MAX_RECORDED]:
        if game.over:
            break
        prints += play_and_fingerprint(game, action)
        now = TrailPoint.of(game).numbers
        trail += delta.pack(*map(sub, now, before))
        before = now
    game.play(actions[MAX_RECORDED:])
    checksums = checksum_of(room), moves_checksum(actions), first
    return Recording(RULES_VERSION, *checksums, bytes(prints), bytes(trail), pieces), game


def play_and_fingerprint(game: Playable, actions: str, played: int = 0) -> bytearray:
    """Play on after `played` actions, and give the new fingerprints as a recording holds them."""
    recorded = max(MAX_RECORDED - played, 0)
    prints = fingerprints(game, actions[:recorded])
    game.play(actions[recorded:])
    packed = bytearray(struct.pack(f"<{len(prints)}I", *prints))
    del packed[PRINT_BYTES::4]
    return packed


def moves_checksum(actions: str) -> int:
    return zlib.crc32(actions.encode())


def read_recording(replay: Section) -> Recording | None:
    table = replay.get("recording", dict)
    if table is None:
        return None
    section = Section(table, Recording._fields, replay.faults, replay.keys_of("recording"))
    rules, room, moves, first = [section.get(key, int) for key in Recording._fields[:4]]
    try:
        prints = _from_text(section.text("fingerprints"))
        pieces = _from_text(section.text("pieces"))
        points = min(len(prints) // PRINT_BYTES, MAX_RECORDED) + 1
        sizes = points * _DELTA.size, points * _DELTA_FOR_TWO.size
        unpacker = zlib.decompressobj()
        trail = unpacker.decompress(_from_text(section.text("trail")), sizes[1] + 1)
        whole = unpacker.eof and len(trail) in sizes and len(prints) == (points - 1) * PRINT_BYTES
    except (ValueError, zlib.error):
        whole = False
    if whole and rules is not None and room is not None and moves is not None and first is not None:
        return Recording(rules, room, moves, first, prints, trail, pieces)
    replay.fault(
        "recording", "the recording is damaged; record it again, or delete this table to keep the test"
    )
    return None


def _as_text(data: bytes) -> str:
    lines = encodebytes(data).decode()
    return lines if lines.count("\n") > 1 else lines.strip()


def _from_text(text: str) -> bytes:
    return b64decode("".join(text.split()), validate=True)


def _first_unequal(one: bytes, other: bytes) -> int | None:
    if one == other:
        return None
    unequal = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unequal, min(len(one), len(other)))
