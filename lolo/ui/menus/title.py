"""The first screen. It imports the others only when they are chosen, so that it appears quickly."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from lolo.files.room.sources import is_share_code
from lolo.picture import atlas
from lolo.play.input.controls import Command
from lolo.ui.menus.page import menu_key
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_MENU = Box(116, 156, 152, 172)


class TitleScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._play = Button("Start", self._continue)
        rows = [
            self._play,
            Button("Rooms", self._show_map),
            Button("Packs", self._show_packs),
            Button("Editor", self._show_editor),
            Button("Play a room code", self._ask_for_code),
            Button("Settings", self._show_settings),
            Button("Quit", window.on_close),
        ]
        self.menu = self.add(Menu(_MENU, rows))

    def on_show(self) -> None:
        self._play.label = "Continue" if self.window.profile.player.pack else "Start"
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

    def _continue(self) -> None:
        from lolo.player.campaign import last_pack
        from lolo.ui.flow import pack_screen

        self.window.push(pack_screen(self.window, last_pack(self.window.profile)), "fade")

    def _show_map(self) -> None:
        from lolo.player.campaign import last_pack
        from lolo.ui.flow import Flow

        self.window.push(Flow(self.window, last_pack(self.window.profile)).map_screen(), "fade")

    def _show_packs(self) -> None:
        from lolo.ui.flow import Flow
        from lolo.ui.menus.packs import PacksScreen

        window = self.window
        window.push(PacksScreen(window, lambda pack: Flow(window, pack).show_map()), "fade")

    def _show_editor(self) -> None:
        from lolo.ui.editor.screen import EditorScreen

        self.window.push(EditorScreen(self.window), "fade")

    def _show_settings(self) -> None:
        from lolo.ui.menus.settings import SettingsScreen

        self.window.push(SettingsScreen(self.window), "fade")

    def _ask_for_code(self) -> None:
        copied = self.window.paste()
        if copied and is_share_code(copied):
            self._play_code(copied)
        else:
            text = "A code holds a whole room, and starts with lolo1: Paste one here with Ctrl+V."
            self.window.push(TextQuestion(self.window, "Room code", self._play_code, text=text, verb="Play"))

    def _play_code(self, code: str) -> None:
        from lolo.ui.flow import play_code

        play_code(self.window, code)

    def draw(self, painter: Painter) -> None:
        painter.backdrop("backdrop.title")
        bob = round(2 * math.sin(self.window.clock * 1.5))
        painter.sprite("logo", _MENU.centre_x - atlas.image("logo").width, 24 + bob, scale=2)
        words = "Take the hearts. Mind the gaze."
        painter.text(words, _MENU.centre_x, 136, "lilac", align="centre", shadow=True)
        super().draw(painter)
        x, y = _MENU.x + 8, _MENU.bottom + 6
        x += painter.key_cap(menu_key(self.window, Command.UP), x, y) + 1
        x += painter.key_cap(menu_key(self.window, Command.DOWN), x, y) + 12
        painter.key_hint(menu_key(self.window, Command.CHOOSE), "Choose", x, y, "white")
