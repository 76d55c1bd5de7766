"""The results of verifying replays, in words: for the terminal, for pytest and for JUnit's test cases."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from textwrap import fill, shorten
from typing import Any

from lolo.files.mistakes import plural, printable
from lolo.files.replay.expect import Range
from lolo.files.replay.room_edits import RoomEdits
from lolo.files.room.legend import legend_entry
from lolo.rules import RULES_VERSION
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.registry import KINDS
from lolo.rules.room import Room
from lolo.rules.terrain import Tile
from lolo.testing.coverage import Uncovered
from lolo.testing.junit import Case
from lolo.testing.verify import Changes, Difference, ReplayResult, WrongOutcome, checkpoint_title
from lolo.testing.wording import victim_of, whereabouts

_MOST_LISTED = 12
_ROOM_FACTS: dict[str, Callable[[Room], str]] = {
    "size": lambda room: f"{room.width} x {room.height}",
    "door": lambda room: ", ".join([f"{door.side.name} at {door.at}" for door in room.exits]) or "none",
    "list of powers": lambda room: (
        ", ".join([f"{kind} at {hearts}" for kind, hearts in room.powers]) or "empty"
    ),
}
_EXPECTED = {"won": "should win", "dead": "should die", "playing": "should still be playing"}
_LONGEST_MOVE = 60


def report(result: ReplayResult) -> str:
    """Why a replay did not pass, in lines that are safe for a terminal and for XML."""
    return "\n".join(_lines(result))


def _lines(result: ReplayResult) -> Iterator[str]:
    yield from map(str, result.mistakes)
    if result.crash:
        yield "The rules crashed:"
        yield from map(printable, result.crash.splitlines())
    if result.wrong_outcome:
        yield _outcome_line(result.wrong_outcome)
    yield from _edit_lines(result)
    if result.difference:
        yield from _difference_lines(result.difference)
    yield from _mismatch_lines(result)
    if result.ended_early:
        count, total = result.ended_early
        when = f"on action {count:,} of {total:,}" if count else "before the first action"
        yield f"The room ended {when}; the rest were ignored."
    if result.changes and not result.mistakes:
        yield describe_changes(result.changes)
    if result.drawing:
        count = result.difference.action if result.difference else -1
        if result.checkpoints and not result.difference:
            count = result.checkpoints[0].checkpoint.action
        when = "at the end" if count < 0 else f"after action {count}" if count else "at the start"
        yield f"The room {when}:"
        yield result.drawing


def _edit_lines(result: ReplayResult) -> Iterator[str]:
    now = result.room
    if isinstance(now, Room):
        yield from _room_edit_lines(result.edits, now)
    elif now and result.labyrinth_edits:
        then, rooms = result.labyrinth_edits
        yield from map(printable, _map_edit_lines(then, now))
        for name, edits in rooms.items():
            yield from _room_edit_lines(edits, now.rooms[name], f" in {name!r}")


def _room_edit_lines(edits: RoomEdits, now: Room, where: str = "") -> Iterator[str]:
    if then := edits.recorded:
        for name, describe in _ROOM_FACTS.items():
            if describe(then) != describe(now):
                yield f"The room's {name}{where}: was {describe(then)}, and is now {describe(now)}."
    for column, row, was, is_now in edits.tiles:
        yield f"The tile at [{column}, {row}]{where} was {tile_words(was)}, and is now {tile_words(is_now)}."


def _map_edit_lines(then: Labyrinth, now: Labyrinth) -> Iterator[str]:
    for end, was, is_now in (("start", then.start, now.start), ("goal", then.goal, now.goal)):
        if was != is_now:
            yield f"The {end} was {was!r}, and is now {is_now!r}."
    for name in {**then.places, **now.places}:
        places = [
            f"at {list(each.places[name])}" if name in each.places else "absent" for each in (then, now)
        ]
        locks = [each.locks.get(name, 0) for each in (then, now)]
        if places[0] != places[1]:
            yield f"On the map, {name!r} was {places[0]}, and is now {places[1]}."
        elif locks[0] != locks[1]:
            yield f"The lock on {name!r} wanted {plural(locks[0], 'room')}, and now wants {locks[1]:,}."


def _mismatch_lines(result: ReplayResult) -> Iterator[str]:
    heading = "At the end:" if result.mismatches and result.difference else ""
    if result.checkpoints:
        number, checkpoint = result.checkpoints[0][:2]
        heading = f"At {checkpoint_title(number, checkpoint)}, after action {checkpoint.action:,}:"
    if heading:
        yield heading
    for key, expected, actual in result.mismatches:
        yield f"{'  ' * bool(heading)}{key}: expected {_show(expected)}, got {_show(actual)}"
    if later := result.checkpoints[1:]:
        titles = ", ".join([checkpoint_title(*each[:2]) for each in later[:_MOST_LISTED]])
        more = f", and {len(later) - _MOST_LISTED:,} more" * (len(later) > _MOST_LISTED)
        yield f"Also failing: {titles}{more}."


def _outcome_line(wrong_outcome: WrongOutcome) -> str:
    expected, summary, action = wrong_outcome
    outcome, cause, are_two = summary["outcome"], summary["cause"], "lala" in summary
    victim, place = victim_of(summary)
    when = f"on action {action:,}" if action else "before the first action"
    if cause in KINDS:
        now = f"{KINDS[cause].title} now kills {victim} at {place}, {when}"
    elif cause:
        now = f"{victim} is now {cause} at {place}, {when}"
    elif outcome == "won":
        now = f"{'Lolo and Lala now win' if are_two else 'Lolo now wins'}, {when}"
    else:
        now = f"The moves now leave {whereabouts(summary)}, still playing"
    who = "he" if not are_two else "one of them" if expected == "dead" else "they"
    return f"{now}; {who} {_EXPECTED[expected]}." if expected and expected != outcome else f"{now}."


def tile_words(tile: Tile) -> str:
    return _tile(legend_entry(tile))


def _tile(entry: dict[str, Any] | str) -> str:
    """A legend's entry in words, such as "gol facing left on sand"."""
    if isinstance(entry, str):
        return entry
    return " ".join([value if key == "kind" else f"{key} {_tile(value)}" for key, value in entry.items()])


def _difference_lines(difference: Difference) -> Iterator[str]:
    count, move, tick, starts_differently, recorded, actual, pieces, room = difference
    others = [_compared(*piece) for piece in pieces or ()]
    if len(others) > _MOST_LISTED:
        others[_MOST_LISTED:] = [f"  and {len(others) - _MOST_LISTED:,} more"]
    heroes = "Lolo and Lala" if "lala" in (recorded or {}) and "lala" in (actual or {}) else "Lolo"
    if not count:
        yield f"The pieces start differently, though each action still does the same for {heroes}."
        yield from others
        return
    move = shorten(move.removeprefix("(").removesuffix(")"), _LONGEST_MOVE, placeholder=" ...")
    named = f"Action {count}{f' ({move})' * bool(move)}, at tick {tick}{f' in {room!r}' * bool(room)},"
    yield f"{named} is the first that went differently{f' for {heroes}' * starts_differently}:"
    if recorded is None:
        yield "  the recording ends before it"
    elif actual is None:
        yield "  it was recorded, but this game ends before it"
    elif recorded == actual and pieces == ():
        yield "  every piece is where it was recorded; a timer, a step under way or a tile differs"
    elif recorded == actual and pieces is None:
        yield (
            "  Lolo is where he was recorded, so it is his facing, his shots or another piece that differs"
            if heroes == "Lolo"
            else "  both are where they were recorded, so a facing, their shots or another piece differs"
        )
    else:
        for key, value in recorded.items():
            if value != actual.get(key):
                yield _compared(key, value, actual.get(key))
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
    if isinstance(value, Range):
        return " and ".join([f"at {'least' if name == 'min' else 'most'} {value[name]}" for name in value])
    return "none" if value is None else json.dumps(value)


def tally(results: Sequence[ReplayResult]) -> dict[str, int]:
    counts = Counter(result.status for result in results)
    return {
        "passed": counts["passed"],
        "failed": counts["failed"],
        "errors": counts["error"],
        "updated": counts["updated"],
    }


def wins_lost(results: Sequence[ReplayResult]) -> int:
    """How many replays were updated from a win to something else."""
    return sum(result.lost_win for result in results)


def tally_line(results: Sequence[ReplayResult]) -> str:
    counts = tally(results)
    parts = [
        plural(count, "error") if name == "errors" else f"{count:,} {name}"
        for name, count in counts.items()
        if count
    ]
    lost = wins_lost(results)
    warning = f"; {plural(lost, 'win')} lost" if lost else ""
    return f"Verified {plural(len(results), 'replay')}: {', '.join(parts)}{warning}."


def junit_case(result: ReplayResult) -> Case:
    if result.ok:
        return Case("replays", result.file, result.seconds)
    return Case(
        "replays",
        result.file,
        result.seconds,
        "failure" if result.status == "failed" else "error",
        report(result),
    )


def coverage_lines(missed: Uncovered) -> Iterator[str]:
    if not any(missed):
        yield "Coverage: every room is played, and every kind and event is met."
    if missed.rooms:
        yield f"No replay plays {plural(len(missed.rooms), 'room')}:"
        yield from [f"  {printable(room)}" for room in missed.rooms]
    for noun, names in (("kind", missed.kinds), ("event", missed.events)):
        if names:
            yield f"No replay meets {plural(len(names), noun)}:"
            yield fill(", ".join(names), 100, initial_indent="  ", subsequent_indent="  ")
