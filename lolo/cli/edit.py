"""`lolo edit`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.arguments import add_room
from lolo.cli.windows import show
from lolo.editor.document import open_argument
from lolo.editor.map_document import start_room
from lolo.files.pack.reading import is_pack
from lolo.files.room.sources import is_share_code

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    add_room(parser, optional=True)


def run(arguments: Namespace) -> int:
    at_map = arguments.room is not None and not is_share_code(arguments.room) and is_pack(arguments.room)
    document = open_argument(str(start_room(Path(arguments.room))) if at_map else arguments.room)

    def editor(window: Window) -> Screen:
        from lolo.ui.editor.screen import EditorScreen

        return EditorScreen(window, document, at_map=at_map)

    return show(editor)
