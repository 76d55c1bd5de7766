"""What the player can ask for, and the keys and controller buttons that ask for it.

A key is a lower-case name: "w", "up", "space", "f11", "1". A controller's button is a key like any
other, whose name starts with "pad ".
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum


class Command(StrEnum):
    """Something that a key can be bound to."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    SHOOT = "shoot"
    POWER = "power"
    WAIT = "wait"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    GAZE = "gaze"
    HINT = "hint"
    RECORD = "record"
    PAUSE = "pause"
    FULL_SCREEN = "full_screen"
    CHOOSE = "choose"
    BACK = "back"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.replace("_", " ").capitalize())


_LABELS = {Command.POWER: "Use a power", Command.GAZE: "Show danger", Command.RECORD: "Save a replay"}

DIRECTIONS = (Command.UP, Command.LEFT, Command.DOWN, Command.RIGHT)

DEFAULT_KEYS: Mapping[Command, tuple[str, ...]] = {
    Command.UP: ("up", "w", "pad up"),
    Command.DOWN: ("down", "s", "pad down"),
    Command.LEFT: ("left", "a", "pad left"),
    Command.RIGHT: ("right", "d", "pad right"),
    Command.SHOOT: ("space", "pad a"),
    Command.POWER: ("x", "pad x"),
    Command.WAIT: ("c", "pad rt"),
    Command.UNDO: ("z", "pad b"),
    Command.REDO: ("y", "pad rb"),
    Command.RESTART: ("r", "pad back"),
    Command.GAZE: ("g", "pad lb"),
    Command.HINT: ("h", "pad y"),
    Command.RECORD: ("f2", "pad lt"),
    Command.PAUSE: ("escape", "pad start"),
    Command.FULL_SCREEN: ("f11",),
}

# Menus always answer to these, so no rebinding can lock a player out of the settings.
MENU_KEYS: Mapping[Command, tuple[str, ...]] = {
    Command.UP: ("up", "pad up"),
    Command.DOWN: ("down", "pad down"),
    Command.LEFT: ("left", "pad left"),
    Command.RIGHT: ("right", "pad right"),
    Command.CHOOSE: ("enter", "space", "pad a"),
    Command.BACK: ("escape", "pad b", "pad start"),
}

_KEY_LABELS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "delete": "Del",
    "comma": ",",
    "period": ".",
    "slash": "/",
    "backslash": "\\",
    "semicolon": ";",
    "apostrophe": "'",
    "minus": "-",
    "equal": "=",
    "bracketleft": "[",
    "bracketright": "]",
    "lb": "LB",
    "rb": "RB",
    "lt": "LT",
    "rt": "RT",
}


def is_pad(key: str) -> bool:
    return key.startswith("pad ")


def key_label(key: str) -> str:
    """What is printed on the key, or on each key of a chord such as "ctrl+s"."""
    parts = key.removeprefix("pad ").split("+")
    return "+".join(_KEY_LABELS.get(part, part.replace("_", " ").capitalize()) for part in parts)


class BindingError(ValueError):
    """A choice of keys that would not work; the message is for the player."""


def _by_key(keys: Mapping[Command, tuple[str, ...]]) -> dict[str, Command]:
    commands: dict[str, Command] = {}
    for command, names in keys.items():
        if not names:
            raise BindingError(f"{command.label} needs a key")
        for key in names:
            if commands.setdefault(key, command) is not command:
                raise BindingError(f'{key_label(key)} is the key for "{commands[key].label}"')
    return commands


_MENU_COMMANDS = _by_key(MENU_KEYS)


class Bindings:
    """The keys of every command. No key has two commands, and no command is without a key."""

    def __init__(self, overrides: Mapping[str, Iterable[str]] | None = None) -> None:
        self._keys = dict(DEFAULT_KEYS)
        # The changed commands go last, so that a clash names the command that had the key first.
        for name, keys in (overrides or {}).items():
            if name not in DEFAULT_KEYS:
                raise BindingError(f"there is no command called {name!r}")
            del self._keys[Command(name)]
            self._keys[Command(name)] = tuple(dict.fromkeys(key.lower() for key in keys))
        self._commands = _by_key(self._keys)

    def overrides(self) -> dict[str, tuple[str, ...]]:
        """What differs from the defaults, in the form that the constructor takes."""
        return {str(command): keys for command, keys in self._keys.items() if keys != DEFAULT_KEYS[command]}

    def rebound(self, command: Command, keys: Iterable[str]) -> Bindings:
        """These bindings with other keys for one command; raises BindingError on a clash."""
        others = {name: kept for name, kept in self.overrides().items() if name != command}
        return Bindings({**others, command: keys})

    def keys(self, command: Command) -> tuple[str, ...]:
        return self._keys.get(command) or MENU_KEYS[command]

    def key(self, command: Command, *, pad: bool = False) -> str:
        """The one key to show for a command: a controller's button for a player who holds one."""
        keys = self.keys(command)
        return next((key for key in keys if is_pad(key) == pad), keys[0])

    def in_play(self, key: str) -> Command | None:
        return self._commands.get(key)

    def in_menus(self, key: str) -> Command | None:
        command = _MENU_COMMANDS.get(key, self._commands.get(key))
        return command if command in MENU_KEYS or command is Command.FULL_SCREEN else None
