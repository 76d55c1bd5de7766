"""The game's one window: a stack of screens, which it draws and hands input to."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Literal

import arcade

from lolo.files.mistakes import quote
from lolo.play.input.controls import DIRECTIONS, OF_HERO, BindingError, Bindings, Command, is_pad
from lolo.play.input.players import Players
from lolo.player.profile import Profile
from lolo.ui.platform.audio import Audio
from lolo.ui.platform.controllers import Controllers
from lolo.ui.platform.desktop import DesktopWindow
from lolo.ui.platform.keys import KEYPAD_ARROWS, HeldKeys, Key, is_key_name, key_name, read_key
from lolo.ui.platform.layouts import as_on_us_keyboard
from lolo.ui.toolkit.box import STAGE, Point
from lolo.ui.toolkit.dialogs import Answers, Question
from lolo.ui.toolkit.notices import Toasts, draw_tooltip
from lolo.ui.toolkit.painter import Painter, fit_scale
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.transition import Style, Transition

TOOLTIP_SECONDS = 0.45
_TITLE_BAR = 48
_NOT_SAVED = "Not saved yet"
_BUTTONS: Mapping[int, MouseButton] = {
    arcade.MOUSE_BUTTON_LEFT: "left",
    arcade.MOUSE_BUTTON_MIDDLE: "middle",
    arcade.MOUSE_BUTTON_RIGHT: "right",
}


def first_size(screen_width: float, screen_height: float) -> tuple[int, int]:
    """The largest whole multiple of the stage that leaves space for the window's frame."""
    scale = fit_scale(min(screen_width / STAGE.width, (screen_height - _TITLE_BAR) / STAGE.height))
    if scale == 1:  # the stage alone would be cramped, so it grows into what there is
        width = min(screen_width, 2 * STAGE.width)
        return int(width), int(min(screen_height - _TITLE_BAR, width * 5 / 8, 2 * STAGE.height))
    return int(STAGE.width * scale), int(STAGE.height * scale)


class Window(DesktopWindow):
    """Only the top screen gets input. Keys reach it as commands, through the player's bindings."""

    def __init__(self, profile: Profile) -> None:
        self.screens: list[Screen] = []
        self._held = HeldKeys()
        super().__init__(first_size, (STAGE.width, STAGE.height))
        self.profile = profile
        self.replay_folder: Path | None = None
        """Where replays are saved, if not in the player's folder."""
        self.audio = Audio(profile)
        self.painter = Painter(self.ctx)
        self.painter.resize(*self.get_framebuffer_size())
        self.toasts = Toasts()
        self.clock = 0.0
        """Seconds since the window opened."""
        self.pointer: Point = (-1000, -1000)
        self.modifiers = Key("")
        """Its `ctrl`, `shift` and `alt` say what was held at the last click or drag."""
        self.device: Literal["keyboard", "pad", "mouse"] = "keyboard"
        """What the player touched last."""
        self._pointer_rest = 0.0
        self._mouse_down: MouseButton | None = None
        self._opening_key: str | None = None
        self._last_press = (0, False)  # its symbol, and whether Shift was down
        self._transition: Transition | None = None
        self._bindings: tuple[object, Bindings] = ({}, Bindings())
        self.players = Players()
        self.shows_danger = False
        """Whether dangerous floor is shaded in play. It lasts from room to room."""
        self._last_controller: int | None = None
        self.controllers = Controllers(self)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen, transition: Style | None = None) -> None:
        self._restack([*self.screens, screen], transition)

    def pop(self, transition: Style | None = None) -> None:
        """Goes back to the screen below. Leaving the last screen closes the window."""
        self._restack(self.screens[:-1], transition)

    def switch(self, screen: Screen, transition: Style | None = "fade") -> None:
        """Replaces the top screen."""
        self._restack([*self.screens[:-1], screen], transition)

    def reset(self, screen: Screen, transition: Style | None = "fade") -> None:
        """Replaces every screen."""
        self._restack([screen], transition)

    def pop_to(self, screen: Screen) -> None:
        if screen is not self.top:
            self._restack(self.screens[: self.screens.index(screen) + 1], None)

    def _restack(self, screens: list[Screen], style: Style | None) -> None:
        before = self.screens
        if before:
            if style and screens:
                self._transition = Transition(self.painter, style, self._draw_screens)
            self._opening_key = next((name for name, _ in reversed(self._held.all())), None)
            self._release_all()
            before[-1].on_hide()
        self.screens = screens
        for screen in reversed(before):
            if screen not in screens:
                screen.on_remove()
        if screens:
            self.top.on_show()
        else:
            self.close()

    def toast(self, text: str, *, warning: bool = False) -> None:
        self.toasts.add(text, warning)

    def paste(self) -> str | None:
        """The clipboard's text, or None once the player has been told that it cannot be had."""
        try:
            return self.read_clipboard()
        except TimeoutError:
            self.sound("refuse")
            self.toast("Nothing was pasted: the program that you copied from does not answer.", warning=True)
            return None

    def ask(self, title: str, text: str, answers: Answers) -> None:
        self.push(Question(self, title, text, answers))

    def sound(self, name: str) -> None:
        self.audio.play(name)

    @property
    def bindings(self) -> Bindings:
        keys = self.profile.settings.keys
        if keys != self._bindings[0]:
            try:
                for name in chain(*keys.values()):
                    if not is_key_name(name.lower()):
                        raise BindingError(f"there is no key called {quote(name)}")
                self._bindings = keys, Bindings(keys)
            except BindingError as error:
                self._bindings = keys, Bindings()
                self.toast(f"The usual keys are in use, since yours cannot be: {error}.", warning=True)
        return self._bindings[1]

    def key_for(self, command: Command) -> str:
        """The key or button to show for a command, on the device that the player is using."""
        pad = self.device == "pad"
        if command in OF_HERO:
            pad = self.players.controllers(self.controllers.plugged_in)[OF_HERO[command][0]] is not None
        return self.bindings.key(command, pad=pad)

    def join_or_leave(self) -> None:
        self.players.join_or_leave(self._last_controller if self.device == "pad" else None)
        self._release_all()

    def is_asked(self, command: Command) -> bool:
        """Whether a key of a command is down."""
        return self._held.holds(command)

    def _command_of(self, key: Key) -> Command | None:
        if not self.top.playing:
            return self.bindings.in_menus(key.name)
        if self.top.two_play:
            _, lalas = self.players.controllers(self.controllers.plugged_in)
            return self.bindings.for_two(key.name, int(key.controller == lalas))
        command = self.bindings.in_play(key.name)
        if command in DIRECTIONS and not self.players.are_two:
            self.players.steered_with = key.controller
        return command

    def is_held(self, name: str) -> bool:
        return name in self._held

    def key_down(self, key: Key | str) -> None:
        """A key or a controller's button went down."""
        key = Key(key) if isinstance(key, str) else key
        if not self.screens:
            return
        screen = self.top
        self.device = "pad" if is_pad(key.name) else "keyboard"
        self._opening_key, self._pointer_rest = None, -float("inf")
        self._last_controller = key.controller
        command = self._command_of(key)
        if command is None and key.name in KEYPAD_ARROWS:
            command = self._command_of(Key(KEYPAD_ARROWS[key.name]))
        if not key.repeat:
            repeats = not screen.playing and (command in DIRECTIONS or key.name in screen.repeats)
            self._held.press(key, command, repeats)
        if screen.on_key(key):
            return
        if command is Command.FULL_SCREEN or key.chord == "alt+enter":
            self.profile.change_settings(full_screen=not self.profile.settings.full_screen)
        elif command and (screen.playing or not (key.ctrl or key.alt)):
            screen.on_command(command)

    def key_up(self, name: str, controller: int | None = None) -> None:
        if name == self._opening_key:
            self._opening_key = None
        if self.screens and name in self._held:
            screen, command = self.top, self._held.release(name, controller)
            screen.on_key_up(name)
            if command:
                screen.on_release(command)

    def _release_all(self) -> None:
        opening_key = self._opening_key
        for name, controller in self._held.all():
            self.key_up(name, controller)
        self._opening_key, self._mouse_down, self._pointer_rest = opening_key, None, -float("inf")

    def _chosen_keys(self) -> set[str]:
        return {name.lower() for name in chain(*self.profile.settings.keys.values())}

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        key = read_key(symbol, modifiers, self._chosen_keys())
        self._last_press = symbol, key.shift
        self.key_down(key)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.key_up(key_name(symbol, self._chosen_keys()))

    def on_text(self, text: str) -> None:
        # The letter that opened a screen must not be typed into it.
        if self.screens and self._opening_key is None and text not in "\r\n\t":
            self.top.on_text(as_on_us_keyboard(text, *self._last_press) if self.top.text_is_keys else text)

    def on_deactivate(self) -> None:
        super().on_deactivate()
        if self.screens:
            self._opening_key = None
            self._release_all()
            self.top.on_blur()

    def _point(self, x: float, y: float) -> Point:
        ratio = self.get_pixel_ratio()
        self.pointer = self.painter.to_stage(x * ratio, (self.height - 1 - y) * ratio)
        return self.pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._pointer_rest = 0
        if self.screens:
            self.top.on_pointer(*self._point(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.pointer = (-1000, -1000)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self.screens and button in _BUTTONS and self._mouse_down is None:
            self.device, self.modifiers = "mouse", read_key(0, modifiers)
            self._mouse_down, self._pointer_rest = _BUTTONS[button], -float("inf")
            self.top.on_click(*self._point(x, y), _BUTTONS[button])

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if self._mouse_down:
            self.modifiers = read_key(0, modifiers)
            self.top.on_drag(*self._point(x, y), self._mouse_down)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._mouse_down and self._mouse_down == _BUTTONS.get(button):
            self._mouse_down = None
            self.top.on_unclick(*self._point(x, y), _BUTTONS[button])

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if self.screens and (steps := self.whole_steps(scroll_y)):
            self.top.on_scroll(*self._point(x, y), steps)

    def on_update(self, delta_time: float) -> None:
        self.clock += delta_time
        self._pointer_rest += delta_time
        if self.profile.settings.full_screen != self.fullscreen:
            self._release_all()
            self.fill_monitor(self.profile.settings.full_screen)
        for notice in self.profile.take_notices():
            self.toast(notice, warning=True)
        self.toasts.update(delta_time)
        self.audio.update(delta_time)
        if self._transition and not self._transition.advance(delta_time):
            self._transition = None
        if key := self._held.due_repeat(delta_time):
            self.key_down(key)
        for screen in self.screens:
            screen.update_in_background(delta_time)
        if self.screens:
            self.top.update(delta_time)

    def on_draw(self) -> None:
        painter = self.painter
        painter.resize(*self.get_framebuffer_size())
        painter.begin(self.ctx.screen)
        if self._transition:
            self._transition.draw(painter, self._draw_screens)
        else:
            self._draw_screens()
        self.toasts.draw(painter, at_top=bool(self.screens) and self.top.toasts_at_top)
        if self.screens and self._pointer_rest > TOOLTIP_SECONDS and (tip := self.top.tooltip(*self.pointer)):
            draw_tooltip(painter, tip, *self.pointer)
        painter.quads.flush()

    def _draw_screens(self) -> None:
        solid = [index for index, screen in enumerate(self.screens) if not screen.overlay]
        for screen in self.screens[solid[-1] if solid else 0 :]:
            screen.draw(self.painter)

    def on_close(self) -> None:
        """The player asks to close the window; any screen may stop that to ask a question."""
        if not all(screen.may_close() for screen in reversed(self.screens[:])):
            return
        if self.profile.close():
            self.close()
        elif not (isinstance(self.top, Question) and self.top.title == _NOT_SAVED):
            text = "Your progress cannot be written. If the disk is full, make some space and try again."
            self.ask(_NOT_SAVED, text, {"Try again": self.on_close, "Quit anyway": self.close, "Stay": None})

    def save_and_leave(self) -> None:
        self._remove_screens()
        self.profile.close()

    def _remove_screens(self) -> None:
        self._release_all()
        screens, self.screens = self.screens, []
        for screen in reversed(screens):
            screen.on_remove()

    def close(self) -> None:
        if self.closed:
            return
        self._remove_screens()
        if hasattr(self, "controllers"):  # pyglet also closes a window that it failed to open
            self.controllers.close()
            self.audio.close()
        super().close()
