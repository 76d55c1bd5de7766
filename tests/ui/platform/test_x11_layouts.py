"""Real X key events on other layouts. A number given to xdotool is a key's code, so its place."""

import subprocess

import pytest

from tests.rooms import room_text

W, E, S, Z, M, THREE, LEFT_BRACKET, APOSTROPHE, FULL_STOP = (
    "25",
    "26",
    "39",
    "52",
    "58",
    "12",
    "34",
    "48",
    "60",
)
KEYPAD_8, KEYPAD_6, NUMLOCK, SPACE = "80", "85", "77", "65"


@pytest.fixture
def layout(real_display):
    def change(*arguments):
        subprocess.run(["setxkbmap", "-display", real_display, *arguments], check=True)

    yield change
    change("us", "-variant", "")


@pytest.fixture
def room(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(room_text("@......HC"))
    return path


def asks(game, key, command):
    game.down(key)
    is_asked = game.ask(f"window.is_asked({command!r})")
    game.up(key)
    return is_asked


@pytest.mark.parametrize(
    ("name", "keys", "text"),
    [
        (["fr"], [LEFT_BRACKET, E, f"shift+{LEFT_BRACKET}", E], "êë"),
        (["us", "-variant", "intl"], [APOSTROPHE, E, APOSTROPHE, SPACE], "é'"),
        (["ru"], [M, FULL_STOP], "ью"),
    ],
)
def test_a_field_takes_dead_keys_with_the_pointer_over_the_window(real, layout, name, keys, text):
    layout(*name)
    game = real("edit")
    game.point(100, 100)
    game.key("F2")
    game.wait_for("top.focus.typing and top.focus.select_all() is None")
    game.key(*keys)
    assert game.ask("top.focus.text") == text


@pytest.mark.parametrize("name", ["ru", "gr", "il"])
def test_the_editors_letters_and_shortcuts_go_by_place_where_there_are_no_latin_letters(real, layout, name):
    layout(name)
    game = real("edit")
    game.key(f"shift+{M}")
    assert game.ask("top.toolbox.brush.kind.symbol") == "M"
    game.key(f"shift+{THREE}")
    assert game.ask("top.toolbox.brush.kind.symbol") == "#"
    game.key(f"ctrl+shift+{S}")
    assert game.ask("len(window.screens)") == 2


def test_both_players_keys_work_in_hebrew(real, layout, room):
    layout("il")
    game = real("play", room)
    for key, name in [(W, "w"), (Z, "z"), (FULL_STOP, "period")]:
        game.down(key)
        assert game.ask(f"window.is_held({name!r})")
        game.up(key)
        assert not game.ask(f"window.is_held({name!r})")


def test_an_accented_key_has_its_own_name_and_still_answers_to_its_number(real, layout, room):
    layout("fr")
    game = real("play", room)
    for name in ["ù", "key 48"]:
        game.ask(f"window.profile.change_settings(keys={{'wait': ({name!r},)}})")
        assert asks(game, APOSTROPHE, "wait")
    game.ask("window.profile.change_settings(keys={})")
    game.down(APOSTROPHE)
    assert game.ask("window.is_held('ù')")
    game.up(APOSTROPHE)


def test_the_keypad_walks_and_can_be_bound_whatever_numlock_says(real, room):
    game = real("play", room)
    for _ in ("off", "on"):
        x = game.ask("top.game.state.lolo.x")
        game.key(KEYPAD_6)
        game.wait_for(f"top.game.state.lolo.x > {x} and top.game.state.lolo.is_free")
        for name in ["num_8", "num_up"]:
            game.ask(f"window.profile.change_settings(keys={{'wait': ({name!r},)}})")
            assert asks(game, KEYPAD_8, "wait")
        game.key(NUMLOCK)
