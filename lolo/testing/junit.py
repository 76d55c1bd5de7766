"""Results as JUnit XML, which CI services read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from lolo.files.mistakes import printable
from lolo.files.outputs import Output
from lolo.testing.report import report, tally
from lolo.testing.verify import ReplayResult

_JUNIT_START = re.compile(rb'<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite [^>]*name="lolo verify"')


def _is_junit(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_JUNIT_START.match(file.read(1024))) and b"<!--" not in path.read_bytes()


JUNIT = Output("a report as lolo verify wrote it", _is_junit)


def as_junit(results: Sequence[ReplayResult]) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    counts = tally(results)
    totals = {
        "tests": str(len(results)),
        "failures": str(counts["failed"]),
        "errors": str(counts["errors"]),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, name="lolo verify", skipped="0")
    for result in results:
        name = printable(result.file)  # XML cannot hold control characters, even escaped
        case = SubElement(suite, "testcase", classname="replays", name=name, time=f"{result.seconds:.3f}")
        if not result.ok:
            text = report(result)
            kind = "failure" if result.status == "failed" else "error"
            SubElement(case, kind, message=text.partition("\n")[0].rstrip(":")).text = text
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
