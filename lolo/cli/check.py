"""`lolo check`: every mistake in rooms and packs."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Collection

from lolo.cli.console import FAILED, FINE, UNUSABLE, complain, say
from lolo.files.mistakes import Mistake, plural
from lolo.files.room.sources import is_share_code
from lolo.testing.check import check


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a room, a share code, a pack or any folder")


def run(arguments: Namespace) -> int:
    rooms = solved = mistakes = 0
    unusable = False
    for source in dict.fromkeys(arguments.paths):
        results = 0
        exists = is_share_code(source) or os.path.lexists(source)
        unusable |= not exists
        for checked in check(source, _themes):
            results += 1
            rooms += checked.is_room and exists
            solved += checked.solved
            mistakes += len(checked.mistakes)
            for mistake in checked.mistakes:
                complain(mistake)
        if not results:
            unusable = True
            mistakes += 1
            complain(Mistake(source, 1, 1, "there are no rooms here"))
    found = plural(mistakes, "mistake") if mistakes else "no mistakes"
    wins = f"{plural(solved, 'solution')} played to a win"
    if rooms:
        say(f"Checked {plural(rooms, 'room')}: {found}; {wins}.", "red" if mistakes else "green")
    return UNUSABLE if unusable else FAILED if mistakes else FINE


def _themes() -> Collection[str]:
    from lolo.picture.atlas import themes

    return themes()
