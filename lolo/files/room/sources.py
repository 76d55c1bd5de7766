"""Wherever a room is asked for, a path, a share code or a built-in room's name will do."""

from __future__ import annotations

import re

from lolo.files.built_in import real_path
from lolo.files.room.reading import load_room_file
from lolo.files.text import AnyPath
from lolo.rules.room import Room


def is_share_code(source: object) -> bool:
    """Whether it begins as a share code does. It may still be damaged."""
    return isinstance(source, str) and re.match(r"[\s>`'\"<]*+lolo\d++:", source, re.IGNORECASE) is not None


def load_room(source: AnyPath) -> Room:
    """The room in a file or a share code. Raises RoomError, which lists every mistake."""
    if is_share_code(source):
        from lolo.files.room.share_code import room_from_code  # slow to import

        return room_from_code(str(source))
    return load_room_file(real_path(source))
