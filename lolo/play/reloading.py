"""Notices when a room's file is saved."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from lolo.files.mistakes import RoomError
from lolo.files.room.reading import load_room_file
from lolo.rules.room import Room

POLL_SECONDS: Final = 0.15


class RoomWatch:
    """Polls a room's file for changes. Make it before first reading the room, so that no save is missed."""

    def __init__(self, path: Path, load: Callable[[], Room] | None = None) -> None:
        self.path = path
        self._load = load or partial(load_room_file, path)
        self._read = self._seen = self._stamp()
        self._waited = 0.0

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def poll(self, seconds: float) -> Room | RoomError | None:
        """The room or its mistakes, once after each save."""
        self._waited += seconds
        if self._waited < POLL_SECONDS:
            return None
        self._waited = 0
        # Editors save in stages, so the file must look the same twice running.
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return None
        self._read = self._seen
        return self.read()

    def read(self) -> Room | RoomError:
        try:
            return self._load()
        except RoomError as error:
            return error
