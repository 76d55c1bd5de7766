"""Accepting a replay's new results, while keeping its comments and its layout."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.exceptions import TOMLKitError

from lolo.files.atomic import write_atomically
from lolo.files.mistakes import quote
from lolo.files.replay.comparing import actual_values, matches
from lolo.files.replay.expect import NO_CAUSE, NULLABLE_KEYS, Range
from lolo.files.replay.reading import MAX_REPLAY_BYTES, Replay, ReplayError, read_replay
from lolo.files.replay.recording import record
from lolo.files.text import AnyPath, check_size, decode, encode_like, read_bytes
from lolo.files.toml.revising import Table, item, keeping_comments, written_key


class _Unknowable(Exception):
    """An expectation is about something that is not there, so only a person can say what it should be."""


def update_replay(path: AnyPath) -> None:
    rewrite_replay(path, updated_text)


def rewrite_replay(path: AnyPath, revise: Callable[[str, AnyPath], str]) -> None:
    """Change a replay's text, and keep its line ends and byte-order mark."""
    original = read_bytes(path, MAX_REPLAY_BYTES, ReplayError)
    data = encode_like(revise(decode(original, path, ReplayError), path), original)
    check_size(len(data), MAX_REPLAY_BYTES, path, ReplayError)
    write_atomically(path, data)


def cannot_rewrite(path: AnyPath) -> ReplayError:
    return ReplayError.about(path, "this file's layout cannot be kept, so it is unchanged; edit it by hand")


def updated_text(text: str, path: AnyPath = "replay") -> str:
    """A replay that expects what happens now: for the keys that it has, or for all of them if it has none."""
    replay = read_replay(text, path)
    recording = record(replay.start(), replay.actions)[0] if replay.recording else None
    actuals = _actual_at_checkpoints(replay)
    try:
        document = tomlkit.parse(text)
        holders: Any = document[written_key(document, "checkpoints")] if replay.checkpoints else [document]
        for holder, checkpoint, actual in zip(holders, replay.expectations, actuals, strict=True):
            _update_expect(holder, checkpoint.expect, actual, is_recorded=recording is not None)
        if recording and replay.recording:
            table, before = _table(document, "recording"), replay.recording.table()
            for key, value in recording.table().items():
                _merge(table, written_key(table, key), before[key], value)
        text = keeping_comments(tomlkit.dumps(document), text)
        updated = read_replay(text, path)
    except _Unknowable as error:
        message = f"{error.args[0]}, so this file is unchanged; edit it by hand"
        raise ReplayError.about(path, message) from None
    except (TOMLKitError, ReplayError):
        raise cannot_rewrite(path) from None
    same_game = (updated.room, updated.actions, updated.recording) == (*replay[:2], recording)
    if not same_game or [each[:2] for each in updated.checkpoints] != [
        each[:2] for each in replay.checkpoints
    ]:
        raise cannot_rewrite(path)
    for checkpoint, actual in zip(updated.expectations, actuals, strict=True):
        if not checkpoint.expect or not matches(checkpoint.expect, actual):
            raise cannot_rewrite(path)
    return text


def _actual_at_checkpoints(replay: Replay) -> list[dict[str, Any]]:
    game, played, actuals = replay.start(), 0, []
    for _, action, expect in replay.expectations:
        game.play(replay.actions[played:action])
        played = action
        actuals.append(actual_values(expect, game))
    return actuals


def _update_expect(holder: Table, expect: dict[str, Any], actual: dict[str, Any], is_recorded: bool) -> None:
    if not expect and written_key(holder, "expect") not in holder and not isinstance(holder, TOMLDocument):
        holder["expect"] = _item({key: value for key, value in actual.items() if value is not None})
        return
    table = _table(holder, "expect")
    for key, value in actual.items():
        newly_dead = is_recorded and key in NULLABLE_KEYS and "outcome" in expect
        if key in expect:
            _merge(table, written_key(table, key), expect[key], value)
        elif value is not None and (newly_dead or not expect):
            table[key] = _item(value)


def _merge(holder: Any, key: str | int, old: Any, new: Any) -> None:
    """Change as little as will do, since a comment may stand inside a list. A range is only widened."""
    if matches(old, new):
        return
    if isinstance(old, Range):
        bound = "min" if new < old.get("min", new) else "max"
        holder[key][written_key(holder[key], bound)] = new
    elif isinstance(old, dict | list) and not isinstance(new, type(old)):
        raise _Unknowable(f"{quote(key)} picks {'several pieces' if new else 'no piece'} now")
    elif isinstance(old, dict):
        if new.get("kind", "") is None:
            raise _Unknowable(f"there is no tile at {new['at']}")
        for name in old:
            _merge(holder[key], written_key(holder[key], name), old[name], new[name])
    elif isinstance(old, list) and old and new and not isinstance(old[0], str):
        items = holder[key]
        for index in range(min(len(old), len(new))):
            _merge(items, index, old[index], new[index])
        for index in reversed(range(len(new), len(old))):
            del items[index]
        for added in new[len(old) :]:
            items.append(added if isinstance(items, tomlkit.items.AoT) else _item(added))
    else:
        holder[key] = _item(new)


def _item(value: object) -> object:
    return item(NO_CAUSE if value is None else value)


def _table(document: Table, name: str) -> Any:
    return document.setdefault(written_key(document, name), tomlkit.table())
