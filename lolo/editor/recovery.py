"""A recovery copy of unsaved work, which the editor offers back after a crash or a kill."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from lolo.editor.document import Document, content_of
from lolo.editor.recovery_format import AnyDocument, Work, read_recovery, recovery_text
from lolo.files.atomic import write_atomically
from lolo.files.mistakes import RoomError
from lolo.files.saves.store import MAX_BYTES
from lolo.files.text import read_text
from lolo.player.autosave import Autosaver

_DELAY = 0.03  # seconds: the frame that shows an edit has enough to do


class Recovery:
    """One draft's recovery file. It is locked while its editor runs, so no other window offers it."""

    def __init__(self, path: Path, autosaver: Autosaver) -> None:
        self.path = path
        self._autosaver = autosaver
        self._lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        self._kept: Work | None = None

    @classmethod
    def new(cls, folder: Path, autosaver: Autosaver) -> Recovery:
        return cls(folder / f"{os.urandom(6).hex()}.toml", autosaver)

    def another(self) -> Recovery:
        """A new file in the same folder, for the next draft."""
        return Recovery.new(self.path.parent, self._autosaver)

    def keep(self, document: AnyDocument) -> None:
        """Brings the copy up to date, on the autosaver's thread. With nothing unsaved there is no copy."""
        work = Work.of(document) if document.has_unsaved_work else None
        if work != self._kept:
            self._kept = work
            self._autosaver.submit(self.path, lambda: self._write(work) if work else self._remove(), _DELAY)

    def discard(self) -> None:
        self._kept = None
        self._autosaver.submit(self.path, self._remove)

    def leave(self) -> None:
        """Leaves the copy for the next editor to offer."""
        self._autosaver.flush()
        self._lock.release(force=True)

    def _write(self, work: Work) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        write_atomically(self.path, recovery_text(work))

    def _remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._lock.release(force=True)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def claim(self) -> AnyDocument | None:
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
        self._kept = Work.of(document)
        return document


def _is_on_disk(document: AnyDocument) -> bool:
    """The editor may have been killed between saving and removing its copy."""
    with suppress(RoomError):
        if isinstance(document, Document) and document.path and (content := content_of(document.path)):
            return Document.from_content(content, document.path).room == document.room
    return not document.has_unsaved_work


def orphans(folder: Path, autosaver: Autosaver) -> Iterator[tuple[Recovery, AnyDocument]]:
    """The drafts that no editor holds, newest first. Each is locked as it is handed out."""
    files = []
    for path in folder.glob("*.toml"):
        with suppress(OSError):
            files.append((path.stat().st_mtime, path))
    for _, path in sorted(files, reverse=True):
        recovery = Recovery(path, autosaver)
        if document := recovery.claim():
            yield recovery, document
