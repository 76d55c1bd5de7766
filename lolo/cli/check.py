"""`lolo check`: every mistake in rooms and packs."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Collection

from lolo.cli.console import FAILED, FINE, UNUSABLE, complain, say
from lolo.files.checks import check
from lolo.files.mistakes import Mistake, plural


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a room, a share code, a pack or any folder")


def run(arguments: Namespace) -> int:
    rooms = solved = mistakes = 0
    nothing_in = 0
    for source in arguments.paths:
        results = 0
        for checked in check(source, _themes):
            results += 1
            rooms += checked.is_room
            solved += checked.solved
            mistakes += len(checked.mistakes)
            for mistake in checked.mistakes:
                complain(mistake)
        if not results:
            nothing_in += 1
            complain(Mistake(source, 1, 1, "there are no rooms here to check"))
    if not rooms and not mistakes:
        return UNUSABLE
    failed = bool(mistakes or nothing_in)
    verdict = plural(mistakes + nothing_in, "mistake") if failed else "no mistakes"
    wins = f"{plural(solved, 'solution')} played to a win"
    say(f"Checked {plural(rooms, 'room')}: {verdict}; {wins}.", "red" if failed else "green")
    return FAILED if failed else FINE


def _themes() -> Collection[str]:
    from lolo.picture.atlas import themes

    return themes()
