"""What `check` and `verify` share: --json, --junit, and progress through many files."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from lolo.cli.console import CommandError
from lolo.files.outputs import check_output, write_output
from lolo.files.text import AnyPath
from lolo.testing.junit import Case, junit_output, junit_xml

_Item = TypeVar("_Item")


def add_reports(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit XML")


def check_junit(arguments: Namespace, command: str, inputs: Iterable[AnyPath] = ()) -> None:
    """Refuse, before any work is done, a --junit that would overwrite something else."""
    if arguments.junit and arguments.junit.lower().endswith(".toml"):
        raise CommandError(f"--junit would overwrite {arguments.junit}; give it a name such as report.xml")
    if arguments.junit:
        check_output(arguments.junit, junit_output(command), inputs)


def write_junit(path: str, command: str, cases: Sequence[Case]) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    write_output(path, junit_xml(command, cases), junit_output(command))


def with_progress(items: Iterable[_Item], total: int, unit: str) -> Iterable[_Item]:
    """The same items, with a bar on a terminal."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", leave=False)
