"""Loading a pack: rooms in a folder or a zip, which an optional pack.toml names and orders into floors."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

from lolo.files.built_in import built_in_folder, real_path
from lolo.files.folders import (
    belongs_in_pack,
    find_files,
    is_pack_name,
    is_room_name,
    is_zip_name,
)
from lolo.files.mistakes import PackError, nearest, quote
from lolo.files.pack.labyrinth_map import labyrinth_section, map_name, read_map
from lolo.files.pack.model import Floor, Pack
from lolo.files.room.reading import MAX_ROOM_BYTES
from lolo.files.text import AnyPath, reason, valid_unicode
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section, plain_word

if TYPE_CHECKING:
    from lolo.files.pack.archive import Archive

PACK_FORMAT = 2  # the newest
MAX_PACK_BYTES = MAX_ROOM_BYTES
PACK_KEYS = ("format", "name", "author", "description", "floors", "labyrinth")
_MAX_SUGGESTIONS = 10  # each compares a name with every room's


def built_in_pack() -> Pack:
    return load_pack(built_in_folder())


def is_pack(path: AnyPath) -> bool:
    """Whether a path is meant as a pack: a folder, a pack.toml, a zip or a built-in pack's name."""
    return is_pack_name(Path(path).name) or is_zip_name(Path(path).name) or os.path.isdir(real_path(path))  # noqa: PTH112 (never raises)


def is_zip(path: AnyPath) -> bool:
    return is_zip_name(Path(path).name) and not Path(path).is_dir()


def load_pack(path: AnyPath, themes: Collection[str] = (), unlisted: bool = True) -> Pack:
    """The pack in a folder or a zip, of a pack.toml, or built in under that name. Raises PackError.

    A floor's theme must be one of `themes`, if any are given. Rooms that pack.toml does not list follow
    those that it does, a floor for each folder, unless `unlisted` is false.
    """
    path = real_path(path)
    if is_zip(path):
        from lolo.files.pack.archive import read_archive  # zipfile is slow to import

        return pack_from_archive(read_archive(Path(path)), Path(path), themes, unlisted)
    folder = Path(path).parent if is_pack_name(Path(path).name) else Path(path)
    try:
        files = [file.relative_to(folder).as_posix() for file in find_files(folder, belongs_in_pack)]
    except (OSError, ValueError) as cause:
        raise PackError.about(path, f"cannot read this folder: {reason(cause)}") from cause
    return _with_floors(Pack(folder, valid_unicode(folder.resolve().name), ()), files, themes, unlisted)


def pack_from_archive(
    archive: Archive, path: Path, themes: Collection[str] = (), unlisted: bool = True
) -> Pack:
    """As `load_pack`, for a zip that has been read."""
    bare = Pack(path, archive.name, (), zipped=archive.files)
    return _with_floors(bare, list(archive.files), themes, unlisted)


def _with_floors(pack: Pack, files: list[str], themes: Collection[str], unlisted: bool) -> Pack:
    rooms = [file for file in files if is_room_name(file.rpartition("/")[2])]
    if index := next(filter(is_pack_name, files), None):
        pack = read_pack(pack.text(index, PackError), pack.path(index), pack, rooms, themes)
    if unlisted:
        listed = set(pack.rooms)
        floors = _floors_by_folder([room for room in rooms if room not in listed], pack)
        pack = pack._replace(floors=pack.floors + floors)
        if not rooms:
            raise PackError.about(pack.folder, "there are no rooms here; a room is a file named NAME.toml")
    return pack


def floor_sections(pack: Section) -> Iterable[Section]:
    return pack.sections("floors", Floor._fields, '{ rooms = ["a.toml"] }')


def read_pack(text: str, file: AnyPath, bare: Pack, rooms: list[str], themes: Collection[str] = ()) -> Pack:
    """The pack that a pack.toml describes. `bare` gives its place and default name, and `rooms` its files."""
    faults = Faults()
    section = Section(parse_toml(text, file, PackError), PACK_KEYS, faults)
    section.check_format(PACK_FORMAT)
    finder = _RoomFinder(rooms)
    floors = []
    for number, floor in enumerate(floor_sections(section), 1):
        floor.require("rooms", 'rooms = ["first.toml", "second.toml"]')
        theme = (floor.word("theme", themes) or "") if themes else plain_word(floor.text("theme"))
        name = floor.text("name", f"Floor {number}")
        wing = bool(floor.get("wing", bool))
        floors.append(Floor(name, theme, finder.read_rooms(floor), floor.text("story"), wing))
    labyrinth = labyrinth_section(section)
    pack = bare._replace(
        map=None if labyrinth is None else read_map(labyrinth, partial(finder.find_on_map, faults)),
        name=section.text("name", bare.name),
        floors=tuple(floors),
        author=section.text("author"),
        description=section.text("description"),
    )
    faults.raise_any(text, file, PackError)
    return pack


def loose_name(room: str) -> str:
    """A room's path without what differs between systems, or between one typist and another."""
    path = PurePosixPath(unicodedata.normalize("NFC", room).replace("\\", "/").casefold())
    return str(path).removesuffix(".toml")


class _RoomFinder:
    """A listed name only ever picks one of the files found in the pack, so it cannot lead out of it."""

    def __init__(self, rooms: list[str]) -> None:
        self._exact = set(rooms)
        self._loose = {loose_name(room): room for room in reversed(rooms)}
        self._taken: set[str] = set()

    def read_rooms(self, floor: Section) -> tuple[str, ...]:
        rooms = []
        for index, name in enumerate(floor.get("rooms", list) or ()):
            keys = (*floor.keys_of("rooms"), index)
            if floor.faults.full:
                break
            if not isinstance(name, str):
                floor.faults.add(keys, f"expected a room's file name in quotes, not {quote(name)}")
            elif (room := name if name in self._exact else self._loose.get(loose_name(name))) is None:
                floor.faults.add(keys, self._why_missing(name, len(floor.faults) < _MAX_SUGGESTIONS))
            elif room in self._taken:
                floor.faults.add(keys, f"{quote(name)} is listed twice")
            else:
                self._taken.add(room)
                rooms.append(room)
        return tuple(rooms)

    def find_on_map(self, faults: Faults, name: str) -> tuple[str | None, str]:
        """The room that a word of a labyrinth's map means, or else why there is none."""
        name = name.strip()
        room = (
            f"{name}.toml" if f"{name}.toml" in self._exact else self._words.get(map_name(loose_name(name)))
        )
        return room, "" if room else self._why_missing(name, len(faults) < _MAX_SUGGESTIONS)

    @cached_property
    def _words(self) -> dict[str, str]:
        return {map_name(name): room for name, room in self._loose.items()}

    def _why_missing(self, name: str, suggest: bool) -> str:
        path = PureWindowsPath(name)  # which knows both kinds of separator
        if path.anchor or ".." in path.parts:
            return f"{quote(name)} is outside the pack; name a room by its path from the pack's folder"
        near = nearest(loose_name(name), self._loose) if suggest else None
        return f"there is no room {quote(name)}" + (f"; did you mean {self._loose[near]!r}?" if near else "")


def _floors_by_folder(rooms: list[str], pack: Pack) -> tuple[Floor, ...]:
    floors = []
    for folder, group in groupby(rooms, lambda room: PurePosixPath(room).parent.name):
        words = re.sub(r"[-_]+", " ", re.sub(r"^\d+[-_. ]+(?=.)", "", valid_unicode(folder)))
        name = words[:1].upper() + words[1:] if folder else "More rooms" if pack.floors else pack.name
        floors.append(Floor(name, "", tuple(group)))
    return tuple(floors)
