"""Writing TOML keys and values, each on a line of its own and safe to print."""

from __future__ import annotations

from collections.abc import Mapping

import tomli_w

from lolo.files.mistakes import printable


def pairs_text(table: Mapping[str, object]) -> str:
    return "".join([pair_text(key, value) for key, value in table.items()])


def pair_text(key: str, value: object) -> str:
    """One `key = value` line. tomli-w alone would give every legend entry and power a section of its own."""
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + value_text(value) + "\n"


def value_text(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join([pair_text(key, inner)[:-1] for key, inner in value.items()]) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(value_text, value)) + "]"
    # A multi-line string would read a CRLF back as a plain line end.
    multiline = isinstance(value, str) and "\r" not in value
    text = tomli_w.dumps({"v": value}, multiline_strings=multiline).removeprefix("v = ").removesuffix("\n")
    return text if text.isascii() else "".join(map(_visible, text))


def _visible(char: str) -> str:
    """tomli-w escapes only ASCII's control characters, but a terminal obeys others too."""
    return char if char.isascii() or printable(char) == char else f"\\U{ord(char):08x}"
