"""Where a TOML text's keys and values stand, which tomllib does not say."""

from __future__ import annotations

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterable, Iterator

Keys = tuple[str | int, ...]  # the way from the top of a document to a value, with keys as they are written

# A closing quote is optional, so that an unclosed string is passed once rather than tried again and again.
_LONG_STRING = r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}' + r"|'''(?:[^']++|'(?!''))*+'{0,5}"
_SHORT_STRING = r'"(?:[^"\\\n]++|\\.)*+"?' + r"|'[^'\n]*+'?"
_KEY_PART = rf"(?>[\w-]++|{_SHORT_STRING})"
_MAX_DEPTH = 16
_MAX_DIGITS = 600

_GAP = re.compile(r"(?:[\s,]++|#.*+)*+")
_PART = re.compile(rf"[ \t]*({_KEY_PART})[ \t]*(\.?)")
_PLAIN_VALUE = re.compile(rf"{_LONG_STRING}|{_SHORT_STRING}|[^,\]}}#\n]++")
_ESCAPE = re.compile(r"(\\\s++)|\\(?:u.{4}|U.{8}|x..|.)")
_TOKEN = re.compile(
    rf"{_LONG_STRING}|(?P<comment>#.*+)|(?P<key>(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{_MAX_DEPTH}}})"
    rf"|(?P<number>-?[\d_]{{{_MAX_DIGITS}}})|{_KEY_PART}|(?P<open>[\[{{])|(?P<close>[\]}}])"
)


def find_excess(text: str) -> tuple[int, str] | None:
    """The first place, in any text, that would exhaust tomllib's stack or patience, and why."""
    depth = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "number":
            return token.start(), "this number is too long"
        if token.lastgroup == "open":
            depth += 1
        elif token.lastgroup == "close":
            depth = max(depth - 1, 0)
        if token.lastgroup == "key" or depth > _MAX_DEPTH:
            return token.start(), "this is nested too deeply"
    return None


def comments(text: str) -> list[str]:
    return [token[0].rstrip() for token in _TOKEN.finditer(text) if token.lastgroup == "comment"]


def lines_and_columns(text: str, offsets: Iterable[int]) -> Iterator[tuple[int, int]]:
    """For offsets in rising order."""
    line, line_start, counted = 1, 0, 0
    for offset in offsets:
        line += text.count("\n", counted, offset)
        line_start = max(line_start, text.rfind("\n", counted, offset) + 1)
        counted = offset
        yield line, offset - line_start + 1


class Positions:
    """Offsets into a valid TOML text, for the wanted keys and those on the way to them."""

    def __init__(self, text: str, wanted: Iterable[Keys]) -> None:
        self._text = text
        self._wanted = {keys[:length] for keys in wanted for length in range(len(keys) + 1)}
        self._key_at: dict[Keys, int] = {(): 0}
        self._value_at: dict[Keys, int] = {}
        self._array_lengths: dict[Keys, int] = {}
        self._runs: dict[Keys, list[tuple[int, int]]] = {}
        self._scan()

    def of_key(self, keys: Keys) -> int:
        return self._key_at[self._nearest(keys)]

    def of_value(self, keys: Keys) -> int:
        return self._value_at.get(self._nearest(keys), self.of_key(keys))

    def in_string(self, keys: Keys, index: int) -> int:
        """Where one character of a string's value was typed."""
        if keys not in self._value_at:
            return self.of_key(keys)
        if keys not in self._runs:
            self._runs[keys] = self._find_runs(self._value_at[keys])
        runs = self._runs[keys]
        first, offset = runs[bisect_right(runs, index, key=lambda run: run[0]) - 1]
        return offset + index - first

    def _nearest(self, keys: Keys) -> Keys:
        """A key that is missing stands where its table does."""
        while keys not in self._key_at:
            keys = keys[:-1]
        return keys

    def _find_runs(self, start: int) -> list[tuple[int, int]]:
        """The index and offset at which each stretch between escapes begins."""
        text = self._text
        mark = text[start]
        opening = next(mark for mark in (mark * 3 + "\n", mark * 3, mark) if text.startswith(mark, start))
        runs = [(0, start + len(opening))]
        if mark == '"':
            for escape in _ESCAPE.finditer(text, start, _match(_PLAIN_VALUE, text, start).end()):
                index, offset = runs[-1]
                runs.append((index + escape.start() - offset + (0 if escape[1] else 1), escape.end()))
        return runs

    def _scan(self) -> None:
        text = self._text
        table: Keys = ()
        at = self._skip(0)
        while at < len(text):
            if text.startswith("[[", at):
                array, end = self._key((), at + 2)
                self._array_lengths[array] = self._array_lengths.get(array, 0) + 1
                table = (*array, self._array_lengths[array] - 1)
                self._note(self._key_at, table, at)
                at = end + 2
            elif text[at] == "[":
                table, end = self._key((), at + 1)
                at = end + 1
            else:
                at = self._pair(table, at)
            at = self._skip(at)

    def _key(self, keys: Keys, at: int) -> tuple[Keys, int]:
        while True:
            part = _match(_PART, self._text, at)
            name = part[1]
            if name[0] in "'\"":
                name = tomllib.loads(f"name = {name}")["name"] if "\\" in name else name[1:-1]
            keys = (*keys, name)
            self._note(self._key_at, keys, part.start(1))
            at = part.end()
            if not part[2]:
                return keys, at
            if keys in self._array_lengths:
                keys = (*keys, self._array_lengths[keys] - 1)

    def _pair(self, table: Keys, at: int) -> int:
        keys, equals = self._key(table, at)
        return self._value(keys, self._skip(equals + 1))

    def _value(self, keys: Keys, at: int) -> int:
        text = self._text
        self._note(self._key_at, keys, at)
        self._note(self._value_at, keys, at)
        if text[at] not in "[{":
            return _match(_PLAIN_VALUE, text, at).end()
        is_array = text[at] == "["
        at = self._skip(at + 1)
        index = 0
        while text[at] not in "]}":
            at = self._skip(self._value((*keys, index), at) if is_array else self._pair(keys, at))
            index += 1
        return at + 1

    def _note(self, places: dict[Keys, int], keys: Keys, at: int) -> None:
        if keys in self._wanted:
            places.setdefault(keys, at)

    def _skip(self, at: int) -> int:
        return _match(_GAP, self._text, at).end()


def _match(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    found = pattern.match(text, at)
    assert found, "tomllib has accepted this text"
    return found
