"""Writing a room afresh, tidy enough to edit by hand."""

from __future__ import annotations

import string
from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import Any

from lolo.files.room.legend import legend_entry, meanings
from lolo.files.toml.writing import pair_text, pairs_text
from lolo.rules.registry import KINDS, SYMBOLS
from lolo.rules.room import SETTINGS, Room
from lolo.rules.terrain import LAMP, Tile

BY_SIDE = ("doors", "solutions")  # the keys that hold a table of sides
_USUAL_SYMBOLS = {tile: symbol for symbol, tile in SYMBOLS.items()}


def format_of(room: Room) -> int:
    """The oldest format that can hold the room, so that as many releases as possible can open its file."""
    is_new = room.par is not None or room.requires or room.note or room.doors or room.solutions
    has_lamp = any(tile.terrain is LAMP for row in room.rows for tile in row)
    has_basilisk = any(tile.thing is KINDS["basilisk"] for row in room.rows for tile in row)
    return 2 if is_new or room.has_lala or has_lamp or has_basilisk else 1


def settings_table(room: Room) -> dict[str, Any]:
    """The keys above the map that differ from their defaults."""
    table = {key: value for key in SETTINGS if (value := getattr(room, key)) != Room._field_defaults[key]}
    table |= {key: dict(table[key]) for key in BY_SIDE if key in table}
    if room.powers:
        table["powers"] = [power._asdict() for power in room.powers]
    if room.requires:
        table["requires"] = list(room.requires)
    return table


def room_table(room: Room) -> dict[str, Any]:
    """What `room_from_table` reads back as this room."""
    symbols, legend = choose_symbols(room, {})
    drawing = "".join([" ".join([symbols[tile] for tile in row]) + "\n" for row in room.rows])
    table = {"format": format_of(room), "name": room.name, **settings_table(room), "map": drawing}
    if legend:
        table["legend"] = {symbol: legend_entry(tile) for symbol, tile in legend.items()}
    return table


def room_text(room: Room, under: str = "") -> str:
    """A room's file, or with `under` the table of that name in another file."""
    table = room_table(room)
    legend = table.pop("legend", None)
    text = (f"[{under}]\n" if under else "") + "".join(
        [pair_text(key, value) for key, value in table.items()]
    )
    if legend:
        text += f"\n[{under}.legend]\n" if under else "\n[legend]\n"
        text += pairs_text(legend)
    return text


def choose_symbols(room: Room, legend: Mapping[str, Tile]) -> tuple[dict[Tile, str], dict[str, Tile]]:
    """A symbol for each of the room's tiles, and the entries that `legend` needs added for that."""
    known = {tile: symbol for tile, symbol in _USUAL_SYMBOLS.items() if symbol not in legend}
    known |= {tile: symbol for symbol, tile in reversed([*legend.items()])}
    spare = _spare_symbols(meanings(dict(legend)))
    symbols: dict[Tile, str] = {}
    added: dict[str, Tile] = {}
    for tile in dict.fromkeys(chain.from_iterable(room.rows)):
        if tile not in known:
            known[tile] = next(spare)
            added[known[tile]] = tile
        symbols[tile] = known[tile]
    return symbols, added


def _spare_symbols(taken: Mapping[str, Tile]) -> Iterator[str]:
    plain = "123456789" + string.ascii_lowercase + "0!&()/;?[]{|}"
    accented = filter(str.islower, map(chr, count(0xE0)))
    return (symbol for symbol in chain(plain, accented) if symbol not in taken)
