"""A file's bytes to text and back: size limits, UTF-8, line ends and byte-order marks."""

from __future__ import annotations

import codecs
import os

from lolo.files.mistakes import FileError

MEGABYTE = 1 << 20
NOT_UTF_8 = "this is not UTF-8 text; save the file again with the encoding UTF-8"
_FIRST_READ = 1 << 16  # asking for the whole limit would allocate it, however small the file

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


def reason(error: Exception) -> str:
    """Why the system refused, to end a sentence with."""
    words = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return words[:1].lower() + words[1:]
