"""What a set of replays leaves untested: rooms that none plays, and kinds and events that none meets."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from lolo.files.folders import find_files, is_zip_name
from lolo.files.mistakes import FileError
from lolo.files.replay.reading import Replay
from lolo.files.room.layout import layout_of
from lolo.files.room.sources import load_room
from lolo.rules.events import Happening
from lolo.rules.labyrinth import Journey
from lolo.rules.registry import KINDS
from lolo.rules.room import Room

_ACTIONS_AT_ONCE = 10_000  # so that a long game's events are never all in memory


class Covered(NamedTuple):
    """What one replay meets."""

    room_file: str | None
    layouts: frozenset[str]  # of its room, or of those that he enters in a labyrinth
    kinds: frozenset[str]  # those in these rooms
    events: frozenset[str]


class Uncovered(NamedTuple):
    """What no replay meets."""

    rooms: list[str]
    kinds: list[str]
    events: list[str]


def covered_by(replay: Replay) -> Covered:
    game, events = replay.start(), set[str]()
    for first in range(0, len(replay.actions), _ACTIONS_AT_ONCE):
        game.events = []
        game.play(replay.actions[first : first + _ACTIONS_AT_ONCE])
        events |= {event.what.name.lower() for event in game.events}
    if isinstance(game, Journey):
        rooms = [game.labyrinth.rooms[name] for name in dict(game.entrances)]
    else:
        rooms = [game.current.room._replace(entrance=None)]
    tiles = {tile for room in rooms for row in room.rows for tile in row}
    kinds = {kind.name for tile in tiles for kind in (tile.terrain, tile.thing) if kind}
    return Covered(replay.room_file, frozenset(map(layout_of, rooms)), frozenset(kinds), frozenset(events))


def uncovered(covered: Sequence[Covered], paths: Iterable[str]) -> Uncovered:
    """Rooms are sought in the folders that `paths` name or lie in, and beside each room that is played."""
    named = {each.room_file for each in covered if each.room_file}
    folders = dict.fromkeys(map(_folder_of, [*paths, *sorted(map(os.path.normpath, named))]))
    seen, layouts = set(map(os.path.realpath, named)), {layout for each in covered for layout in each.layouts}
    rooms = []
    for folder in folders:
        with suppress(OSError, FileError):
            for file, load in _rooms_in(folder):
                if (real := os.path.realpath(file)) not in seen and _layout_of(load) not in layouts:
                    rooms.append(file)
                seen.add(real)
    kinds = {kind for each in covered for kind in each.kinds}
    events = {event for each in covered for event in each.events}
    return Uncovered(
        rooms,
        [kind for kind in KINDS if kind not in kinds],
        [event.name.lower() for event in Happening if event.name.lower() not in events],
    )


def _folder_of(path: str) -> Path:
    return Path(path) if Path(path).is_dir() or is_zip_name(path) else Path(path).parent


def _rooms_in(folder: Path) -> list[tuple[str, Callable[[], Room]]]:
    """The path of each room in a folder or a zip, and how to read it."""
    if folder.is_dir():
        return [(str(file), partial(load_room, file)) for file in find_files(folder)]
    from lolo.files.replay.zipped import zipped_rooms  # zipfile is slow to import

    return [(str(file), file.load_room) for file in zipped_rooms(folder)]


def _layout_of(load: Callable[[], Room]) -> str | None:
    try:
        return layout_of(load())
    except FileError:
        return None
