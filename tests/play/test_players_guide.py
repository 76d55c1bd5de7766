"""docs/playing.md says what the game does."""

import re
from pathlib import Path

from lolo.play.input.controls import DEFAULT_KEYS, Bindings, Command, is_pad, key_label
from lolo.player.settings import Settings, read_settings

GUIDE = (Path(__file__).parents[2] / "docs" / "playing.md").read_text(encoding="utf-8")


def test_it_lists_every_command_with_its_keys():
    for command, keys in DEFAULT_KEYS.items():
        cells = [
            " ".join(f"`{key_label(key)}`" for key in keys if is_pad(key) == pad) for pad in (False, True)
        ]
        assert f"| {command.label} | {cells[0]} | {cells[1]}".strip() + " |" in GUIDE


def test_it_lists_every_setting_with_its_usual_value():
    for name, value in vars(Settings()).items():
        assert name == "keys" or f"| `{name}` | `{str(value).lower()}` |" in GUIDE


def test_its_settings_file_works():
    (example,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    settings, mistakes = read_settings(example, "settings.toml")
    assert (settings.speed, mistakes) == (75, [])
    assert Bindings(settings.keys).in_play("z") is Command.UP
