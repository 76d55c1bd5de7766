"""Where `run` and `solve` begin: at the start of a room, or at the end of a replay."""

from __future__ import annotations

from typing import NamedTuple

from lolo.files.folders import is_replay_name
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import AnyPath
from lolo.rules.room import Room


class Opening(NamedTuple):
    """A room, and the actions that have been played in it."""

    room: Room
    actions: str = ""
    room_file: AnyPath | None = None  # None if the room has no file of its own


def load_opening(source: AnyPath) -> Opening:
    """From a room's file, a share code or a NAME.replay.toml. Raises RoomError or ReplayError."""
    if is_share_code(source):
        return Opening(load_room(source))
    if not is_replay_name(str(source)):
        return Opening(load_room(source), room_file=source)
    from lolo.files.replay.reading import load_replay  # a room should not wait for this import

    replay = load_replay(source)
    return Opening(replay.room, replay.actions, replay.room_file)
