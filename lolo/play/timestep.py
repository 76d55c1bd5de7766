"""Real seconds to whole ticks."""

from __future__ import annotations

from typing import Final

TICKS_A_SECOND: Final = 60
LONGEST_FRAME: Final = 0.1
"""After a longer stall the rest is dropped: a game that raced to catch up would kill Lolo unseen."""


class FixedTimestep:
    """Counts out ticks at a steady rate, however long each frame takes."""

    def __init__(self) -> None:
        self._owed = 0.0

    def ticks(self, seconds: float, percent: float = 100) -> int:
        """How many ticks are due after a frame of `seconds`, at that percentage of full speed."""
        due = min(seconds, LONGEST_FRAME) * TICKS_A_SECOND * percent / 100
        self._owed += due
        # Frames that jitter round a whole number of ticks each get that number, until the debt is real.
        steady = round(due)
        ticks = steady if steady and abs(self._owed - steady) < 0.9 else int(max(self._owed + 1e-9, due))
        self._owed -= ticks
        return ticks
