"""`lolo edit`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.console import CommandError
from lolo.cli.windows import show
from lolo.editor.document import Document, open_argument
from lolo.editor.map_document import start_room
from lolo.files.built_in import find_built_in
from lolo.files.pack.reading import is_pack
from lolo.files.room.sources import is_share_code, load_room

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "room", metavar="ROOM", nargs="?", help="a room's file or share code, or a labyrinth's folder"
    )


def run(arguments: Namespace) -> int:
    document, at_map = _open(arguments.room)

    def editor(window: Window) -> Screen:
        from lolo.ui.editor.screen import EditorScreen

        return EditorScreen(window, document, at_map=at_map)

    return show(editor)


def _open(source: str | None) -> tuple[Document, bool]:
    """The room to edit, and whether to begin at the map of its labyrinth."""
    if source is None or is_share_code(source):
        return open_argument(source), False
    built_in = find_built_in(source)
    if built_in is None and is_pack(source):
        return open_argument(str(start_room(Path(source)))), True
    if built_in is None or Path(f"{source}.toml").is_file():  # the editor lets `.toml` be left out
        return open_argument(source), False
    if is_pack(built_in):
        raise CommandError(
            f"{source} is built in; to edit a copy, unzip what 'lolo share {source} -o copy.zip' makes"
        )
    return Document(load_room(built_in)), False
