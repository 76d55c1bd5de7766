"""Checking one replay against what it expects and what it recorded."""

from __future__ import annotations

import time
from typing import Any, Literal, NamedTuple

from lolo.files.mistakes import FileError, Mistake
from lolo.files.replay.edits import TileEdit, edited_tile
from lolo.files.replay.expect import Mismatch, mismatches
from lolo.files.replay.pieces import other_pieces
from lolo.files.replay.reading import ROOMS_KEPT, Replay, load_replay
from lolo.files.replay.recording import Recording, moves_checksum, play_printing, record
from lolo.files.room.layout import room_checksum
from lolo.files.text import AnyPath, reason
from lolo.picture.text import draw_state
from lolo.rules import RULES_VERSION
from lolo.rules.room import Room
from lolo.rules.state import State, start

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


class Ending(NamedTuple):
    """How a game ends, when that is not how it should."""

    expected: str | None  # the outcome, if the replay gives one
    outcome: str
    cause: str | None
    lolo: list[float]
    action: int  # how many were played


class Verdict(NamedTuple):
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
    ending: Ending | None = None
    edit: TileEdit | None = None  # how the room differs from the recorded one, if that can be known

    @property
    def ok(self) -> bool:
        return self.status in ("passed", "updated")

    @property
    def lost_win(self) -> bool:
        """Whether an update has replaced a win with something else."""
        ending = self.ending
        return self.status == "updated" and ending is not None and ending.expected == "won" != ending.outcome


def verify(path: AnyPath, update: bool = False) -> Verdict:
    """Whatever is wrong is in the verdict. With `update`, the file is made to expect what happens now."""
    began, file = time.perf_counter(), str(path)
    try:
        verdict = judge(load_replay(path), file)
        if update and (not verdict.ok or (verdict.changes and verdict.changes.edited)):
            from lolo.files.replay.updating import update_replay  # tomlkit is slow to import

            update_replay(path)
            verdict = verdict._replace(status="updated", mistakes=())
    except FileError as error:
        verdict = Verdict(file, "error", mistakes=tuple(error.mistakes))
    except OSError as error:
        verdict = Verdict(
            file, "error", mistakes=(Mistake(file, 1, 1, f"cannot update it: {reason(error)}"),)
        )
    except Exception:  # a replay that reproduces a crash must not stop the others
        from traceback import format_exc

        verdict = Verdict(file, "error", crash=format_exc())
    return verdict._replace(seconds=time.perf_counter() - began)


def judge(replay: Replay, file: str = "replay") -> Verdict:
    room, actions, expect, recording = replay
    state = _start(room)
    changes, as_recorded = None, True
    if recording is None:
        state.play(actions)
    else:
        as_recorded = play_printing(state, actions) == recording.fingerprints
        changes = Changes(
            recording.room != room_checksum(room), recording.moves != moves_checksum(actions), recording.rules
        )
    if not expect:
        return Verdict(file, "failed", mistakes=(Mistake(file, 1, 1, EXPECTS_NOTHING),), changes=changes)
    wrong = tuple(mismatches(expect, state.summary()))
    if as_recorded and not wrong:
        return Verdict(file, "passed", changes=changes)
    early_end = _early_end(replay)
    ending = _ending(replay, state, early_end[0] if early_end else len(actions))
    edit = edited_tile(room, recording.room) if recording and changes and changes.room else None
    difference = None
    if recording is not None and not as_recorded:
        difference, state = _first_difference(replay, recording)
    return Verdict(
        file,
        "failed",
        mismatches=wrong,
        difference=difference,
        changes=changes,
        ended_early=early_end,
        drawing=draw_state(state),
        ending=ending,
        edit=edit,
    )


def _ending(replay: Replay, end: State, played: int) -> Ending | None:
    expected, recording, summary = replay.expect.get("outcome"), replay.recording, end.summary()
    if expected is None and recording and (last := recording.stand_after(recording.length)):
        expected = last.summary()["outcome"]
    same_killer = end.death is None or replay.expect.get("cause", summary["cause"]) == summary["cause"]
    if expected in (None, end.outcome) and same_killer:
        return None
    return Ending(expected, end.outcome, summary["cause"], summary["lolo"], played)


_starts: dict[int, State] = {}


def _start(room: Room) -> State:
    """Replays that name one file share its Room. They are kept by identity, since hashing a room is slow."""
    if id(room) not in _starts:
        if len(_starts) >= ROOMS_KEPT:
            _starts.clear()
        _starts[id(room)] = start(room)  # the state holds its room, so the id cannot be used again
    return _starts[id(room)].copy()


def _first_difference(replay: Replay, then: Recording) -> tuple[Difference, State]:
    now, _ = record(replay.room, replay.actions)
    # Once the pieces start elsewhere every fingerprint differs, and only Lolo's trail can tell.
    starts_differently = now.start != then.start
    count = (then.first_other_stride(now) if starts_differently else then.first_other_state(now)) or 0
    state = start(replay.room)
    state.play(replay.actions[:count])
    recorded, actual = [
        stand and stand.summary() for stand in (then.stand_after(count), now.stand_after(count))
    ]
    move = replay.actions[count - 1 : count]
    pieces = other_pieces(then.pieces, count, state) if actual else None
    return Difference(count, move, state.tick, starts_differently, recorded, actual, pieces), state


def _early_end(replay: Replay) -> tuple[int, int] | None:
    state = start(replay.room)
    for count, action in enumerate(replay.actions):
        if state.over:
            return count, len(replay.actions)
        state.act(action)
    return None
