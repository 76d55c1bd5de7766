"""A state as bytes: for search to recognise it, and for replays to check it.

Recorded replays hold checksums of these bytes, so a change to their layout needs a new RULES_VERSION.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final
from zlib import crc32

from lolo.rules.bodies import AWAY, GONE, HATCHED, Body, Hero
from lolo.rules.interrupts import allow_interrupt
from lolo.rules.missiles import Missile

if TYPE_CHECKING:
    from lolo.rules.playable import Playable
    from lolo.rules.state import State

_BODY_WORDS: Final = 3
_TICK_MIXER: Final = 0x2545F491  # odd, so that no two ticks give the same product


@final
class _Words:
    """Fills a buffer with 16-bit numbers."""

    def __init__(self, count: int) -> None:
        self.buffer = bytearray(2 * count)
        self.at = 0

    def put(self, word: int) -> None:
        self.buffer[self.at] = word & 255
        self.buffer[self.at + 1] = word >> 8 & 255
        self.at += 2

    def put_body(self, body: Body) -> None:
        self.put(body.x)
        self.put(body.y)
        self.put(body.ticks_left << 6 | body.pace << 3 | body.heading.index if body.ticks_left else 0)

    def put_missile(self, missile: Missile) -> None:
        self.put(missile.x)
        self.put(missile.y)
        self.put((missile.owner + 1) << 2 | missile.heading.index)


def identify(state: State) -> bytes:
    """Timers count from now and framers are sorted, since neither the clock nor their order matters."""
    lolo = state.lolo
    missiles = len(state.fires) + (lolo.shot is not None)
    words = _Words(
        10 + len(state.framers) + 5 * len(state.monsters) + _BODY_WORDS * (missiles + len(state.burning))
    )
    words.put_body(lolo)
    words.put(
        lolo.facing.index
        | int(lolo.forced) << 2
        | int(state.lolo.on_weak_bridge) << 3
        | int(state.has_jewel) << 4
        | int(state.over) << 5
        | int(state.death is not None) << 6
        | int(lolo.load is not None) << 7
    )
    words.put(lolo.shots)
    words.put(lolo.raft)
    words.put(lolo.raft_behind)
    words.put(state.board.cell(state.lolo.weak_x, state.lolo.weak_y) if state.lolo.on_weak_bridge else 0)
    words.put(missiles)
    words.put(len(state.burning))
    for cell in sorted([state.board.cell(framer.to_x, framer.to_y) for framer in state.framers]):
        words.put(cell)
    for monster in state.monsters:
        if monster.form < AWAY:
            words.put_body(monster)
            words.put(
                monster.facing.index
                | int(monster.rolling or monster.asleep) << 2
                | int(monster.adrift) << 3
                | monster.form << 4
            )
        else:
            words.at += 2 * _BODY_WORDS
            words.put(monster.form << 4)
        words.put(0 if monster.form == HATCHED or monster.form == GONE else max(monster.due - state.tick, 0))
    if state.lolo.shot is not None:
        words.put_missile(state.lolo.shot)
    for fire in state.fires:
        words.put_missile(fire)
    for x, y, due in state.burning:
        words.put(x)
        words.put(y)
        words.put(due - state.tick)
    key = bytes(words.buffer) + state.board.changes
    if state.lala is not None:
        key += _second_hero(state, state.lala)
    return key + b"\xff" + str(state.spent).encode() if state.spent else key


def _second_hero(state: State, lala: Hero) -> bytes:
    """Added only in a room that has her, so that every other room keeps its bytes."""
    words = _Words(9 + 2 * _BODY_WORDS)
    words.put_body(lala)
    words.put(
        lala.facing.index
        | int(lala.forced) << 2
        | int(lala.load is not None) << 3
        | int(lala.has_left) << 4
        | int(state.lolo.has_left) << 5
        | int(state.hero is lala) << 6
        | int(state.group is not None) << 7
    )
    words.put(lala.shots)
    words.put(lala.raft)
    words.put(lala.raft_behind)
    words.put(state.board.cell(lala.weak_x, lala.weak_y) if lala.on_weak_bridge else 0)
    if lala.shot is not None:
        words.put_missile(lala.shot)
    if state.group is not None:
        words.at = len(words.buffer) - 8
        for word in (state.group.checksum, state.group.checksum >> 16, *state.group.begun):
            words.put(word)
    return bytes(words.buffer)


def fingerprint(state: State) -> int:
    """A 32-bit checksum of a state and its tick, the same on every machine and build."""
    # As the checksum's starting value the tick would be mixed with Lolo's x, and the two could cancel.
    return crc32(identify(state)) ^ (state.tick * _TICK_MIXER & 0xFFFFFFFF)


def fingerprints(game: Playable, actions: str) -> list[int]:
    """Play actions, up to the one that ends the game, and give the fingerprint after each."""
    prints: list[int] = []
    for action in actions:
        if game.over:
            break
        game.act(action)
        prints.append(game.fingerprint())
        if len(prints) & 63 == 0:
            allow_interrupt()
    return prints
