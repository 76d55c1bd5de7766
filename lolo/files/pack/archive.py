"""Reading a pack's files out of a zip, whichever system made it.

Nothing is unpacked to disk. A name in the zip is only ever a key of a dictionary, so it can lead nowhere.
"""

from __future__ import annotations

import io
import re
import stat
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lolo.files.folders import belongs_in_pack, is_litter, is_pack_name, path_order
from lolo.files.mistakes import PackError, quote
from lolo.files.text import MEGABYTE, read_bytes, valid_unicode

MAX_ZIP_BYTES = 32 * MEGABYTE  # of the zip, and again of the rooms that it unpacks to
MAX_ZIP_FILES = 10_000
MAX_NAME_LENGTH = 1000
_ENTRY_MARK = b"PK\x01\x02"  # begins each entry in a zip's list of files
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800  # an entry's flags
# Windows writes names in the code page of its language, and does not say which. Western Europe's is first.
_CODE_PAGES = ("cp850", "cp852", "cp857", "cp866", "cp737", "cp1252", "cp932", "gbk", "cp949", "cp950")
# What zipfile raises for damaged data.
_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


class Archive(NamedTuple):
    """The rooms and the pack.toml of a zip."""

    name: str  # of the folder that was zipped, or else of the zip
    files: dict[str, bytes]  # by their paths from that folder, in the order that `find_files` would give


def read_archive(path: Path, wanted: Callable[[str], bool] = belongs_in_pack) -> Archive:
    """Raises PackError."""
    return unzip(read_bytes(path, MAX_ZIP_BYTES, PackError), path, wanted)


def unzip(data: bytes, path: Path, wanted: Callable[[str], bool] = belongs_in_pack) -> Archive:
    """The pack in a zip's bytes. `path` stands in its mistakes, and gives its default name."""
    if data.count(_ENTRY_MARK) > MAX_ZIP_FILES:  # counted here, since zipfile would first parse them all
        raise PackError.about(path, f"this zip holds too many files: the limit is {MAX_ZIP_FILES:,}")
    try:
        with ZipFile(io.BytesIO(data)) as zip_file:
            entries = [entry for entry in zip_file.infolist() if _is_wanted(entry, wanted)]
            if sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES:
                limit = MAX_ZIP_BYTES // MEGABYTE
                raise PackError.about(path, f"this zip unpacks to too much: the limit is {limit} MB")
            contents = {entry: _read_entry(zip_file, entry, path) for entry in entries}
    except PackError:
        raise
    except _DAMAGE as cause:
        raise PackError.about(path, "this is not a zip, or it is damaged or cut short") from cause
    code_page = _choose_code_page(contents)
    files: dict[str, bytes] = {}
    for entry, content in contents.items():
        name = _checked_name(_name(entry, code_page), path)
        if name in files:
            raise PackError.about(path, f"{quote(name)} is in this zip twice")
        files[name] = content
    return _without_outer_folders(files, valid_unicode(path.stem))


def _name(entry: ZipInfo, code_page: str = _CODE_PAGES[0]) -> str:
    """An entry's path, with / between its parts and its accents composed."""
    name = entry.orig_filename
    if not entry.flag_bits & _UTF_8_NAME:
        written = name.encode("cp437")  # which is how zipfile decoded it
        try:
            name = written.decode()  # a Mac writes UTF-8 without setting the flag
        except UnicodeDecodeError:
            name = written.decode(code_page, errors="replace")
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _is_wanted(entry: ZipInfo, wanted: Callable[[str], bool]) -> bool:
    parts = _name(entry).split("/")
    return wanted(parts[-1]) and not any(is_litter(part) for part in parts if part.strip("."))


def _read_entry(zip_file: ZipFile, entry: ZipInfo, path: Path) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise PackError.about(path, "this zip has a password; zip the pack again without one")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile puts no bound on the others' output
        raise PackError.about(path, "this zip is compressed in an unusual way; zip it again with Deflate")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise PackError.about(path, f"{quote(_name(entry))} is a link; zip the file itself")
    with zip_file.open(entry) as file:
        return file.read(entry.file_size + 1)  # with no size, it would inflate all that a lying entry holds


def _choose_code_page(contents: dict[ZipInfo, bytes]) -> str:
    """The one in which most of the files have names that pack.toml lists."""
    unknown = [entry for entry in contents if not (entry.flag_bits & _UTF_8_NAME or entry.filename.isascii())]
    if not unknown:
        return _CODE_PAGES[0]
    listed: set[str] = set()
    for entry, content in contents.items():
        if is_pack_name(_name(entry).rpartition("/")[2]):
            listed |= _path_parts(content.decode(errors="replace"))
    return max(_CODE_PAGES, key=lambda page: sum(len(_path_parts(_name(e, page)) & listed) for e in unknown))


def _path_parts(text: str) -> set[str]:
    """Every stretch of a text that could be the name of a folder or a room."""
    parts = re.split(r"""["'/\\]""", unicodedata.normalize("NFC", text).casefold())
    return {part.removesuffix(".toml") for part in parts}


def _checked_name(name: str, path: Path) -> str:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        raise PackError.about(path, f"{quote(name)} is outside the pack; zip the pack's own folder")
    if "\0" in name or len(name) > MAX_NAME_LENGTH:
        raise PackError.about(path, f"no file can have the name {quote(name)}")
    return "/".join(parts)


def _without_outer_folders(files: dict[str, bytes], name: str) -> Archive:
    """People zip a pack's folder as often as its contents."""
    outer = _shared_folders(files)
    start = sum(len(folder) + 1 for folder in outer)
    inner = {file[start:]: files[file] for file in sorted(files, key=path_order)}
    return Archive(outer[-1] if outer else name, inner)


def _shared_folders(paths: Iterable[str]) -> list[str]:
    shared = []
    for folders in zip(*[path.split("/")[:-1] for path in paths], strict=False):
        if len(set(folders)) > 1:
            break
        shared.append(folders[0])
    return shared
