"""What differs between a failing replay's game and what it recorded or expects, and where on the board."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any, NamedTuple

from lolo.files.replay.comparing import Mismatch, matches
from lolo.files.replay.pieces import piece_differences
from lolo.files.replay.reading import Replay
from lolo.play.input.routes import Position
from lolo.rules.geometry import TILE
from lolo.rules.playable import Playable
from lolo.rules.room import MAX_SIDE
from lolo.testing.verify import ReplayResult

_PIECE_KEY = re.compile(r"(lolo|lala|framers|monsters|tiles)(?:\[(\d+)\]|\.(\w+))?(?:\.(\w+))?")


class PlacedMismatch(NamedTuple):
    """One mismatch in words, with the piece's places on the board if it has any."""

    words: str
    sprite: str = ""
    expected: Position | None = None
    actual: Position | None = None


def differences(replay: Replay, result: ReplayResult, game: Playable, done: int) -> list[PlacedMismatch]:
    """Those in `game`, which has played `done` actions: from a checkpoint there, or else the recording."""
    failed = [
        (each.checkpoint.action, each.checkpoint.expect, each.mismatches) for each in result.checkpoints
    ]
    summary = game.summary()
    for action, expect, mismatches in failed or [(len(replay.actions), replay.expect, result.mismatches)]:
        # A game that ends early stands at its end for every later checkpoint.
        if mismatches and (action == done or (game.over and action > done)):
            return [found for each in mismatches for found in _placed(each, summary, expect)]
    recording = replay.recording
    point = recording.point_after(done) if recording and not result.ok else None
    if recording is None or point is None:
        return []
    recorded = [Mismatch(key, value, summary.get(key)) for key, value in point.summary().items()]
    recorded += piece_differences(recording.pieces, done, game) or ()
    return [
        found for each in recorded if each.expected != each.actual for found in _placed(each, summary, {})
    ]


def _placed(mismatch: Mismatch, summary: dict[str, Any], expect: dict[str, Any]) -> list[PlacedMismatch]:
    key, expected, actual = mismatch
    plain = PlacedMismatch(f"{key}: {_text(actual)}, not {_text(expected)}")
    match = _PIECE_KEY.fullmatch(key)
    if match is None:
        return [plain]
    group, number, kind, field = match.groups()
    if group in ("lolo", "lala"):
        return [plain._replace(sprite=group, expected=_position(expected), actual=_position(actual))]
    if group == "tiles":
        return [plain._replace(actual=_position(expect["tiles"][int(number)]["at"]) if number else None)]
    if number is None and kind is None:  # the lists are of different lengths
        pairs = enumerate(zip_longest(expected, actual))
        parts = [Mismatch(f"{key}[{index}]", *pair) for index, pair in pairs if not matches(*pair)]
        return [found for part in parts for found in _placed(part, summary, expect)]
    if group == "framers":
        return [plain._replace(sprite="framer", expected=_position(expected), actual=_position(actual))]
    picked = [
        each for index, each in enumerate(summary[group]) if str(index) == number or each["kind"] == kind
    ]
    monster = picked[0] if picked else {}
    wanted = expected if isinstance(expected, dict) and field is None else {field: expected}
    sprite = str(wanted.get("kind") or monster.get("kind", ""))
    return [PlacedMismatch(plain.words, sprite, _position(wanted.get("at")), _position(monster.get("at")))]


def _position(place: Any) -> Position | None:
    """In pixels. None for no place, a range or a number far outside any room."""
    if isinstance(place, list) and len(place) == 2 and all(_is_coordinate(each) for each in place):
        return round(place[0] * TILE), round(place[1] * TILE)
    return None


def _is_coordinate(value: Any) -> bool:
    return isinstance(value, int | float) and -1 <= value <= MAX_SIDE


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "none" if value is None else str(value)
