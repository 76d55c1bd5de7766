"""Reading an `expect` table: what a replay says should be true of its game."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lolo.files.mistakes import did_you_mean, quote
from lolo.files.replay.games import notation_of
from lolo.files.room.legend import WAYS
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.rules.kinds import CHEST, HEART, SHOT_HEART
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.moves import NEEDS_LALA
from lolo.rules.registry import MONSTERS, POWERS, TERRAINS
from lolo.rules.room import Room
from lolo.rules.terrain import BURNING_BRIDGE, CRACKED_BRIDGE

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

NO_CAUSE = "none"  # TOML has no null
SUMMARY_KEYS = (
    *("outcome", "cause", "tick", "lolo", "facing"),
    *("hearts_left", "shots", "chest", "framers", "monsters"),
)
LALA_KEYS = ("lala", "lala_facing", "lala_shots", "turn", "victim")
LABYRINTH_KEYS = ("room", "cleared")
NULLABLE_KEYS = ("cause", "victim")
_EXPECT_KEYS = (*SUMMARY_KEYS, *LALA_KEYS, *LABYRINTH_KEYS, "steps", "tiles", "powers")
_LARGEST = 1 << 63  # as in TOML itself, though tomllib reads more
_SPECIES = [species.name for species in MONSTERS]
_WORDS = {
    "outcome": ["playing", "won", "dead"],
    "cause": [NO_CAUSE, *_SPECIES, "drowned", "burned"],
    "facing": list(WAYS),
    "lala_facing": list(WAYS),
    "turn": ["lolo", "lala"],
    "victim": [NO_CAUSE, "lolo", "lala"],
    "chest": ["closed", "open", "empty"],
    "kind": _SPECIES,
    "state": ["awake", "asleep", "egg", "raft", "gone"],
}
_TILE_KINDS = [kind.name for kind in (*TERRAINS, CRACKED_BRIDGE, BURNING_BRIDGE, HEART, SHOT_HEART, CHEST)]
_MONSTER_KEYS = ("kind", "at", "state")
_MONSTER_EXAMPLE = '{ kind = "medusa", at = [0, 1], state = "awake" }'
_TILE_EXAMPLE = '{ at = [3, 1], kind = "bridge" }'


class Range(dict[str, float]):
    """Stands for any number from its `min` to its `max`. Either may be left out."""

    def holds(self, number: float) -> bool:
        return self.get("min", -math.inf) <= number <= self.get("max", math.inf)


def read_expect(holder: Section, room: Room | Labyrinth | None = None) -> dict[str, Any]:
    """The keys that are given, with their values as a summary would have them."""
    table = holder.get("expect", dict) or {}
    section = Section(table, _EXPECT_KEYS, holder.faults, holder.keys_of("expect"))
    expect = _read_keys(section, _EXPECT_KEYS)
    for key in expect:
        if key in LALA_KEYS and not notation_of(room).has_lala:
            section.faults.add(section.keys_of(key), f"{key!r} {NEEDS_LALA}", at_key=True)
        elif key in LABYRINTH_KEYS and isinstance(room, Room):
            message = f"{key!r} can be expected only of a labyrinth, and this is a single room"
            section.faults.add(section.keys_of(key), message, at_key=True)
    if isinstance(room, Labyrinth):
        if "room" in expect:
            expect["room"] = _as_on_map(expect["room"], room)
        if "cleared" in expect:
            expect["cleared"] = [_as_on_map(name, room) for name in expect["cleared"]]
    return expect


def _as_on_map(typed: str, labyrinth: Labyrinth) -> str:
    """A room's name in the map's spelling. One that is not on the map stays, to fail and to be updated."""
    from lolo.files.pack.labyrinth_map import map_name
    from lolo.files.pack.reading import loose_name  # a room should not wait for packs

    if typed in labyrinth.rooms:
        return typed
    loose = map_name(loose_name(typed.strip()))
    return next((name for name in labyrinth.rooms if loose_name(name) == loose), typed)


def _read_cleared(section: Section) -> list[str]:
    names = section.get("cleared", list) or []
    if all(isinstance(name, str) for name in names):
        return names
    section.fault("cleared", 'expected the names of rooms in quotes, as in ["gate", "hall"]')
    return []


def _read_keys(section: Section, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: _read_value(section, name) for name in names if name in section}


def _read_value(section: Section, name: str) -> object:
    value = section.raw(name)
    if name in NULLABLE_KEYS and isinstance(value, str) and plain_word(value) in (NO_CAUSE, "null", ""):
        return None
    if name in _WORDS:
        return section.word(name, _WORDS[name])
    if name in ("lolo", "lala", "at"):
        return _read_position(value, section.faults, section.keys_of(name))
    if name == "framers":
        return _read_pieces(section, name, _read_position, [])
    if name == "monsters":
        return _read_pieces(section, name, _read_monster, _SPECIES)
    if name == "tiles":
        return [_read_tile(tile) for tile in section.sections(name, ("at", "kind"), _TILE_EXAMPLE)]
    if name == "room":
        return section.text(name)
    if name == "cleared":
        return _read_cleared(section)
    if name == "powers":
        return _read_powers(section)
    if isinstance(value, dict):
        return _read_range(value, section.faults, section.keys_of(name))
    return section.get(name, int)


def _read_pieces(
    section: Section, name: str, read: Callable[[object, Faults, Keys], object], kinds: list[str]
) -> object:
    """A list of them all, or a table that picks some by their number or their kind."""
    value, faults, keys = section.raw(name), section.faults, section.keys_of(name)
    if not isinstance(value, dict):
        return [
            read(each, faults, (*keys, index)) for index, each in enumerate(section.get(name, list) or ())
        ]
    if not value:
        faults.add(keys, f"this picks none of the {name}; to expect that there are none, write []")
    picked = {}
    for written, each in value.items():
        pick = plain_word(written)
        if faults.full:
            break
        if pick in picked:
            faults.add((*keys, written), f"{quote(pick)} is given twice", at_key=True)
        elif pick in kinds or (pick.isascii() and pick.isdecimal() and len(pick) < 5):
            picked[pick] = read(each, faults, (*keys, written))
        else:
            advice = f", or by its kind{did_you_mean(pick, kinds)}" if kinds else ""
            faults.add((*keys, written), f"pick one by its number from 0 in map order{advice}", at_key=True)
    return picked


def _read_monster(value: object, faults: Faults, keys: Keys) -> object:
    if isinstance(value, dict):
        return _read_keys(Section(value, _MONSTER_KEYS, faults, keys), _MONSTER_KEYS)
    faults.add(keys, f"expected a table such as {_MONSTER_EXAMPLE}, not {quote(value)}")
    return {}


def _read_tile(tile: Section) -> dict[str, Any]:
    tile.require("kind", _TILE_EXAMPLE)
    at = tile.get("at", list) if tile.require("at", _TILE_EXAMPLE) else None
    if at is not None and not (len(at) == 2 and all(_is_number(each) and each % 1 == 0 for each in at)):
        tile.fault("at", "a tile's place is two whole numbers, its column and its row, as in [3, 1]")
    return {"at": at, "kind": tile.word("kind", _TILE_KINDS)}


def _read_powers(section: Section) -> list[str]:
    powers = []
    for index, written in enumerate(section.get("powers", list) or ()):
        power = plain_word(written) if isinstance(written, str) else ""
        if power in POWERS:
            powers.append(power)
        elif not section.faults.full:
            message = f"unknown power {quote(written)}{did_you_mean(power, POWERS)}"
            section.faults.add((*section.keys_of("powers"), index), message)
    return sorted(powers)


def _read_position(value: object, faults: Faults, keys: Keys) -> object:
    if not isinstance(value, list):
        faults.add(keys, f"expected a position such as [3, 1.5], not {quote(value)}")
    elif len(value) != 2 or not all(_is_number(each) or isinstance(each, dict) for each in value):
        faults.add(keys, "a position is two numbers, its column and its row, as in [3, 1.5]")
    else:
        return [
            _read_range(each, faults, (*keys, index)) if isinstance(each, dict) else each
            for index, each in enumerate(value)
        ]
    return value


def _read_range(table: dict[str, Any], faults: Faults, keys: Keys) -> Range:
    section = Section(table, ("min", "max"), faults, keys)
    bounds = Range({name: section.raw(name) for name in ("min", "max") if name in section})
    if not table or not all(map(_is_number, bounds.values())):
        faults.add(keys, "a range is one or two numbers, as in { min = 1, max = 120 }")
    elif len(bounds) == 2 and bounds["min"] > bounds["max"]:
        faults.add(keys, "this range holds no number: its 'min' is above its 'max'")
    return bounds


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < _LARGEST
