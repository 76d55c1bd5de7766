"""The keypad while NumLock is off, as X11 sends it and as `windows` mends it to be."""

from listening import Listening

NUM_HOME, NUM_UP = 0xFF95, 0xFF97


def press(ui, symbol):
    ui.send("on_key_press", symbol, 0)
    ui.send("on_key_release", symbol, 0)


def test_it_is_the_key_printed_on_it_until_it_is_bound_under_its_own_name(ui):
    from lolo.play.input.controls import Command
    from lolo.ui.menus.rebinding import KeysScreen, Listener

    listening = ui.show(Listening(ui.window))
    press(ui, NUM_HOME)
    press(ui, NUM_UP)
    slot = next(slot for slot in ui.show(KeysScreen(ui.window)).slots if slot.command is Command.WAIT)
    ui.show(Listener(ui.window, slot))
    press(ui, NUM_UP)
    assert slot.bound == "num_8"
    ui.window.pop()
    press(ui, NUM_UP)
    assert listening.heard == ["home", "up", "num_8"]
