"""`lolo edit`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from lolo.cli.arguments import add_room
from lolo.cli.windows import show
from lolo.editor.document import open_argument

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    add_room(parser, optional=True)


def run(arguments: Namespace) -> int:
    document = open_argument(arguments.room)

    def editor(window: Window) -> Screen:
        from lolo.ui.editor.screen import EditorScreen

        return EditorScreen(window, document)

    return show(editor)
