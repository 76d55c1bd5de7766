"""Keeps a win, and tells the player of it, on whichever screen it was made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.mistakes import plural
from lolo.files.room.layout import layout_of
from lolo.files.saves.formats import Win
from lolo.player.progress import SHARED, Progress
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


def shared_progress(window: Window) -> Progress:
    return Progress.of(window.profile, SHARED, SHARED)


def keep_win(window: Window, progress: Progress, name: str, room: Room, actions: str) -> None:
    before = progress.best(name, room)
    tell_of_new_best(window, before, progress.record_win(name, room, actions).steps)


def tell_of_new_best(window: Window, before: Win | None, steps: int) -> None:
    if before and steps < before.steps:
        window.toast(f"A new best: {plural(steps, 'step')}, down from {before.steps:,}.")


def keep_shared_win(window: Window, room: Room, actions: str) -> None:
    """For a room that is played by itself: from a code, a file or a replay."""
    keep_win(window, shared_progress(window), layout_of(room), room, actions)


def shared_best(window: Window, room: Room) -> Win | None:
    return shared_progress(window).best(layout_of(room), room)
