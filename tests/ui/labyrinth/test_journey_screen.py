"""A labyrinth in the window: doors, the map, saves and the ending."""

import shutil

import pytest
from drivers import FRAME

from lolo import load_pack
from lolo.files.replay.reading import load_replay
from lolo.rules.moves import parse_moves
from lolo.testing.verify import verify_replay
from tests.journeys import TO_GOAL, TO_HALL, TO_WELL, TO_YARD, grid
from tests.labyrinths import LITTLE_LOOP, edit, joined
from tests.rooms import sketch

KEYS = {"U": "up", "D": "down", "L": "left", "R": "right"}


def screen(ui):
    return type(ui.top).__name__


def open_pack(ui, path):
    from lolo.ui.flows.title import pack_flow

    return ui.show(pack_flow(ui.window, load_pack(path)).first_screen())


def play(ui, moves):
    game = ui.top.game
    for action in parse_moves(moves):
        ui.tap(KEYS[action])
        ui.window.on_update(FRAME)
        while not (game.playable.is_free or game.playable.over):
            ui.window.on_update(FRAME)
    ui.draw()


def from_pause(ui, label):
    ui.tap("escape")
    ui.draw()
    ui.click(ui.widget(label))


def where(top):
    journey = top.game.playable
    return journey.room, journey.entrance and journey.entrance.name


@pytest.fixture
def top(ui):
    return open_pack(ui, LITTLE_LOOP)


def test_the_view_slides_and_the_panel_follows(ui, top):
    assert ui.says("0 of 5 cleared Gate")
    play(ui, TO_YARD)
    assert top.slide.is_sliding
    assert ui.says("1 of 5 cleared Yard")
    ui.wait(0.35)
    assert not top.slide.is_sliding
    ui.tap("z")
    ui.frames()
    assert top.slide.is_sliding
    assert ui.says("cleared Gate")


def test_a_key_held_through_a_door_waits_for_the_slide_and_walks_on(ui, top):
    play(ui, TO_YARD[:-1])
    ui.down("left")
    ui.until(lambda: where(top)[0] == "yard")
    steps = top.game.steps
    ui.wait(0.25)
    assert top.game.steps == steps
    ui.wait(0.15)
    assert top.game.steps == steps + 1


@pytest.mark.parametrize("frames", range(0, 30, 3))
def test_a_tap_is_one_step_at_any_moment_of_the_slide(ui, top, frames):
    play(ui, TO_YARD[:-1])
    ui.tap("left")
    for _ in range(frames + 1):
        ui.window.on_update(FRAME)
    ui.tap("left")
    ui.wait(1)
    assert top.game.actions.replace("W", "") == parse_moves(TO_YARD + " L")


@pytest.mark.parametrize("key", ["tab", "m", "pad leftstick"])
def test_the_map_shows_only_what_he_has_found(ui, top, key):
    ui.tap(key)
    assert set(ui.top.chart.known.values()) == {"gate", "yard", "hall"}
    ui.tap("up")
    assert ui.says("You have not been here.")
    ui.tap("enter")
    assert screen(ui) == "MapScreen"
    ui.tap(key)
    assert ui.top is top


def test_travel_by_controller_and_by_mouse(ui, top):
    play(ui, f"{TO_YARD} R")
    assert where(top) == ("gate", "left")
    ui.tap("pad leftstick", "pad a", "pad a")
    assert where(top) == ("gate", None)
    from_pause(ui, "Map")
    ui.draw()
    box = ui.top.chart.box_of("yard")
    ui.click(box.centre_x, box.centre_y)
    ui.draw()
    ui.click(ui.widget("Right door"))
    assert where(top) == ("yard", "right")


def test_the_map_counts_down_a_lock(ui, top):
    play(ui, "U2 R2 L2 U")
    ui.tap("tab", "up")
    assert ui.says("Locked until you clear 2 more rooms.")


def test_a_large_map_scrolls_to_the_chosen_room_and_under_the_mouse(ui):
    from lolo.ui.labyrinth.chart import RoomPictures
    from lolo.ui.labyrinth.map import MapScreen

    chart = ui.show(MapScreen(ui.window, grid(25, 10), RoomPictures({}), print)).chart
    ui.tap(*["left"] * 30, *["up"] * 12)
    ui.wait(1)
    assert ui.top.chosen == "0-0"
    assert chart.box.contains(*chart.box_of("0-0")[:2])
    assert len(list(chart.in_view())) < 100
    before = chart.box_of("0-0")
    ui.drag((300, 200), (200, 150))
    assert chart.box_of("0-0")[:2] == pytest.approx(before.moved(-100, -50)[:2], abs=1)
    assert ui.top.chosen == "0-0"


def test_a_hint_says_not_from_this_side(ui, top):
    play(ui, "U2 R2 L2 U")
    ui.tap("h")
    ui.until(lambda: not top.session.hints.is_searching)
    assert "Not from this side: try its left door." in top.session.hints.words
    ui.tap("h")
    ui.wait(2)


def test_a_win_has_an_ending_and_is_kept_and_can_be_watched(ui, top):
    play(ui, " ".join([TO_YARD, TO_WELL, TO_HALL, TO_GOAL]))
    ui.until(lambda: screen(ui) == "EndingScreen")
    assert ui.says("5 of 5 rooms in")
    ui.click(ui.widget("Explore on"))
    ui.frames()
    assert ui.says("4 of 5 cleared")
    ui.tap("escape")
    from_pause(ui, "Start afresh")
    ui.tap("enter")
    assert ui.top.game.actions == ""
    from_pause(ui, "Watch best")
    ui.until(lambda: ui.top.playback.at_end)
    assert ui.says("Throne")
    ui.tap("enter")
    assert where(ui.top) == ("throne", "down")


def test_a_labyrinth_with_a_mistake_says_where(ui, loop):
    (loop / "well.toml").write_text('map = "@ ? C"')
    open_pack(ui, loop)
    assert ui.says("well.toml:1:")


def test_a_real_game_is_killed_resumed_won_and_verified(real, home, tmp_path):
    def walk(moves):
        for action in parse_moves(moves):
            count = game.ask("len(top.game.actions.replace('W', ''))") + 1
            game.key(KEYS[action].title())
            game.wait_for(f"len(top.game.actions.replace('W', '')) == {count}")
            game.wait_for("top.game.state.is_free or top.game.state.over")

    game = real("play", shutil.make_archive(tmp_path / "loop", "zip", LITTLE_LOOP))
    walk(f"{TO_YARD} {TO_WELL}")
    game.key("Tab", "Down", "Return", "Tab", "Up", "Return")
    actions = game.ask("top.game.actions.rstrip('W')")
    game.wait_for("not window.profile.autosaver._thread")
    game.process.kill()
    game = real()
    game.key("Return")
    assert game.ask("top.game.actions.rstrip('W')") == actions
    walk(f"{TO_HALL} {TO_GOAL}")
    game.key("F2")
    (path,) = home.glob("replays/*")
    replay = load_replay(path)
    assert "J" in replay.actions
    assert replay.expect["outcome"] == "won"
    assert verify_replay(replay).ok
    real("watch", path).wait_for("top.playback.state.room.name == 'Yard'")


def test_fog_is_remembered_within_a_visit_in_play_and_in_a_replay(ui):
    from lolo.files.replay.reading import Replay
    from lolo.rules.geometry import square
    from lolo.ui.labyrinth.screen import JourneyScreen
    from lolo.ui.watch.screen import WatchScreen

    first = sketch("@ C . .")._replace(doors=(("right", 0),), sight="fog")
    second = sketch("@ . . . . / # # # # . / C . . . .")._replace(doors=(("left", 0),), sight="fog")
    labyrinth = joined("first second", first=first, second=second)
    top = ui.show(JourneyScreen(ui.window, labyrinth))
    play(ui, "R7")
    assert not top.session.vision.knows(square(0, 32))
    play(ui, "R8 D4 L4")
    playback = ui.show(WatchScreen(ui.window, Replay(labyrinth, top.game.actions, {}))).playback
    playback.seek(playback.timeline.last_tick)
    for vision in (top.session.vision, playback.vision()):
        assert vision.knows(square(0, 0))
        assert not vision.sees(square(0, 0))


def test_medals_show_in_the_panel_on_the_map_and_at_the_end(ui, loop):
    edit(loop / "yard.toml", "map =", "par = 7\nmap =")
    open_pack(ui, loop)
    play(ui, f"{TO_YARD} L2")
    assert ui.says("2 here par 4")
    play(ui, "U2")
    assert ui.says("4 here par 4 New!")
    play(ui, "L2 U")
    ui.tap("tab")
    assert ui.says("Won 2 No hints 2 Par 1")
    ui.tap("tab")
    play(ui, f"{TO_HALL} {TO_GOAL}")
    ui.until(lambda: screen(ui) == "EndingScreen")
    assert ui.says("Won 5 No hints 5 Par 1")


def test_a_hint_costs_only_the_room_that_it_was_asked_in(ui, loop):
    for name in ("gate", "yard", "well"):
        edit(loop / f"{name}.toml", "map =", f'hint = "Mind the {name}"\nmap =')
    open_pack(ui, loop)
    ui.tap("h")
    play(ui, TO_YARD)
    assert not ui.says("Mind the")
    play(ui, TO_WELL)
    ui.tap("h")
    assert ui.says("Mind the well")
    ui.tap("tab")
    assert ui.says("Won 2 No hints 1")
