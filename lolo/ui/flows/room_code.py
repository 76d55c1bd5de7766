"""Playing a room from a share code."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError
from lolo.files.room.layout import layout_of
from lolo.files.room.share_code import room_from_code
from lolo.ui.flows.room import RoomSaver
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import shared_progress
from lolo.ui.watch.screen import watch_shared_best

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


def play_code(window: Window, code: str) -> None:
    """Plays the room in a share code, or says what is wrong with the code."""
    try:
        room = room_from_code(code)
    except FileError as error:
        window.sound("refuse")
        window.toast(f"That code cannot be played: {error.mistakes[0].message}", warning=True)
        return

    saver = RoomSaver(window, shared_progress(window), layout_of(room), room)
    screen = PlayScreen(
        window,
        room,
        history=saver.history,
        presentation=Presentation(caption="A shared room"),
        callbacks=Callbacks(best=saver.best, on_change=saver.keep, on_win=saver.record_win),
        pause_menu=PauseMenu(rows=[("Watch best", partial(watch_shared_best, window, room)), *saver.menu()]),
    )
    window.push(screen, "fade")
