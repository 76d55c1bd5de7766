"""Reading a room as people type it."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from lolo.files.mistakes import Mistake, RoomError, plural, quote
from lolo.files.room.flaws import Flaw, find_flaws
from lolo.files.room.legend import meanings, read_legend
from lolo.files.text import MEGABYTE, AnyPath, check_size, plain_lines, read_text, valid_unicode
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section
from lolo.rules.doors import SIDES
from lolo.rules.ideas import IDEAS
from lolo.rules.moves import MovesError, parse_moves
from lolo.rules.registry import POWERS
from lolo.rules.room import MAX_SIDE, SETTINGS, SIGHTS, Power, Room
from lolo.rules.terrain import FLOOR, Tile

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

ROOM_FORMAT = 2  # the newest
MAX_ROOM_BYTES = MEGABYTE
ROOM_KEYS = ("format", *SETTINGS, "map", "legend")
_POWER_EXAMPLE = '{ kind = "hammer", hearts = 2 }'
_LOOKALIKES = {"0": "O", "\u2026": "...", "\u00b7": ".", "_": ".", "\u2013": "-", "\u2014": "-"}

Rows = tuple[tuple[Tile, ...], ...]


def load_room_file(path: AnyPath) -> Room:
    return read_room(read_text(path, MAX_ROOM_BYTES, RoomError), path)


def read_room(text: str, file: AnyPath = "room") -> Room:
    """The room in a TOML text. `file` stands in its mistakes, and gives its default name."""
    room, mistakes = read_draft(text, file)
    if mistakes:
        raise RoomError(mistakes)
    return room


def load_draft(path: AnyPath) -> tuple[Room, list[Mistake]]:
    return read_draft(read_text(path, MAX_ROOM_BYTES, RoomError), path)


def read_draft(text: str, file: AnyPath = "room") -> tuple[Room, list[Mistake]]:
    """As much of a room as makes sense, and its mistakes. Raises RoomError if there is no map to show."""
    check_size(len(text), MAX_ROOM_BYTES, file, RoomError)
    text = plain_lines(text.removeprefix("\ufeff"))
    faults = Faults()
    room = room_from_table(parse_toml(text, file, RoomError), faults, name=default_name(file))
    if room is None:
        raise RoomError(faults.locate(text, file))
    return room, faults.locate(text, file)


def default_name(file: AnyPath) -> str:
    stem = os.path.splitext(os.path.basename(file))[0]  # noqa: PTH119, PTH122 (a Path takes several times as long)
    return valid_unicode(stem)


def room_from_table(table: Mapping[str, Any], faults: Faults, keys: Keys = (), name: str = "") -> Room | None:
    """The room at `keys` of a document. It is fit to play only if this adds nothing to `faults`."""
    if "moves" in table and "room" in table:
        faults.add(keys, "this is a replay, not a room; try 'lolo verify' or 'lolo watch'")
        return None
    section = Section(table, ROOM_KEYS, faults, keys)
    readable = section.check_format(ROOM_FORMAT)
    solution = section.raw("solution")
    powers = _read_powers(section) if "powers" in section else []
    room = Room(
        _read_map(section, meanings(read_legend(section, ROOM_KEYS))),
        section.text("name", name),
        section.text("author"),
        section.text("hint"),
        section.get("door", int),
        section.word("sight", SIGHTS) or "lit",
        solution if isinstance(solution, str) else "",
        tuple([power for power, _ in powers]),
        section.get("par", int),
        section.words("requires", IDEAS, "idea"),
        section.text("note"),
        _read_doors(section) if "doors" in section else (),
    )
    if "solutions" in section:
        room = room._replace(solutions=_read_solutions(section, room))
    _check_moves(section, "solution", room)
    if not room.rows:
        return None
    add_flaws(section, find_flaws(room), [keys for _, keys in powers])
    return room if readable else None


def add_flaws(room: Section, flaws: list[Flaw], power_keys: Sequence[Keys] = ()) -> None:
    """Make each flaw a fault, at its place in the room's table."""
    offsets: list[list[int]] = []
    for flaw in flaws:
        if flaw.tile is not None:
            offsets = offsets or symbol_offsets(room.raw("map"))
            offset = offsets[flaw.tile[1]][flaw.tile[0]]
            room.faults.add(room.keys_of("map"), flaw.message, offset, tile=flaw.tile)
        elif flaw.power is not None:
            room.faults.add(power_keys[flaw.power], flaw.message)
        elif flaw.side and isinstance(table := room.raw(flaw.key), dict):
            sides = Section(table, SIDES, Faults(), room.keys_of(flaw.key))
            room.faults.add(sides.keys_of(flaw.side), flaw.message)
        else:
            room.fault(flaw.key, flaw.message)


def _read_doors(room: Section) -> tuple[tuple[str, int], ...]:
    if room.raw("doors") == {}:
        room.fault("doors", "'doors' needs a door, as in doors = { up = 5, left = 3 }")
    doors = room.section("doors", SIDES)
    return tuple([(side, at) for side in doors if (at := doors.get(side, int)) is not None])


def _check_moves(section: Section, key: str, room: Room) -> None:
    try:
        parse_moves(section.text(key), has_lala=False)
    except MovesError:  # only now is it worth searching the map for her
        section.actions(key, not room.rows or room.has_lala)


def _read_solutions(section: Section, room: Room) -> tuple[tuple[str, str], ...]:
    solutions = section.section("solutions", SIDES)
    for side in solutions:
        _check_moves(solutions, side, room)
    return tuple([(side, moves) for side in solutions if isinstance(moves := solutions.raw(side), str)])


def _read_powers(room: Section) -> list[tuple[Power, Keys]]:
    powers = []
    for section in room.sections("powers", Power._fields, _POWER_EXAMPLE):
        for key in Power._fields:
            section.require(key, _POWER_EXAMPLE)
        kind, hearts = section.word("kind", POWERS), section.get("hearts", int)
        if kind is not None and hearts is not None:
            powers.append((Power(kind, hearts), section.keys_of("hearts")))
    return powers


def symbol_rows(drawing: str) -> list[str]:
    """A map's rows without their spacing."""
    return [row for line in drawing.split("\n") if (row := "".join(line.split()))]


def symbol_offsets(drawing: str) -> list[list[int]]:
    """Where the symbols of `symbol_rows` stand in the map, as far as just past the largest room."""
    symbol = re.compile(r"\S")
    return [
        [
            found.start()
            for found, _ in zip(symbol.finditer(drawing, *line.span()), range(MAX_SIDE + 1), strict=False)
        ]
        for line, _ in zip(re.finditer(r"\S.*", drawing), range(MAX_SIDE + 1), strict=False)
    ]


def _read_map(room: Section, tiles: dict[str, Tile]) -> Rows:
    """The map's tiles, with floor for any that are wrong; no rows if there is no map to show."""
    drawing = room.get("map", str) if room.require("map", 'map = "@ H C"') else None
    if drawing is None:
        return ()
    rows = symbol_rows(drawing)
    if not rows:
        room.fault("map", "the map is empty")
        return ()
    widths = set(map(len, rows))
    if max(len(rows), *widths) > MAX_SIDE:
        _refuse_size(room, rows, symbol_offsets(drawing))
        return ()
    if len(widths) == 1:
        try:
            return tuple([tuple(map(tiles.__getitem__, row)) for row in rows])
        except KeyError:
            pass
    _report_map(room, rows, symbol_offsets(drawing), tiles)
    floor = Tile(FLOOR)
    return tuple(tuple(tiles.get(symbol, floor) for symbol in row.ljust(max(widths))) for row in rows)


def _refuse_size(room: Section, rows: list[str], offsets: list[list[int]]) -> None:
    width = max(map(len, rows))
    message = (
        f"the map is too large: {width:,} x {len(rows):,} tiles, and the limit is {MAX_SIDE} x {MAX_SIDE}"
    )
    first_past = next((row[MAX_SIDE] for row in offsets if len(row) > MAX_SIDE), offsets[-1][0])
    room.fault("map", message, first_past)


def _report_map(room: Section, rows: list[str], offsets: list[list[int]], tiles: dict[str, Tile]) -> None:
    keys = room.keys_of("map")
    # The odd row out is the wrong one, even if it is the first.
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for row, symbols in enumerate(rows):
        if len(symbols) != width:
            column = min(width, len(symbols) - 1)
            message = f"this row has {plural(len(symbols), 'tile')}, but the map is {width} wide"
            room.faults.add(keys, message, offsets[row][column], tile=(column, row))
        for column, symbol in enumerate(symbols):
            if symbol not in tiles:
                near = _LOOKALIKES.get(symbol)
                advice = f"did you mean {near!r}?" if near else "give it a meaning under [legend]"
                message = f"unknown symbol {quote(symbol)}; {advice}"
                room.faults.add(keys, message, offsets[row][column], tile=(column, row))
