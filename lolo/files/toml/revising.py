"""Changing a few values of a TOML text that a person wrote, and leaving the rest as it was."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, MutableMapping, MutableSequence, Sequence
from difflib import SequenceMatcher
from typing import Any, TypeVar

import tomlkit

from lolo.files.toml.positions import Keys, Positions, comments
from lolo.files.toml.reading import plain_word
from lolo.files.toml.writing import value_text

Table = MutableMapping[str, Any]  # one of tomlkit's, which remembers its layout
_Value = TypeVar("_Value", bound=Hashable)


def written_key(table: Table, name: str) -> str:
    """The key as this table spells it."""
    return next((key for key in table if plain_word(key) == name), name)


def item(value: object) -> Any:
    return tomlkit.value(value_text(value))


def put(table: Table, name: str, value: object) -> None:
    """Set a key, or with None remove it."""
    key = written_key(table, name)
    if value is None:
        table.pop(key, None)
    elif key not in table or table[key] != value:
        table[key] = item(value)


def revise_format(table: Table, old: int, new: int) -> str:
    """Bring `format` up to date, given the versions that the old and the new contents need.

    A file may leave the key out. Returns the line to add if such a file now needs a later version.
    """
    if written_key(table, "format") in table:
        put(table, "format", new)
        return ""
    return f"format = {new}\n" if new > old else ""


def revise_list(
    items: MutableSequence[Any],
    old: Sequence[_Value],
    new: Sequence[_Value],
    make: Callable[[_Value], object],
) -> None:
    """Turn items that mean `old` into items that mean `new`, touching as few as possible."""
    for change, start, end, first, last in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
        if change != "equal":
            kept = min(end - start, last - first)
            for index in range(kept):
                items[start + index] = make(new[first + index])
            for index in reversed(range(start + kept, end)):
                del items[index]
            for index in range(kept, last - first):
                items.insert(start + index, make(new[first + index]))


def paragraph_start(text: str, offset: int) -> int:
    """Where a line begins, with the comments and blank lines just above it, unless they head the file."""
    line_start = start = text.rfind("\n", 0, offset) + 1
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        if text[above:start].strip()[:1] not in ("", "#"):
            return start
        start = above
    return line_start


def insert_above(text: str, keys: Keys, lines: str) -> str:
    """Adds lines above a key. tomlkit would put them last, below comments about the next table."""
    start = paragraph_start(text, Positions(text, [keys]).of_key(keys))
    return text[:start] + lines + text[start:]


def keeping_comments(text: str, original: str) -> str:
    """The text, followed by any comment of the original whose own line has gone."""
    lost = Counter(comments(original)) - Counter(comments(text))
    return text.rstrip("\n") + "\n\n" + "\n".join(lost.elements()) + "\n" if lost else text
