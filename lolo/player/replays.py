"""The player's own games as replays."""

from __future__ import annotations

import os
from datetime import datetime
from itertools import count, groupby
from pathlib import Path

from lolo.files.folders import REPLAY_SUFFIX
from lolo.files.saves.names import slug
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.rules.state import start


def without_idling(room: Room, actions: str) -> str:
    """The same game, less the time in which the player thought and nothing moved."""
    game, kept = start(room), []
    for action, run in groupby(actions):
        if action != "W" or not _is_still(game):
            kept.append("".join(run))
            game.play(kept[-1])
    return "".join(kept)


def _is_still(game: Playable) -> bool:
    later = game.copy()
    later.act("W")
    return later.current.key() == game.current.key()


def keep_replay(
    folder: Path, room: Room | Labyrinth, actions: str, *, label: str = "", room_file: Path | None = None
) -> Path:
    """Writes a new replay that holds the room or names `room_file`, and returns its path. Raises OSError."""
    from lolo.files.replay.saving import save_recording

    folder.mkdir(parents=True, exist_ok=True)
    stem = "-".join(filter(None, (label, slug(room.name), f"{datetime.now():%Y%m%d-%H%M%S}")))
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{REPLAY_SUFFIX}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    save_recording(path, room, actions, room_file)
    return path
