"""What is shown of a room that was not won."""

import pytest

import lolo
from tests.rooms import sketch
from tests.solver.sketches import CROWDED


@pytest.mark.parametrize(
    ("drawing", "words", "tiles"),
    [
        ("M . H/# # ./H C @", "takes 1 of 2 hearts, and does not reach the heart at [2, 0]", [[2, 0]]),
        ("H @ # C", "takes every heart, and does not reach the chest at [3, 0]", [[3, 0]]),
        (". # ./C . @", "takes the jewel, and does not reach the exit at [1, 0]", [[1, 0]]),
    ],
)
def test_a_lost_room_shows_how_far_play_gets(drawing, words, tiles):
    room = sketch(drawing)
    attempt = lolo.solve(room).attempt
    assert (attempt.words, attempt.out_of_reach) == (f"The best attempt {words}.", tiles)
    end = lolo.run(room, attempt.moves)
    assert (end.outcome, end.hearts_taken) == ("playing", min(end.setup.hearts, 1))


def test_running_out_shows_it_too():
    result = lolo.solve(sketch(CROWDED), 600, states=300)
    assert result.verdict == "unknown"
    assert lolo.run(sketch(CROWDED), result.attempt.moves).outcome == "playing"
    assert result.attempt.out_of_reach
