"""The three medals of a room. They are worked out from the player's progress, and are not stored."""

from __future__ import annotations

from enum import Enum

from lolo.player.progress import Progress
from lolo.rules.room import Room


class Medal(Enum):
    WIN = "Won"
    NO_HINTS = "No hints"
    PAR = "Par"


Medals = dict[Medal, bool]
"""Each medal that a room offers, and whether the player has it."""


def medals_of(progress: Progress, name: str, room: Room | None) -> Medals:
    """A room offers par only if it has one. `room` is None if it cannot be read."""
    medals = {Medal.WIN: progress.is_solved(name), Medal.NO_HINTS: progress.is_solved_without_hints(name)}
    if room and room.par is not None:
        best = progress.best(name, room)
        medals[Medal.PAR] = best is not None and best.steps <= room.par
    return medals
