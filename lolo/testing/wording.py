"""Where a game's heroes are, in the words of a report."""

from __future__ import annotations

from typing import Any


def victim_of(summary: dict[str, Any]) -> tuple[str, str]:
    """The name of the hero who died, and where."""
    key = summary.get("victim") or "lolo"
    return key.title(), f"{summary[key]}{_in_room(summary)}"


def whereabouts(summary: dict[str, Any]) -> str:
    """Such as "Lolo at [1, 0] and Lala at [2, 3]"."""
    heroes = [f"{key.title()} at {summary[key]}" for key in ("lolo", "lala") if key in summary]
    return " and ".join(heroes) + _in_room(summary)


def _in_room(summary: dict[str, Any]) -> str:
    return f" in {summary['room']!r}" if "room" in summary else ""
