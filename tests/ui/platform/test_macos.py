"""Replays what pyglet's window/cocoa/pyglet_view.py and pyglet_textview.py send, with Cocoa mocked."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from listening import Listening

from lolo.ui.toolkit.text_field import TextField

SHIFT, COMMAND = 1, 64  # pyglet's modifiers
LCOMMAND, LEFT = 0xFFED, 0xFF51
A, S, Z, ONE, TWO, M, ARROW = 0x00, 0x01, 0x06, 0x12, 0x13, 0x2E, 0x7B  # Cocoa's key codes


class Mac:
    def __init__(self, ui, application):
        self.ui, self.application = ui, application

    def _send(self, event, kind, code, characters, symbol, modifiers):
        self.application.currentEvent.return_value = SimpleNamespace(
            type=lambda: kind, keyCode=lambda: code, charactersIgnoringModifiers=lambda: characters
        )
        if symbol is None and characters.isascii():
            symbol = ord(characters.lower())
        self.ui.send(event, symbol, modifiers)

    def down(self, code, characters, modifiers=0, symbol=None):
        if not modifiers & COMMAND and symbol is None:
            self.ui.send("on_text", characters)
        self._send("on_key_press", 10, code, characters, symbol, modifiers)

    def up(self, code, characters, modifiers=0):
        self._send("on_key_release", 11, code, characters, None, modifiers)

    def tap(self, code, characters, modifiers=0):
        self.down(code, characters, modifiers)
        self.up(code, characters, modifiers)

    def command(self, code, characters, modifiers=0):
        """No key-up comes for the letter."""
        self.ui.send("on_key_press", LCOMMAND, COMMAND)
        self.down(code, characters, COMMAND | modifiers)
        self.ui.wait(1)
        self.ui.send("on_key_release", LCOMMAND, 0)


@pytest.fixture
def mac(ui, monkeypatch):
    from lolo.ui.platform import macos

    cocoa = Mock(cfstring_to_string=str, NSUIntegerEncoding=b"L")
    monkeypatch.setattr(macos, "_cocoa", lambda: cocoa)
    ui.window.system = macos.MacOS(ui.window)
    ui.window.push_handlers(ui.window.system)
    ui.show(Listening(ui.window))
    return Mac(ui, cocoa.ObjCClass().sharedApplication())


def test_one_cmd_z_is_one_undo_on_any_layout(ui, mac):
    mac.command(Z, "z")
    mac.command(Z, "я")
    assert ui.top.heard.count("ctrl+z") == 2
    assert not ui.window.is_held("z")


def test_a_key_does_not_stick_under_command_or_shift(ui, mac):
    mac.down(ARROW, "", symbol=LEFT)
    assert ui.window.is_held("left")
    ui.send("on_key_press", LCOMMAND, COMMAND)
    assert not ui.window.is_held("left")
    mac.down(ONE, "1")
    mac.up(ONE, "!", SHIFT)
    assert not ui.window.is_held("1")


def test_a_field_opened_by_a_key_gets_all_that_is_typed_after_it_and_no_more(ui, mac):
    from lolo.ui.toolkit.screen import Screen

    opener, form = ui.top, Screen(ui.window)
    field = form.add(TextField())
    opener.on_key = lambda key: key.name == "s" and not ui.window.push(form)
    mac.command(S, "S", SHIFT)
    mac.tap(A, "a")
    ui.window.pop()
    mac.tap(S, "s")
    mac.tap(M, "m")
    ui.send("on_text", "m")  # held down
    ui.send("on_update", 0)
    assert (field.text, opener.heard) == ("amm", [])


def test_keys_without_a_symbol_are_named(ui, mac):
    mac.tap(TWO, "é")
    mac.tap(A, "ф")
    ui.top.text_is_keys = True
    mac.tap(S, "Ы", SHIFT)
    assert ui.top.heard == ["é", "text é", "a", "text ф", "shift+s", "text S"]


def test_quit_asks_the_screens_and_has_saved_by_the_time_it_lets_cocoa_exit(ui, mac, home, monkeypatch):
    """Cmd+Q, the menu, the Dock and a log-out all come to `terminate:`, which asks the delegate."""
    from lolo.ui.platform import macos

    methods = {}

    def method(encoding):  # as in cocoapy's ObjCSubclass
        return lambda function: methods.update({(function.__name__.replace("_", ":"), encoding): function})

    monkeypatch.setattr(macos, "_delegate_class", lambda: SimpleNamespace(method=method))
    monkeypatch.setattr(ui.window, "_enable_event_queue", False)  # as while pyglet runs
    ui.window.system.prepare()
    should_terminate = methods["applicationShouldTerminate:", b"L@"]
    ui.top.may_close = Mock(side_effect=[False, True])
    ui.top.on_remove = lambda: ui.profile.autosaver.submit(home, last_save, within=3600)
    last_save = Mock()
    assert (should_terminate(None, mac.application), ui.window.closed) == (0, False)
    mac.application.activateIgnoringOtherApps_.assert_called_once_with(True)
    assert (should_terminate(None, mac.application), ui.window.closed) == (1, True)
    last_save.assert_called_once()


def test_one_slow_notch_away_from_the_player_is_a_step_up(ui, mac):
    ui.send("on_mouse_scroll", 5, 5, 0.0, -0.1)
    assert [steps for _, _, steps in ui.top.heard] == [1]


def test_the_window_is_found_on_a_monitor_above_the_main_one(ui, mac, monkeypatch):
    main = SimpleNamespace(x=0, y=0, width=1440, height=900)
    above = SimpleNamespace(x=0, y=-1080, width=1920, height=1080)
    frame = SimpleNamespace(
        origin=SimpleNamespace(x=50, y=1000), size=SimpleNamespace(width=1280, height=720)
    )
    display = SimpleNamespace(get_default_screen=lambda: main, get_screens=lambda: [main, above])
    ui.window.system.window = SimpleNamespace(display=display, _nswindow=SimpleNamespace(frame=lambda: frame))
    assert ui.window.system.monitor() is above
