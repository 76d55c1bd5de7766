"""Finds the theme for a room that is opened by itself, so that it looks as it does in its pack."""

from __future__ import annotations

from pathlib import Path

from lolo.cli.console import complain
from lolo.files.mistakes import PackError
from lolo.files.pack.enclosing import theme_of
from lolo.picture import atlas
from lolo.picture.sprite import theme_or_default


def floor_theme(path: Path | None) -> str:
    """The theme of the floor that lists a room, in the nearest pack above it."""
    try:
        return theme_or_default(theme_of(path) if path else None)
    except PackError as error:
        complain(f"lolo: using the usual theme, as the pack has a mistake: {error.mistakes[0]}")
        return atlas.DEFAULT_THEME
