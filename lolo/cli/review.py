"""`lolo review`: the designer's report on each room."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from lolo.cli.console import FAILED, FINE, OUT_OF_TIME, UNUSABLE, complain, say, say_json
from lolo.cli.searching import add_seconds, progress_bar
from lolo.files.mistakes import FileError, printable
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.room.sources import is_share_code, load_room
from lolo.rules.room import Room
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a room, a share code, a pack or any folder")
    add_seconds(parser, 30, "the most time to spend on each room")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 on any finding, for CI")
    parser.add_argument("--json", action="store_true", help="print the reports as JSON")


def run(arguments: Namespace) -> int:
    sources = [source for path in arguments.paths for source in _rooms(path)]
    reports = []
    statuses = {FINE}
    for source, load in sources:
        try:
            room = load()
        except FileError as error:
            complain(error)
            statuses.add(UNUSABLE)
            continue
        with progress_bar(printable(room.name), arguments.seconds) as progress:
            report = review(room, arguments.seconds, progress)
        statuses.add(_status(report, arguments.strict))
        if arguments.json:
            found = {
                "tightest_action": report.tightest_action,
                "has_shortcut": report.has_shortcut,
                "findings": report.findings(),
            }
            reports.append({"file": source, "name": room.name, **asdict(report), **found})
        else:
            say(printable(room.name if is_share_code(source) else f"{room.name} ({source})"), "bold")
            for line in report.lines():
                say(f"  {line}", "yellow" if line in report.findings() else "")
    if arguments.json:
        say_json(reports)
    return next(status for status in (UNUSABLE, FAILED, OUT_OF_TIME, FINE) if status in statuses)


def _rooms(path: str) -> list[tuple[str, Callable[[], Room]]]:
    """Where each is, and how to read it."""
    if is_share_code(path) or not is_pack(path):
        return [(path, partial(load_room, path))]
    pack = load_pack(path)
    return [(str(pack.path(room)), partial(pack.load, room)) for room in pack.rooms]


def _status(report: Review, strict: bool) -> int:
    """Unless it is strict, findings are advice: a room fails only if it or its solution cannot win."""
    if (
        report.verdict == "unsolvable"
        or report.stored_fails
        or report.solver_fault
        or (strict and report.findings())
    ):
        return FAILED
    return OUT_OF_TIME if report.verdict == "unknown" else FINE
