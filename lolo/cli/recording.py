"""Writing a recorded replay, for `run --record` and `shrink -o`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from lolo.cli.console import complain
from lolo.files.folders import REPLAY_SUFFIX, is_replay_name
from lolo.files.mistakes import printable
from lolo.files.outputs import check_output
from lolo.files.replay.saving import RECORDING, save_recording
from lolo.files.text import AnyPath
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room


def check_recording(path: str, inputs: Iterable[AnyPath | None]) -> None:
    """Refuse to write over one of the command's inputs, or over someone's work."""
    check_output(path, RECORDING, inputs)


def write_recording(path: str, room: Room | Labyrinth, actions: str, room_file: AnyPath | None) -> None:
    save_recording(path, room, actions, room_file)
    if Path(path).is_file() and not is_replay_name(path):
        complain(
            printable(f"lolo: in a folder, verify and pytest will find {path} only as NAME{REPLAY_SUFFIX}")
        )
