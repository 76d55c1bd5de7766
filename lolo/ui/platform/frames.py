"""When to begin each frame, and how much of the game's time it stands for."""

from __future__ import annotations

from lolo.play.timestep import TICKS_A_SECOND

# The timer runs a shade fast: the display sets the pace where it can, and little changes where it cannot.
_TIMER_SHARE = 0.997
_FORGOTTEN = 0.01  # of the drift between the clock and the display, each frame


class FramePacer:
    """Paces frames to a display of `rate` refreshes a second. A display that does not say is taken as 60."""

    def __init__(self, rate: float | None) -> None:
        rate = rate if rate and rate > 20 else TICKS_A_SECOND
        # At 59.94 Hz it is better to play a thousandth slower than to double a tick now and then.
        even = round(rate / TICKS_A_SECOND) * TICKS_A_SECOND
        self.period = 1 / (even if abs(rate - even) < rate / 400 else rate)
        self._late = 0.0
        self._owed = 0.0

    def wait(self, seconds: float) -> float:
        """How long after this frame the next should begin, given the `seconds` since the last began."""
        interval = self.period * _TIMER_SHARE
        self._late = max(min(self._late + seconds - interval, self.period / 2), 0)
        return interval - self._late

    def steady(self, seconds: float) -> float:
        """`seconds` without its jitter: a whole number of refreshes, and one unless a frame was missed."""
        self._owed = self._owed * (1 - _FORGOTTEN) + seconds / self.period
        refreshes = 1 if abs(self._owed - 1) < 0.9 else max(round(self._owed), 0)
        self._owed -= refreshes
        return refreshes * self.period
