"""`lolo` and `lolo play`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.arguments import room_path
from lolo.cli.console import CommandError, complain
from lolo.cli.windows import show
from lolo.files.built_in import find_built_in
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
        help="a room's file, reloaded whenever it is saved; a share code; or a pack's folder, zip or name",
    )
    parser.add_argument(
        "--record",
        metavar="FOLDER",
        type=Path,
        help="where F2 saves replays, which then name the room's file instead of holding a copy",
    )


def run(arguments: Namespace) -> int:
    folder = arguments.record
    if folder is not None:
        _check_folder(folder)
    if arguments.what is None:
        return show(_title, folder)
    path = room_path(arguments.what)
    if path is not None and is_pack(path):
        pack = load_pack(path)
        pack.labyrinth()  # its mistakes belong in the terminal

        def first_room(window: Window) -> Screen:
            from lolo.ui.flows.title import pack_flow

            return pack_flow(window, pack).first_screen()

        return show(first_room, folder)
    from lolo.cli.themes import floor_theme  # the title screen need not wait for this import

    theme = floor_theme(path)
    if path is not None and not find_built_in(arguments.what):
        return _play_file(path, theme, folder)
    room = load_room(arguments.what)

    def fixed_room(window: Window) -> Screen:
        from lolo.ui.single_room import SingleRoomScreen

        return SingleRoomScreen(window, room, theme)

    return show(fixed_room, folder)


def _check_folder(folder: Path) -> None:
    """Refuse now, rather than after the game has been played. The folder is made with the first replay."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise CommandError(f"--record needs a folder, and {nearest} is not one")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise CommandError(f"--record cannot write in {nearest}")


def _play_file(path: Path, theme: str, folder: Path | None) -> int:
    """A room with mistakes opens on them, since the next save may mend it."""
    watch = RoomWatch(path)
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
        return show(screen, folder)
    except CommandError:
        if isinstance(first, RoomError):  # with no window to show them, the mistakes matter most
            raise first from None
        raise


def _title(window: Window) -> Screen:
    from lolo.ui.flows.title import title_screen

    return title_screen(window)
