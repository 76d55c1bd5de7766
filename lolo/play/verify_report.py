"""A verdict in words, as JSON and as JUnit XML."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from lolo.files.mistakes import plural, printable
from lolo.play.verify import Changes, Difference, Verdict
from lolo.rules import RULES_VERSION

_MOST_PIECES = 12


def report(verdict: Verdict) -> str:
    """Why a replay did not pass, in lines that are safe for a terminal and for XML."""
    return "\n".join(_lines(verdict))


def _lines(verdict: Verdict) -> Iterator[str]:
    yield from map(str, verdict.mistakes)
    if verdict.crash:
        yield "The rules crashed:"
        yield from map(printable, verdict.crash.splitlines())
    if verdict.difference:
        yield from _difference_lines(verdict.difference)
    if verdict.mismatches and verdict.difference:
        yield "At the end:"
    for key, expected, actual in verdict.mismatches:
        yield f"{'  ' * bool(verdict.difference)}{key}: expected {_show(expected)}, got {_show(actual)}"
    if verdict.ended_early:
        count, total = verdict.ended_early
        when = f"on action {count:,} of {total:,}" if count else "before the first action"
        yield f"The room ended {when}; the rest were ignored."
    if verdict.changes and not verdict.mistakes:
        yield describe_changes(verdict.changes)
    if verdict.drawing:
        count = verdict.difference.action if verdict.difference else -1
        when = "at the end" if count < 0 else f"after action {count}" if count else "at the start"
        yield f"The room {when}:"
        yield verdict.drawing


def _difference_lines(difference: Difference) -> Iterator[str]:
    count, move, tick, starts_differently, recorded, actual, pieces = difference
    others = [_compared(*piece) for piece in pieces or ()]
    if len(others) > _MOST_PIECES:
        others[_MOST_PIECES:] = [f"  and {len(others) - _MOST_PIECES:,} more"]
    if not count:
        yield "The pieces start differently, though each action still does the same for Lolo."
        yield from others
        return
    named = f"Action {count}{f' ({move})' * bool(move)}, at tick {tick},"
    yield f"{named} is the first that went differently{' for Lolo' * starts_differently}:"
    if recorded is None:
        yield "  the recording ends before it"
    elif actual is None:
        yield "  it was recorded, but this game ends before it"
    elif recorded == actual and pieces == ():
        yield "  every piece is where it was recorded; a timer, a step under way or a tile differs"
    elif recorded == actual and pieces is None:
        yield "  Lolo is where he was recorded, so it is his facing, his shots or another piece that differs"
    else:
        for key, value in recorded.items():
            if value != actual[key]:
                yield _compared(key, value, actual[key])
        yield from others
    if starts_differently:
        yield "The pieces start differently, too."


def _compared(key: str, recorded: object, actual: object) -> str:
    return f"  {printable(key)}: recorded {_show(recorded)}, got {_show(actual)}"


def describe_changes(changes: Changes) -> str:
    room = "The room has changed" if changes.room else "The room is unchanged"
    rules = f"the rules are the same (version {RULES_VERSION})"
    if changes.rules:
        rules = f"the rules have changed, from version {changes.recorded_rules} to {RULES_VERSION}"
    return f"{room} since the recording; {rules}{'; the moves have been edited' * changes.moves}."


def _show(value: object) -> str:
    return "none" if value is None else json.dumps(value)


def tally(verdicts: Sequence[Verdict]) -> dict[str, int]:
    counts = Counter(verdict.status for verdict in verdicts)
    return {
        "passed": counts["passed"],
        "failed": counts["failed"],
        "errors": counts["error"],
        "updated": counts["updated"],
    }


def tally_line(verdicts: Sequence[Verdict]) -> str:
    counts = tally(verdicts)
    parts = [
        plural(count, "error") if name == "errors" else f"{count:,} {name}"
        for name, count in counts.items()
        if count
    ]
    return f"Verified {plural(len(verdicts), 'replay')}: {', '.join(parts)}."


def as_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    ok = bool(verdicts) and all(verdict.ok for verdict in verdicts)
    return {"ok": ok, **tally(verdicts), "replays": [_verdict_json(verdict) for verdict in verdicts]}


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    changes = verdict.changes
    return {
        "file": verdict.file,
        "status": verdict.status,
        "seconds": round(verdict.seconds, 6),
        "mistakes": [
            {"file": file, "line": line, "column": column, "message": message}
            for file, line, column, message, _ in verdict.mistakes
        ],
        "mismatches": [mismatch._asdict() for mismatch in verdict.mismatches],
        "first_difference": verdict.difference and _difference_json(verdict.difference),
        "changed": changes and {"room": changes.room, "rules": changes.rules, "moves": changes.moves},
        "report": "" if verdict.status == "passed" else report(verdict),
    }


def _difference_json(difference: Difference) -> dict[str, Any]:
    pieces = difference.pieces
    return difference._asdict() | {"pieces": None if pieces is None else [each._asdict() for each in pieces]}


def as_junit(verdicts: Sequence[Verdict]) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    counts = tally(verdicts)
    totals = {
        "tests": str(len(verdicts)),
        "failures": str(counts["failed"]),
        "errors": str(counts["errors"]),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, name="lolo verify", skipped="0")
    for verdict in verdicts:
        name = printable(verdict.file)  # XML cannot hold control characters, even escaped
        case = SubElement(suite, "testcase", classname="replays", name=name, time=f"{verdict.seconds:.3f}")
        if not verdict.ok:
            text = report(verdict)
            kind = "failure" if verdict.status == "failed" else "error"
            SubElement(case, kind, message=text.partition("\n")[0].rstrip(":")).text = text
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"
