"""A game in progress, driven by presses and frames."""

import random

import pytest

import lolo
from lolo.picture.vision import look
from lolo.play.game import IDLE_TICKS, Game, History
from lolo.play.input.controls import Command
from lolo.play.shown_keys import keys_that_matter
from lolo.play.timestep import FixedTimestep
from lolo.rules.events import Happening
from lolo.rules.state import start
from tests.random_rooms import random_room
from tests.rooms import sketch

FRAME = 1 / 60
HALL = ". . . . . . . . C\n. . . . . . . . .\n@ . H . . . . . .\n. . . . . . . . ."
GAZE = "M . . C\n. . . .\n. H . @"


def game_in(tiles, legend=""):
    return Game(start(sketch(tiles, legend)))


def frames(game, count, seconds=FRAME, **options):
    return [event.what for _ in range(count) for event in game.update(seconds, **options)]


def tap(game, actions):
    """Each action, and just enough frames for it."""
    for action in actions:
        game.press(action)
        game.release(action)
        game.update(FRAME)
        while not (game.state.is_free or game.state.over):
            game.update(FRAME)


def moves(game):
    return game.actions.replace("W", "")


def test_turning_on_the_spot_is_no_step():
    game = game_in("@ . . C")
    tap(game, "RRUDUDUD")
    assert (moves(game), game.steps) == ("RRUDUDUD", 2)
    game.undo()
    assert game.steps == Game(start(game.room), game.history).steps == 2


def test_a_room_waits_for_the_first_key():
    game = game_in("A . . C\n. . . @")
    frames(game, 600)
    assert game.state.tick == 0
    tap(game, "W")
    frames(game, 9)
    assert game.state.tick == 10


@pytest.mark.parametrize("time_waits", [False, True])
def test_holding_wait_hurries_time_and_records_plain_waits(time_waits):
    game = game_in(HALL)
    game.press("W")
    frames(game, 20, time_waits=time_waits)
    began = game.state.tick
    frames(game, 30, time_waits=time_waits)
    assert game.state.tick == began + 120
    game.release("W")
    frames(game, 30)
    assert game.state.tick == began + 150
    assert game.actions == "W" * game.state.tick


@pytest.mark.parametrize("last", "SR", ids=["blast", "raft"])
def test_the_key_to_wait_appears_once_there_is_something_to_wait_for(last):
    game = game_in("@ + S ~ ~\nC . . . H")
    for actions, shown in (("RRS", False), (last, True)):
        tap(game, actions)
        frames(game, 20)
        assert (Command.WAIT in keys_that_matter(game, look(game.state), None, False)) == shown


def test_a_step_taken_while_wait_is_held_is_not_hurried():
    game = game_in(HALL)
    game.press("W")
    frames(game, 20)
    game.press("R")
    frames(game, 28)
    assert game.state.lolo.x == 24


def test_a_game_left_alone_stops_its_clock_until_the_next_key():
    game = game_in(HALL)
    tap(game, "R")
    frames(game, IDLE_TICKS // 5, 0.1)
    assert game.waiting and game.state.tick <= IDLE_TICKS + 8
    tap(game, "R")
    assert moves(game) == "RR"


@pytest.mark.parametrize("speed", [25, 100, 200])
@pytest.mark.parametrize("frames_down", [0, 1, 6, 9, 12])
def test_a_tap_is_one_step_at_any_speed(speed, frames_down):
    game = game_in(HALL)
    game.press("R")
    frames(game, frames_down, speed=speed)
    game.release("R")
    frames(game, 120, speed=speed)
    assert moves(game) == "R"


def test_a_tap_that_arrives_with_a_stall_is_still_one_step():
    game = game_in(HALL)
    tap(game, "W")
    game.press("R")
    game.update(2, speed=200)
    game.release("R")
    frames(game, 60)
    assert moves(game) == "R"


def test_holding_walks_on_without_a_stutter():
    game = game_in(HALL)
    game.press("R")
    places = [(game.update(FRAME), game.state.lolo.x)[1] for _ in range(80)]
    # The first step is drawn out evenly, and the rest are at full speed.
    assert all(later > earlier for earlier, later in zip(places, places[2:], strict=False))
    assert places[0] == 1 and places[12:] == list(range(9, 77))


@pytest.mark.parametrize("speed", [100, 125, 150, 200])
@pytest.mark.parametrize("rate", [20, 30, 60])
@pytest.mark.parametrize("clock_runs", [False, True])
def test_a_hold_never_stands_for_two_frames_at_any_speed_and_frame_rate(speed, rate, clock_runs):
    game = game_in(HALL)
    tap(game, "W" * clock_runs)
    game.press("R")
    places = [0, 0]
    while places[-1] < 64:
        game.update(1 / rate, speed=speed)
        assert game.state.lolo.x > places[-1 if rate < 60 or places[-1] > 9 else -2], places
        places.append(game.state.lolo.x)
    assert "W" not in game.actions.lstrip("W")
    assert places[-1] - places[-2] >= 60 // rate * speed // 100


def test_turning_a_corner_at_double_speed_never_stands_still():
    for lead in range(10, 18):
        game = game_in(HALL)
        game.press("U")
        frames(game, lead, speed=200)
        game.press("R")
        game.release("U")
        frames(game, 30, speed=200)
        assert "W" not in game.actions


def test_a_turn_that_is_pressed_early_in_a_step_does_not_slow_the_clock():
    game = game_in(HALL)
    game.press("R")
    frames(game, 22)
    game.press("U")
    game.release("R")
    began = game.state.tick
    frames(game, 20)
    assert (game.state.tick - began, game.actions) == (20, "RRRUU")


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("seed", range(8))
def test_a_hold_plays_just_as_its_moves_do(rate, seed):
    game = Game(start(random_room(seed)))
    for action in "RDLU":
        game.press(action)
        frames(game, rate // 3, 1 / rate)
        game.release(action)
    while not (game.state.is_free or game.state.over):
        game.update(1 / rate, speed=25)
    assert game.state.key() == start(game.room).after(game.actions).key()


def test_at_most_one_tap_is_queued():
    game = game_in(HALL)
    game.press("R")
    game.release("R")
    frames(game, 2)
    for action in "RRRU":
        game.press(action)
        game.release(action)
    frames(game, 120)
    assert moves(game) == "RU"


def test_a_turn_and_a_shot_during_one_step_both_happen_in_order():
    game = game_in("C . . .\n@ + . .")
    tap(game, "RR")
    game.press("R")
    frames(game, 1)
    for action in "RUS":
        game.release("R")
        game.press(action)
        game.release(action)
    frames(game, 60)
    assert moves(game) == "RRRUS"


def test_the_newest_held_key_wins_and_the_other_resumes():
    game = game_in(HALL)
    game.press("R")
    frames(game, 18)
    game.press("U")
    frames(game, 20)
    game.release("U")
    frames(game, 16)
    assert game.actions == "RRUURR"


def test_leaning_on_a_wall_bumps_once_and_leaves_nothing_to_undo():
    game = game_in(HALL)
    tap(game, "RL")
    game.press("L")
    assert frames(game, 60) == [Happening.BUMPED]
    assert moves(game) == "RL"


def test_a_shot_that_he_does_not_have_is_refused():
    game = game_in(HALL)
    tap(game, "S")
    assert (game.refused, moves(game)) == ("S", "")


def test_holding_a_direction_boards_a_drifting_raft_and_leaves_it():
    game = game_in(
        "@ + S 1 #\n. . . 1 #\n. . . 1 #\nC . . 1 .\n# # # 1 #",
        '[legend]\n1 = {kind="water", current="down"}',
    )
    tap(game, "RRS")
    frames(game, 10)
    tap(game, "RRDDDD")
    game.press("R")
    frames(game, 400)
    assert game.state.summary()["lolo"] == [4, 3]
    assert game.state.outcome == "playing"


def test_undo_is_silent_and_takes_back_one_move():
    game = game_in(HALL)
    tap(game, "RRRR")
    frames(game, 100)
    assert game.state.hearts_left == 0
    game.undo()
    assert (game.state.hearts_left, game.state.lolo.x, frames(game, 10)) == (1, 24, [])
    game.redo()
    assert (game.state.hearts_left, frames(game, 10)) == (0, [])


def test_undoing_a_death_goes_to_the_last_safe_moment_and_waits_there():
    game = game_in(GAZE)
    tap(game, "UUUU")
    assert game.state.outcome == "dead"
    game.undo()
    frames(game, 60)
    assert (game.state.outcome, game.state.tick, game.waiting) == ("playing", 24, True)
    tap(game, "D")
    assert game.state.tick == 32


def test_undoing_a_death_by_fire_goes_back_to_before_it_was_too_late():
    game = game_in("1 . . . C\n# . . @ .", '[legend]\n1 = {kind="gol", facing="right"}')
    tap(game, "UULL")
    frames(game, 60)
    assert game.state.outcome == "dead"
    game.undo()
    assert game.state.after("W20").outcome == "playing"


def test_a_restart_can_be_undone_and_redone():
    game = game_in(HALL)
    tap(game, "RRR")
    game.restart()
    tap(game, "U")
    assert game.undo() and game.undo()
    assert moves(game) == "RRR"
    assert game.redo() and moves(game) == ""
    assert game.redo() and moves(game) == "U"
    assert not game.redo()


def test_undoing_a_restart_after_a_death_does_not_land_in_the_death():
    game = game_in(GAZE)
    tap(game, "UUUU")
    game.restart()
    game.undo()
    assert (game.state.outcome, moves(game)) == ("playing", "UUU")


def test_new_input_drops_what_was_undone():
    game, straight = game_in(HALL), game_in(HALL)
    tap(game, "RRRR")
    game.restart()
    for _ in range(3):
        game.undo()
    tap(game, "UR")
    tap(straight, "RRUR")
    assert not game.can_redo
    assert (game.history, game.state.key()) == (straight.history, straight.state.key())


def test_a_game_resumes_from_its_history_with_undo_and_redo():
    game = game_in(HALL)
    tap(game, "RR")
    game.restart()
    tap(game, "UU")
    game.undo()
    resumed = Game(start(game.room), game.history)
    assert (moves(resumed), resumed.waiting) == ("U", True)
    assert resumed.redo() and moves(resumed) == "UU"
    while resumed.undo():
        pass
    assert resumed.history == History(("RR", "UU"), 0, 0)


def test_a_history_that_points_past_its_end_resumes_at_the_end():
    assert moves(Game(start(game_in(HALL).room), History(("RR",), 5, 99))) == "RR"


def test_time_can_be_made_to_pass_only_while_he_acts():
    game = game_in("A . . . . . . . C\n. . . . . . . . @")
    for action, tick in (("L", 8), ("W", 16)):
        game.press(action)
        game.release(action)
        frames(game, 100, time_waits=True)
        assert game.state.tick == tick


@pytest.mark.parametrize("rate", [20, 59.94, 64, 144])
@pytest.mark.parametrize("speed", [25, 100, 200])
def test_a_second_is_sixty_ticks_at_any_frame_rate(rate, speed):
    pace = FixedTimestep()
    assert sum(pace.ticks(1 / rate, speed) for _ in range(round(rate * 100))) == pytest.approx(
        60 * speed, abs=1
    )


def test_jittery_frames_get_one_tick_each_and_a_stall_is_dropped():
    pace = FixedTimestep()
    assert {pace.ticks(FRAME + jitter) for jitter in (-0.003, 0.003) * 100} == {1}
    assert pace.ticks(5) == 6


@pytest.mark.parametrize("seed", range(30))
def test_whatever_is_played_replays_to_the_same_state(seed):
    chance = random.Random(seed)
    game = Game(start(random_room(seed)))
    options = {"speed": chance.choice([25, 100, 200]), "time_waits": chance.random() < 0.3}
    for _ in range(300):
        chance.choice([game.press, game.release])(chance.choice("UDLRSPW"))
        if chance.random() < 0.15 or game.state.over:
            chance.choice([game.undo, game.undo, game.redo, game.restart])()
        game.update(chance.choice([0.004, FRAME, 0.05, 1]), **options)
        if game.state.is_free or game.state.over:
            replayed = lolo.run(game.room, game.actions)
            assert (replayed.key(), replayed.tick) == (game.state.key(), game.state.tick)
