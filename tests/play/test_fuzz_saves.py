"""Any save gives a value that can be saved again, or a located fault."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from lolo.files.saves.formats import ATTEMPT, PACK, PLAYER, WINS
from lolo.files.saves.store import DamagedError, understand
from lolo.player.settings import SETTINGS_TEXT, read_settings, with_changes
from tests.fuzzing import fuzz

SAMPLES = Path(__file__).parents[1] / "samples"


def samples(pattern):
    return [path.read_text() for path in sorted(SAMPLES.glob(f"home-*/**/{pattern}"))]


def value_of(form, text):
    found = understand(form, text.encode(), Path("save.toml"))
    if found.value is None:
        assert found.is_newer or re.match(r"save.toml:\d+:\d+: .", found.fault)
        raise DamagedError
    return found.value


@pytest.mark.parametrize(
    ("form", "pattern"),
    [(WINS, "wins.toml"), (ATTEMPT, "b-*.toml"), (PLAYER, "player.toml"), (PACK, "about.toml")],
)
def test_fuzz_saves(form, pattern):
    def read(text):
        value = value_of(form, text)
        assert value_of(form, form.write(value)) == value

    assert set(fuzz(pattern, read, samples(pattern), refusal=DamagedError)) == {"read", "refused"}


def test_fuzz_settings():
    changes = {"speed": 50, "shake": False, "keys": {"hint": ("j",)}}

    def read(text):
        text = value_of(SETTINGS_TEXT, text)
        settings, _ = read_settings(text, "settings.toml")
        assert read_settings(with_changes(text, changes), "settings.toml")[0] == replace(settings, **changes)

    assert set(fuzz("settings", read, samples("settings.toml"), refusal=DamagedError)) == {"read", "refused"}
