"""What the player can ask for, and the keys and controller buttons that ask for it.

A key is a lower-case name: "w", "up", "space", "f11", "1". A controller's button is a key like any
other, whose name starts with "pad ".
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from string import ascii_lowercase, digits


class Command(StrEnum):
    """Something that a key can be bound to."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    SHOOT = "shoot"
    POWER = "power"
    WAIT = "wait"
    TURN = "turn"
    JOIN = "join"
    UNDO = "undo"
    UNDO_DEED = "undo_deed"
    REDO = "redo"
    RESTART = "restart"
    GAZE = "gaze"
    HINT = "hint"
    RECORD = "record"
    PAUSE = "pause"
    FULL_SCREEN = "full_screen"
    CHOOSE = "choose"
    BACK = "back"
    # When two play, these take the place of UP to WAIT.
    LOLO_UP = "lolo_up"
    LOLO_DOWN = "lolo_down"
    LOLO_LEFT = "lolo_left"
    LOLO_RIGHT = "lolo_right"
    LOLO_SHOOT = "lolo_shoot"
    LOLO_POWER = "lolo_power"
    LOLO_WAIT = "lolo_wait"
    LALA_UP = "lala_up"
    LALA_DOWN = "lala_down"
    LALA_LEFT = "lala_left"
    LALA_RIGHT = "lala_right"
    LALA_SHOOT = "lala_shoot"
    LALA_POWER = "lala_power"
    LALA_WAIT = "lala_wait"

    @property
    def label(self) -> str:
        if self in OF_HERO:
            hero, command = OF_HERO[self]
            return f"{HERO_NAMES[hero]}: {command.label}"
        return _LABELS.get(self, self.replace("_", " ").capitalize())


_LABELS = {
    Command.TURN: "Other hero, map",
    Command.JOIN: "Second player",
    Command.UNDO_DEED: "Undo a deed",
    Command.POWER: "Use a power",
    Command.GAZE: "Show danger",
    Command.RECORD: "Save a replay",
}

DIRECTIONS = (Command.UP, Command.LEFT, Command.DOWN, Command.RIGHT)

HERO_NAMES = ("Lolo", "Lala")

# The usual keys of two who share a keyboard: Lolo's, then Lala's.
HERO_KEYS: Mapping[Command, tuple[str, str]] = {
    Command.UP: ("w", "up"),
    Command.DOWN: ("s", "down"),
    Command.LEFT: ("a", "left"),
    Command.RIGHT: ("d", "right"),
    Command.SHOOT: ("space", "enter"),
    Command.POWER: ("x", "period"),
    Command.WAIT: ("c", "comma"),
}


def for_hero(hero: int, command: Command) -> Command:
    """One hero's own form of a command in HERO_KEYS."""
    return Command(f"{HERO_NAMES[hero].lower()}_{command}")


OF_HERO = {for_hero(hero, command): (hero, command) for hero in (0, 1) for command in HERO_KEYS}
"""The hero and the plain command that each hero's own command stands for."""

DEFAULT_KEYS: Mapping[Command, tuple[str, ...]] = {
    Command.UP: ("up", "w", "pad up"),
    Command.DOWN: ("down", "s", "pad down"),
    Command.LEFT: ("left", "a", "pad left"),
    Command.RIGHT: ("right", "d", "pad right"),
    Command.SHOOT: ("space", "pad a"),
    Command.POWER: ("x", "pad x"),
    Command.WAIT: ("c", "pad rt"),
    Command.TURN: ("tab", "pad leftstick"),
    Command.JOIN: ("f3", "pad rightstick"),
    Command.UNDO: ("z", "pad b"),
    Command.UNDO_DEED: ("b", "pad rs_left"),
    Command.REDO: ("y", "pad rb"),
    Command.RESTART: ("r", "pad back"),
    Command.GAZE: ("g", "pad lb"),
    Command.HINT: ("h", "pad y"),
    Command.RECORD: ("f2", "pad lt"),
    Command.PAUSE: ("escape", "pad start"),
    Command.FULL_SCREEN: ("f11",),
}

# Older settings may have given away the usual keys of these, which then take a spare one.
_GIVE_WAY = (Command.TURN, Command.JOIN, Command.UNDO_DEED)
_SPARE_KEYS = (*digits, *ascii_lowercase, *(f"f{number}" for number in range(1, 13)))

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
    "leftstick": "L3",
    "rightstick": "R3",
    "rs_up": "RS↑",
    "rs_down": "RS↓",
    "rs_left": "RS←",
    "rs_right": "RS→",
    "lb": "LB",
    "rb": "RB",
    "lt": "LT",
    "rt": "RT",
}


def is_pad(key: str) -> bool:
    return key.startswith("pad ")


@lru_cache(maxsize=256)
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


def _first_free(wanted: Iterable[str], taken: Mapping[str, Command]) -> str:
    key = next((key for key in (*wanted, *_SPARE_KEYS) if key not in taken and not is_pad(key)), None)
    if key is None:
        raise BindingError("too many keys are taken")
    return key


class Bindings:
    """The keys of every command, for one player and for two.

    In neither has a key two commands, and no command is without a key.
    """

    def __init__(self, overrides: Mapping[str, Iterable[str]] | None = None) -> None:
        self._chosen: dict[Command, tuple[str, ...]] = {}
        for name, keys in (overrides or {}).items():
            if name not in DEFAULT_KEYS and name not in OF_HERO:
                raise BindingError(f"there is no command called {name!r}")
            self._chosen[Command(name)] = tuple(dict.fromkeys(key.lower() for key in keys))
        self._keys = self._for_one()
        self._commands = _by_key(self._keys)
        for_two = self._for_two()
        self._commands_for_two = _by_key(for_two)
        self._keys |= for_two

    def _for_one(self) -> dict[Command, tuple[str, ...]]:
        chosen = self._chosen
        # The changed commands go last, so that a clash names the command that had the key first.
        keys = {each: usual for each, usual in DEFAULT_KEYS.items() if each not in (*chosen, *_GIVE_WAY)}
        keys |= {each: names for each, names in chosen.items() if each in DEFAULT_KEYS}
        for command in _GIVE_WAY:
            if command not in keys:
                taken = _by_key(keys) | {key: each for each, names in chosen.items() for key in names}
                key, *buttons = DEFAULT_KEYS[command]
                keys[command] = (_first_free([key], taken), *(each for each in buttons if each not in taken))
        return keys

    def _for_two(self) -> dict[Command, tuple[str, ...]]:
        keys = {command: names for command, names in self._keys.items() if command not in HERO_KEYS}
        for command, names in self._chosen.items():
            if command in OF_HERO:
                if any(map(is_pad, names)):
                    raise BindingError(f"{command.label} is for the keyboard; both controllers work alike")
                keys[command] = names
        for command, (hero, plain) in reversed(OF_HERO.items()):
            if command not in keys:
                usual, alone = HERO_KEYS[plain][hero], self._keys[plain]
                # Lolo's follow those of one player, who may have moved them to suit the keyboard.
                wanted = [usual] if hero or usual in alone else [*alone[::-1], usual]
                keys[command] = (_first_free(wanted, _by_key(keys)),)
        return keys

    def overrides(self) -> dict[str, tuple[str, ...]]:
        """What differs from the defaults, in the form that the constructor takes."""
        return {str(each): keys for each, keys in self._chosen.items() if keys != DEFAULT_KEYS.get(each)}

    def rebound(self, command: Command, keys: Iterable[str]) -> Bindings:
        """These bindings with other keys for one command; raises BindingError on a clash."""
        keys = tuple(keys)
        owners = self._commands_for_two if command in OF_HERO else self._commands
        taken = {owners[key]: (key,) for key in keys if owners.get(key, command) is not command}
        _by_key({**taken, command: keys})
        others = {name: kept for name, kept in self.overrides().items() if name != command}
        return Bindings({**others, command: keys})

    def rival(self, command: Command, key: str) -> Command | None:
        """The command that has a key which this one wants."""
        owner = (self._commands_for_two if command in OF_HERO else self._commands).get(key)
        if owner is None and command not in HERO_KEYS and self._commands_for_two.get(key) in self._chosen:
            owner = self._commands_for_two[key]
        return None if owner is command else owner

    def swapped(self, command: Command, old: str, key: str) -> Bindings:
        """The command takes `key` in place of `old`, which may be nothing, and its rival takes `old`."""
        rival = self.rival(command, key)
        assert rival is not None
        own = [key if each == old else each for each in self._keys[command]] + [key] * (not old)
        theirs = [old if each == key else each for each in self._keys[rival] if old or each != key]
        if not is_pad(key) and all(map(is_pad, theirs)):
            raise BindingError(f'{key_label(key)} is the only key for "{rival.label}"')
        return Bindings({**self.overrides(), command: own, rival: theirs})

    def keys(self, command: Command) -> tuple[str, ...]:
        if command in OF_HERO:
            return (*self._keys[command], *filter(is_pad, self._keys[OF_HERO[command][1]]))
        return self._keys.get(command) or MENU_KEYS[command]

    def key(self, command: Command, *, pad: bool = False) -> str:
        """The one key to show for a command: a controller's button for a player who holds one."""
        keys = self.keys(command)
        return next((key for key in keys if is_pad(key) == pad), keys[0])

    def in_play(self, key: str) -> Command | None:
        return self._commands.get(key)

    def for_two(self, key: str, hero: int = 0) -> Command | None:
        """A key's command when two play. A controller's button is for the `hero` whose controller it is."""
        command = self._commands.get(key)
        if is_pad(key) and command is not None and command in HERO_KEYS:
            return for_hero(hero, command)
        return self._commands_for_two.get(key)

    def in_menus(self, key: str) -> Command | None:
        command = _MENU_COMMANDS.get(key, self._commands.get(key))
        return command if command in MENU_KEYS or command is Command.FULL_SCREEN else None
