"""Adding a checkpoint to a replay's file, while keeping its comments and all that it checks."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from lolo.files.replay.reading import REPLAY_FORMAT, Checkpoint, ReplayError, read_replay
from lolo.files.replay.saving import whole_summary
from lolo.files.replay.updating import cannot_rewrite, rewrite_replay
from lolo.files.text import AnyPath
from lolo.files.toml.revising import insert_above, item, keeping_comments, put, written_key
from lolo.files.toml.writing import pairs_text, value_text
from lolo.rules.moves import format_moves, group_around

# A comment, or a move: its letter, any space and comments before its count, and the count.
_MOVE = re.compile(r"#.*|([A-Za-z(|)])(?:((?:\s|#.*+)*+)([0-9]+))?")
_EXPECT_HEADER = re.compile(r"""^[ \t]*\[\[?[ \t]*(?=["']?expect\b)""", re.IGNORECASE | re.MULTILINE)


def add_checkpoint(path: AnyPath, action: int, name: str) -> None:
    """Have a replay expect, after so many actions, the summary that it has there now.

    A place inside a group stands for the group's end.
    Raises ReplayError or OSError, and then the file is unchanged.
    """
    rewrite_replay(path, partial(text_with_checkpoint, action=action, name=name))


def text_with_checkpoint(text: str, path: AnyPath, action: int, name: str) -> str:
    replay = read_replay(text, path)
    if not 0 <= action <= len(replay.actions):
        raise ReplayError.about(path, f"there is no action {action:,}; the last is {len(replay.actions):,}")
    action = group_around(replay.actions, action)[1]
    game = replay.start()
    game.play(replay.actions[:action])
    new, old = Checkpoint(name, action, whole_summary(game)), replay.expectations
    index = min(sum(each.action <= action for each in old), len(old) - 1)
    before = old[index - 1].action if index else 0
    try:
        revised = text if replay.checkpoints else _as_one_checkpoint(text)
        revised = keeping_comments(_inserted(revised, index, action - before, new), text)
        after = read_replay(revised, path)
    except (TOMLKitError, ReplayError):
        raise cannot_rewrite(path) from None
    wanted = (*old[:index], new, *old[index:])
    if after != replay._replace(checkpoints=wanted):
        raise cannot_rewrite(path)
    return revised


def _as_one_checkpoint(text: str) -> str:
    """A replay with its `moves` and `expect` moved under [[checkpoints]]."""
    document = tomlkit.parse(text)
    header = _EXPECT_HEADER.search(text)
    lines = "[[checkpoints]]\n"
    for name in ("moves",) if header else ("moves", "expect"):
        if (key := written_key(document, name)) in document:
            value: Any = document.pop(key)
            if isinstance(value, tomlkit.items.String | tomlkit.items.InlineTable):
                lines += f"{key} = {value.as_string()}{value.trivia.comment_ws}{value.trivia.comment}\n"
            else:  # dotted keys
                lines += f"{key} = {value_text(value.unwrap())}\n"
    text = tomlkit.dumps(document)
    if header := _EXPECT_HEADER.search(text):
        start = header.start()
        return text[:start] + lines + "\n" + _EXPECT_HEADER.sub(r"\g<0>checkpoints.", text[start:])
    return f"{text.rstrip()}\n\n{lines}"


def _inserted(text: str, index: int, count: int, new: Checkpoint) -> str:
    """The text with a new checkpoint, which takes the first `count` actions of the one at that index."""
    document = tomlkit.parse(text)
    put(document, "format", REPLAY_FORMAT)
    key = written_key(document, "checkpoints")
    tables: Any = document[key]
    first, rest = _split_moves(tables[index].get(written_key(tables[index], "moves"), ""), count)
    put(tables[index], "moves", rest)
    table = ({"name": new.name} if new.name else {}) | {"moves": first, "expect": new.expect}
    if not isinstance(tables, AoT):
        tables.insert(index, item(table))
        return tomlkit.dumps(document)
    return insert_above(tomlkit.dumps(document), (key, index), f"\n[[{key}]]\n{pairs_text(table)}")


def _split_moves(moves: str, count: int) -> tuple[str, str]:
    """Moves as they were typed, comments included, cut after so many actions."""
    for move in _MOVE.finditer(moves):
        letter, between, digits = move.groups("")
        if not letter:
            continue
        length = int(digits.lstrip("0") or 0) if digits else 1
        if count < length:
            head = moves[: move.start()] + format_moves(letter * count)
            rest = f"{letter}{between}{length - count}" if count else move[0]
            return head.rstrip(), rest + moves[move.end() :]
        count -= length
    return moves, ""
