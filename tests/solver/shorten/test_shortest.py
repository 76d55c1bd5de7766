"""The shortest win, against plain search of the rules."""

import os
from random import Random

import pytest

import lolo
from lolo.files.pack.reading import built_in_pack
from lolo.rules.moves import format_moves
from lolo.rules.state import start
from tests.random_rooms import STILL_THINGS, random_room
from tests.rooms import HALF_COVER, sketch
from tests.solver.hunter import harden, won_room
from tests.solver.sketches import fewest_steps

ROOMS = int(os.environ.get("LOLO_SOLVER_ROOMS", "60"))


def shortest(room, opening="", states=200_000):
    result = lolo.solve(room, 600, opening, shortest=True, states=states)
    end = lolo.run(room, opening).after(result.moves)
    assert (end.won, end.steps) == (True, lolo.run(room, opening).steps + result.steps)
    return result


def test_where_only_lolo_moves_it_equals_plain_search_and_proves_it():
    compared = 0
    for seed in range(3 * ROOMS):
        room = random_room(seed, sides=(3, 5), things=STILL_THINGS, rough=0.3, crowded=0.25)
        if not start(room).over and (truth := fewest_steps(start(room), 4000)):
            result = shortest(room)
            assert (result.steps, result.proved_shortest) == (truth, True), seed
            compared += 1
    assert compared >= ROOMS // 4


def test_with_every_piece_nothing_longer_is_called_the_shortest():
    proved = 0
    for seed in range(ROOMS):
        room, win = won_room(seed, 150) or (None, "")
        if room is not None:
            room = harden(room, win, Random(seed))._replace(solution=format_moves(win))
            result = shortest(room, states=5000)
            assert result.steps <= lolo.run(room, win).steps
            if result.proved_shortest and (truth := fewest_steps(start(room), 3000)):
                assert result.steps == truth, seed
                proved += 1
    assert proved >= ROOMS // 6


def test_it_improves_the_stored_solution_and_goes_on_from_an_opening():
    room = sketch("H . . . C/. . . . ./H . @ . H", 'door = 4\nsolution = "L4 R8 U2 L8 U2 R8 U"')
    assert shortest(room).steps == 25
    assert shortest(room, "L4").steps == 21


def test_with_no_time_it_is_the_stored_solution_and_not_proved():
    room = sketch(HALF_COVER, 'door = 2\nsolution = "L R L4 U R2 U5 L4 R6 L4 U"')
    result = lolo.solve(room, 1e-9, shortest=True)
    assert (result.verdict, result.proved_shortest) == ("solved", False)
    assert result.steps <= 29


@pytest.mark.parametrize("path", built_in_pack().floors[0].rooms)
def test_the_first_floor_is_proved(path):
    assert shortest(built_in_pack().load(path)).proved_shortest


def test_a_win_as_short_as_the_tour_of_the_goals_is_proved_without_a_search():
    result = shortest(sketch("@ . . C/# # # #/A . . .", 'door = 3\nsolution = "R6 U"'))
    assert (result.steps, result.proved_shortest) == (7, True)
