"""Wherever a room is asked for, a path or a share code will do."""

from __future__ import annotations

import re

from lolo.files.room.reading import load_room_file
from lolo.files.text import AnyPath
from lolo.rules.room import Room

CODE_SOURCE = "share code"  # stands for the file in its mistakes


def is_share_code(source: object) -> bool:
    """Whether it is meant as one, sound or not."""
    return isinstance(source, str) and re.match(r"[\s>`'\"<]*+lolo\d++:", source, re.IGNORECASE) is not None


def load_room(source: AnyPath) -> Room:
    """The room in a file or a share code. Raises RoomError, which lists every mistake."""
    if is_share_code(source):
        from lolo.files.room.share_code import (
            room_from_code,  # its imports would slow the start of every command
        )

        return room_from_code(str(source))
    return load_room_file(source)
