"""A replay's [expect] table: any keys of the summary, and where a summary departs from them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from lolo.files.mistakes import quote
from lolo.files.room.legend import WAYS
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.rules.registry import MONSTERS

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

NO_CAUSE = "none"  # TOML has no null
_LARGEST = 1 << 63  # as in TOML itself, though tomllib reads more
_SPECIES = [species.name for species in MONSTERS]
_WORDS = {
    "outcome": ["playing", "won", "dead"],
    "cause": [NO_CAUSE, *_SPECIES, "drowned", "burned"],
    "facing": list(WAYS),
    "chest": ["closed", "open", "empty"],
    "kind": _SPECIES,
    "state": ["awake", "asleep", "egg", "raft", "gone"],
}
SUMMARY_KEYS = (
    *("outcome", "cause", "tick", "lolo", "facing"),
    *("hearts_left", "shots", "chest", "framers", "monsters"),
)
_MONSTER_KEYS = ("kind", "at", "state")
_MONSTER_EXAMPLE = '{ kind = "medusa", at = [0, 1], state = "awake" }'


class Mismatch(NamedTuple):
    key: str  # such as "lolo" or "monsters[1].state"
    expected: Any
    actual: Any


def read_expect(replay: Section) -> dict[str, Any]:
    """The keys that are given, with their values as a summary would have them."""
    table = replay.get("expect", dict) or {}
    return _read_keys(Section(table, SUMMARY_KEYS, replay.faults, replay.keys_of("expect")), SUMMARY_KEYS)


def _read_keys(section: Section, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: _read_value(section, name) for name in names if name in section}


def _read_value(section: Section, name: str) -> object:
    value = section.raw(name)
    if name == "cause" and isinstance(value, str) and plain_word(value) in (NO_CAUSE, "null", ""):
        return None
    if name in _WORDS:
        return section.word(name, _WORDS[name])
    if name in ("lolo", "at"):
        return _read_position(value, section.faults, section.keys_of(name))
    if name == "framers":
        places = section.get(name, list) or []
        keys = section.keys_of(name)
        return [_read_position(place, section.faults, (*keys, index)) for index, place in enumerate(places)]
    if name == "monsters":
        monsters = section.sections(name, _MONSTER_KEYS, _MONSTER_EXAMPLE)
        return [_read_keys(monster, _MONSTER_KEYS) for monster in monsters]
    return section.get(name, int)


def _read_position(value: object, faults: Faults, keys: Keys) -> object:
    if not isinstance(value, list):
        faults.add(keys, f"expected a position such as [3, 1.5], not {quote(value)}")
    elif len(value) != 2 or not (_is_number(value[0]) and _is_number(value[1])):
        faults.add(keys, "a position is two numbers, its column and its row, as in [3, 1.5]")
    return value


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST


def mismatches(expect: dict[str, Any], summary: dict[str, Any], prefix: str = "") -> Iterator[Mismatch]:
    """A monster is compared only by the keys that are given for it."""
    for key, expected in expect.items():
        actual = summary[key]
        if expected == actual:
            continue
        if key not in ("framers", "monsters") or len(expected) != len(actual):
            yield Mismatch(prefix + key, expected, actual)
            continue
        for index, (one, other) in enumerate(zip(expected, actual, strict=True)):
            if key == "monsters":
                yield from mismatches(one, other, f"{key}[{index}].")
            elif one != other:
                yield Mismatch(f"{key}[{index}]", one, other)
