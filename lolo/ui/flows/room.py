"""What every room that a player enters has: its saves, and its rows in the pause menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError
from lolo.files.room.layout import layout_of
from lolo.files.room.share_code import share_code
from lolo.files.saves.formats import Win
from lolo.play.game import History
from lolo.player.medals import medals_of
from lolo.player.progress import Progress
from lolo.rules.room import Room
from lolo.ui.menus.settings import SettingsScreen
from lolo.ui.play.medals import Award
from lolo.ui.play.pause import Rows
from lolo.ui.play.wins import keep_win
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


def copy_code(window: Window, room: Room) -> None:
    try:
        # Whoever gets the code should get the puzzle, not its answer.
        window.copy(share_code(room.without_solutions()))
    except FileError as error:
        window.toast(error.mistakes[0].message, warning=True)
    else:
        window.toast("The room's code is copied. A friend can paste it on their title screen.")


class RoomSaver:
    """Saves the game in one room as it is played, and its win."""

    def __init__(self, window: Window, progress: Progress, name: str, room: Room) -> None:
        self.window, self.progress, self.name, self.room = window, progress, name, room
        self.history = progress.history(name, room)
        self.is_revisit = progress.is_solved(name)
        self._layout = layout_of(room)
        self._award: Award | None = None

    def change_room(self, room: Room) -> None:
        self.room, self._layout = room, layout_of(room)

    def keep(self, history: History) -> None:
        self.progress.keep(self.name, self._layout, history)

    def record_win(self, actions: str) -> None:
        before = medals_of(self.progress, self.name, self.room)
        keep_win(self.window, self.progress, self.name, self.room, actions)
        self.progress.settle_hints(self.name)
        self._award = Award(self.window, before, medals_of(self.progress, self.name, self.room))
        self.keep(History())

    def note_hint(self) -> None:
        self.progress.note_hint(self.name)

    def draw_medals(self, painter: Painter, room: Box) -> None:
        if self._award:
            self._award.draw(painter, room)

    def best(self) -> Win | None:
        return self.progress.best(self.name, self.room)

    def menu(self) -> Rows:
        window = self.window
        return [
            ("Copy room code", lambda: copy_code(window, self.room)),
            ("Settings", lambda: window.push(SettingsScreen(window), "fade")),
        ]
