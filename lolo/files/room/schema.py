"""A JSON Schema of rooms, made from the registry, with which text editors complete and check them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from lolo.files.room.flaws import MAX_POWERS
from lolo.files.room.legend import WAYS, turning_key
from lolo.files.room.reading import ROOM_FORMAT
from lolo.rules.ideas import IDEAS
from lolo.rules.kinds import Kind
from lolo.rules.moves import ACTIONS
from lolo.rules.registry import KINDS, POWERS, TERRAINS, THINGS
from lolo.rules.room import MAX_SIDE, SIGHTS

Schema = dict[str, Any]


def room_schema() -> Schema:
    """It describes the usual spelling, in lower case. Only `lolo check` looks inside the map."""
    symbols = "\n".join([f"{' '.join(kind.symbol)}  {kind.name}" for kind in KINDS.values()])
    power = _table(
        {
            "kind": _choice((power.name, power.rule) for power in POWERS.values()),
            "hearts": {
                "description": "Granted once Lolo has taken this many.",
                "type": "integer",
                "minimum": 0,
            },
        },
        required=["kind", "hearts"],
    )
    keys = {
        "format": {"description": "The version of the room format.", "enum": [*range(1, ROOM_FORMAT + 1)]},
        "name": _text("The room's name. By default, the file's."),
        "author": _text("Who made it."),
        "hint": _text("A nudge, shown on request."),
        "note": _text("Words that the player sees beside the room."),
        "par": {"description": "The steps to beat.", "type": "integer", "minimum": 1},
        "requires": {
            "description": "The room's idea. `lolo review` looks for a win without each of these.",
            "type": "array",
            "items": _choice((word, f"It cannot be won without {what}.") for word, what in IDEAS.items()),
        },
        "door": {
            "description": "The door's column in the top wall, from 0. By default, half the width.",
            "type": "integer",
            "minimum": 0,
            "maximum": MAX_SIDE - 1,
        },
        "doors": {
            "description": "In place of `door`: at most one on each side, at that column or row, from 0.",
            **_table({side: {"type": "integer", "minimum": 0, "maximum": MAX_SIDE - 1} for side in WAYS}, []),
            "minProperties": 1,
        },
        "sight": {"description": "What the player is shown.", "enum": list(SIGHTS), "default": SIGHTS[0]},
        "powers": {
            "description": "Each has one use.",
            "type": "array",
            "items": power,
            "maxItems": MAX_POWERS,
        },
        "solution": _text(f"Moves that win: {' '.join(ACTIONS)}, each with an optional count."),
        "solutions": {
            "description": "A win from each door, by its side.",
            **_table({side: _text(f"Moves that win from the {side} door.") for side in WAYS}, []),
        },
        "map": _text(f"A row of symbols on each line, up to {MAX_SIDE} x {MAX_SIDE}.\n\n{symbols}"),
        "legend": {
            "description": "The room's own symbols.",
            "type": "object",
            "propertyNames": {"minLength": 1, "maxLength": 1},
            "additionalProperties": _entry(
                KINDS.values(), on=_entry([t for t in TERRAINS if t.bears_things])
            ),
        },
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Lolo room",
        **_table(keys, required=["map"]),
    }


def _entry(kinds: Iterable[Kind], on: Schema | None = None) -> Schema:
    """A legend entry: a table, or just its kind."""
    kinds = list(kinds)
    names = _choice([(kind.name, kind.rule) for kind in kinds])
    keys = {"kind": names}
    takers = {}
    for key in sorted({turning_key(kind) for kind in kinds} - {""}):
        keys[key] = {"enum": list(WAYS)}
        takers[key] = [kind.name for kind in kinds if turning_key(kind) == key]
    if on:
        keys["on"] = {"description": "The ground under a thing.", **on}
        takers["on"] = [thing.name for thing in THINGS]
    only = {key: {"properties": {"kind": {"enum": allowed}}} for key, allowed in takers.items()}
    return {
        "anyOf": [
            {**_table(keys, required=["kind"]), "dependencies": only},
            {"enum": [kind.name for kind in kinds]},
        ]
    }


def _choice(words: Iterable[tuple[str, str]]) -> Schema:
    return {"anyOf": [{"const": word, "description": meaning} for word, meaning in words]}


def _table(keys: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": keys, "required": required, "additionalProperties": False}


def _text(description: str) -> Schema:
    return {"description": description, "type": "string"}
