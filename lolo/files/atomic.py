"""Writing a file so that a kill or a full disk never leaves half of it."""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from lolo.files.text import AnyPath

_TEMPORARY_NAMES = f".lolo-{'[0-9a-f]' * 12}.tmp"
_ABANDONED_AFTER = 600  # seconds; a younger file may belong to a write under way
_READER_TRIES = 50
_READER_PAUSE = 0.02  # seconds


def write_atomically(path: AnyPath, content: str | bytes | Iterable[bytes]) -> None:
    """Write beside, then rename, so that a kill or a full disk leaves the old file whole. Raises OSError.

    Where a new file could not have the old one's owner or its hard links, the finished text is copied in.
    """
    content = content.encode() if isinstance(content, str) else content
    chunks = [content] if isinstance(content, bytes) else content
    if Path(path).exists() and not Path(path).is_file():
        with Path(path).open("wb") as stream:  # a device or a pipe must not be replaced
            stream.writelines(chunks)
        return
    target = Path(os.path.realpath(path))  # a link stays a link
    temporary = target.with_name(f".lolo-{os.urandom(6).hex()}.tmp")
    _remove_abandoned(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with temporary.open("xb") as file:
            can_rename = not target.exists() or _make_like(temporary, target.stat())
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if can_rename:
            _replace(target, temporary)
        else:
            _overwrite(target, temporary.read_bytes())
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, os.fspath(path)) from cause
    finally:
        if temporary.exists():
            temporary.unlink()


def _replace(target: Path, temporary: Path) -> None:
    """Windows refuses while anyone has the old file open, as another copy of the game may for a moment."""
    for _ in range(_READER_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(_READER_PAUSE)
    temporary.replace(target)


def _make_like(temporary: Path, old: os.stat_result) -> bool:
    """Give a file another's owner and mode, and say whether it can then take its place."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(temporary, old.st_uid, old.st_gid)
    temporary.chmod(old.st_mode)
    new = temporary.stat()
    return old.st_nlink <= 1 and (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)


def _overwrite(target: Path, data: bytes) -> None:
    size = target.stat().st_size
    try:
        with target.open("ab") as file:  # growing it first meets a full disk while the old text is whole
            file.write(data[size:])
    except BaseException:
        os.truncate(target, size)
        raise
    with target.open("r+b") as file:
        try:
            file.write(data)
        finally:
            file.truncate(len(data))  # even after Ctrl-C, or the old text's end would follow the new
        os.fsync(file.fileno())


@cache  # once for each folder, or writing all its files would list it once for each
def _remove_abandoned(folder: Path) -> None:
    """Removes the half-written files that kills have left."""
    with suppress(OSError):
        for temporary in folder.glob(_TEMPORARY_NAMES):
            with suppress(OSError):
                if time.time() - temporary.lstat().st_mtime > _ABANDONED_AFTER:
                    temporary.unlink()
