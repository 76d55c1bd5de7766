"""What is mended on every system."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from listening import Listening


def test_gentle_scrolling_adds_up_to_whole_steps(ui):
    screen = ui.show(Listening(ui.window))
    for steps in [0.1] * 25 + [-0.5, -0.5, 3]:
        ui.scroll(100, 100, steps)
    assert [steps for _, _, steps in screen.heard] == [1, 1, -1, 3]


def test_the_picture_fills_the_window_after_a_move_off_a_dense_display(ui, monkeypatch):
    window = ui.window
    with monkeypatch.context() as retina:
        retina.setattr(window, "get_pixel_ratio", lambda: 2)
        ui.send("on_resize", *window.get_size())
    ui.send("_on_internal_scale", 1.0, 96)  # all that pyglet_delegate.py sends
    window.dispatch_events()
    assert window.ctx.screen._viewport == (0, 0, *window.get_framebuffer_size())


def test_a_controller_is_ignored_while_another_program_has_the_focus(ui):
    from fake_pads import FakeManager, FakePad

    from lolo.ui.platform.controllers import Controllers

    screen, pad, other = ui.show(Listening(ui.window)), FakePad(), FakePad()
    manager = FakeManager(pad, other)
    ui.window.controllers = Controllers(ui.window, lambda: manager)
    ui.send("on_deactivate")
    pad.tap("a")
    ui.send("on_activate")
    pad.tap("b")
    manager.unplug(other)  # this pauses the game, but the window keeps the focus
    pad.tap("x")
    assert screen.heard == ["pad b", "pad x"]


def test_full_screen_and_the_frames_follow_the_monitor_that_has_most_of_the_window(ui, monkeypatch):
    window = ui.window
    monitors = [
        SimpleNamespace(x=x, y=0, width=1920, height=1080, get_mode=Mock(return_value=Mock(rate=rate)))
        for x, rate in [(0, 60), (1920, 144)]
    ]
    monkeypatch.setattr(window.display, "get_screens", lambda: monitors)
    monkeypatch.setattr(window, "get_location", lambda: (1800, 50))
    monkeypatch.setattr(window, "set_fullscreen", Mock())
    ui.profile.change_settings(full_screen=True)
    ui.frames()
    window.set_fullscreen.assert_called_once_with(True, monitors[1])
    monkeypatch.setattr("pyglet.clock.schedule_once", lambda function, delay: function(delay))
    ui.send("on_move", 1800, 50)
    assert window._pacer.period == pytest.approx(1 / 144)
