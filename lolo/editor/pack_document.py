"""A pack being edited, and its pack.toml."""

from __future__ import annotations

from pathlib import Path

from lolo.editor.document import OverwriteError, content_of
from lolo.editor.undo import UndoStack
from lolo.files.folders import PACK_FILE, is_pack_name
from lolo.files.pack.reading import load_pack
from lolo.files.pack.saving import save_pack


def pack_file(folder: Path) -> Path:
    """The folder's pack.toml as it is spelled there, or as it would be."""
    return folder / next(filter(is_pack_name, (path.name for path in folder.iterdir())), PACK_FILE)


def check_unchanged(path: Path, content: bytes | None) -> None:
    """Raises OverwriteError if there is a file, and it no longer holds `content`."""
    if content_of(path) not in (None, content):
        raise OverwriteError(path)


class PackDocument:
    def __init__(self, folder: Path) -> None:
        """Raises PackError."""
        self.saved = load_pack(folder)
        self.undo_stack = UndoStack(self.saved)
        self.path = pack_file(self.saved.folder)
        self.content = content_of(self.path)
        """The bytes of pack.toml as last read or written, or None if there was none."""

    @property
    def has_unsaved_work(self) -> bool:
        return self.undo_stack.now != self.saved

    def save(self, *, overwrite: bool = False) -> None:
        """Raises OverwriteError if pack.toml has changed since it was read; else OSError or FileError."""
        if not overwrite:
            check_unchanged(self.path, self.content)
        save_pack(self.undo_stack.now)
        self.saved, self.content = self.undo_stack.now, content_of(self.path)
