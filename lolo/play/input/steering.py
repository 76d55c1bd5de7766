"""Turns presses and releases into a hero's next action."""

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
    Command.TURN: "T",
}
INSTANT_ACTIONS: Final = "SP"
"""Shooting and using a power, which happen once for each press and are never held."""

_MOST_TURNS_QUEUED: Final = 2

TAP_SECONDS: Final = 0.19
"""A shorter press is one step at any game speed. `Game` makes the first step outlast it."""


class Steering:
    """Remembers which keys were tapped and which are held, until the game asks for an action."""

    def __init__(self) -> None:
        self._taps: list[str] = []
        self.first_step = False
        """The latest action is the step that a press began."""
        self.after_corner: str | None = None
        """The step into a gap, while he takes the step aside that lines him up with it."""
        self.for_raft: str | None = None
        """The step on or off a raft, while he waits for that to come level."""
        self._held: dict[str, float | None] = {}  # seconds that each has been down, oldest first

    @property
    def is_active(self) -> bool:
        return bool(self._taps or self._held or self.after_corner or self.for_raft)

    @property
    def has_taps(self) -> bool:
        return bool(self._taps)

    @property
    def has_moves(self) -> bool:
        """Whether any of the taps does more than wait."""
        return any(tap != "W" for tap in self._taps)

    @property
    def is_undecided(self) -> bool:
        """Whether the newest key that is down may yet prove to be a tap."""
        return bool(self._held) and self.held() is None

    @property
    def undecided_for(self) -> float:
        """The seconds until that key counts as held."""
        return TAP_SECONDS - (next(reversed(self._held.values())) or 0)

    @property
    def may_be_one_step(self) -> bool:
        """Whether that key is one that walks."""
        return self.is_undecided and next(reversed(self._held)) != "W"

    @property
    def passes_turn(self) -> bool:
        """Whether the next tap is the one that passes the turn."""
        return self._taps[:1] == ["T"]

    def press(self, action: str, *, is_free: bool) -> None:
        """Queues at most one step and one instant action in a turn; a newer one takes the older's place."""
        if action != "W":
            self.for_raft = None
        if action != self.after_corner:
            self.after_corner = None
        if action == "T":
            self._held.clear()  # or the other would walk off in the same direction
            self._taps += ["T"] * (self._taps.count("T") < _MOST_TURNS_QUEUED)
            return
        # If he is free, the first tap is as good as under way.
        kept = max(is_free, "".join(self._taps).rfind("T") + 1)
        others = [tap for tap in self._taps[kept:] if (tap in INSTANT_ACTIONS) != (action in INSTANT_ACTIONS)]
        self._taps[kept:] = [*others, action]
        if action not in INSTANT_ACTIONS:
            self._held.pop(action, None)
            self._held[action] = None

    def release(self, action: str) -> None:
        self._held.pop(action, None)

    def clear(self) -> None:
        self.after_corner = self.for_raft = None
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
