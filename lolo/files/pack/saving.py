"""Writing a pack.toml, keeping the comments of the one that is there."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from lolo.files.atomic import write_atomically
from lolo.files.folders import PACK_FILE, is_inside, is_pack_name
from lolo.files.mistakes import PackError
from lolo.files.pack.labyrinth_map import LABYRINTH_KEYS, map_table
from lolo.files.pack.model import OUTSIDE, Floor, Pack
from lolo.files.pack.reading import MAX_PACK_BYTES, loose_name, read_pack
from lolo.files.text import decode, encode_like, read_bytes
from lolo.files.toml.positions import Positions
from lolo.files.toml.reading import plain_word
from lolo.files.toml.revising import (
    Table,
    insert_above,
    item,
    keeping_comments,
    paragraph_start,
    put,
    revise_format,
    revise_list,
    written_key,
)
from lolo.files.toml.writing import pair_text, pairs_text, value_text

_WING = pair_text("wing", True)


def save_pack(pack: Pack) -> Path:
    """Write the pack's pack.toml, and say where. Raises OSError or PackError."""
    if pack.zipped is not None:
        raise PackError.about(pack.folder, "a zipped pack cannot be changed; unzip it first")
    path = next((file for file in pack.folder.iterdir() if is_pack_name(file.name)), pack.folder / PACK_FILE)
    if not is_inside(path, pack.folder):
        raise PackError.about(path, OUTSIDE)
    text = pack_text(pack)
    read_pack(text, path, pack, list(pack.files))  # a room listed twice would close the pack
    if not path.exists():
        write_atomically(path, text)
        return path
    original = read_bytes(path, MAX_PACK_BYTES, PackError)
    old_text = decode(original, path, PackError)
    # As with rooms, tomlkit's work is used only if it reads back right.
    with suppress(PackError, TOMLKitError, ValueError, TypeError, AttributeError, RecursionError):
        attempt = _revise_with_map(old_text, pack)
        if read_pack(attempt, path, pack, list(pack.files)) == pack:
            text = attempt
    if text != old_text:
        write_atomically(path, encode_like(keeping_comments(text, old_text), original))
    return path


def pack_text(pack: Pack) -> str:
    head = pair_text("format", _format_of(pack)) + pair_text("name", pack.name)
    head += _unless_empty(author=pack.author, description=pack.description)
    return "\n".join([head, *map(_floor_text, pack.floors)]) + _map_text(pack)


def _map_text(pack: Pack) -> str:
    return "" if pack.map is None else "\n[labyrinth]\n" + pairs_text(map_table(pack.map))


def _format_of(pack: Pack) -> int:
    """The oldest format that can hold the pack."""
    has_newer_floor = any(floor.story or floor.wing for floor in pack.floors)
    return 2 if pack.map or pack.description or has_newer_floor else 1


def _unless_empty(**texts: str) -> str:
    return "".join([pair_text(key, text) for key, text in texts.items() if text])


def _floor_text(floor: Floor) -> str:
    optional = _unless_empty(theme=floor.theme, story=floor.story) + _WING * floor.wing
    rooms = "".join([f"    {value_text(room)},\n" for room in floor.rooms])
    return f"[[floors]]\n{pair_text('name', floor.name)}{optional}rooms = [\n{rooms}]\n"


def _revise_with_map(text: str, pack: Pack) -> str:
    """The [labyrinth] is taken out, revised by itself, and put last."""
    document = tomlkit.parse(text)
    key = written_key(document, "labyrinth")
    if key not in document:
        return _revise(text, pack) + _map_text(pack)
    with suppress(PackError):
        if read_pack(text, PACK_FILE, pack, list(pack.files)) == pack:
            return text
    table = document.pop(key)
    rest = _revise(tomlkit.dumps(document), pack)
    if pack.map is None:
        return rest
    new = map_table(pack.map)
    for name in LABYRINTH_KEYS:
        if name != "map" or _rows(table.get(written_key(table, name))) != _rows(new[name]):
            put(table, name, new.get(name))
    return rest.rstrip("\n") + "\n\n" + tomlkit.dumps({key: table}).strip("\n") + "\n"


def _rows(drawing: object) -> list[list[str]]:
    return [[*map(loose_name, line.split())] for line in str(drawing).splitlines() if line.strip()]


def _revise(text: str, pack: Pack) -> str:
    """Each [[floors]] section moves whole, with its comments."""
    document = tomlkit.parse(text)
    key = written_key(document, "floors")
    floors = document.get(key, [])
    if floors and not isinstance(floors, AoT):
        return text  # an inline list is kept only if it is still right
    positions = Positions(text, [(key, index) for index in range(len(floors))])
    cuts = [paragraph_start(text, positions.of_key((key, index))) for index in range(len(floors))]
    head, *sections = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    had_newer_floor = any(table.get(written_key(table, key)) for table in floors for key in ("story", "wing"))
    parts = [_revise_head(head, pack, had_newer_floor)]
    for number, (floor, index) in enumerate(zip(pack.floors, _pair_floors(floors, pack), strict=True), 1):
        if index is None:
            parts.append("\n" + _floor_text(floor).replace("[[floors]]", f"[[{key}]]", 1))
        else:
            parts.append(_revise_floor(sections[index], key, floor, number))
    return "".join(
        [part if not part or part.endswith("\n") else part + "\n" for part in parts[:-1]] + parts[-1:]
    )


def _pair_floors(tables: list[Table], pack: Pack) -> list[int | None]:
    """For each floor, the old one that shares most with it."""
    marks = {
        index: {
            str(table.get(written_key(table, "name"))),
            *map(loose_name, table.get(written_key(table, "rooms"), [])),
        }
        for index, table in enumerate(tables)
    }
    pairs: list[int | None] = []
    for floor in pack.floors:
        wanted = {floor.name, *map(loose_name, floor.rooms)}
        _, index = min(
            [(-len(wanted & marks[index]), index) for index in marks if wanted & marks[index]],
            default=(0, None),
        )
        pairs.append(index)
        if index is not None:
            del marks[index]
    return pairs


def _revise_head(text: str, pack: Pack, had_newer_floor: bool) -> str:
    table = tomlkit.parse(text)
    put(table, "floors", None)
    old_format = 2 if had_newer_floor or table.get(written_key(table, "description")) else 1
    lines = revise_format(table, old_format, _format_of(pack))
    lines += _revise_text(table, "name", pack.name, pack.folder.resolve().name)
    lines += _revise_text(table, "author", pack.author, "")
    lines += _revise_newer_text(table, "description", pack.description)
    text = tomlkit.dumps(table)
    return text + ("\n" if lines and text and not text.endswith("\n") else "") + lines


def _revise_floor(text: str, key: str, floor: Floor, number: int) -> str:
    document: Table = tomlkit.parse(text)
    table = document[key][0]
    lines = _revise_text(table, "name", floor.name, f"Floor {number}")
    if plain_word(table.get(written_key(table, "theme"), "")) != floor.theme:
        lines += _revise_text(table, "theme", floor.theme, "")
    lines += _revise_newer_text(table, "story", floor.story)
    if floor.wing != bool(table.get(written_key(table, "wing"))):
        put(table, "wing", None)
        lines += _WING * floor.wing
    rooms = table.setdefault(written_key(table, "rooms"), [])
    names = {loose_name(room): room for room in floor.rooms}
    revise_list(rooms, [names.get(loose_name(room), room) for room in rooms], floor.rooms, item)
    return insert_above(tomlkit.dumps(document), (key, 0, written_key(table, "rooms")), lines)


def _revise_newer_text(table: Table, name: str, value: str) -> str:
    """Format 1 does not know this key, so it is removed rather than left empty."""
    if not value:
        put(table, name, None)
    return _revise_text(table, name, value, "")


def _revise_text(table: Table, name: str, value: str, default: str) -> str:
    """Change a key that is there, or else give the line that is to be added."""
    if written_key(table, name) in table:
        put(table, name, value)
        return ""
    return "" if value == default else pair_text(name, value)
