import pytest

from lolo.play.input.controls import DEFAULT_KEYS, BindingError, Bindings, Command, is_pad, key_label


@pytest.mark.parametrize("command", DEFAULT_KEYS)
def test_every_command_can_be_rebound(command):
    bindings = Bindings().rebound(command, ["k"])
    assert bindings.in_play("k") is command
    assert bindings.in_play(DEFAULT_KEYS[command][0]) is None
    assert Bindings(bindings.overrides()).keys(command) == ("k",)


def test_a_clash_is_refused_and_names_the_owner_of_the_key():
    with pytest.raises(BindingError, match='Z is the key for "Undo"'):
        Bindings().rebound(Command.UP, ["z"])


def test_an_azerty_player_moves_undo_and_then_takes_its_key():
    bindings = Bindings().rebound(Command.UNDO, ["u"]).rebound(Command.UP, ["z"])
    again = Bindings(dict(reversed(bindings.overrides().items())))
    assert (again.in_play("z"), again.in_play("u")) == (Command.UP, Command.UNDO)


@pytest.mark.parametrize("overrides", [{"pause": []}, {"jump": ["j"]}, {"choose": ["j"]}])
def test_unusable_bindings_are_refused(overrides):
    with pytest.raises(BindingError):
        Bindings(overrides)


def test_no_rebinding_takes_the_menus_keys_away():
    bindings = Bindings({"up": ["i"], "shoot": ["up", "enter"]})
    assert [bindings.in_menus(key) for key in ("up", "i", "enter")] == [
        Command.UP,
        Command.UP,
        Command.CHOOSE,
    ]


def test_a_pad_has_a_button_for_everything_in_play():
    without = [command for command in DEFAULT_KEYS if not is_pad(Bindings().key(command, pad=True))]
    assert without == [Command.FULL_SCREEN]


def test_keys_are_labelled_as_they_are_printed():
    assert [key_label(key) for key in ("escape", "ctrl+s", "pad lb", "up")] == ["Esc", "Ctrl+S", "LB", "↑"]
