"""A recovery copy of unsaved work, which the editor offers back after a crash or a kill."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

import tomli_w
from filelock import FileLock

from lolo.editor import edits
from lolo.editor.document import Document, content_of
from lolo.files.mistakes import RoomError
from lolo.files.room.reading import read_draft
from lolo.files.room.writing import room_text
from lolo.files.saves.store import MAX_BYTES, DamagedError, field
from lolo.files.text import read_text, write_atomically
from lolo.player.autosave import Scribe
from lolo.rules.room import Room

FORMAT = 1
_DELAY = 0.03  # seconds: the frame that shows an edit has enough to do


class Recovery:
    """One draft's recovery file. It is locked while its editor runs, so no other window offers it."""

    def __init__(self, path: Path, scribe: Scribe) -> None:
        self.path = path
        self._scribe = scribe
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        self._kept: tuple[Room, Path | None, bytes | None] | None = None

    @classmethod
    def new(cls, folder: Path, scribe: Scribe) -> Recovery:
        return cls(folder / f"{os.urandom(6).hex()}.toml", scribe)

    def another(self) -> Recovery:
        """A new file in the same folder, for the next draft."""
        return Recovery.new(self.path.parent, self._scribe)

    def keep(self, document: Document) -> None:
        """Brings the copy up to date, on the scribe's thread. With nothing unsaved there is no copy."""
        work = (document.room, document.path, document.content) if document.has_unsaved_work else None
        if work != self._kept:
            self._kept = work
            self._scribe.submit(self.path, lambda: self._write(*work) if work else self._remove(), _DELAY)

    def discard(self) -> None:
        self._kept = None
        self._scribe.submit(self.path, self._remove)

    def leave(self) -> None:
        """Leaves the copy for the next editor to offer."""
        self._scribe.flush()
        self._lock.release(force=True)

    def _write(self, room: Room, path: Path | None, content: bytes | None) -> None:
        table = {"format": FORMAT, "room": room_text(room)}
        if path:
            table["path"] = quote(os.fsencode(path))  # a file's name need not be Unicode
        if content is not None:
            table["opened"] = content.decode()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        write_atomically(self.path, tomli_w.dumps(table))

    def _remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._lock.release(force=True)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def claim(self) -> Document | None:
        """The draft, if its editor has gone and left something that is not saved."""
        try:
            self._lock.acquire()
            document = read_recovery(read_text(self.path, MAX_BYTES))
        except (OSError, ValueError, RecursionError):  # in use, damaged or from a newer Lolo: left as it is
            self._lock.release(force=True)
            return None
        if _is_on_disk(document):
            self.discard()
            return None
        self._kept = document.room, document.path, document.content
        return document


def read_recovery(text: str) -> Document:
    """The document as it was opened, with the unsaved work as one edit."""
    table = tomllib.loads(text)
    if field(table, "format", int) > FORMAT:
        raise DamagedError("it is from a newer Lolo")
    path = Path(os.fsdecode(unquote_to_bytes(field(table, "path", str)))) if "path" in table else None
    if "opened" in table:
        document = Document.from_content(field(table, "opened", str).encode(), path)
    else:
        document = Document(edits.blank(), path)
    document.undo_stack.change(read_draft(field(table, "room", str))[0])
    return document


def _is_on_disk(document: Document) -> bool:
    """The editor may have been killed between saving and removing its copy."""
    with suppress(RoomError):
        if document.path and (content := content_of(document.path)):
            return Document.from_content(content, document.path).room == document.room
    return not document.has_unsaved_work


def orphans(folder: Path, scribe: Scribe) -> Iterator[tuple[Recovery, Document]]:
    """The drafts that no editor holds, newest first. Each is locked as it is handed out."""
    files = []
    for path in folder.glob("*.toml"):
        with suppress(OSError):
            files.append((path.stat().st_mtime, path))
    for _, path in sorted(files, reverse=True):
        recovery = Recovery(path, scribe)
        if document := recovery.claim():
            yield recovery, document
