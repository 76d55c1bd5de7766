"""Replays that were zipped with their pack. They are read in place, and name only rooms in the same zip."""

from __future__ import annotations

import posixpath
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lolo.files.folders import belongs_in_pack, is_pack_name, is_replay_name, is_room_name
from lolo.files.pack.archive import read_archive
from lolo.files.pack.model import Pack
from lolo.files.replay.labyrinths import labyrinth_of
from lolo.files.replay.reading import Replay, ReplayError, read_replay
from lolo.files.text import decode
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room


class ZippedFile(NamedTuple):
    """A replay or a room in a zip."""

    archive: Path
    name: str  # its path in the zip

    def __str__(self) -> str:
        return str(self.archive / self.name)

    def load_replay(self) -> Replay:
        """Raises FileError."""
        pack = _open(self.archive)

        def read_room_file(relative: str) -> str | Labyrinth | None:
            name = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), relative))
            if name == "." or is_pack_name(name):
                return labyrinth_of(self.archive)
            return pack.text(name) if pack.holds(name) else None

        data = (pack.zipped or {})[self.name]
        return read_replay(decode(data, self, ReplayError), str(self), read_room_file)

    def load_room(self) -> Room:
        """Raises FileError."""
        return _open(self.archive).load(self.name)


def zipped_replays(archive: Path) -> list[ZippedFile]:
    """Raises PackError."""
    return [ZippedFile(archive, name) for name in _open(archive).zipped or () if is_replay_name(name)]


def zipped_rooms(archive: Path) -> list[ZippedFile]:
    """Raises PackError."""
    names = _open(archive).zipped or ()
    return [ZippedFile(archive, name) for name in names if is_room_name(posixpath.basename(name))]


def _open(archive: Path) -> Pack:
    status = archive.stat()
    return _read(archive.resolve(), archive, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1)
def _read(_real: Path, archive: Path, _changed: int, _size: int) -> Pack:
    """Once for all of its replays. The other arguments are only the cache's key."""
    files = read_archive(archive, lambda name: belongs_in_pack(name) or is_replay_name(name)).files
    return Pack(archive, "", (), zipped=files)
