"""Turning TOML text into a table, or into one located mistake that says how to mend its syntax."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from lolo.files.mistakes import FileError, Mistake, quote
from lolo.files.text import NOT_UTF_8

_HARMLESS_LENGTH = 4096  # no shorter text can keep tomllib busy for long


def parse_toml(text: str, file: object, error: type[FileError] = FileError) -> dict[str, Any]:
    if len(text) > _HARMLESS_LENGTH:
        _refuse_excess(text, file, error)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as cause:
        raise error([_syntax_mistake(text, str(file), str(cause))]) from None
    except (RecursionError, ValueError) as cause:
        _refuse_excess(text, file, error)
        raise error.about(file, f"this is not TOML: {cause}") from None


def _refuse_excess(text: str, file: object, error: type[FileError]) -> None:
    from lolo.files.toml.positions import find_excess, lines_and_columns

    if excess := find_excess(text):
        offset, message = excess
        raise error.about(file, message, *next(lines_and_columns(text, [offset])))


def _syntax_mistake(text: str, file: str, complaint: str) -> Mistake:
    lines = text.split("\n")
    # Before Python 3.14, the position is only in the message.
    complaint, _, place = complaint.rpartition(" (at ")
    line, column = [int(number) for number in re.findall(r"\d+", place)] or [len(lines), len(lines[-1]) + 1]
    found = lines[line - 1][column - 1 : column]
    message = f"this is not TOML: {complaint[:1].lower()}{complaint[1:200]}"
    if "\0" in text:
        message = NOT_UTF_8
    elif found and found in "\u201c\u201d\u201e\u2018\u2019":
        message += '; use straight quotes, as in "text"'
    elif found == "`":
        message += "; remove the ``` lines that came with it"
    elif found.isspace() and not found.isascii():
        message += f"; {quote(found)} is not an ordinary space"
    elif complaint == "Invalid value" and found.isalpha():
        message += "; put text in quotes"
    elif complaint.startswith(("Unescaped", "Invalid hex")):
        message += "; write text that holds a backslash in 'single quotes'"
    elif complaint.startswith("Cannot overwrite"):
        message += "; this key is given twice"
    elif complaint == "Unterminated string" or complaint.startswith("Illegal character '\\n'"):
        message += "; a closing quote is missing"
    return Mistake(file, line, column, message)
