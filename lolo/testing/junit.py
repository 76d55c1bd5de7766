"""Results as JUnit XML, which CI services read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from lolo.files.mistakes import printable
from lolo.files.outputs import Output


class Case(NamedTuple):
    """One test."""

    group: str  # JUnit's class name
    name: str
    seconds: float
    problem: Literal["failure", "error", "skipped"] | None = None
    text: str = ""  # about the problem, with no control characters but line ends


def junit_output(command: str) -> Output:
    """The kind of file that a command such as "lolo verify" writes with --junit."""
    return Output(f"a report as {command} wrote it", partial(_is_report_of, command))


def _is_report_of(command: str, path: Path) -> bool:
    start = rf'<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite [^>]*name="{command}"'
    with path.open("rb") as file:
        return bool(re.match(start.encode(), file.read(1024))) and b"<!--" not in path.read_bytes()


def junit_xml(command: str, cases: Sequence[Case]) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    counts = Counter(case.problem for case in cases)
    totals = {
        "tests": str(len(cases)),
        "failures": str(counts["failure"]),
        "errors": str(counts["error"]),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, name=command, skipped=str(counts["skipped"]))
    for group, name, seconds, problem, text in cases:
        # XML cannot hold control characters, even escaped.
        case = SubElement(suite, "testcase", classname=group, name=printable(name), time=f"{seconds:.3f}")
        if problem:
            SubElement(case, problem, message=text.partition("\n")[0].rstrip(":")).text = text
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
