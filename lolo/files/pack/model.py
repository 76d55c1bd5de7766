"""A pack as a value: its floors, and access to the files of its rooms."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.folders import PACK_FILE, is_inside, is_pack_name
from lolo.files.mistakes import FileError, Mistake, PackError, RoomError
from lolo.files.pack.labyrinth_map import LabyrinthMap, map_name
from lolo.files.room.reading import MAX_ROOM_BYTES, read_room
from lolo.files.text import check_size, decode, read_text
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.rules.labyrinth import Labyrinth

OUTSIDE = "this links to a file outside the pack"


class Floor(NamedTuple):
    name: str
    theme: str  # empty for the usual one
    rooms: tuple[str, ...]  # paths from the pack's folder, with / on every system
    story: str = ""  # shown on reaching the floor
    wing: bool = False  # a side wing, which the ending does not need


class Pack(NamedTuple):
    """Rooms go by their paths from the pack's folder."""

    folder: Path  # or the zip
    name: str
    floors: tuple[Floor, ...]
    author: str = ""
    description: str = ""  # shown in the list of packs
    zipped: Mapping[str, bytes] | None = None  # the contents of its files, if it is a zip
    map: LabyrinthMap | None = None  # if it is a labyrinth

    @property
    def rooms(self) -> tuple[str, ...]:
        return tuple(room for floor in self.floors for room in floor.rooms)

    @property
    def files(self) -> tuple[str, ...]:
        """Its `rooms`, and any that are only on its map."""
        return tuple(dict.fromkeys([*self.rooms, *(self.map.places if self.map else ())]))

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

    def labyrinth(self) -> Labyrinth | None:
        """Its rooms as its map joins them, if it has one. Raises PackError, with every mistake in them."""
        if self.map is None:
            return None
        labyrinth, in_rooms, in_joins = self.draft_labyrinth()
        if in_rooms or in_joins:
            raise PackError(in_rooms + in_joins)
        return labyrinth

    def draft_labyrinth(self) -> tuple[Labyrinth, list[Mistake], list[Mistake]]:
        """The labyrinth of the rooms that can be read, the mistakes in the others, and those in its joins."""
        # Slow to import, and most packs have no map.
        from lolo.files.pack.labyrinth_flaws import labyrinth_flaws, locate_in_room, locate_on_map
        from lolo.rules.labyrinth import Labyrinth

        assert self.map is not None
        start, goal, places, locks = self.map
        files = {map_name(file): file for file in places}
        rooms: dict[str, Room] = {}
        in_rooms: list[Mistake] = []
        for name, file in files.items():
            try:
                rooms[name] = self.load(file)
            except RoomError as error:
                in_rooms += error.mistakes
        labyrinth = Labyrinth(
            self.name,
            rooms,
            {name: places[file] for name, file in files.items()},
            map_name(start),
            map_name(goal),
            {map_name(file): count for file, count in locks.items()},
        )
        in_joins: list[Mistake] = []
        if flaws := labyrinth_flaws(labyrinth):
            names = [file.name for file in self.folder.iterdir()] if self.zipped is None else self.zipped
            index = next(filter(is_pack_name, names), PACK_FILE)
            in_joins = locate_on_map(labyrinth, flaws, self.text(index, PackError), self.path(index))
            for name, found in flaws.items():
                in_joins += locate_in_room(found, self.text(files[name]), self.path(files[name]))
        return labyrinth, in_rooms, in_joins
