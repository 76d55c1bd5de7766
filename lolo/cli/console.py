"""What every command shares: exit statuses, and output that is safe for a terminal."""

from __future__ import annotations

import os
import sys
from typing import TextIO

from lolo.files.mistakes import printable

FINE = 0
FAILED = 1  # a check failed, or a room cannot be won
UNUSABLE = 2  # bad usage, or input that cannot be used
OUT_OF_TIME = 3

_COLOURS = {"red": 31, "green": 32, "yellow": 33, "bold": 1, "dim": 2}


class CommandError(Exception):
    """A user's mistake that is in no file. It is shown as one line, and the exit status is 2."""


def say(text: object = "", colour: str = "") -> None:
    """Write a result."""
    _write(str(text), colour, sys.stdout)


def complain(text: object, colour: str = "") -> None:
    """Write an error or a note."""
    sys.stdout.flush()  # so that a log of both keeps their order
    _write(str(text), colour, sys.stderr)


def say_file(text: str) -> None:
    """Write a file's text, which is UTF-8 whatever the terminal's encoding. It must hold nothing unsafe."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def say_json(value: object) -> None:
    import json

    print(json.dumps(value, default=vars))  # a dataclass as an object; `asdict` would copy it all first


def _write(text: str, colour: str, stream: TextIO) -> None:
    text = "\n".join(map(printable, text.split("\n")))
    if (
        colour
        and stream.isatty()
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM", "dumb") != "dumb"
    ):
        text = f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"
    print(text, file=stream)
