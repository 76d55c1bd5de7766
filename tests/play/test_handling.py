"""Undo by the deed and by the click, corners, and what the mouse shows and drags."""

import random

import pytest

from lolo.picture import overlays
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Fill
from lolo.picture.vision import LIT
from lolo.play.input.controls import BindingError, Bindings, Command
from lolo.play.session import Session
from lolo.rules.state import start
from tests.play.test_game import FRAME, frames, game_in, moves, tap
from tests.rooms import facing, sketch

YARD = ". . . . . C/. . . . . ./@ . E . . ./. . . . . ./. H . . . H"


class Silence:
    def __getattr__(self, name):
        return lambda *arguments: None


def session_in(tiles, more="", two_play=False):
    session = Session(start(sketch(tiles, more)), None, "tower", Silence(), None)
    session.set_two_play(two_play)
    return session


def middle(column, row):
    return int(column * 16 + 8), int(row * 16 + 8)


def settle(session):
    session.update(FRAME)
    while session.drag or session.game.walk:
        session.update(FRAME)


def drag(session, source, goal):
    session.grab(*middle(*source), 0)
    session.drag_to(*middle(*goal))
    session.drop()
    settle(session)


def framers(session):
    return [(each.x / 16, each.y / 16) for each in session.game.state.framers]


def test_undoing_a_deed_takes_back_a_run_of_pushes_then_a_heart_then_the_rest():
    game = game_in(YARD)
    tap(game, "DDDDRR" + "UUUU" + "RRR" + "LL")
    for left in ("DDDDRRUUUU", "DDDDR", ""):
        assert game.undo_deed()
        assert moves(game) == left
    assert not game.undo_deed()
    assert game.redo()


@pytest.mark.parametrize("two_play", [False, True])
def test_one_undo_takes_back_one_click_and_redo_gives_it_back(two_play):
    session = session_in(YARD.replace(". C", "$ C") if two_play else YARD, two_play=two_play)
    game, hero = session.game, lambda: (session.game.state.lolo.x, session.game.state.lolo.y)
    for place in ((0, 0), (3, 1)):
        session.click(*middle(*place), 0)
        settle(session)
    game.undo()
    assert hero() == (0, 0)
    game.redo()
    assert hero() == (48, 16)
    game.undo()
    tap(game, "RRR")
    game.undo()
    assert hero() == (16, 0)


@pytest.mark.parametrize("seed", range(8))
def test_undo_takes_back_only_a_moment_of_two_who_never_rest_together(seed):
    game = game_in("/".join(["@ . H" + " ." * 17 + " C", "$ ." + " ." * 19]))
    game.set_two_play(True)
    game.press("R", 0)
    frames(game, 14 + random.Random(seed).choice([0, 1, 3, 4]))
    game.press("R", 1)
    frames(game, 200 + seed)
    game.halt()
    frames(game, 10)
    whole, steps = game.actions, game.steps
    assert max(map(len, whole.split("("))) > 40
    for _ in range(3):
        before = game.steps
        game.undo()
        assert 1 <= before - game.steps <= 8
        replayed = start(game.room)
        replayed.play(game.actions)
        assert replayed == game.state
    while game.redo():
        pass
    assert (game.actions, game.steps) == (whole, steps)
    game.undo_deed()
    assert game.state.hearts_left == 1 and game.steps > 0


GAP = "# . # C/. . . ./@ . . H"


def test_he_eases_into_a_gap_with_ordinary_moves_that_one_undo_takes_back():
    game = game_in(GAP)
    tap(game, "UURU")
    frames(game, 30)
    assert moves(game) == "UURRU"
    game.undo()
    assert moves(game) == "UUR"


RIVER = "@ + S 1 1 1 1 1 1 1 ~/. . . . . . . . . . {}/H . . . . . . . . C ."
CURRENT = '[legend]\n1 = { kind = "water", current = "right" }'


def adrift(opening, on_bank="."):
    """With the raft just past a place where it was level, at x = 64."""
    game = game_in(RIVER.format(on_bank), CURRENT)
    tap(game, opening)
    while game.state.monsters[0].x < 66:
        game.update(FRAME)
    return game


@pytest.mark.parametrize("time_waits", [False, True])
def test_a_tap_off_a_drifting_raft_waits_for_it_to_come_level(time_waits):
    game = adrift("RRSWWRRR")
    tap(game, "DD")  # he has a shot left, so the first only turns him
    frames(game, 60, time_waits=time_waits)
    assert (game.state.lolo.x, game.state.lolo.y) == (72, 16)
    assert start(game.room).after(game.actions) == game.state
    game.undo()
    assert game.state.lolo.y == 0


def test_a_tap_that_lands_him_with_a_push_waits_too():
    game = game_in("@ + S 1 1 1 1 1 1 ~/. . . . # E # . . ./H . . . . . . . . C", CURRENT)
    tap(game, "RRSWWRRR")
    while game.state.monsters[0].x < 76:
        game.update(FRAME)
    tap(game, "DD")
    frames(game, 60)
    assert (game.state.lolo.y, game.state.framers[0].y) == (16, 32)


@pytest.mark.parametrize("taps", ["U", "UW"])
def test_a_tap_onto_a_drifting_raft_waits_for_it_to_come_level(taps):
    game = adrift("RRSWWR" + "DDRRRRRRU")
    tap(game, taps)
    frames(game, 60)
    assert game.state.lolo.y == 0 and game.state.lolo.x > 72


@pytest.mark.parametrize(
    ("taps", "on_bank"), [("D", "."), ("DDU", "."), ("DD", "M")], ids=["aiming", "a newer key", "a gaze"]
)
def test_he_stays_on_the_raft(taps, on_bank):
    game = adrift("RRSWWRRR", on_bank)
    tap(game, taps)
    frames(game, 60)
    assert game.state.lolo.y == 0 and not game.state.over


def test_each_of_two_players_eases_into_a_gap():
    game = game_in("# . # C/$ . . ./@ . . H")
    game.set_two_play(True)
    for action in "RU":
        game.press(action, 1)
        game.release(action, 1)
        frames(game, 30)
    assert (game.state.lala.x, game.state.lala.y) == (16, 8)


@pytest.mark.parametrize(
    "tiles",
    ["# . # C/. . . ./@ . . H/. M . .", "# . # C/. H . ./@ . . H", "E . # C/. . . ./@ . . H"],
    ids=["a gaze", "a heart", "a framer"],
)
def test_he_is_not_eased_into_danger_or_a_deed_or_away_from_a_framer(tiles):
    game = game_in(tiles)
    tap(game, "UURU")
    frames(game, 30)
    assert (game.state.lolo.x, game.state.outcome) == (8, "playing")


def test_with_a_shot_he_first_only_turns():
    game = game_in("# . # C/+ . . ./@ . . H")
    tap(game, "UURU")
    frames(game, 30)
    assert (game.state.lolo.x, game.state.lolo.facing.name) == (8, "up")


@pytest.mark.parametrize("goal", [(4, 2), (4, 1), (1, 0), (3.5, 3)])
@pytest.mark.parametrize("two_play", [False, True])
def test_a_dragged_framer_goes_there_and_one_undo_brings_it_back(goal, two_play):
    session = session_in(YARD.replace(". C", "$ C") if two_play else YARD, two_play=two_play)
    drag(session, (2, 2), goal)
    assert (framers(session), session.game.state.hearts_left) == ([goal], 2)
    session.game.undo()
    assert session.game.steps == 0


@pytest.mark.parametrize(
    ("tiles", "goal", "why"),
    [
        (YARD, (1, 4), "cannot be pushed there"),
        ("# # # # C/# # # # H/@ . E . ./# # # # .", (1, 2), "cannot get behind it"),
        ("# # M # C/# # . # H/@ . E . ./# # # # .", (3, 2), "Medusa would turn him to stone"),
    ],
)
def test_a_drag_that_cannot_be_done_says_why_and_moves_nothing(tiles, goal, why):
    session = session_in(tiles)
    drag(session, (2, 2), goal)
    assert why in session.obstacle.words
    assert session.game.steps == 0


def test_a_framer_can_be_dragged_to_where_a_walker_happens_to_be():
    tiles = "# # # # C/# # # # H/@ . E 1 ./" + "/".join(["# # # . #"] * 5)
    session = session_in(tiles, facing("don_medusa", "down"))
    drag(session, (2, 2), (3, 2))
    assert (framers(session), session.game.state.outcome) == ([(3, 2)], "playing")


def test_a_press_on_a_framer_that_does_not_move_is_a_click():
    session = session_in(YARD)
    drag(session, (2, 2), (2.1, 2))
    assert (moves(session.game), framers(session)) == ("RR", [(2, 2)])


def test_the_route_that_is_shown_is_the_one_that_the_click_takes():
    session = session_in(YARD)
    session.point(*middle(4, 2), 0)
    session.update(FRAME)
    shown = [(mark.x, mark.y) for mark in session.hover.marks()]
    session.grab(*middle(4, 2), 0)
    assert shown == session.game.walk.route and shown[-1] == (64, 32)


def test_a_pointer_left_outside_a_smaller_room_shows_nothing():
    session = session_in(YARD)
    session.point(*middle(12, 12), 0)
    session.update(FRAME)
    assert session.hover.marks() == []


def test_pointing_and_dragging_show_the_same_whatever_the_dark_hides():
    def shown(hidden):
        session = session_in(f"@ . . . . ./. . . E . ./# # # # . ./{hidden} . . # H C", 'sight = "dark"')
        seen = []
        for place in [(column, row) for column in range(6) for row in range(4)]:
            session.point(*middle(*place), 0)
            for _ in range(2):
                session.update(0.5)
            piece = session.hover.piece
            seen.append((session.hover.marks(), piece and piece.kind))
        session.grab(*middle(3, 1), 0)
        session.drag_to(*middle(0, 3))
        for _ in range(30):
            session.update(FRAME)
        return seen, session.drag.marks(), session.obstacle

    assert shown(".") == shown("M") == shown("E")


def test_a_sleeping_gols_line_is_fainter_than_a_waking_ones():
    def shade(state):
        marks = overlays.dangerous_floor(Knowledge(state, LIT))
        return next(mark for mark in marks if isinstance(mark, Fill) and mark.colour == "orange")

    state = start(sketch("1 . . ./@ H . C", facing("gol")))
    asleep, awake = shade(state), shade(state.after("R2"))
    assert asleep[:4] == awake[:4] and 0 < asleep.alpha < awake.alpha


def test_a_swap_leaves_both_commands_a_key():
    swapped = Bindings().swapped(Command.UNDO, "z", "r")
    assert (swapped.in_play("r"), swapped.in_play("z")) == (Command.UNDO, Command.RESTART)
    assert Bindings().swapped(Command.LALA_UP, "up", "w").for_two("up") is Command.LOLO_UP
    with pytest.raises(BindingError, match="only key"):
        Bindings().swapped(Command.UNDO, "", "r")


def test_older_settings_that_use_b_keep_it():
    assert Bindings({"shoot": ["b"]}).in_play("b") is Command.SHOOT


@pytest.mark.parametrize("seed", range(6))
def test_a_drag_reaches_just_the_places_that_trying_every_move_reaches(seed):
    chance = random.Random(seed)
    tiles = chance.choices(".#", [6, 1], k=20)
    tiles[0], tiles[7], tiles[19] = "@", "E", "C"
    drawing = "/".join(" ".join(tiles[at : at + 5]) for at in range(0, 20, 5)) + "/# # # # #/H # # # #"
    first = start(sketch(drawing))
    states, seen = [first], set()
    for state in states:
        for later in (state.after(action) for action in "UDLR"):
            place = later.lolo.x, later.lolo.y, later.framers[0].x / 16, later.framers[0].y / 16
            if place not in seen:
                seen.add(place)
                states.append(later)
    for goal in [(column, row) for column in range(5) for row in range(4)]:
        session = session_in(drawing)
        drag(session, (2, 1), goal)
        assert (framers(session) == [goal]) == (goal in {place[2:] for place in seen})
