"""A room's own symbols: legend entries to tiles, and back."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lolo.files.mistakes import quote
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.rules.geometry import DIRECTIONS, DOWN, NONE, Direction
from lolo.rules.kinds import Kind
from lolo.rules.registry import KINDS, MONSTERS, SYMBOLS, TERRAINS
from lolo.rules.terrain import FLOOR, Terrain, Tile

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

WAYS = {way.name: way for way in DIRECTIONS}
ENTRY_KEYS = ("kind", "facing", "current", "on")
_GROUNDS = [terrain.name for terrain in TERRAINS]
_IN_ANY_CASE = {**{symbol.swapcase(): tile for symbol, tile in SYMBOLS.items()}, **SYMBOLS}


def turning_key(kind: Kind) -> str:
    """The key that gives a kind its direction, if it has one. Every monster has a face."""
    return "facing" if kind in MONSTERS else kind.turns


def meanings(legend: dict[str, Tile]) -> dict[str, Tile]:
    """What each symbol of a map means. The legend comes before the table only in its exact case."""
    if not legend:
        return _IN_ANY_CASE
    return {**{symbol.swapcase(): tile for symbol, tile in legend.items()}, **_IN_ANY_CASE, **legend}


def read_legend(room: Section, room_keys: tuple[str, ...]) -> dict[str, Tile]:
    legend: dict[str, Tile] = {}
    for symbol, entry in (room.get("legend", dict) or {}).items():
        keys = (*room.keys_of("legend"), symbol)
        if room.faults.full:
            break
        if len(symbol) == 1 and not symbol.isspace():
            is_flat = isinstance(entry, dict) and {str} == set(map(type, entry.values()))
            tile = _cached_entry(tuple(entry.items())) if is_flat else None
            legend[symbol] = tile or _read_entry(entry, room.faults, keys, KINDS)
        elif plain_word(symbol) in room_keys:
            room.faults.add(keys, f"{quote(symbol)} belongs above the [legend] line", at_key=True)
        else:
            room.faults.add(keys, f"a symbol is one visible character, not {quote(symbol)}", at_key=True)
    return legend


@lru_cache(maxsize=256)
def _cached_entry(pairs: tuple[tuple[str, str], ...]) -> Tile | None:
    """An entry's tile, or None if it has a mistake. The same few entries recur in room after room."""
    faults = Faults()
    tile = _read_entry(dict(pairs), faults, (), KINDS)
    return None if faults else tile


def _read_entry(entry: object, faults: Faults, keys: Keys, kinds: list[str] | dict[str, Kind]) -> Tile:
    """As much of the tile as makes sense, so that one mistake does not cause others."""
    if not isinstance(entry, dict | str):
        faults.add(keys, f'expected a table such as {{ kind = "sand" }}, not {quote(entry)}')
        return Tile(FLOOR)
    section = Section({"kind": entry} if isinstance(entry, str) else entry, ENTRY_KEYS, faults, keys)
    section.require("kind", '{ kind = "sand" }')
    kind = KINDS.get(section.word("kind", kinds) or "")
    way = _read_way(section, kind)
    if isinstance(kind, Terrain):
        if "on" in section:
            section.fault("on", f"{kind.name} is ground itself, so it cannot be on anything")
        return Tile(kind, way or (DOWN if kind.turns == "facing" else NONE))
    ground = Tile(FLOOR)
    if "on" in section and kinds is KINDS:
        ground = _read_entry(section.raw("on"), faults, section.keys_of("on"), _GROUNDS)
    return ground if kind is None else ground.with_thing(kind, way or DOWN)


def _read_way(section: Section, kind: Kind | None) -> Direction | None:
    way = None
    for key in ("facing", "current"):
        if key in section:
            word = section.word(key, WAYS)
            if kind is None or key == turning_key(kind):
                way = WAYS.get(word or "")
            else:
                advice = f"; did you mean {turning_key(kind)!r}?" if turning_key(kind) else ""
                section.faults.add(section.keys_of(key), f"{kind.name} has no {key!r}{advice}", at_key=True)
    return way


def legend_entry(tile: Tile) -> dict[str, Any]:
    ground: dict[str, Any] = {"kind": tile.terrain.name}
    if tile.terrain.turns and tile.way is not NONE:
        ground[tile.terrain.turns] = tile.way.name
    if tile.thing is None:
        return ground
    entry: dict[str, Any] = {"kind": tile.thing.name}
    if tile.facing is not DOWN and turning_key(tile.thing):
        entry["facing"] = tile.facing.name
    if tile.terrain is not FLOOR:
        entry["on"] = ground if len(ground) > 1 else tile.terrain.name
    return entry
