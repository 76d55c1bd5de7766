"""What the commands that open a window share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.console import FINE, CommandError
from lolo.ui.launch import NoWindowError, launch

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def show(first_screen: Callable[[Window], Screen], replay_folder: Path | None = None) -> int:
    """Import screens inside `first_screen`: without OpenGL, importing one fails."""
    try:
        launch(first_screen, replay_folder)
    except NoWindowError as error:
        raise CommandError(str(error)) from error
    return FINE
