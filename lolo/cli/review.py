"""`lolo review`: the designer's report on each room."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from time import perf_counter

from lolo.cli.arguments import add_enter
from lolo.cli.console import FAILED, FINE, OUT_OF_TIME, UNUSABLE, complain, say, say_json
from lolo.cli.searching import add_seconds, progress_bar
from lolo.files.mistakes import CODE_SOURCE, FileError, RoomError, printable
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.replay.labyrinths import labyrinth_of
from lolo.files.replay.rooms import entered
from lolo.files.room.sources import is_share_code, load_room
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room
from lolo.solver.labyrinth.review import LabyrinthReview, review_labyrinth
from lolo.solver.review.report import Review
from lolo.solver.review.reviewer import review


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a room, a share code, a pack or any folder")
    add_seconds(parser, 30, "the most time to spend on each room, or on a whole labyrinth")
    add_enter(parser)
    parser.add_argument("--strict", action="store_true", help="exit with status 1 on any finding, for CI")
    parser.add_argument("--json", action="store_true", help="print the reports as JSON")


def run(arguments: Namespace) -> int:
    began = perf_counter()  # finding the rooms is part of the first one's time
    sources = [source for path in arguments.paths for source in _rooms(path)]
    reports = []
    report: Review | LabyrinthReview
    statuses = {FINE}
    for source, load in sources:
        try:
            room = _entered(load(), arguments.enter, source)
        except FileError as error:
            complain(error)
            statuses.add(UNUSABLE)
            began = perf_counter()
            continue
        with progress_bar(printable(room.name), arguments.seconds) as progress:
            if isinstance(room, Room):
                report = review(room, arguments.seconds, progress)
            else:
                report = review_labyrinth(room, arguments.seconds - (perf_counter() - began), progress)
        statuses.add(_status(report, arguments.strict))
        if arguments.json:
            found = _derived(report) | {"findings": report.findings()}
            reports.append({"file": source, "name": room.name, **vars(report), **found})
        else:
            say(printable(room.name if is_share_code(source) else f"{room.name} ({source})"), "bold")
            findings = set(report.findings())
            for line in report.lines():
                say(f"  {printable(line)}", "yellow" if line in findings else "")
        began = perf_counter()
    if arguments.json:
        say_json(reports)
    return next(status for status in (UNUSABLE, FAILED, OUT_OF_TIME, FINE) if status in statuses)


def _rooms(path: str) -> list[tuple[str, Callable[[], Room | Labyrinth]]]:
    """Where each is, and how to read it."""
    if is_share_code(path) or not is_pack(path):
        return [(path, partial(load_room, path))]
    pack = load_pack(path)
    if pack.map is not None:
        return [(path, partial(labyrinth_of, pack))]
    return [(str(pack.path(room)), partial(pack.load, room)) for room in pack.rooms]


def _entered(room: Room | Labyrinth, side: str | None, source: str) -> Room | Labyrinth:
    try:
        return entered(room, side)
    except ValueError as error:
        raise RoomError.about(CODE_SOURCE if is_share_code(source) else source, str(error)) from None


def _derived(report: Review | LabyrinthReview) -> dict[str, object]:
    """What the JSON has besides the report's fields."""
    if isinstance(report, Review):
        return {"tightest_action": report.tightest_action, "has_shortcut": report.has_shortcut}
    return {"never_cleared": report.rooms_that_are("unsolvable")}


def _status(report: Review | LabyrinthReview, strict: bool) -> int:
    """Unless it is strict, findings are advice: a room fails only if it or its solution cannot win."""
    if (
        report.verdict == "unsolvable"
        or report.stored_fails
        or (isinstance(report, Review) and report.solver_fault)
        or (strict and report.findings())
    ):
        return FAILED
    if isinstance(report, LabyrinthReview) and report.rooms_that_are("unknown"):
        return OUT_OF_TIME
    return OUT_OF_TIME if report.verdict == "unknown" else FINE
