"""`lolo` and `lolo play`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from lolo.cli.arguments import room_path
from lolo.cli.windows import show
from lolo.files.packs import is_pack, load_pack
from lolo.files.sources import load_room
from lolo.play.reloading import RoomFile

if TYPE_CHECKING:
    from lolo.ui.screen import Screen
    from lolo.ui.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "what",
        metavar="ROOM|PACK",
        nargs="?",
        help="a room's file, reloaded whenever it is saved; a share code; or a folder of rooms",
    )


def run(arguments: Namespace) -> int:
    if arguments.what is None:
        return show(_title)
    path = room_path(arguments.what)
    if path is not None and is_pack(path):
        pack = load_pack(path)

        def first_room(window: Window) -> Screen:
            from lolo.ui.flow import pack_screen

            return pack_screen(window, pack)

        return show(first_room)
    from lolo.cli.themes import floor_theme  # the title screen need not wait for this import

    source = load_room(arguments.what) if path is None else RoomFile(path)
    theme = floor_theme(path)

    def room(window: Window) -> Screen:
        from lolo.ui.play.single import SingleRoomScreen

        return SingleRoomScreen(window, source, theme)

    return show(room)


def _title(window: Window) -> Screen:
    from lolo.ui.title import TitleScreen

    return TitleScreen(window)
