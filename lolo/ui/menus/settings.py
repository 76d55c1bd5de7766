"""The settings screen. Every change takes effect, and is saved, at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.player.settings import PERCENTAGES
from lolo.ui.menus.page import Page
from lolo.ui.menus.rebinding import KeysScreen
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu, Slider, Toggle, Widget

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_MENU = Box(STAGE.centre_x - 170, 50, 340, 222)
_NOTE = Box(_MENU.x, _MENU.bottom + 9, _MENU.width, 24)


class SettingsScreen(Page):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Settings")
        self._toggles: dict[str, Toggle] = {}
        self._notes: dict[Widget, str] = {
            Button(
                "Keys and controller", lambda: window.push(KeysScreen(window), "fade"), detail="Change…"
            ): ("Choose the key or button for everything that you do in a room."),
            self._slider(
                "Game speed", "speed", 25
            ): "Slows or hastens everything alike, so every room stays the same puzzle.",
            self._toggle("Time passes only while you act", "time_waits"): (
                "Monsters, eggs and rafts wait while you think. The Wait key lets time run."
            ),
            self._slider("Music", "music_volume", 5): "How loud the music is.",
            self._slider("Sound effects", "effects_volume", 5): "How loud everything else is.",
            self._toggle("Flashes", "flashes"): "Bright flashes when a hero dies.",
            self._toggle("Screen shake", "shake"): "The picture shakes at a blow.",
            self._toggle(
                "Medusa's shriek", "sting"
            ): "The jarring sound of Medusa's gaze. Turned off, it is a soft one.",
            self._toggle("Full screen", "full_screen"): "Fills the whole display.",
        }
        self.menu = self.add(Menu(_MENU, list(self._notes)))

    def _slider(self, label: str, name: str, step: int) -> Slider:
        low, high = PERCENTAGES[name]
        profile = self.window.profile
        value = getattr(profile.settings, name)
        return Slider(
            label, value, lambda new: profile.change_settings(**{name: new}), low=low, high=high, step=step
        )

    def _toggle(self, label: str, name: str) -> Toggle:
        profile = self.window.profile
        value = getattr(profile.settings, name)
        self._toggles[name] = Toggle(label, value, lambda new: profile.change_settings(**{name: new}))
        return self._toggles[name]

    def update(self, seconds: float) -> None:
        # It has a key of its own, so it can change behind the menu's back.
        self._toggles["full_screen"].value = self.window.profile.settings.full_screen

    def draw_body(self, painter: Painter) -> None:
        painter.panel(Box(_MENU.x, _MENU.y, _MENU.width, _NOTE.bottom - _MENU.y).inset(-10))
        if self.menu.current:
            painter.paragraph(self._notes[self.menu.current], _NOTE, "silver", align="centre")
