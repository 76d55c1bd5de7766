"""Turns presses and releases into Lolo's next action."""

from __future__ import annotations

from typing import Final

from lolo.play.input.controls import Command

ACTIONS: Final = {
    Command.UP: "U",
    Command.DOWN: "D",
    Command.LEFT: "L",
    Command.RIGHT: "R",
    Command.SHOOT: "S",
    Command.POWER: "P",
    Command.WAIT: "W",
}
INSTANT_ACTIONS: Final = "SP"
"""Shooting and using a power, which happen once for each press and are never held."""

TAP_SECONDS: Final = 0.12
"""A shorter press is one step at any game speed. `Game` makes the first step outlast it."""


class Steering:
    """Remembers which keys were tapped and which are held, until the game asks for an action."""

    def __init__(self) -> None:
        self._taps: list[str] = []
        self._held: dict[str, float | None] = {}  # seconds that each has been down, oldest first

    @property
    def is_active(self) -> bool:
        return bool(self._taps or self._held)

    @property
    def has_taps(self) -> bool:
        return bool(self._taps)

    @property
    def is_undecided(self) -> bool:
        """Whether the newest key that is down may yet prove to be a tap."""
        return bool(self._held) and self.held() is None

    def press(self, action: str, *, lolo_is_free: bool) -> None:
        """Queues at most one step and one instant action; a newer one takes the older's place."""
        waiting = self._taps[lolo_is_free:]  # if he is free, the first tap is as good as under way
        others = [tap for tap in waiting if (tap in INSTANT_ACTIONS) != (action in INSTANT_ACTIONS)]
        self._taps[lolo_is_free:] = [*others, action]
        if action not in INSTANT_ACTIONS:
            self._held.pop(action, None)
            self._held[action] = None

    def release(self, action: str) -> None:
        self._held.pop(action, None)

    def clear(self) -> None:
        self._taps.clear()
        self._held.clear()

    def pass_time(self, seconds: float) -> None:
        # The frame that brings a press began before it, and may have been a long one.
        self._held = {action: 0 if held is None else held + seconds for action, held in self._held.items()}

    def take_tap(self) -> str | None:
        return self._taps.pop(0) if self._taps else None

    def held(self) -> str | None:
        """The newest key that is down, once it is more than a tap."""
        action = next(reversed(self._held), None)
        return action if action and (self._held[action] or 0) >= TAP_SECONDS else None
