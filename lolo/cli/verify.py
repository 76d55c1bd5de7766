"""`lolo verify`: check replays, on every core once there are enough to repay starting the others."""

from __future__ import annotations

import os
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from textwrap import indent

from lolo.cli.console import FAILED, FINE, UNUSABLE, CommandError, complain, say, say_json
from lolo.files.folders import REPLAY_SUFFIX, find_files, is_replay_name
from lolo.files.mistakes import Mistake, printable
from lolo.files.outputs import check_output, write_output
from lolo.files.text import reason
from lolo.testing.junit import JUNIT, as_junit
from lolo.testing.report import (
    as_json,
    describe_changes,
    report,
    tally_line,
    wins_lost,
)
from lolo.testing.verify import ReplayResult, verify

SECONDS_ALONE = 0.1  # about what starting a worker takes
_HEADINGS = {"failed": ("FAILED", "red"), "error": ("ERROR", "red"), "updated": ("UPDATED", "yellow")}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a replay, or a folder to search at any depth"
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit XML")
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
    if arguments.junit and arguments.junit.lower().endswith(".toml"):
        raise CommandError(f"--junit would overwrite {arguments.junit}; give it a name such as report.xml")
    files, unusable = _gather(arguments.paths)
    if arguments.junit:
        check_output(arguments.junit, JUNIT, files)  # before the work, and before any replay is updated
    with closing(_verify_all(files, arguments.update, arguments.jobs or os.cpu_count() or 1)) as checked:
        results = list(_with_progress(checked, len(files)))
    for result in unusable:
        complain(report(result))
    if arguments.json:
        say_json(as_json(results + unusable))
    elif results:
        for result in results:
            _show(result)
        is_well = all(each.ok for each in results + unusable) and not wins_lost(results)
        say(tally_line(results), "green" if is_well else "red")
    if arguments.junit:
        Path(arguments.junit).parent.mkdir(parents=True, exist_ok=True)
        write_output(arguments.junit, as_junit(results + unusable), JUNIT)
    return UNUSABLE if unusable else FINE if all(result.ok for result in results) else FAILED


def _gather(paths: Sequence[str]) -> tuple[list[Path], list[ReplayResult]]:
    """Each replay once, however often it is named, and an error for each path that gives none."""
    files: dict[str, Path] = {}
    unusable = []
    for path in paths:
        try:
            os.stat(path)  # noqa: PTH116 (Path would take "" for this folder)
            found = find_files(path, is_replay_name) if Path(path).is_dir() else [Path(path)]
            problem = "" if found else f"there are no replays here; their names end in {REPLAY_SUFFIX}"
        except OSError as error:
            path, found, problem = str(error.filename), [], f"cannot read this: {reason(error)}"
        if problem:
            unusable.append(ReplayResult(path, "error", mistakes=(Mistake(path, 1, 1, problem),)))
        for file in found:
            files.setdefault(os.path.realpath(file) if len(paths) > 1 else str(file), file)
    return list(files.values()), unusable


def _verify_all(files: Sequence[Path], update: bool, jobs: int) -> Generator[ReplayResult, None, None]:
    """In the order of the files."""
    check = partial(verify, update=update)
    until = time.perf_counter() + SECONDS_ALONE
    done = 0
    while done < len(files) and (jobs == 1 or done == len(files) - 1 or time.perf_counter() < until):
        yield check(files[done])
        done += 1
    if rest := files[done:]:
        from lolo.workers import parallel_map  # a few replays never need it

        yield from parallel_map(check, rest, jobs)


def _with_progress(results: Iterable[ReplayResult], total: int) -> Iterable[ReplayResult]:
    if not sys.stderr.isatty():
        return results
    from tqdm import tqdm

    return tqdm(results, total=total, unit=" replays", leave=False)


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
