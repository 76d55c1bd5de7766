"""A labyrinth's map being edited, with its pack.toml and the files of its rooms."""

from __future__ import annotations

from itertools import count
from os.path import lexists
from pathlib import Path

from lolo.editor import map_edits, paths
from lolo.editor.document import Document, content_of
from lolo.editor.map_edits import MapDraft
from lolo.editor.pack_document import check_unchanged, pack_file
from lolo.editor.problems import error_text, mistake_text, sentence
from lolo.editor.undo import UndoStack
from lolo.files.mistakes import FileError, PackError
from lolo.files.pack.model import OUTSIDE, Pack
from lolo.files.pack.reading import load_pack
from lolo.files.pack.saving import save_pack
from lolo.picture.atlas import DEFAULT_THEME
from lolo.rules.room import Room


class MapDocument:
    def __init__(self, folder: Path, first: Path | None = None) -> None:
        """A pack with no map gets an unsaved one, of the room `first`. Raises PackError or OSError."""
        self.pack = load_pack(folder, unlisted=False)
        self.path = pack_file(folder)
        self.content = content_of(self.path)
        """The bytes of pack.toml as last read or written, or None if there was none."""
        self.unreadable: dict[str, str] = {}
        """What is wrong with each room's file that the map must not rewrite."""
        self.documents: dict[str, Document] = {}
        files = load_pack(folder).files
        for file in files:
            self._read_room(file)
        first_file = next((file for file in files if self.pack.path(file) == first), files[0])
        rooms = {file: document.room for file, document in self.documents.items()}
        draft = MapDraft(self.pack.name, self.pack.map or map_edits.one_room_map(first_file), rooms)
        self.undo_stack = UndoStack(draft)
        self.saved = draft if self.pack.map else None

    def _read_room(self, file: str) -> None:
        if not self.pack.holds(file):
            self.unreadable[file] = sentence(OUTSIDE)
            return
        try:
            document = Document.open(self.pack.path(file))
        except FileError as error:
            self.unreadable[file] = error_text(error)
        else:
            if document.misread:
                self.unreadable[file] = mistake_text(document.misread[0])
            else:
                self.documents[file] = document

    @property
    def draft(self) -> MapDraft:
        return self.undo_stack.now

    @property
    def has_unsaved_work(self) -> bool:
        return self.draft is not self.saved and self.draft != self.saved

    @property
    def unsaved_rooms(self) -> dict[str, Room]:
        """New rooms, and those whose doors the map has changed."""
        return {
            file: room
            for file, room in self.draft.rooms.items()
            if (
                room != self.documents[file].saved
                if file in self.documents
                else file in self.draft.map.places
            )
        }

    @property
    def off_the_map(self) -> list[str]:
        return [file for file in self.draft.rooms if file not in self.draft.map.places]

    def theme_of(self, file: str) -> str:
        return self.documents[file].theme if file in self.documents else DEFAULT_THEME

    def file_for(self, room_name: str) -> str:
        """The room off the map that has this name, or else a file for a new one."""
        stem = paths.file_stem(room_name)
        for file in self.off_the_map:
            if stem in (paths.file_stem(self.draft.rooms[file].name), paths.file_stem(Path(file).stem)):
                return file
        return paths.file_name(room_name, self.pack.folder, taken=self.draft.rooms)

    def save(self, *, overwrite: bool = False) -> None:
        """Raises OverwriteError if a file has changed since it was read; else OSError or FileError."""
        if not overwrite:
            check_unchanged(self.path, self.content)
        for file, room in self.unsaved_rooms.items():  # first, since pack.toml may name only rooms that exist
            document = self.documents.get(file) or Document(room, self.pack.path(file))
            document.undo_stack.change(room)
            document.save(self.pack.path(file), overwrite=overwrite)
            self.documents[file] = document
        chart = self.draft.map
        pack = self.pack._replace(map=chart if chart == self.pack.map else map_edits.from_corner(chart))
        save_pack(pack)
        self.pack, self.saved, self.content = pack, self.draft, content_of(self.path)


def start_labyrinth(name: str, room: Room, parent: Path) -> Path:
    """Makes a new folder in `parent` for a labyrinth of one room, and gives that room's file.

    Raises OSError or FileError.
    """
    stem = Path(paths.file_name(name, parent)).stem
    folders = (parent / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    folder = next(folder for folder in folders if not lexists(folder))
    file = paths.file_name(room.name, folder)
    # With `doors` written out, the editor shows the room's entrances from the first.
    written = tuple((door.side.name, door.at) for door in room.exits)
    Document(room if room.doors else room._replace(door=None, doors=written)).save(folder / file)
    save_pack(Pack(folder, name.strip() or folder.name, (), map=map_edits.one_room_map(file)))
    return folder / file


def start_room(folder: Path) -> Path:
    """The file of a labyrinth's start room. Raises PackError."""
    pack = load_pack(folder)
    if pack.zipped is not None:
        raise PackError.about(folder, "a zipped pack cannot be edited; unzip it first")
    if pack.map is None:
        raise PackError.about(folder, "name a room's file, or the folder of a labyrinth")
    if not pack.holds(pack.map.start):
        raise PackError.about(pack.path(pack.map.start), OUTSIDE)
    return pack.path(pack.map.start)
