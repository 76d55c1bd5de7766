"""A pack: a folder of rooms, which an optional pack.toml names and orders into floors."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from lolo.files.folders import PACK_FILE, belongs_in_pack, find_files, is_inside, is_pack_name, is_room_name
from lolo.files.mistakes import PackError, RoomError, nearest, quote
from lolo.files.room.reading import load_room_file
from lolo.files.text import MEGABYTE, AnyPath, read_text, reason, valid_unicode
from lolo.files.toml.reading import Faults, Section, parse_toml, plain_word
from lolo.rules.room import Room

PACK_FORMAT = 2  # the newest
MAX_PACK_BYTES = MEGABYTE
PACK_KEYS = ("format", "name", "author", "description", "floors")
_MAX_SUGGESTIONS = 10  # each compares a name with every room's
OUTSIDE = "this links to a file outside the pack"


class Floor(NamedTuple):
    name: str
    theme: str  # empty for the usual one
    rooms: tuple[str, ...]  # paths from the pack's folder, with / on every system
    story: str = ""  # shown on reaching the floor


class Pack(NamedTuple):
    folder: Path
    name: str
    floors: tuple[Floor, ...]
    author: str = ""
    description: str = ""  # shown in the list of packs

    @property
    def rooms(self) -> tuple[str, ...]:
        return tuple(room for floor in self.floors for room in floor.rooms)

    def path(self, room: str) -> Path:
        return self.folder / room

    def holds(self, room: str) -> bool:
        """False for a link that leads out of the pack."""
        return is_inside(self.path(room), self.folder)

    def load(self, room: str) -> Room:
        """Rooms are read one at a time, so that a mistake in one does not close the whole pack."""
        if not self.holds(room):
            raise RoomError.about(self.path(room), OUTSIDE)
        return load_room_file(self.path(room))


def built_in_folder() -> Path:
    from importlib.resources import files  # slow to import

    return Path(str(files("lolo.puzzles")))


def built_in_pack() -> Pack:
    return load_pack(built_in_folder())


def is_pack(path: AnyPath) -> bool:
    return is_pack_name(Path(path).name) or Path(path).is_dir()


def load_pack(path: AnyPath, themes: Collection[str] = (), unlisted: bool = True) -> Pack:
    """The pack in a folder, or of a pack.toml. Raises PackError.

    A floor's theme must be one of `themes`, if any are given. Rooms that pack.toml does not list follow
    those that it does, a floor for each folder, unless `unlisted` is false.
    """
    folder = Path(path).parent if is_pack_name(Path(path).name) else Path(path)
    try:
        files = find_files(folder, belongs_in_pack)
    except (OSError, ValueError) as cause:
        raise PackError.about(path, f"cannot read this folder: {reason(cause)}") from cause
    rooms = [file.relative_to(folder).as_posix() for file in files if is_room_name(file.name)]
    pack = Pack(folder, valid_unicode(folder.resolve().name), ())
    index = next((file for file in files if file.parent == folder and is_pack_name(file.name)), None)
    if index is not None:
        pack = read_pack(_read_index(index), index, pack, rooms, themes)
    if unlisted:
        listed = set(pack.rooms)
        floors = _floors_by_folder([room for room in rooms if room not in listed], pack)
        pack = pack._replace(floors=pack.floors + floors)
        if not rooms:
            raise PackError.about(path, "there are no rooms here; a room is a file named NAME.toml")
    return pack


def pack_above(room: Path) -> Path | None:
    """The nearest folder above a room's file that has a pack.toml."""
    return next((parent for parent in room.parents if (parent / PACK_FILE).is_file()), None)


def theme_of(room: Path) -> str:
    """The theme of the floor that lists a room's file, if one does. Raises PackError.

    It reads only pack.toml: a list of rooms asks this of each, and must not search the folder each time.
    """
    room = room.resolve()
    folder = pack_above(room)
    if folder is None:
        return ""
    themes = _themes_by_room(_read_index(folder / PACK_FILE), folder / PACK_FILE)
    return themes.get(loose_name(room.relative_to(folder).as_posix()), "")


@lru_cache(maxsize=4)
def _themes_by_room(text: str, file: Path) -> dict[str, str]:
    faults = Faults()
    themes = {
        loose_name(name): plain_word(floor.text("theme"))
        for floor in _floor_sections(Section(parse_toml(text, file, PackError), PACK_KEYS, faults))
        for name in floor.get("rooms", list) or ()
        if isinstance(name, str)
    }
    faults.raise_any(text, file, PackError)
    return themes


def _read_index(file: Path) -> str:
    if not is_inside(file, file.parent):
        raise PackError.about(file, OUTSIDE)
    return read_text(file, MAX_PACK_BYTES, PackError)


def _floor_sections(pack: Section) -> Iterable[Section]:
    return pack.sections("floors", Floor._fields, '{ rooms = ["a.toml"] }')


def read_pack(text: str, file: AnyPath, bare: Pack, rooms: list[str], themes: Collection[str] = ()) -> Pack:
    """What a pack.toml makes of a pack that has these rooms."""
    faults = Faults()
    section = Section(parse_toml(text, file, PackError), PACK_KEYS, faults)
    section.check_format(PACK_FORMAT)
    finder = _RoomFinder(rooms)
    floors = []
    for number, floor in enumerate(_floor_sections(section), 1):
        floor.require("rooms", 'rooms = ["first.toml", "second.toml"]')
        theme = (floor.word("theme", themes) or "") if themes else plain_word(floor.text("theme"))
        name = floor.text("name", f"Floor {number}")
        floors.append(Floor(name, theme, finder.read_rooms(floor), floor.text("story")))
    pack = bare._replace(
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
