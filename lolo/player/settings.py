"""The player's choices, and their file, which may be edited by hand. None of them changes a replay."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lolo.files.mistakes import Mistake
from lolo.files.saves.store import FORMAT, SaveFormat
from lolo.files.toml.parsing import parse_toml
from lolo.files.toml.reading import Faults, Section, plain_word
from lolo.play.input.controls import DEFAULT_KEYS, OF_HERO, BindingError, Bindings, Command


@dataclass(frozen=True)
class Settings:
    speed: int = 100
    time_waits: bool = False
    music_volume: int = 70
    effects_volume: int = 90
    flashes: bool = True
    shake: bool = True
    sting: bool = True
    full_screen: bool = False
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


PERCENTAGES = {"speed": (25, 200), "music_volume": (0, 100), "effects_volume": (0, 100)}

_USUAL = Settings()
_FIRST_TEXT = f"""\
# Lolo's settings. Change them in the game, or here; your comments are kept.
format = {FORMAT}

speed = {_USUAL.speed}  # percent, from 25 to 200
time_waits = false  # true: time passes only while you act
music_volume = {_USUAL.music_volume}  # from 0 to 100
effects_volume = {_USUAL.effects_volume}
flashes = true
shake = true
sting = true  # false: a gentle sound when Lolo is turned to stone
full_screen = false

# Keys that differ from the usual ones, such as: undo = ["u", "backspace", "pad b"]
[keys]
"""
_SWITCHES = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_KEY_NAMES = {
    "esc": "escape",
    "return": "enter",
    "del": "delete",
    "spacebar": "space",
    "pageup": "pageup",
    "pagedown": "pagedown",
}

# The file is kept as text, so that its comments survive a change.
SETTINGS_TEXT = SaveFormat(_FIRST_TEXT, lambda text, table: text, str, version=2)
# A release that knows only format 1 would drop the keys of these when it next saved its own.
_IN_FORMAT_2 = frozenset({Command.TURN, Command.JOIN, Command.UNDO_DEED, *OF_HERO})


def read_settings(text: str, file: object) -> tuple[Settings, list[Mistake]]:
    """The settings in some TOML, and its mistakes. A setting with a mistake has its usual value."""
    faults = Faults()
    section = Section(parse_toml(text, file), ["format", *vars(_USUAL)], faults)
    values: dict[str, Any] = {}
    for name in vars(_USUAL):
        try:
            if name in section:
                values[name] = _keys(section) if name == "keys" else _value(name, section.raw(name))
        except ValueError as error:
            section.fault(name, str(error))
    return replace(_USUAL, **values), faults.locate(text, file)


def with_changes(text: str, changes: Mapping[str, Any]) -> str:
    import tomlkit  # slow to import, and not needed until something changes

    document = tomlkit.parse(text)

    def written(name: str) -> str:
        return next((key for key in document if plain_word(key) == name), name)

    for name, value in changes.items():
        document[written(name)] = {str(c): list(ks) for c, ks in value.items()} if name == "keys" else value
    keys = document.get(written("keys"))
    version = 2 if isinstance(keys, dict) and _IN_FORMAT_2.intersection(map(plain_word, keys)) else FORMAT
    if document.get(written("format"), FORMAT) != version:
        document[written("format")] = version
    return tomlkit.dumps(document)


def _value(name: str, value: object) -> int | bool:
    word = str(value).strip().lower()
    if name not in PERCENTAGES:
        if word not in _SWITCHES:
            raise ValueError(f"{name} must be true or false")
        return _SWITCHES[word]
    low, high = PERCENTAGES[name]
    number = re.fullmatch(r"([0-9]{1,3})(\.0+)?\s*%?", word)
    if not number or not low <= int(number[1]) <= high:
        raise ValueError(f"{name} must be a whole percentage from {low} to {high}")
    return int(number[1])


def _keys(settings: Section) -> dict[str, tuple[str, ...]]:
    commands = [str(command) for command in (*DEFAULT_KEYS, *OF_HERO)]
    section = Section(settings.get("keys", dict) or {}, commands, settings.faults, settings.keys_of("keys"))
    keys = {}
    for command in commands:
        if (names := section.raw(command)) is not None:
            words = [str(name).lower().split() for name in (names if isinstance(names, list) else [names])]
            keys[command] = [_KEY_NAMES.get("".join(word), " ".join(word)) for word in words if word]
    try:
        return Bindings(keys).overrides()
    except BindingError as error:
        raise ValueError(f"{error}, so the usual keys are in use") from error
