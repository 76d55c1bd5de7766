"""Two heroes in a game: one player who takes turns, and two who play at once."""

from random import Random
from unittest.mock import Mock

import pytest

from lolo.picture.overlays import hint_mark
from lolo.play.game import Game, History
from lolo.play.hints import Ghost
from lolo.play.input.click_to_walk import plan_walk
from lolo.play.input.controls import DEFAULT_KEYS, OF_HERO, BindingError, Bindings, Command
from lolo.play.input.players import Players
from lolo.play.playback import Playback
from lolo.play.session import Session
from lolo.player.replays import without_idling
from lolo.player.settings import read_settings
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.state import run, start
from lolo.solver.hints import Advice, NextDeed
from tests.random_rooms import random_room, with_lala
from tests.rooms import sketch

FRAME = 1 / 60
YARD = "@ . . . . C/. . . . . H/$ . . . . ."


def frames(game, count):
    for _ in range(count):
        game.update(FRAME, time_waits=True)


def tap(game, action, player=0):
    game.press(action, player)
    game.release(action, player)


def game_for_two(drawing=YARD):
    game = Game(start(sketch(drawing)))
    game.set_two_play(True)
    return game


def session_after(room, moves=""):
    return Session(start(room), History.of(parse_moves(moves)), "stone", Mock(), None)


def middle(column, row):
    return column * 16 + 8, row * 16 + 8


def finish_walk(session):
    while session.game.walk:
        session.update(FRAME, time_waits=True)


def random_game(seed):
    """Yields a game after each frame of random keys, with joining, leaving, undo and redo among them."""
    random, room = Random(seed), with_lala(random_room(seed), seed)
    game = Game(start(room))
    game.set_two_play(True)
    for _ in range(400):
        chance, player = random.random(), random.randrange(1 + game.two_play)
        if chance < 0.3:
            game.press(random.choice("UDLRUDLRSPWT"), player)
        elif chance < 0.6:
            game.release(random.choice("UDLRW"), player)
        elif chance < 0.62:
            game.set_two_play(not game.two_play)
        elif chance < 0.64 or game.state.over:
            random.choice([game.undo, game.undo, game.undo, game.redo, game.restart])()
        game.update(random.choice([FRAME, FRAME, 3 * FRAME]), time_waits=seed % 2 == 0)
        yield game


@pytest.mark.parametrize("seed", range(25))
def test_random_play_by_two_replays_to_the_tick(seed):
    for frame, game in enumerate(random_game(seed)):
        if frame % 5 == 0 and not game.is_in_group and (game.state.is_free or game.state.over):
            again = run(game.room, format_moves(game.actions))
            assert (again.tick, again.fingerprint()) == (game.state.tick, game.state.fingerprint())
        if frame % 100 == 0:  # a save is whole, even in the middle of a group
            assert Game(start(game.room), game.history).actions == game.actions


@pytest.mark.parametrize("seed", range(8))
def test_watching_a_game_by_two_gives_the_same_state_by_playing_and_by_seeking(seed):
    *_, game = random_game(seed)
    actions = max(game.history.attempts, key=len)
    playback = Playback(start(game.room), actions, Mock())
    state = playback.timeline.state_at(0)
    while playback.timeline.advance(state):
        assert state.fingerprint() == playback.timeline.state_at(state.tick).fingerprint()
    assert state.fingerprint() == run(game.room, format_moves(actions)).fingerprint()


def test_groups_are_cut_where_both_rest_and_hold_no_needless_waits():
    game = game_for_two()
    tap(game, "R", 0)
    frames(game, 3)
    tap(game, "R", 1)
    frames(game, 20)
    for player in (0, 1):
        tap(game, "R", player)
        frames(game, 20)
    assert format_moves(game.actions) == "(R | W3 R) R (| R)"


def test_undo_and_redo_take_a_whole_group_even_one_under_way():
    game = game_for_two()
    for ticks in (20, 3):
        tap(game, "R", 0)
        tap(game, "R", 1)
        frames(game, ticks)
    game.undo()
    assert (game.actions, game.state.lolo.x, game.state.lala.x) == ("(R|R)", 8, 8)
    game.undo()
    assert game.actions == ""
    game.redo()
    assert game.actions == "(R|R)"
    game.seek(3)
    assert game.actions == ""


def test_passing_the_turn_takes_no_time_and_lets_go_of_the_keys():
    game = Game(start(sketch(YARD)))
    tap(game, "T")
    game.update(FRAME)
    assert (game.state.hero.name, game.state.tick, game.waiting) == ("lala", 0, True)
    game.press("R")
    frames(game, 2)
    tap(game, "T")
    frames(game, 40)
    assert game.actions == "TRT"


def test_the_key_that_walks_one_out_does_not_walk_the_other():
    game = Game(start(sketch("@ C/. ./. $", "door = 0")), History.of(parse_moves("R2 L2")))
    game.press("U")
    frames(game, 90)
    assert (game.state.lolo.has_left, game.state.lala.steps) == (True, 0)


def test_stepping_through_a_replay_goes_by_turns_and_whole_groups():
    playback = Playback(start(sketch(YARD)), "RT(RR|R)TR", Mock())
    for way, counts in [(1, [1, 2, 8, 9, 10]), (-1, [9, 8, 2, 1, 0])]:
        for count in counts:
            playback.step(way)
            assert (playback.done, playback.state) == (count, run(sketch(YARD), playback.actions[:count]))
    playback.seek(12)
    assert playback.history().done == 2


def test_a_click_on_the_other_passes_the_turn_and_a_walk_goes_round_them():
    session = session_after(sketch("@ $ . C/. . . H"))
    session.click(*middle(2, 0), 0)
    finish_walk(session)
    assert session.game.state.summary()["lolo"] == [2, 0]
    session.click(*middle(1, 0), 0)
    session.update(FRAME)
    assert session.game.state.hero.name == "lala"


def test_a_click_never_uncovers_the_other_to_a_gaze():
    state = run(sketch("C . . . H/M . . . ./. . $ . @"), "T U T U2 T")
    walk = plan_walk(state, *middle(2, 2))
    assert (walk.actions, walk.obstacle.words) == ("", "Medusa would turn Lolo to stone")


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_what_a_hero_has_never_seen_changes_none_of_his_routes(sight):
    drawings = ["@ . . # $ . ./. . . # . E ./. . H # . . C", "@ . . # . . E/. . . # $ . ./. . H # H S C"]
    sessions = [session_after(sketch(each, f'sight = "{sight}"'), "R") for each in drawings]
    for x in range(0, 7 * 16, 8):
        for y in range(0, 3 * 16, 8):
            one, two = (plan_walk(each.game.state, x, y, each.vision) for each in sessions)
            assert (one.route, one.obstacle) == (two.route, two.obstacle)


def test_he_walks_on_what_he_knows_and_stops_at_what_he_finds():
    room = sketch("# # # # $ #/# # # # E #/@ . . . . ./. # # # # C/. . . . # H", 'sight = "fog"')
    pushed, left_alone = (session_after(room, f"D4 R6 T {moves} T") for moves in ("D2", "W"))
    for session in (pushed, left_alone):
        session.walk_to(*middle(5, 2))
    assert pushed.game.walk.route == left_alone.game.walk.route
    assert pushed.obstacle is None
    finish_walk(pushed)
    assert pushed.game.state.summary()["lolo"] == [3, 2]
    assert pushed.obstacle.words == "Something is in the way"


def test_a_hint_points_no_further_than_the_hero_knows(monkeypatch):
    advice = Advice("solved", NextDeed(3 * 16, 0, "Take this heart", "DDRRRRRRUU"))
    monkeypatch.setattr("lolo.play.hints.searcher", lambda: Mock(poll=lambda: advice))
    session = session_after(sketch("@ # # H/. . . ./$ # # C", 'sight = "fog"'))
    session.press(Command.HINT)
    session.update(FRAME)
    assert session.hints.marks(0) == hint_mark(3 * 16, 0, 0)
    assert session.hints.marks(0, session.vision) not in ([], session.hints.marks(0))


def test_a_ghost_moves_on_the_tick_that_it_reads_a_group():
    ghost = Ghost(start(sketch(YARD)), "T(RR|RR)")
    while ghost.state.hero.index == 0:
        ghost.advance()
    assert (ghost.state.lolo.x, ghost.state.lala.x) == (1, 1)


def test_the_player_whose_hero_has_left_does_not_keep_time_running():
    game = Game(start(sketch("@ C/. ./. $", "door = 0")), History.of(parse_moves("R2 L2")))
    game.set_two_play(True)
    game.press("U", 0)
    frames(game, 90)
    tap(game, "U", 0)
    tick = game.state.tick
    frames(game, 30)
    assert (game.state.lolo.has_left, game.state.tick) == (True, tick)


@pytest.mark.parametrize("seed", range(4))
def test_watching_the_best_win_leaves_the_waits_within_groups_alone(seed):
    *_, game = random_game(seed)
    actions = max(game.history.attempts, key=len)
    assert run(game.room, format_moves(without_idling(game.room, actions))) == run(
        game.room, format_moves(actions)
    )


def test_two_players_have_a_view_each_only_in_the_dark():
    for sight, views in [("lit", [0]), ("dark", [0, 1]), ("fog", [0, 1])]:
        session = session_after(sketch(YARD, f'sight = "{sight}"'))
        session.set_two_play(True)
        assert list(session.visions) == views


def test_alone_one_has_both_the_arrows_and_wasd_and_two_have_a_half_each():
    bindings = Bindings()
    assert [bindings.in_play(key) for key in ("w", "up")] == [Command.UP] * 2
    assert [bindings.for_two(key) for key in ("w", "up", "z")] == ["lolo_up", "lala_up", "undo"]


@pytest.mark.parametrize("key", ["w", "z", "enter", "tab"])
def test_a_heros_key_may_not_be_the_others_or_a_shared_one(key):
    with pytest.raises(BindingError, match="is the key for"):
        Bindings().rebound(Command.LALA_UP, [key])


def test_old_settings_keep_the_keys_that_newer_commands_would_have():
    text = '[keys]\nup = ["up", "z"]\nundo = ["w", "tab", "pad leftstick"]\nhint = ["enter", "f3"]'
    settings, mistakes = read_settings(text, "settings.toml")
    bindings = Bindings(settings.keys)
    assert (mistakes, set(settings.keys)) == ([], {"up", "undo", "hint"})
    assert [bindings.for_two(key) for key in ("z", "w", "tab", "enter")] == [
        "lolo_up",
        "undo",
        "undo",
        "hint",
    ]
    for command in {*DEFAULT_KEYS, *OF_HERO} - {plain for _, plain in OF_HERO.values()}:
        assert bindings.for_two(bindings.key(command)) is command


@pytest.mark.parametrize(
    ("steered", "joined", "plugged_in", "whose"),
    [
        (None, None, [0], (None, 0)),
        (0, None, [0], (0, None)),
        (1, 1, [0, 1], (1, 0)),
        (None, 0, [0, 1], (1, 0)),
    ],
)
def test_whose_each_controller_is(steered, joined, plugged_in, whose):
    players = Players()
    players.steered_with = steered
    players.join_or_leave(joined)
    assert players.controllers(plugged_in) == whose
