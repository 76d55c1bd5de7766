"""One room played by itself, as `lolo play ROOM` does: its wins are kept, and its file is watched."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.files.mistakes import RoomError
from lolo.picture import atlas
from lolo.play.reloading import RoomWatch
from lolo.rules.room import Room
from lolo.ui.menus.settings import SettingsScreen
from lolo.ui.play.mistakes import MistakesScreen
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_shared_win, shared_best

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


class SingleRoomScreen(PlayScreen):
    """A play screen that belongs to no pack."""

    def __init__(
        self,
        window: Window,
        room: Room,
        theme: str = atlas.DEFAULT_THEME,
        watch: RoomWatch | None = None,
    ) -> None:
        super().__init__(
            window,
            room,
            watch=watch,
            presentation=Presentation(theme=theme),
            callbacks=Callbacks(
                on_win=lambda actions: keep_shared_win(window, self.game.room, actions),
                on_next=self._offer_more,
                on_leave=window.on_close,
                best=lambda: shared_best(window, self.game.room),
            ),
            pause_menu=PauseMenu(
                leave="Quit", rows=[("Watch best", self._watch_best), ("Settings", self._open_settings)]
            ),
        )

    def _watch_best(self) -> None:
        from lolo.ui.watch.screen import watch_shared_best  # slow to import

        watch_shared_best(self.window, self.game.room, self.presentation.theme)

    def _open_settings(self) -> None:
        self.window.push(SettingsScreen(self.window))

    def _offer_more(self) -> None:
        self.offer_replay({"Play again": lambda: self.enter(self.game.room)}, {"Quit": self.window.on_close})


class BrokenRoomScreen(MistakesScreen):
    """The mistakes of a room that has never been playable, until a save mends them."""

    overlay = False

    def __init__(
        self, window: Window, watch: RoomWatch, error: RoomError, theme: str = atlas.DEFAULT_THEME
    ) -> None:
        super().__init__(window, error, "Quit")
        self._watch, self._theme = watch, theme

    def update_in_background(self, seconds: float) -> None:
        saved = self._watch.poll(seconds)
        if isinstance(saved, RoomError):
            self.window.reset(BrokenRoomScreen(self.window, self._watch, saved, self._theme), None)
        elif saved is not None:
            self.window.reset(SingleRoomScreen(self.window, saved, self._theme, self._watch))
