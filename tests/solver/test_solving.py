"""Wins that need each kind of piece, the reasons for a loss, limits and tidiness."""

import pytest

import lolo
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from lolo.solver.budget import Budget
from lolo.solver.shorten.tidy import tidy
from tests.rooms import HALF_COVER, facing, sketch
from tests.solver.sketches import CROWDED, solved

EAST = '[legend]\n1 = { kind = "water", current = "right" }'
GAUNTLET = "1 . . . . . .\nT T T T T T T\n# . # . # . #\n@ . . . . . C\n# # # # # # X"
# Each room, and an action that no win of it can do without.
NEEDS = {
    "half cover": (HALF_COVER, "", "U"),
    "an egg as cover": ("M . . . H\n# . . # .\n# S . # .\n@ . + . C", "door = 4", "S"),
    "a raft": (". C .\n~ ~ ~\n. S .\n+ @ .", "", "S"),
    "a ride on a current": ("# # # C\n1 1 1 ~\nS # # #\n+ @ # #", f"door = 3\n{EAST}", "W"),
    "a monster sent to a hole": ("M O T C .\nT T T . .\n. S E . .\n. + . @ .", "door = 3", "S"),
    "the hammer": (". C .\n# # #\nH @ .", 'powers = [{ kind = "hammer", hearts = 1 }]', "P"),
    "a bridge on lava": (". C .\n% % %\nH @ .", 'powers = [{ kind = "bridge", hearts = 1 }]', "P"),
    "a turned arrow": (". C .\n# v #\nH @ .", 'powers = [{ kind = "arrow", hearts = 1 }]', "P"),
    "a crumbling bridge used twice": ("C @ - H", "door = 0", "R"),
    "a Gol blocked first": ("# # C #\n1 . . #\n# E . #\n# . @ H", facing("gol"), "U"),
    "a Don Medusa to slip past": (GAUNTLET, facing("don_medusa"), "R"),
    "a chaser to outrun": ("C . . . A\n. T T T .\n. T T T .\n@ . . . H", "door = 0", "R"),
}


@pytest.mark.parametrize("need", NEEDS)
def test_it_wins_with(need):
    drawing, more, action = NEEDS[need]
    assert action in solved(sketch(drawing, more), 30_000).moves


@pytest.mark.parametrize(
    ("drawing", "reason"),
    [
        ("M . H\n# # .\nC . @", "no cover can reach the heart at [2, 0]"),
        ("M H C\n# . .\n. . @", "no cover can reach the heart at [1, 0]"),
        ("M . H C\n# # . .\n. . . @", "no cover can reach the heart at [2, 0]"),
        ("H # .\n# . .\nC . @", "Lolo cannot reach the heart at [0, 0] alive"),
        ("H E @\n# # C", "Lolo cannot reach the heart at [0, 0] alive"),
        (". # .\nC . @", "Lolo cannot reach the exit"),
        ("M . @\n. . C", "Lolo starts in a gaze"),
    ],
)
def test_a_plain_loss_is_explained_without_a_search(drawing, reason):
    result = lolo.solve(sketch(drawing))
    assert result[:4] == ("unsolvable", None, reason, 0)


def test_a_loss_among_walkers_is_proved_without_trying_their_every_position():
    # Either heart is on a one-way road to the chest; the Rockies are too many to enumerate.
    room = sketch("H < @ > H\nv # v # v\n. X C . .\nR . . . R\n. R . R .\n. . . . .")
    result = lolo.solve(room, 600, states=20_000)
    assert (result.verdict, result.reason) == ("unsolvable", "every way of playing it has been tried")


def test_it_goes_on_from_the_moves_given():
    room = sketch(HALF_COVER)
    rest = lolo.solve(room, moves="L4 U")
    assert lolo.run(room, "L4 U").after(rest.moves).won
    assert not lolo.run(room, rest.moves).won
    assert lolo.solve(room, moves=solved(room).moves)[:2] == ("solved", "")


def test_a_death_in_the_middle_of_a_push_is_a_loss():
    room = sketch("C . . .\n@ E . .\n1 . . .", '[legend]\n1 = { kind = "alma", facing = "up" }')
    assert lolo.run(room, "R").lolo.load is not None
    assert lolo.solve(room, moves="R")[:3] == ("unsolvable", None, "Lolo is dead")


def test_running_out_is_unknown_and_not_a_loss():
    assert lolo.solve(sketch(CROWDED), 600, states=300)[:3] == ("unknown", None, None)
    assert lolo.solve(sketch(CROWDED), 1e-9).verdict == "unknown"


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_senseless_time_limit_is_refused(seconds):
    with pytest.raises(ValueError, match="time limit"):
        lolo.solve(sketch(HALF_COVER), seconds)


def test_the_same_room_gives_the_same_answer():
    room = sketch(*NEEDS["a chaser to outrun"][:2])
    assert solved(room)[:4] == solved(room)[:4]


@pytest.mark.parametrize(
    ("messy", "neat"),
    [
        ("W30 L2 R2 U D U2 L2 U", "U2 L2 U"),  # waits and round trips
        ("D2 L3 R3 U4 L2 U", "U2 L2 U"),  # a push that does nothing
    ],
)
def test_tidying_drops_what_is_needless(messy, neat):
    state = start(sketch(". . C .\n. . . @\n. . E .", "door = 2"))
    assert state.after(messy).won
    tidied = tidy(state, parse_moves(messy), Budget(600), 10_000)
    assert sorted(tidied) == sorted(parse_moves(neat))
    assert state.after(tidied).won


def test_tidying_takes_hearts_in_a_sensible_order():
    state = start(sketch("H . . . C\n. . . . .\nH . @ . H", "door = 4"))
    zigzag = parse_moves("L4 R8 U2 L8 U2 R8 U")
    tidied = tidy(state, zigzag, Budget(600), 10_000)
    assert (len(zigzag), len(tidied), state.after(tidied).won) == (33, 25, True)
