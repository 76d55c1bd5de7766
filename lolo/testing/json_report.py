"""The results of verifying replays, as `lolo verify --json` prints them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from lolo.files.mistakes import Mistake
from lolo.files.room.legend import legend_entry
from lolo.testing.report import report, tally, wins_lost
from lolo.testing.verify import Difference, ReplayResult


def as_json(results: Sequence[ReplayResult]) -> dict[str, Any]:
    ok = bool(results) and all(result.ok for result in results)
    replays = [_result_json(result) for result in results]
    return {"ok": ok, **tally(results), "wins_lost": wins_lost(results), "replays": replays}


def _result_json(result: ReplayResult) -> dict[str, Any]:
    changes = result.changes
    return {
        "file": result.file,
        "status": result.status,
        "lost_win": result.lost_win,
        "seconds": round(result.seconds, 6),
        "mistakes": list(map(Mistake.as_json, result.mistakes)),
        "failed_checkpoints": [
            {
                "number": number,
                "name": checkpoint.name,
                "action": checkpoint.action,
                "mismatches": [mismatch._asdict() for mismatch in wrong],
            }
            for number, checkpoint, wrong, _ in result.checkpoints
        ],
        "edited_tiles": list(_edited_tiles_json(result)),
        "mismatches": [mismatch._asdict() for mismatch in result.mismatches],
        "first_difference": result.difference and _difference_json(result.difference),
        "changed": changes and {"room": changes.room, "rules": changes.rules, "moves": changes.moves},
        "report": "" if result.status == "passed" else report(result),
    }


def _edited_tiles_json(result: ReplayResult) -> Iterator[dict[str, Any]]:
    rooms = result.labyrinth_edits.rooms if result.labyrinth_edits else {"": result.edits}
    for name, edits in rooms.items():
        for column, row, was, now in edits.tiles:
            edit = {"at": [column, row], "was": legend_entry(was), "now": legend_entry(now)}
            yield {"room": name, **edit} if name else edit


def _difference_json(difference: Difference) -> dict[str, Any]:
    pieces = difference.pieces
    fields = {key: value for key, value in difference._asdict().items() if key != "room" or value}
    return fields | {"pieces": None if pieces is None else [each._asdict() for each in pieces]}
