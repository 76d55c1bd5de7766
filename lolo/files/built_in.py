"""Where the packs that come with the game are, and the names that stand for them in place of a path."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from pathlib import Path

from lolo.files.folders import PACK_FILE
from lolo.files.text import AnyPath

TOWER = "tower"


def built_in_folder() -> Path:
    """The tower's."""
    return _installed("lolo.puzzles")


@cache
def built_in_folders() -> dict[str, Path]:
    """Those of the packs besides the tower, by name, in order."""
    indexes = sorted(_installed("lolo.packs").glob(f"*/{PACK_FILE}"))
    return {index.parent.name: index.parent for index in indexes}


def find_built_in(path: AnyPath, folder: AnyPath = "") -> Path | None:
    """The built-in pack or room that a path such as `undercroft` or `undercroft/gate.toml` stands for.

    Anything in `folder` that has the pack's name comes first, and then there is none.
    """
    name, *rest = os.fspath(path).replace("\\", "/").split("/")
    pack = built_in_folder() if name.lower() == TOWER else built_in_folders().get(name.lower())
    if pack is None or ".." in rest or os.path.lexists(Path(folder, name)):
        return None
    return pack.joinpath(*rest)


def real_path(path: AnyPath) -> AnyPath:
    """The same path, unless it stands for something built in."""
    return find_built_in(path) or path


def _installed(package: str) -> Path:
    return Path(import_module(package).__path__[0])  # importlib.resources is slow to import
