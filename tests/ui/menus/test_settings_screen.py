import pytest

from lolo.play.input.controls import DEFAULT_KEYS, Command
from lolo.player.profile import Profile
from lolo.player.settings import Settings


@pytest.fixture
def settings(ui):
    from lolo.ui.menus.settings import SettingsScreen

    return ui.show(SettingsScreen(ui.window))


@pytest.fixture
def keys(ui, settings):
    ui.tap("enter")
    return ui.top


def saved(ui):
    ui.profile.close()
    return Profile.open().settings


def slot(keys, command, column=0):
    return next(each for each in keys.slots if (each.command, each.column) == (command, column))


def test_every_setting_can_be_changed_by_keyboard_and_is_saved(ui, settings):
    ui.tap("down", *["left"] * 9, "down", "enter", "down", "left", "down", "right")
    ui.tap(*["down", "enter"] * 4)
    assert saved(ui) == Settings(25, True, 65, 95, False, False, False, True)
    assert ui.says("Fills the whole display")


def test_the_mouse_drags_the_speed_as_far_as_double(ui, settings):
    track = ui.widget("Game speed").track
    ui.drag((track.x, track.y), (track.right + 50, track.y))
    assert saved(ui).speed == 200


def test_every_command_can_be_given_another_key(ui, keys):
    for command, key in zip(DEFAULT_KEYS, "ijklnopqtuv1234567890"[: len(DEFAULT_KEYS)], strict=True):
        ui.click(slot(keys, command))
        ui.tap(key)
        assert ui.top is keys
        assert ui.window.bindings.in_play(key) is command
        assert ui.window.bindings.in_play(DEFAULT_KEYS[command][0]) is None
    assert len(saved(ui).keys) == len(DEFAULT_KEYS)
    ui.click(ui.widget("Use the usual keys"))
    ui.tap("enter")
    assert saved(ui).keys == {}


def test_a_clash_changes_nothing_if_the_swap_is_declined(ui, keys):
    ui.click(slot(keys, Command.UP, 1))
    ui.tap("z")
    assert ui.says('Z is the key for "Undo"')
    ui.tap("escape")
    assert (ui.top, saved(ui).keys) == (keys, {})
    for command, column, key in [(Command.UNDO, 0, "u"), (Command.UP, 1, "z")]:
        ui.click(slot(keys, command, column))
        ui.tap(key)
    assert saved(ui).keys == {"undo": ("u", "pad b"), "up": ("up", "z", "pad up")}


def test_a_controller_alone_can_clear_and_rebind_its_buttons(ui, keys):
    ui.tap(*["pad down"] * 4, "pad right", "pad right", "pad x", "pad down", "pad a", "pad a")
    assert saved(ui).keys == {"shoot": ("space",), "power": ("x", "pad a")}


def test_the_last_key_of_a_command_cannot_be_cleared(ui, keys):
    box = slot(keys, Command.UNDO).box
    ui.click(box.centre_x, box.centre_y, button="right")
    assert ui.says("Undo needs a key")
    assert saved(ui).keys == {}


def test_waiting_cancels(ui, keys):
    ui.tap("enter")
    assert ui.says("Press a key")
    ui.wait(6.1)
    assert (ui.top, saved(ui).keys) == (keys, {})
