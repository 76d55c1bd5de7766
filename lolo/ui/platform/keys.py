"""Keys as screens see them, and which ones are down."""

from __future__ import annotations

from typing import NamedTuple

import arcade  # first, or importing pyglet.window would open a window of its own
from pyglet.window import key as symbols

from lolo.play.input.controls import Command, is_pad

REPEAT_DELAY = 0.35
REPEAT_EVERY = 0.06

_SAME_KEY = {"return": "enter", "num_enter": "enter"}
_PAD_BUTTONS = {
    *("a", "b", "x", "y", "lb", "rb", "lt", "rt", "up", "down", "left", "right"),
    *("start", "back", "guide", "leftstick", "rightstick"),
}


class Key(NamedTuple):
    """One press of a key or a controller's button, with the modifiers that were held."""

    name: str
    ctrl: bool = False
    """Ctrl, or Command on a Mac."""
    shift: bool = False
    alt: bool = False
    repeat: bool = False
    controller: int | None = None
    """The number of the controller that the button is on."""

    @property
    def chord(self) -> str:
        """Such as "s", "ctrl+s" or "ctrl+shift+z"."""
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name


def key_name(symbol: int) -> str:
    name = symbols.symbol_string(symbol).lower().lstrip("_")
    if name.startswith("user_key"):
        return f"key {symbol >> 32}"
    return _SAME_KEY.get(name, name)


def is_key_name(name: str) -> bool:
    if is_pad(name):
        return name.removeprefix("pad ") in _PAD_BUTTONS
    symbol = getattr(symbols, f"_{name}" if name.isdigit() else name.upper(), None)
    # Keys that pyglet has no name for are known by their numbers.
    return key_name(symbol) == name if isinstance(symbol, int) else name.removeprefix("key ").isdigit()


def read_key(symbol: int, modifiers: int) -> Key:
    return Key(
        key_name(symbol),
        ctrl=bool(modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND)),
        shift=bool(modifiers & arcade.key.MOD_SHIFT),
        alt=bool(modifiers & (arcade.key.MOD_ALT | arcade.key.MOD_OPTION)),
    )


class HeldKeys:
    """The keys that went down on the present screen and are still down."""

    def __init__(self) -> None:
        self._commands: dict[tuple[str, int | None], Command | None] = {}
        self._repeating: Key | None = None
        self._until_repeat = 0.0

    def __contains__(self, name: str) -> bool:
        return any(name == held for held, _ in self._commands)

    def press(self, key: Key, command: Command | None, repeats: bool) -> None:
        self._commands[key.name, key.controller] = command
        self._repeating = key._replace(repeat=True) if repeats else None
        self._until_repeat = REPEAT_DELAY

    def release(self, name: str, controller: int | None) -> Command | None:
        """The command that ends with this key: none while another of its keys is down."""
        if self._repeating and self._repeating.name == name:
            self._repeating = None
        command = self._commands.pop((name, controller), None)
        return None if command in self._commands.values() else command

    def holds(self, command: Command) -> bool:
        return command in self._commands.values()

    def all(self) -> list[tuple[str, int | None]]:
        """Each key's name and controller, oldest first."""
        return list(self._commands)

    def due_repeat(self, seconds: float) -> Key | None:
        self._until_repeat -= seconds
        if self._until_repeat > 0:
            return None
        self._until_repeat = REPEAT_EVERY
        return self._repeating
