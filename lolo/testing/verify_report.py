"""A verdict in words, as JSON and as JUnit XML."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lolo.files.mistakes import plural, printable
from lolo.files.outputs import Output
from lolo.files.room.legend import legend_entry
from lolo.rules import RULES_VERSION
from lolo.rules.registry import KINDS
from lolo.testing.verify import Changes, Difference, Ending, Verdict

_MOST_PIECES = 12
_JUNIT_START = re.compile(rb'<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite [^>]*name="lolo verify"')
_EXPECTED = {"won": "he should win", "dead": "he should die", "playing": "he should still be playing"}


def report(verdict: Verdict) -> str:
    """Why a replay did not pass, in lines that are safe for a terminal and for XML."""
    return "\n".join(_lines(verdict))


def _lines(verdict: Verdict) -> Iterator[str]:
    yield from map(str, verdict.mistakes)
    if verdict.crash:
        yield "The rules crashed:"
        yield from map(printable, verdict.crash.splitlines())
    if verdict.ending:
        yield _ending_line(verdict.ending)
    if verdict.edit:
        column, row, *tiles = verdict.edit
        was, now = (_tile(legend_entry(tile)) for tile in tiles)
        yield f"The tile at [{column}, {row}] was {was}, and is now {now}."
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


def _ending_line(ending: Ending) -> str:
    expected, outcome, cause, place, action = ending
    when = f"on action {action:,}" if action else "before the first action"
    if cause in KINDS:
        now = f"{KINDS[cause].title} now kills Lolo at {place}, {when}"
    elif cause:
        now = f"Lolo is now {cause} at {place}, {when}"
    elif outcome == "won":
        now = f"Lolo now wins, {when}"
    else:
        now = f"The moves now leave Lolo at {place}, still playing"
    return f"{now}; {_EXPECTED[expected]}." if expected and expected != outcome else f"{now}."


def _tile(entry: dict[str, Any] | str) -> str:
    """A legend's entry in words, such as "gol facing left on sand"."""
    if isinstance(entry, str):
        return entry
    return " ".join([value if key == "kind" else f"{key} {_tile(value)}" for key, value in entry.items()])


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


def wins_lost(verdicts: Sequence[Verdict]) -> int:
    """How many replays were updated from a win to something else."""
    return sum(verdict.lost_win for verdict in verdicts)


def tally_line(verdicts: Sequence[Verdict]) -> str:
    counts = tally(verdicts)
    parts = [
        plural(count, "error") if name == "errors" else f"{count:,} {name}"
        for name, count in counts.items()
        if count
    ]
    lost = wins_lost(verdicts)
    warning = f"; {plural(lost, 'win')} lost" if lost else ""
    return f"Verified {plural(len(verdicts), 'replay')}: {', '.join(parts)}{warning}."


def as_json(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    ok = bool(verdicts) and all(verdict.ok for verdict in verdicts)
    replays = [_verdict_json(verdict) for verdict in verdicts]
    return {"ok": ok, **tally(verdicts), "wins_lost": wins_lost(verdicts), "replays": replays}


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    changes = verdict.changes
    return {
        "file": verdict.file,
        "status": verdict.status,
        "lost_win": verdict.lost_win,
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


def _is_junit(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_JUNIT_START.match(file.read(1024))) and b"<!--" not in path.read_bytes()


JUNIT = Output("a report as lolo verify wrote it", _is_junit)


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
