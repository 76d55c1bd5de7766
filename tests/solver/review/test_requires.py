"""A room states its idea, and the review hunts for a win without it."""

import pytest

import lolo
from lolo.rules.ideas import IDEAS
from lolo.solver.review.reviewer import review
from tests.rooms import facing, sketch

HAMMER = 'powers = [{ kind = "hammer", hearts = 0 }]\n'
# For each idea: a room that needs it, the same with a way round, and their other keys.
ROOMS = {
    "half_cover": (
        "T T T H/M . . ./M . . ./T . . ./T E . ./T @ . C",
        "M . . H/T . . ./T E . C/T @ . .",
        "door = 3",
    ),
    "egg": ("C . ./# S #/@ + #", "C . ./. S #/@ + #", "door = 0"),
    "raft": (". C ./~ ~ ~/. S ./+ @ .", ". C ./~ ~ ./. S ./+ @ .", ""),
    "blast": ("C S + @", "C S + @/. . . .", "door = 0"),
    "hole": (
        "M O T C ./T T T . ./. S E . ./. + . @ .",
        "M O # C ./T T T . ./. S E . ./. + . @ .",
        "door = 3",
    ),
    "hammer": ("C # @", "C # @/. . .", HAMMER + "door = 0"),
}


def reviewed(drawing, more, idea):
    return review(sketch(drawing, more)._replace(requires=(idea,)), 20)


@pytest.mark.parametrize("idea", ROOMS)
def test_an_idea_that_is_needed_is_proved_so(idea):
    drawing, _, more = ROOMS[idea]
    report = reviewed(drawing, more, idea)
    assert report.needed == [IDEAS[idea]]
    assert f"It cannot be won without {IDEAS[idea]}." in report.lines()


@pytest.mark.parametrize("idea", ROOMS)
def test_a_way_round_it_is_shown_and_wins_the_real_room(idea):
    _, drawing, more = ROOMS[idea]
    report = reviewed(drawing, more, idea)
    (moves,) = [skip.moves for skip in report.skips if skip.what == IDEAS[idea]]
    assert f"It can be won without {IDEAS[idea]}: {moves}" in report.findings()
    assert lolo.run(sketch(drawing, more), moves).won


def test_a_kind_of_monster_matters_if_the_room_is_lost_or_easier_without_it():
    assert reviewed(ROOMS["raft"][0], "", "snakey").needed == ["any Snakey"]
    assert reviewed(ROOMS["half_cover"][0], "door = 3", "medusa").unneeded == []
    (skip,) = reviewed("C . @/. . 1", "door = 0" + facing("gol"), "gol").unneeded
    assert (skip.what, skip.moves) == ("any Gol", "L4 U")


def test_random_play_wins_a_corridor_often_and_a_puzzle_seldom():
    assert review(sketch("C @", "door = 0")).random_wins > 900
    assert review(sketch(ROOMS["hole"][0], "door = 3")).random_wins < 20
