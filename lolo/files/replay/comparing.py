"""Comparing a game with what a replay expects of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from lolo.files.replay.expect import Range
from lolo.rules.geometry import TILE
from lolo.rules.playable import Playable
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State


class Mismatch(NamedTuple):
    key: str  # such as "lolo" or "monsters[1].state"
    expected: Any
    actual: Any


def actual_values(expect: dict[str, Any], game: Playable) -> dict[str, Any]:
    """The game's summary, with whatever else `expect` asks about, in the shape that it asks."""
    actual = game.summary()
    for key, expected in expect.items():
        if key == "steps":
            actual[key] = game.steps
        elif key == "powers":
            actual[key] = sorted(power.name for power in unspent_powers(game.current))
        elif key == "tiles":
            actual[key] = [{**tile, "kind": _tile_kind(game.current, *tile["at"])} for tile in expected]
        elif type(expected) is dict:
            actual[key] = {pick: _picked(actual[key], pick) for pick in expected}
    return actual


def _tile_kind(state: State, column: float, row: float) -> str | None:
    if not (0 <= column < state.room.width and 0 <= row < state.room.height):
        return None
    tile = state.board.tile_at(int(column) * TILE, int(row) * TILE)
    return (tile.thing or tile.terrain).name


def _picked(pieces: list[Any], pick: str) -> Any:
    """The piece with that number or of that kind; None if there is none, and a list if there are several."""
    if pick.isdecimal():
        return pieces[int(pick)] if int(pick) < len(pieces) else None
    found = [piece for piece in pieces if piece["kind"] == pick]
    return found[0] if len(found) == 1 else found or None


def mismatches(expect: dict[str, Any], actual: dict[str, Any]) -> Iterator[Mismatch]:
    """Only the keys that are expected are compared, in a monster too."""
    for key, expected in expect.items():
        if expected != actual[key]:
            yield from _compare(key, expected, actual[key])


def matches(expected: Any, actual: Any) -> bool:
    return not any(_compare("", expected, actual))


def _compare(key: str, expected: Any, actual: Any) -> Iterator[Mismatch]:
    if isinstance(expected, Range):
        if not expected.holds(actual):
            yield Mismatch(key, expected, actual)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            yield from _compare(
                f"{key}[{name}]" if name.isdecimal() else f"{key}.{name}", value, actual[name]
            )
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            if isinstance(pair[1], list | dict):
                yield from _compare(f"{key}[{index}]", *pair)
            elif not matches(*pair):  # a position, or the powers, is shown whole
                yield Mismatch(key, expected, actual)
                return
    elif expected != actual:
        yield Mismatch(key, expected, actual)
