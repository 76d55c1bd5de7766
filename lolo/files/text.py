"""Files to text and back: a bounded read, and a write that never leaves half a file."""

from __future__ import annotations

import codecs
import errno
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from lolo.files.mistakes import FileError

MEGABYTE = 1 << 20
NOT_UTF_8 = "this is not UTF-8 text; save the file again with the encoding UTF-8"
_FIRST_READ = 1 << 16  # asking for the whole limit would allocate it, however small the file
_SPARES = f".lolo-{'[0-9a-f]' * 12}.tmp"
_ABANDONED_AFTER = 600  # seconds; a younger spare may be that of a write under way

AnyPath = str | os.PathLike[str]


def read_bytes(path: AnyPath, limit: int = MEGABYTE, error: type[FileError] = FileError) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (making a Path costs as much as the read)
            data = file.read(_FIRST_READ)
            if len(data) == _FIRST_READ:
                data += file.read(max(limit + 1 - _FIRST_READ, 0))
    except (OSError, ValueError) as cause:  # ValueError: a name that no file can have
        if os.path.isdir(path):  # noqa: PTH112 (never raises)
            raise error.about(path, "this is a folder; name a file in it") from cause
        near = f"{path}.toml"
        advice = f"; did you mean {near!r}?" if os.path.isfile(near) else ""  # noqa: PTH113 (never raises)
        raise error.about(path, f"cannot read this file: {reason(cause)}{advice}") from cause
    check_size(len(data), limit, path, error)
    return data


def check_size(size: int, limit: int, file: object, error: type[FileError] = FileError) -> None:
    if size > limit:
        raise error.about(file, f"this file is too large: the limit is {limit / MEGABYTE:g} MB")


def decode(data: bytes, file: object, error: type[FileError] = FileError) -> str:
    """UTF-8 as text, with plain line ends and no byte-order mark."""
    if data.startswith(b"PK\x03\x04"):
        raise error.about(file, "this is a zip, and one text file is needed here; unzip it first")
    try:
        return plain_lines(data.decode("utf-8-sig"))
    except UnicodeDecodeError as cause:
        lines = plain_lines(cause.object[: cause.start].decode()).split("\n")
        raise error.about(file, NOT_UTF_8, len(lines), len(lines[-1]) + 1) from cause


def plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def valid_unicode(name: str) -> str:
    """A file's name need not be valid Unicode, but must become so to be written into another file."""
    return name.encode(errors="replace").decode()


def read_text(path: AnyPath, limit: int = MEGABYTE, error: type[FileError] = FileError) -> str:
    return decode(read_bytes(path, limit, error), path, error)


def encode_like(text: str, original: bytes) -> bytes:
    """Text with the line ends and byte-order mark of the file that it replaces."""
    data = text.encode()
    if b"\r" in original:
        data = data.replace(b"\n", b"\r\n" if b"\n" in original else b"\r")
    return codecs.BOM_UTF8 + data if original.startswith(codecs.BOM_UTF8) else data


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
    spare = target.with_name(f".lolo-{os.urandom(6).hex()}.tmp")
    _clear_spares(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with spare.open("xb") as file:
            can_rename = not target.exists() or _make_like(spare, target.stat())
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if can_rename:
            spare.replace(target)
        else:
            _overwrite(target, spare.read_bytes())
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, os.fspath(path)) from cause
    finally:
        if spare.exists():
            spare.unlink()


def _make_like(spare: Path, old: os.stat_result) -> bool:
    """Give a file another's owner and mode, and say whether it can then take its place."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(spare, old.st_uid, old.st_gid)
    spare.chmod(old.st_mode)
    new = spare.stat()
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
def _clear_spares(folder: Path) -> None:
    """Removes the half-written files that kills have left."""
    with suppress(OSError):
        for spare in folder.glob(_SPARES):
            with suppress(OSError):
                if time.time() - spare.lstat().st_mtime > _ABANDONED_AFTER:
                    spare.unlink()


def reason(error: Exception) -> str:
    """Why the system refused, to end a sentence with."""
    words = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return words[:1].lower() + words[1:]
