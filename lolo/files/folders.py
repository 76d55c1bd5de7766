"""Finding rooms, packs and replays in a folder, at any depth."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from lolo.files.text import AnyPath

PACK_FILE = "pack.toml"
REPLAY_SUFFIX = ".replay.toml"
_LITTER = ("__MACOSX", "__pycache__", "node_modules", "site-packages")


def is_replay_name(name: str) -> bool:
    return name.lower().endswith(REPLAY_SUFFIX)


def is_pack_name(name: str) -> bool:
    return name.lower() == PACK_FILE


def is_zip_name(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_litter(name: str) -> bool:
    """Whether a file or a folder is hidden, or is one that tools leave behind."""
    return name.startswith(".") or name in _LITTER


def is_room_name(name: str) -> bool:
    name = name.lower()
    return name.endswith(".toml") and name not in (PACK_FILE, "pyproject.toml") and not is_replay_name(name)


def belongs_in_pack(name: str) -> bool:
    return is_room_name(name) or is_pack_name(name)


def find_files(folder: AnyPath, wanted: Callable[[str], bool] = is_room_name) -> list[Path]:
    """In name order, a folder's own files first. Hidden things and linked folders are passed over.

    Raises OSError if a folder cannot be listed.
    """
    found: list[Path] = []
    waiting = [Path(folder)]
    while waiting:
        here = waiting.pop()
        with os.scandir(here) as listing:
            entries = [entry for entry in listing if not is_litter(entry.name)]
        entries.sort(key=lambda entry: name_order(entry.name))
        # A broken link is kept, to be reported; a pipe or a device would hang its reader.
        found += [
            here / entry.name
            for entry in entries
            if wanted(entry.name) and (_is_file_or_broken(entry) if entry.is_symlink() else entry.is_file())
        ]
        waiting += [here / entry.name for entry in reversed(entries) if entry.is_dir(follow_symlinks=False)]
    return found


def _is_file_or_broken(link: os.DirEntry[str]) -> bool:
    return Path(link).is_file() or not Path(link).exists()


def name_order(name: str) -> tuple[list[str], str]:
    """As a person would sort: room-2 before room-10, in any case."""
    parts = re.split(r"([0-9]+)", name.casefold().removesuffix(".toml"))
    return [part.zfill(20) if index % 2 else part for index, part in enumerate(parts)], name


def path_order(path: str) -> list[tuple[bool, tuple[list[str], str]]]:
    """A sort key that puts paths with / in the order of `find_files`."""
    *folders, file = path.split("/")
    return [*[(True, name_order(folder)) for folder in folders], (False, name_order(file))]


def is_inside(path: AnyPath, folder: AnyPath) -> bool:
    """Whether a path, with every link followed, stays in a folder."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
