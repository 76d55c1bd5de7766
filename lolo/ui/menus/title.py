"""The first screen."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lolo.files.room.sources import is_share_code
from lolo.picture import atlas
from lolo.play.input.controls import Command
from lolo.ui.menus.page import menu_key, sky
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_MENU = Box(116, 150, 152, 181)
_NIGHT = "Take the hearts. Mind the gaze.", "lilac"
_MORNING = "The tower is won. Good morning!", "cream"


class TitleActions(NamedTuple):
    """What the rows of the title's menu do."""

    play: Callable[[], object]
    show_map: Callable[[], object]
    show_packs: Callable[[], object]
    show_story: Callable[[], object]
    show_editor: Callable[[], object]
    show_settings: Callable[[], object]
    play_code: Callable[[str], object]


class TitleScreen(Screen):
    def __init__(self, window: Window, actions: TitleActions, is_tower_won: Callable[[], bool]) -> None:
        super().__init__(window)
        self._is_tower_won = is_tower_won
        self.is_morning = False
        self._play_code = actions.play_code
        self._play = Button("Start", actions.play)
        rows = [
            self._play,
            Button("Rooms", actions.show_map),
            Button("Packs", actions.show_packs),
            Button("Story", actions.show_story),
            Button("Editor", actions.show_editor),
            Button("Play a room code", self._ask_for_code),
            Button("Settings", actions.show_settings),
            Button("Quit", window.on_close),
        ]
        self.menu = self.add(Menu(_MENU, rows, row_height=20))

    def on_show(self) -> None:
        self._play.label = "Continue" if self.window.profile.player.pack else "Start"
        self.is_morning = self._is_tower_won()
        self.window.audio.music("title")

    def on_back(self) -> None:
        """Goes to Quit rather than quitting, since Esc is often pressed once too often."""
        self.window.sound("menu_move")
        self.menu.select(len(self.menu.rows) - 1)

    def on_key(self, key: Key) -> bool:
        if key.chord != "ctrl+v":
            return super().on_key(key)
        if (copied := self.window.paste()) is not None:
            self._play_code(copied)
        return True

    def _ask_for_code(self) -> None:
        copied = self.window.paste()
        if copied and is_share_code(copied):
            self._play_code(copied)
        else:
            text = "A code holds a whole room, and starts with lolo1: Paste one here with Ctrl+V."
            self.window.push(TextQuestion(self.window, "Room code", self._play_code, text=text, verb="Play"))

    def draw(self, painter: Painter) -> None:
        painter.backdrop(sky(self.is_morning))
        bob = round(2 * math.sin(self.window.clock * 1.5))
        painter.sprite("logo", _MENU.centre_x - atlas.image("logo").width, 24 + bob, scale=2)
        words, colour = _MORNING if self.is_morning else _NIGHT
        if self.is_morning:  # no colour stands out on that sky
            painter.rect(Box(_MENU.x, 132, _MENU.width, 15), "navy")
        painter.text(words, _MENU.centre_x, 134, colour, align="centre", shadow=True)
        super().draw(painter)
        x, y = _MENU.x + 8, _MENU.bottom + 6
        x += painter.key_cap(menu_key(self.window, Command.UP), x, y) + 1
        x += painter.key_cap(menu_key(self.window, Command.DOWN), x, y) + 12
        painter.key_hint(menu_key(self.window, Command.CHOOSE), "Choose", x, y, "white")
