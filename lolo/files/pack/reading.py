"""A pack: a folder of rooms, which an optional pack.toml names and orders into floors."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.folders import (
    PACK_FILE,
    belongs_in_pack,
    find_files,
    is_inside,
    is_pack_name,
    is_room_name,
    is_zip_name,
)
from lolo.files.mistakes import FileError, PackError, RoomError, nearest, quote
from lolo.files.room.reading import MAX_ROOM_BYTES, read_room
from lolo.files.text import AnyPath, check_size, decode, read_text, reason, valid_unicode
from lolo.files.toml.reading import Faults, Section, parse_toml, plain_word
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.files.pack.archive import Archive

PACK_FORMAT = 2  # the newest
MAX_PACK_BYTES = MAX_ROOM_BYTES
PACK_KEYS = ("format", "name", "author", "description", "floors")
_MAX_SUGGESTIONS = 10  # each compares a name with every room's
OUTSIDE = "this links to a file outside the pack"


class Floor(NamedTuple):
    name: str
    theme: str  # empty for the usual one
    rooms: tuple[str, ...]  # paths from the pack's folder, with / on every system
    story: str = ""  # shown on reaching the floor


class Pack(NamedTuple):
    """Rooms go by their paths from the pack's folder."""

    folder: Path  # or the zip
    name: str
    floors: tuple[Floor, ...]
    author: str = ""
    description: str = ""  # shown in the list of packs
    zipped: Mapping[str, bytes] | None = None  # the contents of its files, if it is a zip

    @property
    def rooms(self) -> tuple[str, ...]:
        return tuple(room for floor in self.floors for room in floor.rooms)

    def path(self, room: str) -> Path:
        return self.folder / room

    def holds(self, room: str) -> bool:
        """False for a link that leads out of the pack."""
        return is_inside(self.path(room), self.folder) if self.zipped is None else room in self.zipped

    def text(self, file: str, error: type[FileError] = RoomError) -> str:
        """What one of its files holds."""
        path = self.path(file)
        if not self.holds(file):
            raise error.about(path, OUTSIDE if self.zipped is None else "the zip has no such file")
        if self.zipped is None:
            return read_text(path, MAX_ROOM_BYTES, error)
        check_size(len(self.zipped[file]), MAX_ROOM_BYTES, path, error)
        return decode(self.zipped[file], path, error)

    def load(self, room: str) -> Room:
        """Rooms are read one at a time, so that a mistake in one does not close the whole pack."""
        return read_room(self.text(room), self.path(room))


def built_in_folder() -> Path:
    from importlib.resources import files  # slow to import

    return Path(str(files("lolo.puzzles")))


def built_in_pack() -> Pack:
    return load_pack(built_in_folder())


def is_pack(path: AnyPath) -> bool:
    """Whether a path is meant as a pack: a folder, a pack.toml or a zip."""
    return is_pack_name(Path(path).name) or is_zip_name(Path(path).name) or Path(path).is_dir()


def is_zip(path: AnyPath) -> bool:
    return is_zip_name(Path(path).name) and not Path(path).is_dir()


def load_pack(path: AnyPath, themes: Collection[str] = (), unlisted: bool = True) -> Pack:
    """The pack in a folder or a zip, or of a pack.toml. Raises PackError.

    A floor's theme must be one of `themes`, if any are given. Rooms that pack.toml does not list follow
    those that it does, a floor for each folder, unless `unlisted` is false.
    """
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
