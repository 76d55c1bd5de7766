"""However the system ends the real game, its last move is saved."""

import os
import signal
from contextlib import ExitStack

import pytest
from drivers import SAVE_LATE, RealGame, virtual_display


def take_a_step(game, home):
    game.key("Return", "Escape", "Return")  # past the story and the first floor's arrival
    game.wait_for_screen("PlayScreen")
    game.ask(SAVE_LATE)
    game.key("Left")
    game.wait_for("top.game.steps == 1")
    assert not unfinished_games(home)


def unfinished_games(home):
    return list(home.glob("progress/*/unfinished/*.toml"))


@pytest.mark.parametrize("names", [["SIGTERM"], ["SIGHUP", "SIGTERM", "SIGHUP"]])
def test_signals_end_it_once_it_has_saved(real, home, names):
    game = real()
    take_a_step(game, home)
    for name in names:
        game.process.send_signal(getattr(signal, name))
    assert signal.Signals(-game.wait_for_exit()).name in names
    assert unfinished_games(home) and game.errors() == ""


def test_it_saves_when_the_display_goes(real_display, home, tmp_path):
    with ExitStack() as stack:
        with virtual_display() as display:
            game = RealGame([], {**os.environ, "DISPLAY": display}, tmp_path)
            stack.callback(game.stop)
            game.focus()
            take_a_step(game, home)
        assert (game.wait_for_exit(), game.errors()) == (1, "lolo: the display has gone\n")
        assert unfinished_games(home)


def test_a_stroke_that_is_still_being_drawn_is_kept_as_a_draft(real, home):
    game = real("edit")
    game.wait_for("top.canvas.view.area.width > 1")
    game.point(*game.ask("(lambda box: [box.centre_x, box.centre_y])(top.canvas.view.tile_box(2, 2))"))
    game.xdotool("mousedown", 1)
    game.wait_for("top.toolbox.is_dragging")
    game.process.terminate()
    game.wait_for_exit()
    game.xdotool("mouseup", 1)
    assert real("edit").wait_for("[each for each in top.widgets if getattr(each, 'label', '') == 'Restore']")


def test_an_error_that_the_system_would_drop_is_a_crash_with_its_traceback_in_a_file(real, home):
    """Windows and macOS send a key from C, as this does."""
    game = real()
    game.ask("setattr(top, 'on_key', lambda key: 1 / 0)")
    game.ask("__import__('ctypes').CFUNCTYPE(None)(lambda: window.dispatch_event('on_key_press', 97, 0))()")
    assert game.wait_for_exit() == 1
    assert "in on_key_press" in (home / "crash.txt").read_text()
    assert "ZeroDivisionError" in game.errors()
    assert str(home / "crash.txt") in game.errors().split("\n\n")[-1]
