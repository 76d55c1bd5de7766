"""Accepting a replay's new results, while keeping its comments and its layout."""

from __future__ import annotations

from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from lolo.files.replay.expect import NO_CAUSE, mismatches
from lolo.files.replay.reading import MAX_REPLAY_BYTES, ReplayError, read_replay
from lolo.files.replay.recording import record
from lolo.files.text import AnyPath, check_size, decode, encode_like, read_bytes, write_atomically
from lolo.files.toml.revising import Table, item, keeping_comments, written_key


def update_replay(path: AnyPath) -> None:
    original = read_bytes(path, MAX_REPLAY_BYTES, ReplayError)
    data = encode_like(updated_text(decode(original, path, ReplayError), path), original)
    check_size(len(data), MAX_REPLAY_BYTES, path, ReplayError)
    write_atomically(path, data)


def updated_text(text: str, path: AnyPath = "replay") -> str:
    """A replay that expects what happens now: for the keys that it has, or for all of them if it has none."""
    replay = read_replay(text, path)
    recording = record(replay.start(), replay.actions)[0] if replay.recording else None
    end = replay.start()
    end.play(replay.actions)
    summary = end.summary()
    try:
        document = tomlkit.parse(text)
        expect = _table(document, "expect")
        for key, value in summary.items():
            newly_dead = recording and key == "cause" and "outcome" in replay.expect
            if key in replay.expect:
                _merge(expect, written_key(expect, key), replay.expect[key], value)
            elif value is not None and (newly_dead or not replay.expect):
                expect[key] = _item(value)
        if recording and replay.recording:
            table, before = _table(document, "recording"), replay.recording.table()
            for key, value in recording.table().items():
                _merge(table, written_key(table, key), before[key], value)
        text = keeping_comments(tomlkit.dumps(document), text)
        updated = read_replay(text, path)
        sound = updated.expect and not any(mismatches(updated.expect, summary))
    except (TOMLKitError, ReplayError):
        sound = False
    if not sound or (updated.room, updated.actions, updated.recording) != (*replay[:2], recording):
        raise ReplayError.about(
            path, "this file's layout cannot be kept, so it is unchanged; edit it by hand"
        )
    return text


def _merge(holder: Any, key: str | int, old: Any, new: Any) -> None:
    """Change as little as will do, since a comment may stand inside a list."""
    if old == new:
        return
    if isinstance(old, dict):
        for name in old:
            _merge(holder[key], written_key(holder[key], name), old[name], new[name])
    elif key != "at" and isinstance(old, list) and old and new:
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
