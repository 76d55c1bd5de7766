"""`lolo check`: every mistake in rooms and packs."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from typing import Any

from lolo.cli.console import FAILED, FINE, UNUSABLE, complain, say, say_json
from lolo.cli.reports import add_reports, check_junit, with_progress, write_junit
from lolo.files.built_in import real_path
from lolo.files.mistakes import Mistake, plural
from lolo.files.room.sources import is_share_code
from lolo.testing.check import CheckResult, find_checks
from lolo.testing.junit import Case

_COMMAND = "lolo check"
_MANY = 200  # fewer are checked before a progress bar could be read


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a room, a share code, a pack or any folder")
    add_reports(parser)


def run(arguments: Namespace) -> int:
    check_junit(arguments, _COMMAND, arguments.paths)
    results: list[CheckResult] = []
    unusable = False
    for source in dict.fromkeys(arguments.paths):
        checks = find_checks(source)
        found = [
            each() for each in (with_progress(checks, len(checks), "files") if checks[_MANY:] else checks)
        ]
        if not found:
            unusable = True
            found = [CheckResult(source, [Mistake(source, 1, 1, "there are no rooms here")], is_room=False)]
        elif not (is_share_code(source) or os.path.lexists(real_path(source))):
            unusable = True
            found = [result._replace(is_room=False) for result in found]
        results += found
    mistakes = [mistake for result in results for mistake in result.mistakes]
    for mistake in mistakes:
        complain(mistake)
    rooms, solved = sum(each.is_room for each in results), sum(each.solved for each in results)
    if arguments.json:
        say_json({"ok": not mistakes, "rooms": rooms, "solved": solved, "files": list(map(_json, results))})
    elif rooms:
        count = plural(len(mistakes), "mistake") if mistakes else "no mistakes"
        wins = f"{plural(sum(each.wins for each in results), 'solution')} played to a win"
        say(f"Checked {plural(rooms, 'room')}: {count}; {wins}.", "red" if mistakes else "green")
    if arguments.junit:
        write_junit(arguments.junit, _COMMAND, list(map(_junit_case, results)))
    return UNUSABLE if unusable else FAILED if mistakes else FINE


def _json(result: CheckResult) -> dict[str, Any]:
    mistakes = [mistake.as_json() for mistake in result.mistakes]
    return {"file": result.file, "solved": result.solved, "mistakes": mistakes}


def _junit_case(result: CheckResult) -> Case:
    case = Case("rooms" if result.is_room else "packs", result.file, result.seconds, text=result.report)
    return case._replace(problem="failure" if result.mistakes else "skipped" if result.is_unproved else None)
