"""One versioned TOML file of the player's, kept so that nothing in it is lost.

Each save is written twice, to the file and to a spare beside it, and each write replaces the old file in one
step. A damaged file is set aside and the spare is used. A file from a newer version of the game is never
written to: this version carries on in its own spare.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar
from zlib import crc32

from lolo.files.atomic import write_atomically
from lolo.files.mistakes import FileError
from lolo.files.text import MEGABYTE, decode, encode_like, read_bytes
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import plain_word
from lolo.rules.moves import MovesError

FORMAT = 1
MAX_BYTES = 16 * MEGABYTE
LOCK_SECONDS = 3
_LARGEST_COUNT = 2**32

T = TypeVar("T")
Table = dict[str, Any]


class DamagedError(ValueError):
    """A save that cannot be understood."""


@dataclass(frozen=True)
class SaveFormat(Generic[T]):
    """How one kind of save turns from TOML into a value and back."""

    empty: T
    read: Callable[[str, Table], T]
    write: Callable[[T], str]
    merge: Callable[[T, T], T] = lambda saved, spare: saved
    version: int = FORMAT  # the highest that this release reads


@dataclass(frozen=True)
class ParsedSave(Generic[T]):
    """One file's bytes and what they mean. If it is damaged or from a newer version, it may have no value."""

    content: bytes | None = None
    value: T | None = None
    damage: str = ""
    is_newer: bool = False


class Store(Generic[T]):
    """Reads and writes one save and its spare. `tell` informs the player of any damage."""

    def __init__(self, path: Path, save_format: SaveFormat[T], tell: Callable[[str], None]) -> None:
        self.path = path
        self.spare = _spare_of(path, save_format.version)
        self.is_damaged = False
        self._format = save_format
        self._tell = tell
        self._last: ParsedSave[T] = ParsedSave()

    def load(self) -> T:
        """The last good value. This never fails, and writes nothing."""
        saved, spare = self._read(self.path), self._read_spare()
        self.is_damaged = bool(saved.damage)
        return self._best(saved, spare)

    def update(self, change: Callable[[T], T]) -> T:
        """Apply a change to what is on disk now, which another copy of the game may have added to."""
        from filelock import FileLock  # slow to import, and not needed until something changes

        self.path.parent.mkdir(parents=True, exist_ok=True)
        # It looks often, or a busy copy may have taken the lock again each time.
        with FileLock(self.path.parent / ".lock").acquire(LOCK_SECONDS, poll_interval=0.005):
            saved, spare = self._read(self.path), self._read(self.spare)
            value = change(self._best(saved, spare if self.spare.exists() else self._read_spare()))
            content = encode_like(self._format.write(value), b"" if saved.damage else saved.content or b"")
            self._replace(self.spare, spare, content)
            if not saved.is_newer:
                self._replace(self.path, saved, content)
        self._last = ParsedSave(content, value)
        return value

    def _best(self, saved: ParsedSave[T], spare: ParsedSave[T]) -> T:
        if saved.is_newer:
            self._tell(f"{self.path} is from a newer Lolo, so this one saves to {self.spare.name} instead.")
            saved, spare = (spare, saved) if spare.value is not None else (saved, spare)
        elif saved.damage:
            instead = "its last good copy" if spare.value is not None else "a new one"
            self._tell(f"{saved.damage}. The file is set aside, and {instead} is in use.")
            saved = spare
        value = self._format.empty if saved.value is None else saved.value
        return value if spare.value is None or spare is saved else self._format.merge(value, spare.value)

    def _replace(self, path: Path, old: ParsedSave[T], content: bytes) -> None:
        if old.damage:
            # A copy rather than a move, so that at no moment is the file missing.
            damaged = path.read_bytes() if old.content is None else old.content
            write_atomically(path.with_name(f"{path.stem}.damaged-{crc32(damaged):08x}.toml"), damaged)
        if content != old.content:
            write_atomically(path, content)

    def _read_spare(self) -> ParsedSave[T]:
        """This version's spare, or until it has one, the spare that an earlier version left."""
        versions = range(self._format.version, 0, -1)
        spares = (self._read(_spare_of(self.path, version)) for version in versions)
        return next((each for each in spares if each.content is not None or each.damage), ParsedSave())

    def _read(self, path: Path) -> ParsedSave[T]:
        try:
            content = read_bytes(path, MAX_BYTES)
        except FileError as error:
            is_missing = isinstance(error.__cause__, FileNotFoundError | NotADirectoryError)
            return ParsedSave(damage="" if is_missing else str(error))
        if content != self._last.content or self._last.damage:
            self._last = parse_save(self._format, content, path)
        return self._last


def _spare_of(path: Path, version: int) -> Path:
    return path.with_name(f"{path.stem}.spare-{version}.toml")


def parse_save(save_format: SaveFormat[T], content: bytes, path: Path) -> ParsedSave[T]:
    is_newer = False
    try:
        text = decode(content, path)
        if not text.strip():
            raise DamagedError("this file is empty")
        table = parse_toml(text, path)
        version = field({plain_word(key): table[key] for key in table}, "format", int, FORMAT)
        is_newer = version > save_format.version
        return ParsedSave(content, save_format.read(text, table), is_newer=is_newer)
    except (FileError, DamagedError, MovesError) as error:
        located = error if isinstance(error, FileError) else FileError.about(path, str(error))
        return ParsedSave(content, damage="" if is_newer else str(located), is_newer=is_newer)


def field(table: object, key: str, kind: type[T], default: T | None = None) -> T:
    """One value of a save. The game itself wrote it, so anything unexpected raises DamagedError."""
    value = table.get(key, default) if isinstance(table, dict) else None
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < _LARGEST_COUNT):
        raise DamagedError(f"{key!r} is missing or wrong")
    return value
