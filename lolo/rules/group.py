"""Moves that both heroes make at once: `(`, Lolo's actions, `|`, Lala's and `)`."""

from __future__ import annotations

from typing import Final, final
from zlib import crc32

from lolo.rules.tick import WAIT

TURN: Final = 84  # ord("T")
OPEN: Final = 40  # ord("(")
CLOSE: Final = 41  # ord(")")


@final
class _Noted:
    """The last action read, after all those `before` it. Copies of a state share these."""

    def __init__(self, before: _Noted | None, action: int) -> None:
        self.before = before
        self.action = action


@final
class Group:
    """A list of moves is played an action at a time, so a group is first read to its end, and then played."""

    def __init__(self) -> None:
        self.noted: _Noted | None = None
        self.checksum = 0  # of what has been read
        self.actions: list[bytes] = []  # each hero's, once it is playing
        self.begun = [0, 0]  # how many of them

    def copy(self) -> Group:
        twin = Group()
        twin.noted = self.noted
        twin.checksum = self.checksum
        twin.actions = self.actions
        twin.begun = self.begun.copy()
        return twin

    @property
    def is_playing(self) -> bool:
        return len(self.actions) > 0

    def read(self, action: int) -> None:
        self.checksum = crc32(bytes([action]), self.checksum)
        if action != CLOSE:
            self.noted = _Noted(self.noted, action)
            return
        backwards = bytearray()
        while self.noted is not None:
            backwards.append(self.noted.action)
            self.noted = self.noted.before
        lolos, _, lalas = bytes(backwards[::-1]).partition(b"|")
        self.actions = [lolos, lalas]

    def has_more(self, hero: int) -> bool:
        return self.begun[hero] < len(self.actions[hero])

    def take(self, hero: int) -> int:
        """That hero's next action. Whoever runs out first waits."""
        if not self.has_more(hero):
            return WAIT
        self.begun[hero] += 1
        return self.actions[hero][self.begun[hero] - 1]
