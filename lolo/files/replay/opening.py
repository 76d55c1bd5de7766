"""Where `run` and `solve` begin: at the start of a room or a labyrinth, or at the end of a replay."""

from __future__ import annotations

from typing import NamedTuple

from lolo.files.built_in import find_built_in
from lolo.files.folders import is_replay_name
from lolo.files.mistakes import CODE_SOURCE, RoomError
from lolo.files.replay.rooms import entered, is_room_file
from lolo.files.room.sources import is_share_code, load_room
from lolo.files.text import AnyPath
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room


class Opening(NamedTuple):
    """A room or a labyrinth, and the actions that have been played in it."""

    room: Room | Labyrinth
    actions: str = ""
    room_file: AnyPath | None = None  # None if it has no file or folder, or is a built-in room


def load_opening(source: AnyPath, enter: str | None = None) -> Opening:
    """From a room's file, a share code, a labyrinth's pack or a NAME.replay.toml. Raises FileError.

    `enter` names the side of the door at which a single room begins.
    """
    if not is_share_code(source) and is_replay_name(str(source)):
        from lolo.files.replay.reading import ReplayError, load_replay  # a room should not wait for this

        if enter is not None:
            raise ReplayError.about(source, "a replay says for itself where it enters; name its room instead")
        replay = load_replay(source)
        return Opening(replay.room, replay.actions, replay.room_file)
    room, file = _load(source)
    try:
        return Opening(entered(room, enter), room_file=file)
    except ValueError as error:
        raise RoomError.about(CODE_SOURCE if is_share_code(source) else source, str(error)) from None


def _load(source: AnyPath) -> tuple[Room | Labyrinth, AnyPath | None]:
    if is_share_code(source):
        return load_room(source), None
    built_in = find_built_in(source)
    path = built_in or source
    if not is_room_file(str(path)):
        from lolo.files.replay.labyrinths import labyrinth_of, names_pack  # a room should not wait for packs

        if names_pack(path):
            return labyrinth_of(path), path
    return load_room(path), None if built_in else path
