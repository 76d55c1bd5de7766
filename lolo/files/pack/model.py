"""A pack as a value: its floors, and access to the files of its rooms."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.folders import (
    is_inside,
)
from lolo.files.mistakes import FileError, RoomError
from lolo.files.room.reading import MAX_ROOM_BYTES, read_room
from lolo.files.text import check_size, decode, read_text
from lolo.rules.room import Room

if TYPE_CHECKING:
    pass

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
