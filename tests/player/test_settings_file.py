"""settings.toml, as people edit it."""

import shutil
import tomllib
from dataclasses import replace

import pytest

from lolo.player.profile import Profile
from lolo.player.settings import SETTINGS_TEXT, Settings, read_settings
from tests.paths import SAMPLES

CLEAN = 'speed = 50\nfull_screen = true\n[keys]\nundo = ["u"]\npause = ["escape", "p"]\n'
MEANT = Settings(speed=50, full_screen=True, keys={"undo": ("u",), "pause": ("escape", "p")})


def opened(home, content):
    (home / "settings.toml").write_bytes(content.encode())
    return Profile(home)


def test_the_first_file_lists_every_setting_at_its_usual_value():
    assert read_settings(SETTINGS_TEXT.empty, "settings.toml") == (Settings(), [])
    assert all(name in SETTINGS_TEXT.empty for name in vars(Settings()))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # mine\n\n\t").replace(" = ", "="),
        CLEAN.upper().replace("TRUE", "true"),
        CLEAN.replace("50", '"50 %"').replace("true", '"Yes"'),
        CLEAN.replace("50", "50.0").replace("true", "1").replace("full_screen", "full-screen"),
        CLEAN.replace('["u"]', "'U'").replace("escape", "Esc").replace("full_screen", '"Full screen"'),
        'speed = 50\nfull_screen = true\nkeys = { undo = "u", pause = ["escape", "p"] }',
        'speed = 50\nfull_screen = true\nkeys.undo = "u"\nkeys.pause = ["escape", "p"]',
    ],
)
def test_each_ordinary_form_means_the_same_and_can_be_changed_in_the_game(tmp_path, text):
    profile = opened(tmp_path, text)
    assert (profile.settings, profile.take_notices()) == (MEANT, [])
    changes = {"speed": 200, "full_screen": False, "shake": False, "keys": {"hint": ("j",)}}
    profile.change_settings(**changes)
    assert profile.close()
    profile = Profile(tmp_path)
    assert (profile.settings, profile.take_notices()) == (replace(MEANT, **changes), [])


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("speed = 500", "2:9: speed must be a whole percentage from 25 to 200"),
        ("speed = 1.5", "2:9: speed must be a whole percentage from 25 to 200"),
        ("sped = 50", "2:1: unknown key 'sped'; did you mean 'speed'?"),
        ("shake = 'a bit'", "2:9: shake must be true or false"),
        ("keys.undoo = 'u'", "2:6: unknown key 'undoo'; did you mean 'undo'?"),
        ("keys.up = 'z'", '2:1: Z is the key for "Undo", so the usual keys are in use'),
        ("keys = 3", "2:8: 'keys' must be a table, not 3"),
    ],
)
def test_a_mistake_is_located_and_costs_only_its_own_setting(tmp_path, line, notice):
    profile = opened(tmp_path, f"music_volume = 10\n{line}\n")
    assert profile.settings == Settings(music_volume=10)
    assert profile.take_notices() == [f"{tmp_path / 'settings.toml'}:{notice}"]


def test_a_change_keeps_comments_line_ends_and_edits_made_meanwhile(tmp_path):
    profile = opened(tmp_path, "speed = 50\n")
    edited = "\ufeff# mine\r\nspeed = 50  # slow\r\nshake = false\r\n".encode()
    (tmp_path / "settings.toml").write_bytes(edited)
    profile.change_settings(speed=75)
    profile.close()
    assert (tmp_path / "settings.toml").read_bytes() == edited.replace(b"50", b"75")


def test_a_slip_that_breaks_the_toml_brings_back_the_last_good_settings(tmp_path):
    profile = Profile(tmp_path)
    profile.change_settings(speed=75)
    profile.close()
    profile = opened(tmp_path, "speed = 50\nshake = False\n")
    profile.close()
    assert profile.settings.speed == 75
    assert "settings.toml:2:9: " in profile.take_notices()[0]
    assert [path.read_text() for path in tmp_path.glob("*.damaged-*")] == ["speed = 50\nshake = False\n"]


def test_deleting_the_file_puts_every_setting_back(tmp_path):
    profile = Profile(tmp_path)
    profile.change_settings(speed=75)
    profile.close()
    (tmp_path / "settings.toml").unlink()
    assert Profile(tmp_path).settings == Settings()


def test_settings_from_a_newer_version_are_used_but_not_overwritten(tmp_path):
    newer = "format = 3\nspeed = 50\n"
    profile = opened(tmp_path, newer)
    profile.change_settings(shake=False)
    profile.close()
    assert (tmp_path / "settings.toml").read_text() == newer
    profile = Profile(tmp_path)
    assert profile.settings == Settings(speed=50, shake=False)
    profile.change_settings(sting=False)
    profile.close()
    assert Profile(tmp_path).settings == Settings(speed=50, shake=False, sting=False)


@pytest.mark.parametrize("command", ["lala_up", "lolo_shoot", "turn", "join", "undo_deed"])
@pytest.mark.parametrize("text", [CLEAN, SETTINGS_TEXT.empty])
def test_the_file_says_format_2_only_while_it_has_a_key_that_format_1_lacks(tmp_path, text, command):
    profile = opened(tmp_path, text)
    for keys, version in (({command: ("k",)}, 2), ({"undo": ("u",)}, 1)):
        profile.change_settings(keys=keys)
        profile.close()
        assert tomllib.loads((tmp_path / "settings.toml").read_text())["format"] == version
        profile = Profile(tmp_path)
        assert (profile.settings.keys, profile.take_notices()) == (keys, [])


def test_format_2_opens_and_leaves_an_older_release_its_own_spare(tmp_path):
    shutil.copy(SAMPLES / "settings-2.toml", tmp_path / "settings.toml")
    (tmp_path / "settings.spare-1.toml").write_text("speed = 50\n")
    profile = Profile(tmp_path)
    assert profile.settings == Settings(keys={"undo": ("u",), "lala_up": ("i",)})
    profile.change_settings(shake=False)
    profile.close()
    assert (tmp_path / "settings.spare-1.toml").read_text() == "speed = 50\n"


def test_damaged_settings_are_made_up_from_an_older_releases_spare(tmp_path):
    (tmp_path / "settings.spare-1.toml").write_text("speed = 50\n")
    opened(tmp_path, "speed = = 5").close()
    assert Profile(tmp_path).settings.speed == 50
