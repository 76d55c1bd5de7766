"""Keys as screens see them, and which ones are down."""

from __future__ import annotations

from collections.abc import Container
from typing import NamedTuple

import arcade  # first, or importing pyglet.window would open a window of its own
from pyglet.window import key as symbols

from lolo.play.input.controls import Command, is_pad
from lolo.ui.platform.layouts import split_symbol

REPEAT_DELAY = 0.35
REPEAT_EVERY = 0.06

KEYPAD_ARROWS = {"num_8": "up", "num_2": "down", "num_4": "left", "num_6": "right"}
"""What the keypad's keys do unless they are bound to something else."""

# The keypad has other symbols while NumLock is off.
_WITHOUT_NUMLOCK = {
    f"num_{name}": symbols.symbol_string(getattr(symbols, f"NUM_{other}")).lower()
    for name, other in zip(
        [*range(10), "decimal"],
        ["INSERT", "END", "DOWN", "NEXT", "LEFT", "BEGIN", "RIGHT", "HOME", "UP", "PRIOR", "DELETE"],
        strict=True,
    )
}
# Without NumLock, a key of the keypad that is not bound is the key whose name is printed on it.
_PRINTED = {
    getattr(symbols, f"NUM_{name}"): name.lower().replace("_", "")
    for name in ["INSERT", "END", "DOWN", "PAGE_DOWN", "LEFT", "RIGHT", "HOME", "UP", "PAGE_UP", "DELETE"]
}
_SAME_KEY = {"return": "enter", "num_enter": "enter"} | {off: on for on, off in _WITHOUT_NUMLOCK.items()}
_FIRST_ACCENTED = 0xA1
_PAD_BUTTONS = {
    *("a", "b", "x", "y", "lb", "rb", "lt", "rt", "up", "down", "left", "right"),
    *("start", "back", "guide", "leftstick", "rightstick"),
    *("rs_up", "rs_down", "rs_left", "rs_right"),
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
    on_keypad: str = ""
    """The name by which to bind a key of the keypad that is standing in for another, such as Home."""

    @property
    def chord(self) -> str:
        """Such as "s", "ctrl+s" or "ctrl+shift+z"."""
        return "ctrl+" * self.ctrl + "alt+" * self.alt + "shift+" * self.shift + self.name


def key_name(symbol: int, bound: Container[str] = ()) -> str:
    """The name that screens know a key by, given those that the player has bound."""
    name = _own_name(symbol, bound)
    return name if name in bound else _PRINTED.get(symbol, name)


def _own_name(symbol: int, bound: Container[str] = ()) -> str:
    """Settings may know a key by its number or by its name without NumLock; if `bound` does, that is used."""
    code, plain = split_symbol(symbol)
    if code and (not plain or f"key {code}" in bound):
        return f"key {code}"
    if code and plain >= _FIRST_ACCENTED and plain != symbols.NUM_BEGIN:
        return chr(plain)
    name = symbols.symbol_string(plain).lower().lstrip("_")
    name = _SAME_KEY.get(name, name)
    other = _WITHOUT_NUMLOCK.get(name, name)
    return other if other in bound else name


def is_key_name(name: str) -> bool:
    if is_pad(name):
        return name.removeprefix("pad ") in _PAD_BUTTONS
    if name in _WITHOUT_NUMLOCK.values() or (len(name) == 1 and ord(name) >= _FIRST_ACCENTED):
        return True
    symbol = getattr(symbols, f"_{name}" if name.isdigit() else name.upper(), None)
    # Keys that pyglet has no name for are known by their numbers.
    return _own_name(symbol) == name if isinstance(symbol, int) else name.removeprefix("key ").isdigit()


def read_key(symbol: int, modifiers: int, bound: Container[str] = ()) -> Key:
    return Key(
        key_name(symbol, bound),
        ctrl=bool(modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND)),
        shift=bool(modifiers & arcade.key.MOD_SHIFT),
        alt=bool(modifiers & (arcade.key.MOD_ALT | arcade.key.MOD_OPTION)),
        on_keypad=_own_name(symbol, bound) if symbol in _PRINTED else "",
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
