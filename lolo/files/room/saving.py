"""Saving a room over its file, keeping the comments, key order, symbols, spacing and line ends."""

from __future__ import annotations

import re
import tomllib
from contextlib import suppress
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array

from lolo.files.mistakes import RoomError, printable
from lolo.files.outputs import Output, write_output
from lolo.files.room.legend import legend_entry, meanings, read_legend
from lolo.files.room.reading import (
    MAX_ROOM_BYTES,
    ROOM_KEYS,
    load_draft,
    read_draft,
    symbol_offsets,
    symbol_rows,
)
from lolo.files.room.writing import BY_SIDE, choose_symbols, format_of, room_text, settings_table
from lolo.files.text import AnyPath, check_size, decode, encode_like, read_bytes
from lolo.files.toml.positions import comments
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.files.toml.revising import (
    Table,
    insert_above,
    item,
    keeping_comments,
    put,
    revise_format,
    revise_list,
    written_key,
)
from lolo.files.toml.writing import pair_text, pairs_text, value_text
from lolo.rules.doors import SIDES
from lolo.rules.room import SETTINGS, Room
from lolo.rules.terrain import Tile

_ROOM = Output("a room that can be read", lambda path: bool(load_draft(path)), RoomError)


def save_room(path: AnyPath, room: Room) -> None:
    """Write a room, finished or not. Raises OSError, or RoomError if it could not be read again.

    It replaces only a room: any other file there is a RoomError too.
    """
    original = read_bytes(path, MAX_ROOM_BYTES, RoomError) if Path(path).is_file() else None
    data = room_bytes(room, original, path)
    if data != original:
        write_output(path, data, _ROOM)


def room_bytes(room: Room, original: bytes | None, file: AnyPath = "room") -> bytes:
    """A room's file, as near to the `original` as it can be. `file` gives the original's default name."""
    fresh = room_text(room)
    room, _ = read_draft(fresh, file)  # as a file can hold it: a framer, say, forgets its facing
    try:
        text = decode(original or b"", file, RoomError)
        old, _ = read_draft(text, file)
    except RoomError:
        data = fresh.encode()
    else:
        if room == old:
            return original or b""
        revised = fresh
        # tomlkit cannot change every layout that TOML allows, so its work must read back right.
        with suppress(RoomError, TOMLKitError, ValueError, TypeError):
            attempt = _revise(text, old, room)
            if _in_order(read_draft(attempt, file)[0]) == _in_order(room):
                revised = attempt
        revised = keeping_comments(revised, text + _dropped_comments(_all_moves(old), _all_moves(room), text))
        data = encode_like(revised, original or b"")
    check_size(len(data), MAX_ROOM_BYTES, file, RoomError)
    return data


def _in_order(room: Room) -> Room:
    """The order in which a file lists the sides means nothing."""
    return room._replace(doors=tuple(sorted(room.doors)), solutions=tuple(sorted(room.solutions)))


def _all_moves(room: Room) -> str:
    return "\n".join([room.solution, *dict(room.solutions).values()])


def _dropped_comments(old: str, new: str, text: str) -> str:
    """The comments of a replaced solution, as lines of TOML, unless the file's text has them as such."""
    kept = {*_comments_in_moves(new), *comments(text)}
    return "".join([f"\n{comment}" for comment in _comments_in_moves(old) if comment not in kept])


def _comments_in_moves(moves: str) -> list[str]:
    return [printable(comment.rstrip()) for comment in re.findall(r"#[^\r\n]*", moves)]


def _revise(text: str, old: Room, room: Room) -> str:
    document = tomlkit.parse(text)
    settings = {"name": room.name, **settings_table(room)}
    new_lines = revise_format(document, format_of(old), format_of(room))
    for name in SETTINGS:
        if getattr(room, name) == getattr(old, name):
            continue
        powers = document.get(written_key(document, "powers"))
        if written_key(document, name) not in document:
            new_lines += pair_text(name, settings[name])
        elif name == "powers" and room.powers and isinstance(powers, list) and len(powers) == len(old.powers):
            make = item if isinstance(powers, Array) else tomlkit.item
            revise_list(powers, old.powers, room.powers, lambda power: make(power._asdict()))  # noqa: B023
        elif name in BY_SIDE and name in settings:
            for side in SIDES:
                put(document[written_key(document, name)], side, settings[name].get(side))
        elif name == "requires" and room.requires:
            ideas = document[written_key(document, name)]
            revise_list(ideas, [plain_word(str(idea)) for idea in ideas], room.requires, item)
        else:
            put(document, name, settings.get(name))
    legend = read_legend(Section(tomllib.loads(text), ROOM_KEYS, Faults()), ROOM_KEYS)
    symbols, added = choose_symbols(room, legend)
    _revise_map(document, room, meanings(legend), symbols)
    new_legend = ""
    if written_key(document, "legend") in document:
        for symbol, tile in added.items():
            document[written_key(document, "legend")][symbol] = item(legend_entry(tile))
    elif added:
        new_legend = "\n[legend]\n" + pairs_text(
            {symbol: legend_entry(tile) for symbol, tile in added.items()}
        )
    text = insert_above(tomlkit.dumps(document), (written_key(document, "map"),), new_lines)
    return text.rstrip("\n") + "\n" + new_legend if new_legend else text


def _revise_map(document: Table, room: Room, tiles: dict[str, Tile], symbols: dict[Tile, str]) -> None:
    key = written_key(document, "map")
    drawing = str(document[key])
    old_rows = symbol_rows(drawing)
    # A tile that has not changed keeps the symbol that it was typed with.
    rows = [[symbols[tile] for tile in row] for row in room.rows]
    for row, old_row, new_tiles in zip(rows, old_rows, room.rows, strict=False):
        for column, (symbol, tile) in enumerate(zip(old_row, new_tiles, strict=False)):
            if tiles.get(symbol) == tile:
                row[column] = symbol
    redrawn = _lay_out(rows, drawing)
    if redrawn != drawing:
        literal = document[key].as_string().startswith("'") and "'" not in redrawn
        document[key] = tomlkit.value(f"'''\n{redrawn}'''" if literal else value_text(redrawn))


def _lay_out(rows: list[list[str]], drawing: str) -> str:
    """Rows of symbols, spaced as an earlier drawing was."""
    offsets = symbol_offsets(drawing)
    if [len(row) for row in offsets] == [len(row) for row in rows]:
        characters = list(drawing)
        for row, places in zip(rows, offsets, strict=True):
            for symbol, place in zip(row, places, strict=True):
                characters[place] = symbol
        return "".join(characters)
    first = offsets[0]
    indent = drawing[: first[0]].rpartition("\n")[2]
    gap = drawing[first[0] + 1 : first[1]] if len(first) > 1 else " "
    lines = "\n".join([indent + gap.join(row) for row in rows])
    return drawing[: first[0] - len(indent)] + lines + drawing[len(drawing.rstrip()) :]
