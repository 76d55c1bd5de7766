from random import Random

import pytest

import lolo
from lolo.files.replay.reading import read_replay
from lolo.files.replay.saving import recording_text
from lolo.rules.moves import parse_moves
from tests.rooms import HALF_COVER, room_text

ROOM = room_text(HALF_COVER, 'name = "Half a Shield"\ndoor = 2')
WIN = "L4 W30 U R2 U5 L4 R6 L4 U"


def recording(moves=WIN, room=ROOM):
    return recording_text(lolo.read_room(room), parse_moves(moves))


def watch(ui, text=None):
    from lolo.ui.watch.screen import WatchScreen

    return ui.show(WatchScreen(ui.window, read_replay(text or recording()))).playback


def test_it_plays_to_the_end_and_then_from_the_start_again(ui):
    playback = watch(ui)
    ui.wait(1)
    assert playback.state.tick == 60
    ui.wait(4)
    assert playback.state.summary() == lolo.run(lolo.read_room(ROOM), WIN).summary()
    assert ui.says("Cleared!")
    assert ui.says("it passes")
    ui.tap("space")
    ui.frames(5)
    assert playback.state.tick == 5


def test_pause_stops_time_and_speed_scales_it(ui):
    playback = watch(ui)
    ui.tap("space")
    ui.wait(1)
    assert playback.state.tick == 0
    ui.tap("space", "up")
    ui.frames(10)
    assert playback.state.tick == 20
    ui.tap("down", "down", "down")
    ui.frames(40)
    assert playback.state.tick == 30


@pytest.mark.parametrize(
    ("keys", "tick"),
    [
        ("right", 8),
        ("right right left", 8),
        ("period period period comma", 2),
        ("period right", 8),
        ("right period left", 8),
        ("right right right right right", 62),
        ("right right right right right left", 32),
        ("left comma", 0),
        ("end", 246),
        ("end left", 238),
        ("pagedown right period", 246),
        ("end home", 0),
    ],
)
def test_steps_go_by_action_or_by_tick_either_way_and_pause(ui, keys, tick):
    playback = watch(ui)
    ui.tap(*keys.split())
    ui.frames(3)
    assert playback.state.tick == tick


def test_dragging_the_timeline_seeks(ui):
    playback = watch(ui)
    track = ui.top.bar.track
    ui.drag((track.x, track.y), (track.x + track.width / 2, track.y - 100))
    assert (playback.state.tick, playback.playing) == (123, True)


def test_taking_over_plays_on_from_that_point_and_leaves_the_replay_as_it_was(ui):
    playback = watch(ui)
    ui.tap("right", "right", "enter", "up")
    ui.frames(8)
    assert ui.top.game.actions == "LLU"
    ui.tap("escape")
    ui.widget("Back to the replay").activate()
    assert (ui.top.playback.state.tick, playback.actions) == (16, parse_moves(WIN))


def test_taking_over_a_won_game_leaves_its_last_step_to_play(ui):
    watch(ui)
    ui.tap("end", "enter")
    ui.wait(5)
    assert ui.top.game.state.summary()["lolo"] == [2, 0]


def test_a_failing_recording_shows_where_it_went_differently(ui):
    playback = watch(ui, recording().replace(". H . . C", ". H # . C"))
    assert ui.says("at action 43")
    ui.tap("d")
    assert playback.begun == 43


def test_a_foggy_replay_shows_what_the_player_had_seen_until_the_lights_go_on(ui):
    playback = watch(ui, recording("R8", room_text("@ . . . . # C", 'sight = "fog"')))
    assert playback.vision().hides
    ui.tap("l")
    assert not playback.vision().hides


@pytest.mark.parametrize("moves", ["", "U4", WIN])
def test_no_keys_or_clicks_crash_it(ui, moves):
    watch(ui, recording(moves))
    random, screen = Random(1), ui.top
    keys = [key for _, row in screen.controls()[:-2] for control in row for key in control[:2]]
    for _ in range(300):
        ui.tap(random.choice(keys))
        ui.click(random.randrange(480), random.randrange(360))
        ui.scroll(0, 0, random.randint(-3, 3))
        ui.window.on_update(random.random() / 20)
    ui.draw()
    assert ui.top is screen


def test_the_command_answers_to_real_keys(real, tmp_path):
    (tmp_path / "game.replay.toml").write_text(recording())
    game = real("watch", "game.replay.toml")
    game.key("Home", "Right", "Right", "comma")
    assert game.ask("top.playback.state.tick") == 15
    game.key("Return")
    game.wait_for_screen("PlayScreen")
    assert game.ask("top.game.actions") == "L"
