"""Mistakes in a user's file, and the words that report them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Self

CODE_SOURCE = "share code"  # stands for the file in the mistakes of a share code
_QUOTED_LENGTH = 40
# Joiners shape emoji and some scripts; the rest are spaces. None can move or restyle other text.
_HARMLESS = "\u200c\u200d\u00a0\u202f\u3000"


class Mistake(NamedTuple):
    """Lines and columns count from 1. `tile` is the column and row of the tile at fault, if one is."""

    file: str
    line: int
    column: int
    message: str
    tile: tuple[int, int] | None = None

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line}:{self.column}: {self.message}")

    def as_json(self) -> dict[str, object]:
        return {"file": self.file, "line": self.line, "column": self.column, "message": self.message}


class FileError(ValueError):
    """A file that cannot be used. As text it is every mistake, one to a line."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = list(mistakes)
        super().__init__(self.mistakes)

    @classmethod
    def about(cls, file: object, message: str, line: int = 1, column: int = 1) -> Self:
        """A single mistake."""
        return cls([Mistake(str(file), line, column, message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class RoomError(FileError):
    """A room that cannot be used. `mistakes` lists all that is wrong with it."""


class PackError(FileError):
    """A pack that cannot be used. `mistakes` lists all that is wrong with it."""


def printable(text: str) -> str:
    """Text on one line, with anything that a terminal would obey spelt out as an escape."""
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() or char in _HARMLESS else repr(char)[1:-1] for char in text])


def quote(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    if isinstance(value, str):
        return repr(value if len(value) <= _QUOTED_LENGTH else value[:_QUOTED_LENGTH] + "...")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) >= 10**_QUOTED_LENGTH:
        return "a huge number"
    return "a list" if isinstance(value, list) else "a table" if isinstance(value, dict) else str(value)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # slow to import, and a clean file never needs it

    choices = list(choices)
    if len(word) > 2 * max(map(len, choices), default=0):
        return None
    # One slip leaves three quarters of a word alike, or two thirds if it has three letters.
    close = get_close_matches(word.lower(), choices, n=1, cutoff=0.66 if len(word) <= 3 else 0.72)
    return next(iter(close), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    choices = list(choices)
    near = nearest(word, choices)
    return f"; did you mean {near!r}?" if near else f"; choose from {', '.join(choices)}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
