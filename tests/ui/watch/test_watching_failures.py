"""Checkpoints in `lolo watch`, and what it marks in a failing replay."""

import pytest

from lolo.files.replay.reading import load_replay
from lolo.files.replay.saving import save_recording
from lolo.testing.verify import verify
from lolo.ui.watch.screen import WatchScreen
from tests.paths import SAMPLES
from tests.rooms import HALF_COVER, HALF_COVER_WIN, room_text, sketch

CHECKPOINTS = """room = "room.toml"

[[checkpoints]]
name = "below the framer"  # mine
moves = "L4"
expect = { lolo = [2, 3] }

[[checkpoints]]
name = "pushed"
moves = "U"
expect = { %s }

[[checkpoints]]
moves = "R2"
expect = { outcome = "playing" }
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "room.toml").write_text(room_text(HALF_COVER, "door = 2"))
    return tmp_path / "game.replay.toml"


def watch(ui, path, expect=None):
    if expect:
        path.write_text(CHECKPOINTS % expect)
    return ui.show(WatchScreen(ui.window, load_replay(path), path=path))


def places(screen):
    return [each[1:] for each in screen.differences() if each.expected or each.actual]


def test_keys_and_clicks_jump_between_checkpoints(ui, path):
    screen, stops = watch(ui, path, "tick = 40"), []
    for key in "nnnnpp":
        ui.tap(key)
        stops.append(screen.playback.done)
    assert stops == [4, 5, 7, 4, 7, 5] and ui.says("pushed")
    track = screen.bar.track
    ui.click(track.x + track.width * 4 / 7 + 3, track.y)
    assert screen.playback.playable.tick == 32 and not screen.playback.playing


@pytest.mark.parametrize(
    ("expect", "marked"),
    [
        ("lolo = [3, 3]", [("lolo", (48, 48), (32, 40))]),
        ("lolo = [{ max = 1 }, 3]", [("lolo", None, (32, 40))]),
        ("framers = [[2, 1]]", [("framer", (32, 16), (32, 24))]),
        ("framers = [[2, 1.5], [4, 1]]", [("framer", (64, 16), None)]),
        ("monsters = [{ at = [1, 0] }]", [("medusa", (16, 0), (0, 16))]),
        ('monsters = { medusa = { state = "egg" } }', [("medusa", None, (0, 16))]),
        ("monsters = []", [("medusa", None, (0, 16))]),
        ('tiles = [{ at = [3, 0], kind = "rock" }]', [("", None, (48, 0))]),
        ("shots = 2", []),
    ],
)
def test_it_stops_at_a_failing_checkpoint_and_marks_what_was_expected(ui, path, expect, marked):
    screen = watch(ui, path, expect)
    ui.wait(2)
    assert screen.playback.done == 5 and places(screen) == marked
    assert ui.says("fails at checkpoint 2") and ui.says(", not")
    ui.tap("left")
    assert screen.differences() == []


def test_a_recording_shows_the_edited_tile_and_where_the_pieces_went(ui, path):
    room_file = path.with_name("room.toml")
    save_recording(path, sketch(HALF_COVER, "door = 2"), HALF_COVER_WIN, room_file)
    room_file.write_text(room_text(HALF_COVER.replace("M T .", "M T #"), "door = 2"))
    screen = watch(ui, path)
    ui.tap("d")
    assert places(screen) == [("lolo", (32, 40), (32, 48)), ("framer", (32, 24), (32, 32))]
    assert ui.says("Edited tile")
    assert screen.tooltip(*screen.view.to_stage(40, 24)) == "Recorded as floor, now rock"


def test_a_checkpoint_is_added_where_it_is_paused(real, path):
    path.write_text(CHECKPOINTS % "tick = 40")
    game = real("watch", path)
    game.key("Home", "Right", "period", "c")
    game.type("two steps")
    game.key("Return")
    assert game.ask("len(top.bar.flags)") == 4
    assert load_replay(path).checkpoints[0][:2] == ("two steps", 2)
    assert verify(path).ok and "# mine" in path.read_text()


def test_none_is_added_twice_or_to_a_file_that_has_changed(ui, path):
    screen = watch(ui, path, "tick = 40")
    ui.tap("n", "c")
    assert ui.top is screen and ui.says("here already")
    path.write_text(edited := path.read_text().replace("L4", "L3"))
    ui.tap("left", "c", "enter")
    assert ui.says("No checkpoint was added") and path.read_text() == edited


def test_a_game_in_a_labyrinth_is_watched_to_its_goal(ui):
    screen = watch(ui, SAMPLES / "replays-2" / "recorded-labyrinth.replay.toml")
    ui.tap("end")
    assert (screen.playback.playable.won, screen.playback.state.room.name) == (True, "Throne")
    ui.tap("home")
    assert screen.playback.state.room.name == "Gate"
