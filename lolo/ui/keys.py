"""Keys as screens see them, and which ones are down."""

from __future__ import annotations

from typing import NamedTuple

from pyglet.window import key as symbols

from lolo.play.controls import Command

REPEAT_DELAY = 0.35
REPEAT_EVERY = 0.06

_SAME_KEY = {"return": "enter", "num_enter": "enter", "65056": "tab"}  # X11 renames Tab under Shift


class Key(NamedTuple):
    name: str
    ctrl: bool = False
    """Ctrl, or Command on a Mac."""
    shift: bool = False
    alt: bool = False
    repeat: bool = False

    @property
    def chord(self) -> str:
        """Such as "s", "ctrl+s" or "ctrl+shift+z"."""
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name


def key_name(symbol: int) -> str:
    name = symbols.symbol_string(symbol).lower().lstrip("_")
    if name.startswith("user_key"):
        return f"key {symbol >> 32}"
    return _SAME_KEY.get(name, name)


def read_key(symbol: int, modifiers: int) -> Key:
    return Key(
        key_name(symbol),
        ctrl=bool(modifiers & (symbols.MOD_CTRL | symbols.MOD_COMMAND)),
        shift=bool(modifiers & symbols.MOD_SHIFT),
        alt=bool(modifiers & (symbols.MOD_ALT | symbols.MOD_OPTION)),
    )


class HeldKeys:
    """The keys that went down on the present screen and are still down."""

    def __init__(self) -> None:
        self._commands: dict[str, Command | None] = {}
        self._repeating: Key | None = None
        self._until_repeat = 0.0

    def __contains__(self, name: str) -> bool:
        return name in self._commands

    def press(self, key: Key, command: Command | None, repeats: bool) -> None:
        self._commands[key.name] = command
        self._repeating = key._replace(repeat=True) if repeats else None
        self._until_repeat = REPEAT_DELAY

    def release(self, name: str) -> Command | None:
        """The command that ends with this key: none while another of its keys is down."""
        if self._repeating and self._repeating.name == name:
            self._repeating = None
        command = self._commands.pop(name, None)
        return None if command in self._commands.values() else command

    def names(self) -> list[str]:
        return list(self._commands)

    def due_repeat(self, seconds: float) -> Key | None:
        self._until_repeat -= seconds
        if self._until_repeat > 0:
            return None
        self._until_repeat = REPEAT_EVERY
        return self._repeating
