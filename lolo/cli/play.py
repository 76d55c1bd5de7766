"""`lolo` and `lolo play`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.arguments import room_path
from lolo.cli.console import CommandError, complain
from lolo.cli.windows import show
from lolo.files.mistakes import RoomError
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.room.sources import load_room
from lolo.play.reloading import RoomWatch

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "what",
        metavar="ROOM|PACK",
        nargs="?",
        help="a room's file, reloaded whenever it is saved; a share code; or a pack's folder or zip",
    )


def run(arguments: Namespace) -> int:
    if arguments.what is None:
        return show(_title)
    path = room_path(arguments.what)
    if path is not None and is_pack(path):
        pack = load_pack(path)

        def first_room(window: Window) -> Screen:
            from lolo.ui.flows.title import pack_flow

            return pack_flow(window, pack).first_screen()

        return show(first_room)
    if path is not None:
        return _play_file(path)
    room = load_room(arguments.what)

    def shared_room(window: Window) -> Screen:
        from lolo.ui.single_room import SingleRoomScreen

        return SingleRoomScreen(window, room)

    return show(shared_room)


def _play_file(path: Path) -> int:
    """A room with mistakes opens on them, since the next save may mend it."""
    from lolo.cli.themes import floor_theme  # the title screen need not wait for this import

    watch, theme = RoomWatch(path), floor_theme(path)
    first = watch.read()
    if isinstance(first, RoomError) and not path.is_file():
        raise first

    def screen(window: Window) -> Screen:
        from lolo.ui.single_room import BrokenRoomScreen, SingleRoomScreen

        if isinstance(first, RoomError):
            complain(first)
            return BrokenRoomScreen(window, watch, first, theme)
        return SingleRoomScreen(window, first, theme, watch)

    try:
        return show(screen)
    except CommandError:
        if isinstance(first, RoomError):  # with no window to show them, the mistakes matter most
            raise first from None
        raise


def _title(window: Window) -> Screen:
    from lolo.ui.flows.title import title_screen

    return title_screen(window)
