"""Writing a pack as one zip, to send to other people."""

from __future__ import annotations

import io
import stat
import unicodedata
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from lolo.files.folders import PACK_FILE, is_zip_name
from lolo.files.mistakes import Mistake, PackError, RoomError
from lolo.files.outputs import Output, write_output
from lolo.files.pack.archive import MAX_ZIP_BYTES, unzip
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import pack_from_archive
from lolo.files.pack.saving import pack_text
from lolo.files.room.reading import read_room
from lolo.files.room.writing import room_text
from lolo.files.text import AnyPath, check_size, valid_unicode


def save_zip(pack: Pack, path: AnyPath, solutions: bool = True) -> None:
    """Write a pack's rooms and a pack.toml as one zip. Raises OSError, or PackError with every mistake.

    Without `solutions` the rooms also lose their comments, which could give a solution away.
    It replaces only a zip that it wrote.
    """
    if not is_zip_name(Path(path).name):
        raise PackError.about(path, "the name of a zipped pack must end in .zip")
    floors = [floor._replace(rooms=tuple(map(_portable, floor.rooms))) for floor in pack.floors]
    files = {PACK_FILE: pack_text(pack._replace(floors=tuple(floors)))}
    mistakes: list[Mistake] = []
    for name in pack.files:
        try:
            text = pack.text(name)
            room = read_room(text, pack.path(name))
        except RoomError as error:
            mistakes += error.mistakes
        else:
            files[_portable(name)] = text if solutions else room_text(room.without_solutions())
    if mistakes:
        raise PackError(mistakes)
    pack.labyrinth()  # raises the mistakes in its map
    data = _zip_bytes(files)
    # What could not be opened again is refused now, rather than by whoever receives it.
    check_size(len(data), MAX_ZIP_BYTES, path, PackError)
    pack_from_archive(unzip(data, Path(path)), Path(path))
    write_output(path, data, _ZIP, [pack.folder])


def _portable(name: str) -> str:
    """A room's path as every system will read it back."""
    return unicodedata.normalize("NFC", valid_unicode(name)).replace("\\", "_")


def _zip_bytes(files: dict[str, str]) -> bytes:
    """Entries carry no date, so the same pack always gives the same zip."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as zip_file:
        for name, text in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            zip_file.writestr(entry, text, ZIP_DEFLATED)
        zip_file.comment = _signature(zip_file)
    return buffer.getvalue()


def _signature(zip_file: ZipFile) -> bytes:
    """A comment that stops matching once anyone adds, removes or changes a file."""
    listing = "".join([f"{entry.filename} {entry.CRC}\n" for entry in zip_file.infolist()])
    return f"A pack of rooms for Lolo ({zlib.crc32(listing.encode()):08x})".encode()


def _is_untouched(path: Path) -> bool:
    try:
        with ZipFile(path) as zip_file:
            return zip_file.comment == _signature(zip_file)
    except (BadZipFile, ValueError, NotImplementedError):
        return False


_ZIP = Output("a zip as Lolo wrote it", _is_untouched, PackError)
