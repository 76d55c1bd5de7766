"""Any save gives a value that can be saved again, or a located fault."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from lolo.files.saves.formats import PACK, PLAYER, UNFINISHED_GAME, WINS
from lolo.files.saves.store import DamagedError, parse_save
from lolo.player.settings import SETTINGS_TEXT, read_settings, with_changes
from tests.fuzzing import fuzz
from tests.paths import SAMPLES


def samples(pattern):
    return [path.read_text() for path in sorted(SAMPLES.glob(f"home-*/**/{pattern}"))]


def value_of(save_format, text):
    found = parse_save(save_format, text.encode(), Path("save.toml"))
    if found.value is None:
        assert found.is_newer or re.match(r"save.toml:\d+:\d+: .", found.damage)
        raise DamagedError
    return found.value


@pytest.mark.parametrize(
    ("save_format", "pattern"),
    [(WINS, "wins.toml"), (UNFINISHED_GAME, "b-*.toml"), (PLAYER, "player.toml"), (PACK, "about.toml")],
)
def test_fuzz_saves(save_format, pattern):
    def read(text):
        value = value_of(save_format, text)
        assert value_of(save_format, save_format.write(value)) == value

    assert set(fuzz(pattern, read, samples(pattern), refusal=DamagedError)) == {"read", "refused"}


def test_fuzz_settings():
    changes = {"speed": 50, "shake": False, "keys": {"hint": ("j",)}}

    def read(text):
        text = value_of(SETTINGS_TEXT, text)
        settings, _ = read_settings(text, "settings.toml")
        assert read_settings(with_changes(text, changes), "settings.toml")[0] == replace(settings, **changes)

    assert set(fuzz("settings", read, samples("settings.toml"), refusal=DamagedError)) == {"read", "refused"}
