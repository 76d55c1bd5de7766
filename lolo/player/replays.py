"""Keeps a game as a replay in the player's folder."""

from __future__ import annotations

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from lolo.files.folders import REPLAY_SUFFIX
from lolo.files.saves.formats import slug
from lolo.rules.room import Room


def keep_replay(home: Path, room: Room, actions: str, *, label: str = "") -> Path:
    """Writes a new, self-contained replay and returns its path. Raises OSError."""
    from lolo.files.replay.saving import save_recording

    folder = home / "replays"
    folder.mkdir(parents=True, exist_ok=True)
    stem = "-".join(filter(None, (label, slug(room.name), f"{datetime.now():%Y%m%d-%H%M%S}")))
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{REPLAY_SUFFIX}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    save_recording(path, room, actions)
    return path
