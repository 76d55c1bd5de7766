"""A recording's `pieces`: where the framers, monsters and missiles went, to name the one that differs.

It is deflated JSON lines: the start, and then whatever each action changed. Only a failure unpacks it.
"""

from __future__ import annotations

import json
import zlib
from typing import Any

from lolo.files.replay.comparing import Mismatch
from lolo.rules.playable import Playable
from lolo.rules.summary import in_tiles

# Recording a piece is far slower than playing it, so a long game in a full room keeps only its beginning.
MAX_VALUES = 200_000
MAX_PIECES_BYTES = 64 * MAX_VALUES
_SUMMARY_KEYS = ("room", "cleared", "facing", "shots", "chest", "lala_facing", "lala_shots", "turn")


def pieces_of(game: Playable) -> dict[str, Any]:
    """What the heroes' trail leaves out, named as a failed expectation would name it."""
    state, pieces = game.current, summary_pieces(game.summary())
    for index, monster in enumerate(state.monsters):
        pieces[f"monsters[{index}].facing"] = monster.facing.name  # it turns before it moves
    for key, hero in (("shot", state.lolo), ("lala_shot", state.lala)):
        if hero is not None:
            pieces[key] = hero.shot and in_tiles(hero.shot.x, hero.shot.y)
    pieces["fireballs"] = [in_tiles(fire.x, fire.y) for fire in state.fires]
    return pieces


def summary_pieces(summary: dict[str, Any]) -> dict[str, Any]:
    pieces = {key: summary[key] for key in _SUMMARY_KEYS if key in summary}
    for index, place in enumerate(summary["framers"]):
        pieces[f"framers[{index}]"] = place
    for index, monster in enumerate(summary["monsters"]):
        for key, value in monster.items():
            pieces[f"monsters[{index}].{key}"] = value
    return pieces


def record_pieces(start: Playable, actions: str) -> bytes:
    game = start.copy()
    before = pieces_of(game)
    changes = [before]
    values = 0
    for action in actions:
        values += len(before)
        if game.over or values > MAX_VALUES:
            break
        game.act(action)
        now = pieces_of(game)
        changed = {key: value for key, value in now.items() if key not in before or value != before[key]}
        if now.get("room") != before.get("room") or len(now) < len(before):
            changed |= {key: None for key in before if key not in now}  # those of the room that he has left
        changes.append(changed)
        before = now
    return zlib.compress("\n".join(map(json.dumps, changes)).encode())


def recorded_pieces(packed: bytes, count: int) -> dict[str, Any] | None:
    """The pieces after so many actions. None if the recording cannot say."""
    recorded: dict[str, Any] = {}
    try:
        lines = zlib.decompressobj().decompress(packed, MAX_PIECES_BYTES).split(b"\n", count + 1)
        for at in range(count + 1):
            recorded.update(json.loads(lines[at]).items())
    except (zlib.error, ValueError, IndexError, AttributeError, RecursionError):
        return None
    return recorded


def piece_differences(packed: bytes, count: int, game: Playable) -> tuple[Mismatch, ...] | None:
    """How a state differs from the one recorded after so many actions. None if the recording cannot say."""
    recorded = recorded_pieces(packed, count)
    if recorded is None:
        return None
    actual = pieces_of(game)
    pairs = [Mismatch(key, recorded.get(key), actual.get(key)) for key in recorded | actual]
    return tuple(pair for pair in pairs if pair.expected != pair.actual)
