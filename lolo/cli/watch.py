"""`lolo watch`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.cli.windows import show
from lolo.files.replay.reading import load_replay

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("replay", metavar="REPLAY", type=Path, help="a .replay.toml file")


def run(arguments: Namespace) -> int:
    replay = load_replay(arguments.replay)

    def watcher(window: Window) -> Screen:
        from lolo.ui.watch.screen import WatchScreen

        return WatchScreen(window, replay, path=arguments.replay)

    return show(watcher)
