"""Checking one replay against what it expects and what it recorded."""

from __future__ import annotations

import time
from typing import Any, Literal, NamedTuple

from lolo.files.mistakes import FileError, Mistake
from lolo.files.replay.expect import Mismatch, mismatches
from lolo.files.replay.pieces import piece_differences
from lolo.files.replay.reading import Replay, load_replay
from lolo.files.replay.recording import Recording, moves_checksum, play_and_fingerprint, record
from lolo.files.replay.room_edits import TileEdit, edited_tile
from lolo.files.room.layout import room_checksum
from lolo.files.text import AnyPath, reason
from lolo.picture.text import draw_state
from lolo.rules import RULES_VERSION
from lolo.rules.playable import Playable

Status = Literal["passed", "failed", "error", "updated"]
EXPECTS_NOTHING = 'this replay expects nothing; add an [expect] table, with a key such as outcome = "won"'


class Difference(NamedTuple):
    """Where a game first leaves its recording. Action 0 is the start, before any action."""

    action: int
    move: str
    tick: int
    starts_differently: bool
    recorded: dict[str, Any] | None  # how things stood with Lolo; None if the recording had ended
    actual: dict[str, Any] | None  # None if this game has ended
    pieces: tuple[Mismatch, ...] | None  # what else differs; None if that was not recorded


class Changes(NamedTuple):
    """What is no longer as it was when the game was recorded."""

    room: bool
    moves: bool
    recorded_rules: int

    @property
    def rules(self) -> bool:
        return self.recorded_rules != RULES_VERSION

    @property
    def edited(self) -> bool:
        """New rules alone are no news about a game that plays the same."""
        return self.room or self.moves


class WrongOutcome(NamedTuple):
    """How a game ends, when that is not how it should."""

    expected: str | None  # the outcome, if the replay gives one
    outcome: str
    cause: str | None
    lolo: list[float]
    action: int  # how many were played


class ReplayResult(NamedTuple):
    """A replay that `failed` was played and went wrong; one with an `error` could not be played."""

    file: str
    status: Status
    seconds: float = 0
    mistakes: tuple[Mistake, ...] = ()
    mismatches: tuple[Mismatch, ...] = ()
    difference: Difference | None = None
    changes: Changes | None = None  # None unless it was recorded
    ended_early: tuple[int, int] | None = None  # the action on which the room ended, and how many there are
    drawing: str = ""  # the room at the difference, or else at the end
    crash: str = ""  # the traceback, if the rules crashed
    wrong_outcome: WrongOutcome | None = None
    edit: TileEdit | None = None  # how the room differs from the recorded one, if that can be known

    @property
    def ok(self) -> bool:
        return self.status in ("passed", "updated")

    @property
    def lost_win(self) -> bool:
        """Whether an update has replaced a win with something else."""
        wrong_outcome = self.wrong_outcome
        return (
            self.status == "updated"
            and wrong_outcome is not None
            and wrong_outcome.expected == "won" != wrong_outcome.outcome
        )


def verify(path: AnyPath, update: bool = False) -> ReplayResult:
    """Check a replay's file. It never raises. With `update`, the file is made to expect what happens now."""
    began, file = time.perf_counter(), str(path)
    try:
        result = verify_replay(load_replay(path), file)
        if update and (not result.ok or (result.changes and result.changes.edited)):
            from lolo.files.replay.updating import update_replay  # tomlkit is slow to import

            update_replay(path)
            result = result._replace(status="updated", mistakes=())
    except FileError as error:
        result = ReplayResult(file, "error", mistakes=tuple(error.mistakes))
    except OSError as error:
        result = ReplayResult(
            file, "error", mistakes=(Mistake(file, 1, 1, f"cannot update it: {reason(error)}"),)
        )
    except Exception:  # a replay that reproduces a crash must not stop the others
        from traceback import format_exc

        result = ReplayResult(file, "error", crash=format_exc())
    return result._replace(seconds=time.perf_counter() - began)


def verify_replay(replay: Replay, file: str = "replay") -> ReplayResult:
    room, actions, expect, recording = replay
    game = replay.start()
    changes, as_recorded = None, True
    if recording is None:
        game.play(actions)
    else:
        as_recorded = play_and_fingerprint(game, actions) == recording.fingerprints
        changes = Changes(
            recording.room != room_checksum(room), recording.moves != moves_checksum(actions), recording.rules
        )
    if not expect:
        return ReplayResult(file, "failed", mistakes=(Mistake(file, 1, 1, EXPECTS_NOTHING),), changes=changes)
    wrong = tuple(mismatches(expect, game.summary()))
    if as_recorded and not wrong:
        return ReplayResult(file, "passed", changes=changes)
    early_end = _early_end(replay)
    wrong_outcome = _wrong_outcome(replay, game, early_end[0] if early_end else len(actions))
    edit = edited_tile(room, recording.room) if recording and changes and changes.room else None
    difference = None
    if recording is not None and not as_recorded:
        difference, game = _first_difference(replay, recording)
    return ReplayResult(
        file,
        "failed",
        mismatches=wrong,
        difference=difference,
        changes=changes,
        ended_early=early_end,
        drawing=draw_state(game.current),
        wrong_outcome=wrong_outcome,
        edit=edit,
    )


def _wrong_outcome(replay: Replay, end: Playable, played: int) -> WrongOutcome | None:
    expected, recording, summary = replay.expect.get("outcome"), replay.recording, end.summary()
    if expected is None and recording and (last := recording.point_after(recording.length)):
        expected = last.summary()["outcome"]
    same_killer = summary["cause"] is None or replay.expect.get("cause", summary["cause"]) == summary["cause"]
    if expected in (None, summary["outcome"]) and same_killer:
        return None
    return WrongOutcome(expected, summary["outcome"], summary["cause"], summary["lolo"], played)


def _first_difference(replay: Replay, then: Recording) -> tuple[Difference, Playable]:
    now, _ = record(replay.start(), replay.actions)
    # Once the pieces start elsewhere every fingerprint differs, and only Lolo's trail can tell.
    starts_differently = now.start != then.start
    count = (
        then.first_trail_difference(now) if starts_differently else then.first_state_difference(now)
    ) or 0
    game = replay.start()
    game.play(replay.actions[:count])
    recorded, actual = [
        point and point.summary() for point in (then.point_after(count), now.point_after(count))
    ]
    move = replay.actions[count - 1 : count]
    pieces = piece_differences(then.pieces, count, game) if actual else None
    return Difference(count, move, game.tick, starts_differently, recorded, actual, pieces), game


def _early_end(replay: Replay) -> tuple[int, int] | None:
    game = replay.start()
    for count, action in enumerate(replay.actions):
        if game.over:
            return count, len(replay.actions)
        game.act(action)
    return None
