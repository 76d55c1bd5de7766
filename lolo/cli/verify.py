"""`lolo verify`: check replays, on every core once there are enough to repay starting the others."""

from __future__ import annotations

import os
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING

from lolo.cli.console import FAILED, FINE, UNUSABLE, complain, say, say_json
from lolo.cli.reports import add_reports, check_junit, with_progress, write_junit
from lolo.files.built_in import find_built_in, real_path
from lolo.files.folders import REPLAY_SUFFIX, find_files, is_replay_name, is_zip_name
from lolo.files.mistakes import FileError, Mistake, printable
from lolo.files.text import reason
from lolo.testing.coverage import uncovered
from lolo.testing.json_report import as_json
from lolo.testing.report import coverage_lines, describe_changes, junit_case, report, tally_line, wins_lost
from lolo.testing.verify import ReplayResult, verify

if TYPE_CHECKING:
    from lolo.files.replay.zipped import ZippedFile

_COMMAND = "lolo verify"
SECONDS_ALONE = 0.1  # about what starting a worker takes
_HEADINGS = {"failed": ("FAILED", "red"), "error": ("ERROR", "red"), "updated": ("UPDATED", "yellow")}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a replay, or a folder or a zip to search at any depth"
    )
    add_reports(parser)
    parser.add_argument(
        "--coverage", action="store_true", help="also list the rooms, kinds and events that no replay meets"
    )
    parser.add_argument(
        "--update", action="store_true", help="accept new results, keeping the files' comments"
    )
    parser.add_argument(
        "--jobs", metavar="N", type=_jobs, help="processes to use (default: one for each core)"
    )


def _jobs(word: str) -> int:
    if not word.isdecimal() or len(word) > 3 or int(word) < 1:
        raise ArgumentTypeError(f"expected a number from 1 to 999, not {word!r}")
    return int(word)


def run(arguments: Namespace) -> int:
    files, unusable = _gather(arguments.paths)
    check_junit(arguments, _COMMAND, [*arguments.paths, *map(str, files)])
    check = partial(verify, update=arguments.update, coverage=arguments.coverage)
    with closing(_verify_all(check, files, arguments.jobs or os.cpu_count() or 1)) as checked:
        results = list(with_progress(checked, len(files), "replays"))
    for result in unusable:
        complain(report(result))
    missed = None
    if arguments.coverage:
        missed = uncovered([result.covered for result in results if result.covered], arguments.paths)
    if arguments.json:
        say_json(as_json(results + unusable) | ({"coverage": missed._asdict()} if missed else {}))
    elif results:
        for result in results:
            _show(result)
        if missed:
            say("\n".join(coverage_lines(missed)))
        is_well = all(each.ok for each in results + unusable) and not wins_lost(results)
        say(tally_line(results), "green" if is_well else "red")
    if arguments.junit:
        write_junit(arguments.junit, _COMMAND, list(map(junit_case, results + unusable)))
    return UNUSABLE if unusable else FINE if all(result.ok for result in results) else FAILED


def _gather(paths: Sequence[str]) -> tuple[list[Path | ZippedFile], list[ReplayResult]]:
    """Each replay once, however often it is named, and an error for each path that gives none."""
    files: dict[str, Path | ZippedFile] = {}
    unusable = []
    for path in paths:
        try:
            found = _replays_at(str(real_path(path)))
            problem = "" if found else f"there are no replays here; their names end in {REPLAY_SUFFIX}"
            if problem and (is_zip_name(path) or find_built_in(path)):
                problem += "; 'lolo check' plays the solutions of a pack"
        except OSError as error:
            path, found, problem = str(error.filename), [], f"cannot read this: {reason(error)}"
        except FileError as error:
            found, problem = [], error.mistakes[0].message
        if problem:
            unusable.append(ReplayResult(path, "error", mistakes=(Mistake(path, 1, 1, problem),)))
        for file in found:
            files.setdefault(os.path.realpath(str(file)) if len(paths) > 1 else str(file), file)
    return list(files.values()), unusable


def _replays_at(path: str) -> Sequence[Path | ZippedFile]:
    os.stat(path)  # noqa: PTH116 (Path would take "" for this folder)
    if Path(path).is_dir():
        return find_files(path, is_replay_name)
    if not is_zip_name(path):
        return [Path(path)]
    from lolo.files.replay.zipped import zipped_replays  # zipfile is slow to import

    return zipped_replays(Path(path))


def _verify_all(
    check: Callable[[Path | ZippedFile], ReplayResult], files: Sequence[Path | ZippedFile], jobs: int
) -> Generator[ReplayResult, None, None]:
    """In the order of the files."""
    until = time.perf_counter() + SECONDS_ALONE
    done = 0
    while done < len(files) and (jobs == 1 or done == len(files) - 1 or time.perf_counter() < until):
        yield check(files[done])
        done += 1
    if rest := files[done:]:
        from lolo.workers import parallel_map  # a few replays never need it

        yield from parallel_map(check, rest, jobs)


def _show(result: ReplayResult) -> None:
    file = printable(result.file)
    if result.status in _HEADINGS:
        heading, colour = _HEADINGS[result.status]
        say(f"{heading} {file}", colour)
        if result.lost_win:
            say("  A WIN WAS LOST: this replay no longer shows that the room can be won.", "red")
        details = report(result._replace(drawing="") if result.ok else result)
        say(indent(details, "  ") + "\n" * bool(details))
    elif result.changes and result.changes.edited:
        say(f"{file} still passes. {describe_changes(result.changes)}", "dim")
