"""Where a designer's files go, and what they are called."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Container
from itertools import count
from os.path import exists, expanduser, isdir, lexists
from pathlib import Path, PureWindowsPath

from lolo.files.built_in import built_in_folder, built_in_folders
from lolo.files.folders import find_files, is_inside, is_room_name
from lolo.files.home import home_folder
from lolo.files.mistakes import PackError, RoomError
from lolo.files.pack.enclosing import pack_above, theme_of
from lolo.files.pack.reading import load_pack
from lolo.picture.sprite import theme_or_default

_LONGEST_STEM = 48  # characters, of up to four bytes each


def rooms_folder() -> Path:
    return home_folder() / "rooms"


def packs_folder() -> Path:
    return home_folder() / "packs"


def drafts_folder() -> Path:
    return home_folder() / "drafts"


def file_stem(name: str) -> str:
    """A name made fit for a file. It may come from a stranger, so only its letters and digits count."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())
    return "-".join(words)[:_LONGEST_STEM].strip("-") or "untitled"


def file_name(room_name: str, folder: Path, taken: Container[str] = ()) -> str:
    """A name for a room's file that is free in the folder."""
    stem = file_stem(room_name)
    if not is_room_name(f"{stem}.toml") or PureWindowsPath(stem).is_reserved():
        stem += "-room"
    names = (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml" for number in count(1))
    return next(name for name in names if name not in taken and not lexists(folder / name))


def typed_path(typed: str, folder: Path) -> Path:
    """What the designer typed: a name in the folder, or a path. File managers copy those in quotes."""
    return folder / expanduser(typed.strip().strip("\"'").replace("\0", ""))  # noqa: PTH111 (never raises)


def named_file(typed: str, folder: Path, suffix: str) -> Path:
    """The file to save in, with the suffix added if need be. Raises RoomError if no file is named."""
    path = typed_path(typed, folder)
    is_folder = isdir(path) and (path.parent != folder or path.name == "..")  # noqa: PTH112 (never raises)
    if is_folder or path == folder or typed.rstrip().endswith(("/", "\\")):
        raise RoomError.about(typed, "the file needs a name")
    return path if path.name.lower().endswith(suffix) else path.with_name(path.name + suffix)


def room_path(typed: str, folder: Path) -> Path:
    """The file to save a room in. Raises RoomError for a name that would not be found as a room again."""
    path = named_file(typed, folder, ".toml")
    if not is_room_name(path.name) or path.name.startswith("."):
        raise RoomError.about(typed, f"a file called {path.name} would not count as a room")
    return path


def find_typed(typed: str, folder: Path) -> Path | None:
    """The file or folder that the designer means, with or without its ".toml"."""
    path = typed_path(typed, folder)
    return next(filter(exists, (path, Path(f"{path}.toml"))), None)


def rooms_in(folder: Path) -> list[Path]:
    """The folder's rooms, in its pack's order if it has one, without links that lead out. Raises OSError."""
    try:
        pack = load_pack(folder)
    except PackError:
        paths = find_files(folder) if folder.is_dir() else []
    else:
        paths = [pack.path(room) for room in pack.rooms]
    return [path for path in paths if not path.is_symlink() or is_inside(path, folder)]


def built_in_rooms() -> list[Path]:
    """The tower's, then those of the other packs that come with the game."""
    return [room for folder in (built_in_folder(), *built_in_folders().values()) for room in rooms_in(folder)]


def pack_folder(room_file: Path) -> Path:
    """The folder of the pack that a room is in, or would be in."""
    return pack_above(room_file) or room_file.parent


def theme(room_file: Path | None) -> str:
    """The theme of the room's floor. A broken pack gives the default; opening the pack reports why."""
    try:
        return theme_or_default(theme_of(room_file) if room_file else None)
    except PackError:
        return theme_or_default(None)


def short(path: Path) -> str:
    """A path for display, with ~ for the home folder."""
    home = expanduser("~")  # noqa: PTH111
    return str("~" / path.relative_to(home) if path.is_relative_to(home) else path)
