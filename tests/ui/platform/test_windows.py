"""Replays what pyglet's window/win32/__init__.py sends, and what its XAudio2 driver does."""

from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from listening import Listening

WM_ENDSESSION, WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP = 0x16, 0x100, 0x101, 0x104, 0x105
VK_CLEAR, VK_UP, VK_NUMPAD5, VK_NUMPAD8 = 0x0C, 0x26, 0x65, 0x68
SYMBOLS = {VK_CLEAR: VK_CLEAR << 32, VK_UP: 0xFF52, VK_NUMPAD5: 0xFFB5, VK_NUMPAD8: 0xFFB8}
KEYPAD_8, KEYPAD_5, ARROW = 0x48, 0x4C, 0x148  # scan codes


@pytest.fixture
def windows(ui):
    from lolo.ui.platform import windows

    ui.window.system = windows.Windows(ui.window)
    ui.window.push_handlers(ui.window.system)
    ui.show(Listening(ui.window))
    return windows


@pytest.fixture
def message(ui, windows, monkeypatch):
    """Sends a message as pyglet's window procedure does."""

    def event_key(kind, virtual_key, _details):
        ui.send("on_key_press" if kind == WM_KEYDOWN else "on_key_release", SYMBOLS[virtual_key], 0)

    handlers = dict.fromkeys([WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP], event_key)
    with monkeypatch.context() as patch:
        patch.setattr(ui.window, "_event_handlers", handlers)
        patch.setattr(windows, "_work_area", lambda screen: windows.Area(0, 0, 1366, 768))
        ui.window.system.prepare()
    return lambda kind, word, details: handlers[kind](kind, word, details)


def test_a_keypad_binding_holds_whatever_numlock_says_and_leaves_the_arrow_alone(ui, message):
    ui.profile.change_settings(keys={"wait": ("num_8", "num_5")})
    for virtual_key, scan_code in [
        *((VK_NUMPAD8, KEYPAD_8), (VK_UP, KEYPAD_8), (VK_NUMPAD5, KEYPAD_5), (VK_CLEAR, KEYPAD_5)),
        (VK_UP, ARROW),
    ]:
        message(WM_KEYDOWN, virtual_key, scan_code << 16 | 1)
        message(WM_KEYUP, virtual_key, 3 << 30 | scan_code << 16 | 1)
    ui.profile.change_settings(keys={"wait": ("key 12",)})  # as 1.0.0 named it
    message(WM_KEYDOWN, VK_CLEAR, KEYPAD_5 << 16 | 1)
    assert ui.top.heard == ["num_8", "num_8", "num_5", "num_5", "up", "key 12"]


def test_a_key_of_the_keypad_does_not_stick_when_shift_undoes_numlock(ui, message):
    message(WM_KEYDOWN, VK_NUMPAD8, KEYPAD_8 << 16 | 1)
    assert ui.window.is_held("num_8")
    message(WM_KEYUP, VK_UP, 3 << 30 | KEYPAD_8 << 16 | 1)
    assert not ui.window.is_held("num_8")


def test_all_is_saved_before_a_shutdown_is_answered_and_one_called_off_changes_nothing(ui, message, home):
    last_save = Mock()
    ui.top.on_remove = lambda: ui.profile.autosaver.submit(home, last_save, within=3600)
    ui.top.may_close = lambda: False
    assert (message(WM_ENDSESSION, False, 0), ui.window.closed, last_save.called) == (0, False, False)
    assert (message(WM_ENDSESSION, True, 0), ui.window.closed, last_save.called) == (0, True, True)


def test_an_emoji_is_one_character_and_half_of_one_is_none(ui, windows):
    for unit in ["\ud83d", "\ude00", "\ud83d", "a", "\ude00", "Ａ"]:  # noqa: RUF001
        ui.send("on_text", unit)
    assert ui.top.heard == ["text 😀", "text a", "text Ａ"]  # noqa: RUF001


def test_at_150_percent_the_wheel_acts_where_the_pointer_is(ui, windows, monkeypatch):
    monkeypatch.setattr(ui.window, "get_pixel_ratio", lambda: 1.5)
    ui.send("on_mouse_motion", 600 / 1.5, 300 / 1.5, 0, 0)
    x, y = ui.window.pointer
    ui.send("on_mouse_scroll", 600, 300, 0, 1.0)
    assert ui.top.heard == [(round(x), round(y), 1)]


def test_keys_are_named_by_their_latin_letter_or_by_their_place(ui, windows, monkeypatch):
    monkeypatch.setattr(windows, "_character_on", {0xC0: "ù", 0xBE: "ю"}.get)
    ui.top.text_is_keys = True
    for symbol, text in [(0xC0 << 32, "ù"), (0xBE << 32, "ю"), (ord("s"), "Ы")]:
        ui.send("on_key_press", symbol, 0)
        ui.send("on_text", text)
        ui.send("on_key_release", symbol, 0)
    assert ui.top.heard == ["ù", "text ù", "period", "text .", "s", "text S"]
    assert not ui.window.is_held("period")


@pytest.mark.parametrize(
    ("width", "height", "scale"), [(1920, 1080, 1.5), (1366, 768, 1), (2560, 1440, 1.25)]
)
def test_the_first_window_and_its_title_bar_keep_off_the_taskbar(windows, width, height, scale):
    from lolo.ui.toolkit.window import first_size

    work = SimpleNamespace(left=0, top=0, right=width, bottom=height - int(48 * scale))
    screen = Mock(get_scale=lambda: scale, _get_monitor_info=lambda: SimpleNamespace(rcWork=work))
    window = MagicMock(screen=screen, get_pixel_ratio=lambda: scale)
    system = windows.Windows(window)
    size = [int(points * scale) for points in first_size(*system.space_for_window(screen))]
    window.get_framebuffer_size.return_value = size
    system.prepare()
    x, y = window.set_location.call_args.args
    assert 0 <= x <= width - size[0]
    assert 31 * scale <= y <= work.bottom - size[1]


def test_no_player_is_touched_or_dropped_while_the_only_headset_is_off(ui, windows, monkeypatch):
    audio = ui.window.audio
    audio.music("title")
    audio.play("heart")
    ui.frames()
    players = audio.music_player, audio.effects["heart"]
    engine = SimpleNamespace(_dead=True, _xaudio2=None)
    monkeypatch.setattr(windows, "get_audio_driver", lambda: SimpleNamespace(_xa2_driver=engine))
    with monkeypatch.context() as unplugged:
        unplugged.setattr("pyglet.media.Player._create_audio_player", Mock(side_effect=AttributeError))
        for player in players:
            unplugged.setattr(player, "_audio_player", object())  # any call to it raises
        audio.play("win")
        audio.stop_effects()
        audio.music("dark")
        ui.wait(0.5)
        engine._dead = False  # a device is back, but the engine is not yet
        ui.wait(0.5)
        assert (audio.music_player, audio.effects["heart"]) == players
    engine._xaudio2 = object()
    ui.wait(1)
    assert (audio.tune, audio.music_player.playing) == ("dark", True)


def test_an_hour_asleep_is_not_caught_up_with(ui):
    ui.window.audio.music("title")
    ui.frames()
    player = ui.window.audio.music_player
    player.pause()
    player._timer.set_time(3600)
    voice = player._audio_player
    voice._get_audio_data = Mock(return_value=None)
    voice._get_and_compensate_audio_data(4096, 0)  # as XAudio2's `_refill` calls it
    voice._get_audio_data.assert_called_once_with(4096)
