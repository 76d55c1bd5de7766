"""A draft and its file: opening, saving, and noticing when another program changes the file."""

from __future__ import annotations

from os.path import lexists
from pathlib import Path

from lolo.editor import edits, paths
from lolo.editor.shapes import Area, Cell
from lolo.editor.undo import UndoStack
from lolo.files.atomic import write_atomically
from lolo.files.built_in import built_in_folder, built_in_folders
from lolo.files.folders import is_inside
from lolo.files.mistakes import Mistake, RoomError
from lolo.files.room.flaws import find_flaws
from lolo.files.room.reading import MAX_ROOM_BYTES, Rows, default_name, read_draft
from lolo.files.room.saving import room_bytes
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import decode, read_bytes
from lolo.rules.room import Room


class OverwriteError(Exception):
    """Saving would replace something that the editor has not shown the designer."""


def content_of(path: Path) -> bytes | None:
    """A file's bytes, or None if there is no file. Raises RoomError if there is one that cannot be read."""
    if not lexists(path):
        return None
    if not path.is_file():  # a pipe would hang its reader
        raise RoomError.about(path, f"this is {'a folder, ' * path.is_dir()}not a file")
    return read_bytes(path, MAX_ROOM_BYTES, RoomError)


def _read(content: bytes, path: Path | str) -> tuple[Room, list[Mistake]]:
    """The room, and those of the text's mistakes that a room cannot hold, such as an unknown symbol."""
    room, mistakes = read_draft(decode(content, path, RoomError), path)
    flaws = {flaw.message for flaw in find_flaws(room)}
    return room, [mistake for mistake in mistakes if mistake.message not in flaws]


class Document:
    """A room being edited. `path` is None until it has a file."""

    def __init__(self, room: Room, path: Path | None = None, content: bytes | None = None) -> None:
        self.undo_stack = UndoStack(room)
        self.path = path
        self.content = content
        """The text as last read or written, whose comments and layout the next save keeps."""
        self.theme = paths.theme(path)
        self.saved = room
        self.misread: list[Mistake] = []
        """Mistakes in the file that the room cannot hold, such as an unknown symbol."""
        self._noticed: bytes | None = content

    @classmethod
    def new(cls) -> Document:
        return cls(edits.blank())

    @classmethod
    def open(cls, path: Path) -> Document:
        """Raises RoomError. A file that is not there yet is a new room; a built-in room is a copy."""
        path = path.absolute()
        content = content_of(path)
        if content is None:
            path = paths.room_path(str(path), Path())
            if lexists(path):
                return cls.open(path)
            return cls(edits.blank()._replace(name=default_name(path)), path)
        document = cls.from_content(content, path)
        if any(is_inside(path, folder) for folder in (built_in_folder(), *built_in_folders().values())):
            document.path = None
        return document

    @classmethod
    def from_content(cls, content: bytes, path: Path | None) -> Document:
        room, misread = _read(content, path or "room")
        document = cls(room, path, content)
        document.misread = misread
        return document

    @property
    def room(self) -> Room:
        return self.undo_stack.now

    @property
    def has_unsaved_work(self) -> bool:
        return self.room != self.saved

    @property
    def misread_tiles(self) -> list[Mistake]:
        """The mistakes in the file's map that have not been drawn over."""

        def tile(room: Room, cell: Cell) -> Rows:
            return edits.copy(room, Area(*cell, 1, 1))

        return [
            each
            for each in self.misread
            if each.tile and tile(self.room, each.tile) == tile(self.saved, each.tile)
        ]

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else paths.rooms_folder()

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Raises OverwriteError, OSError or RoomError, and then nothing has changed."""
        found = content_of(path)
        ours = path == self.path and found == self.content
        if found is not None and not ours and not overwrite:
            raise OverwriteError(path)
        room = (
            self.room if self.room.name or path == self.path else self.room._replace(name=default_name(path))
        )
        # Over a newer text of its own file, the draft wins but the newer comments stay.
        newer = path == self.path and found is not None and not ours and _is_room(found)
        content = room_bytes(room, found if newer else self.content, path)
        misread = _read(content, path)[1]
        if content != found:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, content)
        self.undo_stack.change(room)
        self.path, self.saved, self.misread = path, room, misread
        self.content = self._noticed = content

    def notice_change(self) -> bool:
        """Whether the file holds something new since this last said so."""
        try:
            found = content_of(self.path) if self.path else None
        except RoomError:
            return False  # saving will say why
        # A text editor may remove or empty a file for a moment while it saves.
        is_new = bool(found) and found != self._noticed and found != self.content
        self._noticed = found or self._noticed
        return is_new

    def reload(self) -> None:
        """Takes the file's version, as an edit that can be undone. Raises RoomError."""
        if self.path and (content := content_of(self.path)):
            room, self.misread = _read(content, self.path)
            if room != self.saved:  # else only its comments changed, and unsaved work can stay
                self.undo_stack.change(room)
            self.content, self.saved = content, room

    def clashes_with_file(self) -> bool:
        """Whether reloading would put unsaved work aside. Raises RoomError."""
        if not (self.has_unsaved_work and self.path and (content := content_of(self.path))):
            return False
        return _read(content, self.path)[0] not in (self.saved, self.room)


def _is_room(content: bytes) -> bool:
    try:
        _read(content, "room")
    except RoomError:
        return False
    return True


def open_argument(source: str | None) -> Document:
    """What `lolo edit` opens: a file, a share code, or a new room. Raises RoomError."""
    if source is None:
        return Document.new()
    return Document(load_room(source)) if is_share_code(source) else Document.open(Path(source))
