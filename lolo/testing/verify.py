"""Checking one replay against what it expects and what it recorded."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from lolo.files.mistakes import FileError, Mistake, printable
from lolo.files.replay.comparing import Mismatch, actual_values, mismatches
from lolo.files.replay.games import checksum_of
from lolo.files.replay.pieces import piece_differences
from lolo.files.replay.reading import Checkpoint, Replay, load_replay
from lolo.files.replay.recording import Recording, moves_checksum, play_and_fingerprint, record
from lolo.files.replay.room_edits import LabyrinthEdits, RoomEdits, labyrinth_edits, room_edits
from lolo.files.text import AnyPath, reason
from lolo.picture.text import draw_state
from lolo.rules import RULES_VERSION
from lolo.rules.labyrinth import Journey, Labyrinth
from lolo.rules.moves import format_moves, group_around
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.testing.coverage import Covered, covered_by

if TYPE_CHECKING:
    from lolo.files.replay.zipped import ZippedFile

Status = Literal["passed", "failed", "error", "updated"]
EXPECTS_NOTHING = 'this replay expects nothing; add an [expect] table, with a key such as outcome = "won"'


class Difference(NamedTuple):
    """Where a game first leaves its recording. Action 0 is the start, before any action."""

    action: int
    move: str  # a group is one move, and ends at that action
    tick: int
    starts_differently: bool
    recorded: dict[str, Any] | None  # how things stood with the heroes; None if the recording had ended
    actual: dict[str, Any] | None  # None if this game has ended
    pieces: tuple[Mismatch, ...] | None  # what else differs; None if that was not recorded
    room: str | None = None  # the one that he is in, in a labyrinth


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
    summary: dict[str, Any]
    action: int  # how many were played

    @property
    def outcome(self) -> str:
        return str(self.summary["outcome"])


class FailedCheckpoint(NamedTuple):
    number: int  # from 1
    checkpoint: Checkpoint
    mismatches: tuple[Mismatch, ...]
    actual: dict[str, Any]  # the summary there


class ReplayResult(NamedTuple):
    """A replay that `failed` was played and went wrong; one with an `error` could not be played."""

    file: str
    status: Status
    seconds: float = 0
    mistakes: tuple[Mistake, ...] = ()
    mismatches: tuple[Mismatch, ...] = ()  # at the first checkpoint that failed, or else at the end
    checkpoints: tuple[FailedCheckpoint, ...] = ()
    difference: Difference | None = None
    changes: Changes | None = None  # None unless it was recorded
    ended_early: tuple[int, int] | None = None  # the action on which the room ended, and how many there are
    drawing: str = ""  # the room at the difference, or else where `mismatches` were found
    crash: str = ""  # the traceback, if the rules crashed
    wrong_outcome: WrongOutcome | None = None
    room: Room | Labyrinth | None = None  # if it failed
    edits: RoomEdits = RoomEdits()  # since the recording
    covered: Covered | None = None  # if that was asked for
    labyrinth_edits: LabyrinthEdits | None = None  # in place of `edits`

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


def verify(path: AnyPath | ZippedFile, update: bool = False, coverage: bool = False) -> ReplayResult:
    """Check a replay's file. It never raises. With `update`, the file is made to expect what happens now."""
    began, file = time.perf_counter(), str(path)
    try:
        replay = path.load_replay() if isinstance(path, tuple) else load_replay(path)
        result = verify_replay(replay, file)
        if coverage:
            result = result._replace(covered=covered_by(replay))
        if update and (not result.ok or (result.changes and result.changes.edited)):
            if isinstance(path, tuple):
                raise FileError.about(file, "a replay in a zip cannot be updated; unzip it first")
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
    """Play a replay, and compare it with each of its checkpoints and with its recording."""
    room, actions, recording = replay.room, replay.actions, replay.recording
    game, played, prints = replay.start(), 0, bytearray()
    failed: list[FailedCheckpoint] = []
    shown = game  # at the first checkpoint that fails, or else at the end
    for number, checkpoint in enumerate(replay.expectations, 1):
        part = actions[played : checkpoint.action]
        if recording is None:
            game.play(part)
        else:
            prints += play_and_fingerprint(game, part, played)
        played, actual = checkpoint.action, actual_values(checkpoint.expect, game)
        if wrong := tuple(mismatches(checkpoint.expect, actual)):
            shown = shown if failed else game.copy()
            failed.append(FailedCheckpoint(number, checkpoint, wrong, actual))
    changes = None
    if recording is not None:
        changes = Changes(
            recording.room != checksum_of(room), recording.moves != moves_checksum(actions), recording.rules
        )
    if message := _why_no_test(replay):
        return ReplayResult(file, "failed", mistakes=(Mistake(file, 1, 1, message),), changes=changes)
    as_recorded = recording is None or prints == recording.fingerprints
    if as_recorded and not failed:
        return ReplayResult(file, "passed", changes=changes)
    early_end = _early_end(replay)
    difference, edits, in_labyrinth = None, RoomEdits(), None
    if recording is not None and not as_recorded:
        difference, shown = _first_difference(replay, recording)
    if recording and changes and changes.room:
        if isinstance(room, Room):
            edits = room_edits(room, recording.pieces, recording.room)
        else:
            in_labyrinth = labyrinth_edits(room, recording.pieces, recording.room)
    return ReplayResult(
        file,
        "failed",
        mismatches=failed[0].mismatches if failed else (),
        checkpoints=tuple(failed) if replay.checkpoints else (),
        difference=difference,
        changes=changes,
        ended_early=early_end,
        drawing=draw_state(shown.current),
        wrong_outcome=_wrong_outcome(replay, failed, game, early_end[0] if early_end else len(actions)),
        room=room,
        edits=edits,
        labyrinth_edits=in_labyrinth,
    )


def checkpoint_title(number: int, checkpoint: Checkpoint) -> str:
    """How a report names it. Checkpoints count from 1."""
    return f"checkpoint {number}" + f' ("{printable(checkpoint.name)}")' * bool(checkpoint.name)


def _why_no_test(replay: Replay) -> str:
    for number, checkpoint in enumerate(replay.checkpoints, 1):
        if not checkpoint.expect:
            title = checkpoint_title(number, checkpoint)
            return f'{title} expects nothing; give it a line such as expect = {{ outcome = "playing" }}'
    return "" if replay.expect else EXPECTS_NOTHING


def _wrong_outcome(
    replay: Replay, failed: list[FailedCheckpoint], end: Playable, played: int
) -> WrongOutcome | None:
    """A lost win if there is one, or else the first wrong outcome. The game ended after `played` actions."""
    at_end, recording = replay.expect, replay.recording
    if recording and (last := recording.point_after(recording.length)):
        at_end = {"outcome": last.summary()["outcome"]} | at_end
    moments = [(each.checkpoint.expect, each.actual, each.checkpoint.action) for each in failed]
    wrong = []
    for expect, actual, action in [*moments, (at_end, end.summary(), played)]:
        expected, outcome, cause = expect.get("outcome"), actual["outcome"], actual["cause"]
        other_killer = cause is not None and expect.get("cause", expected and cause) != cause
        other_victim = cause is not None and expect.get("victim") not in (None, actual.get("victim"))
        if expected not in (None, outcome) or other_killer or other_victim:
            wrong.append(WrongOutcome(expected, actual, min(action, played)))
    return max(wrong, key=lambda each: (each.expected == "won", each.expected is not None), default=None)


def _first_difference(replay: Replay, then: Recording) -> tuple[Difference, Playable]:
    now, _ = record(replay.start(), replay.actions)
    # Once the pieces start elsewhere every fingerprint differs, and only the heroes' trail can tell.
    starts_differently = now.start != then.start
    count = (
        then.first_trail_difference(now) if starts_differently else then.first_state_difference(now)
    ) or 0
    count = group_around(replay.actions, count)[1]
    game = replay.start()
    game.play(replay.actions[:count])
    recorded, actual = [
        point and point.summary() for point in (then.point_after(count), now.point_after(count))
    ]
    move = format_moves(replay.actions[group_around(replay.actions, max(count - 1, 0))[0] : count])
    pieces = piece_differences(then.pieces, count, game) if actual else None
    room = game.room if isinstance(game, Journey) else None
    return Difference(count, move, game.tick, starts_differently, recorded, actual, pieces, room), game


def _early_end(replay: Replay) -> tuple[int, int] | None:
    game = replay.start()
    for count, action in enumerate(replay.actions):
        if game.over:
            return count, len(replay.actions)
        game.act(action)
    return None
