"""A room that is named by itself still looks as it does in its pack."""

from __future__ import annotations

from pathlib import Path

from lolo.cli.console import complain
from lolo.files.folders import PACK_FILE
from lolo.files.mistakes import PackError
from lolo.files.packs import load_pack
from lolo.picture import atlas
from lolo.picture.sprite import theme_or_default


def floor_theme(path: Path | None) -> str:
    """The theme of the floor that lists a room, in the nearest pack above it."""
    if path is not None:
        path = path.resolve()
        folder = next((parent for parent in path.parents if (parent / PACK_FILE).is_file()), None)
        try:
            floors = () if folder is None else load_pack(folder, unlisted=False).floors
        except PackError as error:
            complain(f"lolo: using the usual theme, as the pack has a mistake: {error.mistakes[0]}")
            floors = ()
        for floor in floors:
            if folder is not None and path.relative_to(folder).as_posix() in floor.rooms:
                return theme_or_default(floor.theme)
    return atlas.DEFAULT_THEME
