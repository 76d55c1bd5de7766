"""The `lolo` command itself, in a real window, under real key presses."""

import os
import signal
import subprocess
import sys

import pytest
from drivers import PATIENCE

import lolo
from lolo.files.pack.reading import built_in_pack
from lolo.files.replay.reading import load_replay
from lolo.rules.moves import parse_moves
from tests.rooms import HALF_COVER, room_text

KEYS = {"U": "Up", "D": "s", "L": "a", "R": "Right", "S": "space", "P": "x"}
AT_REST = "top.game.state.over or top.game.state.is_free and not top.game.steering.is_active"
GAZE = room_text(HALF_COVER)


@pytest.fixture
def room_file(tmp_path):
    path = tmp_path / "room.toml"
    path.write_text(GAZE)
    return path


def play(game, moves):
    for action in parse_moves(moves):
        game.key(KEYS[action])
        game.wait_for(AT_REST)


def test_a_newcomer_wins_the_first_room_by_keyboard_and_reaches_the_second(real):
    pack = built_in_pack()
    first, second = (pack.load(name) for name in pack.rooms[:2])
    game = real()
    game.key("Return", "Escape", "Return")  # past the story and the first floor's arrival
    game.wait_for_screen("PlayScreen")
    assert game.ask("top.game.room.name") == first.name
    play(game, first.solution)
    game.wait_for(f"top.game.room.name == {second.name!r}")
    assert game.ask("top.game.state.tick") == 0


def test_a_step_into_a_gaze_plays_the_sequence_and_undo_takes_it_back(real, room_file):
    game = real("play", room_file)
    # Every frame's sprites are noted in the game itself, since a busy machine could miss some from here.
    game.ask("vars(top.session).update(shown=[], make=top.session.scene)")
    spy = "lambda view, v=top.session: v.shown.append(v.make(view)) or v.shown[-1]"
    game.ask(f"setattr(top.session, 'scene', {spy})")
    play(game, "U3")
    alive = game.screenshot()
    play(game, "U")
    game.wait_for("top.game.state.over and top.session.animation.game_over_shown")
    names = game.ask("[mark[0] for scene in top.session.shown for mark in scene.marks + scene.above]")
    stages = ["medusa.asleep", "medusa.awake", "lolo.stone.up", "snake_wave.right", "lolo.crumble"]
    assert sorted(stages, key=names.index) == stages
    line = [round(2 * along) for along in game.ask("top.view.to_stage(34, 18)")]
    red, green, _ = game.screenshot().getpixel(line)
    assert red - green > alive.getpixel(line)[0] - alive.getpixel(line)[1] + 30
    game.key("z")
    summary = game.ask("top.game.state.summary()")
    assert (summary["outcome"], summary["lolo"]) == ("playing", [4, 1.5])
    assert game.screenshot().getpixel(line) == alive.getpixel(line)


@pytest.mark.parametrize("frames_a_second", [9, 144])
def test_what_was_played_with_undoing_replays_to_the_same_state(real, room_file, home, frames_a_second):
    room_file.write_text(room_text("R . . . . T . . C/. A . . . T . E H/T T T T T T . . ./. . S . + . . . @"))
    game = real("play", room_file)
    game.ask(f"setattr(window._pacer, 'period', 1 / {frames_a_second})")
    play(game, "U2")
    game.key("r", "z", "z", "z", "y", "z")
    game.down("Left")
    game.wait_for("top.game.state.lolo.x == 48")
    game.up("Left")
    play(game, "S R2 U")
    game.key("z", "z")
    play(game, "L")
    game.key("Escape")
    game.key("Escape")
    game.wait_for(AT_REST)
    game.key("F2")
    (path,) = home.glob("replays/*.replay.toml")
    replay, summary = load_replay(path), game.ask("top.game.state.summary()")
    assert replay.actions.replace("W", "") == "L" * 10 + "SRL"
    assert lolo.run(replay.room, replay.actions).summary() == summary
    assert lolo.verify(path).ok


def test_a_key_released_in_another_window_does_not_stick_or_go_dead(real, room_file):
    game = real("play", room_file)
    game.down("Down")
    game.wait_for("top.game.state.tick > 0")
    other = real("play", room_file)
    other.up("Down")
    game.wait_for_screen("PauseScreen")
    game.focus()
    game.key("Escape")
    assert game.ask("top.game.steering.is_active") is False
    play(game, "U")
    game.key("Down")
    game.wait_for("top.game.steps == 2")


def test_a_key_comes_up_as_what_it_went_down_as_whatever_shift_does(real, room_file):
    game = real("play", room_file)
    game.down("slash")
    game.down("Shift_L")
    assert game.ask("window.is_held('slash')")
    game.up("slash")
    game.down("23")  # Tab's key code
    assert game.ask("[window.is_held('slash'), window.is_held('tab')]") == [False, True]
    game.up("23")
    game.up("Shift_L")


def test_accented_text_reaches_another_program_whole(real, room_file):
    first, second = real("play", room_file), real("play", room_file)
    first.ask("window.copy('Caf\\u00e9 \\u6771\\u4eac')")
    assert second.ask("window.paste()") == "Café 東京"


def test_pasting_from_a_suspended_program_gives_up_and_works_once_it_resumes(real, room_file):
    owner, game = real("play", room_file), real()
    owner.ask(f"window.copy({lolo.share_code(lolo.read_room(GAZE))!r})")
    owner.process.send_signal(signal.SIGSTOP)
    game.key("ctrl+v")
    (words,) = game.ask("[toast.text for toast in window.toasts.shown]")
    assert "does not answer" in words
    owner.process.send_signal(signal.SIGCONT)
    owner.ask("settle()")
    game.key("ctrl+v")
    game.wait_for_screen("PlayScreen")


def test_a_real_click_walks_in_a_resized_window(real, room_file):
    game = real("play", room_file)
    game.xdotool("windowsize", "--sync", game.id, 900, 500)
    game.wait_for("window.painter.size == (900, 500)")
    game.click(*game.ask("top.view.to_stage(24, 56)"))
    game.wait_for("top.game.state.summary()['lolo'] == [1, 3]")


def test_a_share_code_is_played_and_hinted_at(real):
    game = real("play", lolo.share_code(lolo.read_room(GAZE)))
    game.key("h")
    assert game.wait_for("top.session.hints.part")[2] == "Push this framer"


def test_a_crash_leaves_the_replay_that_leads_to_it(real, room_file, home):
    game = real("play", room_file)
    play(game, "L2")
    game.ask("setattr(top.session, 'walk_to', None)")
    game.xdotool("mousemove", "--window", game.id, 640, 360, "click", 1)
    assert game.wait_for_exit() == 1
    (path,) = home.glob("replays/crash-*.replay.toml")
    assert str(path) in game.errors()
    assert load_replay(path).actions.replace("W", "") == "LL"


def test_quitting_ends_the_command_quietly(real, room_file):
    game = real("play", room_file)
    game.key("h", "h", "Escape")
    game.wait_for_screen("PauseScreen")
    game.key("Up")
    game.xdotool("key", "Return")
    assert (game.wait_for_exit(), game.errors()) == (0, "")


def complaint(arguments, **variables):
    variables = {name: value for name, value in {**os.environ, **variables}.items() if value is not None}
    ended = subprocess.run(
        [sys.executable, *arguments], env=variables, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1), ended.stderr
    return ended.stderr


@pytest.mark.parametrize("command", [[], ["edit"]])
def test_no_display_is_one_line_that_says_what_to_do(home, command):
    assert "start it from a desktop" in complaint(["-m", "lolo", *command], DISPLAY=None)


def test_an_old_opengl_is_one_line_that_says_what_to_do(home, real_display):
    words = complaint(["-m", "lolo"], DISPLAY=real_display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert "OpenGL 3.3: update your graphics driver" in words


@pytest.mark.parametrize("library", ["GL", "X11", "freetype"])
def test_a_missing_library_is_one_line_that_says_what_to_install(home, real_display, library):
    script = f"""
import pyglet.lib as lib, sys, lolo.cli.main
load = lib.load_library
lib.load_library = lambda *names, **more: load(*["absent"] if {library!r} in names else names, **more)
sys.exit(lolo.cli.main.main([]))
"""
    assert "apt install" in complaint(["-c", script], DISPLAY=real_display)


def test_a_room_with_a_mistake_opens_on_it_and_is_played_once_mended(real, room_file):
    room_file.write_text(GAZE.replace("M", "?"))
    game = real("play", room_file)
    game.wait_for_screen("BrokenRoomScreen")
    assert "room.toml:3:1:" in game.errors()
    room_file.write_text(GAZE)
    game.wait_for_screen("SingleRoomScreen")


def test_a_room_that_is_not_there_opens_no_window(home, real_display, tmp_path):
    assert "absent.toml" in complaint(["-m", "lolo", "play", tmp_path / "absent.toml"], DISPLAY=real_display)


def test_a_room_with_a_mistake_is_reported_when_there_is_no_display(home, room_file):
    room_file.write_text(GAZE.replace("M", "?"))
    assert "room.toml:3:1:" in complaint(["-m", "lolo", "play", room_file], DISPLAY=None)
