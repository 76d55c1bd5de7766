"""Each finding of the designer's report, and a clean room with none."""

from lolo.solver.review import review
from tests.solver.sketches import HALF_COVER, facing_right, sketch

SOLUTION = 'door = 2\nsolution = "L4 U R2 U5 L4 R6 L4 U"'


def test_a_sound_room_has_no_findings():
    report = review(sketch(HALF_COVER, SOLUTION))
    assert (report.verdict, report.findings(), report.unsettled) == ("solved", [], [])
    assert (report.stored.steps, report.stored.deeds, report.slack) == (27, 1, 30)


def test_an_unwinnable_room_says_why():
    assert review(sketch("M . H\n# # .\nC . @")).lines() == [
        "Cannot be won: no cover can reach the heart at [2, 0]."
    ]


def test_a_stored_solution_that_loses():
    assert review(sketch(HALF_COVER, 'solution = "U4"')).findings() == ["The stored solution does not win."]


def test_a_much_shorter_way():
    report = review(sketch("C @ . . .\n. . . . .", 'door = 0\nsolution = "R6 D2 L8 U3"'))
    assert report.has_shortcut
    assert report.shortest.moves == "L2 U"


def test_a_way_round_a_framer_a_power_and_the_shots():
    powers = 'door = 0\npowers = [{ kind = "hammer", hearts = 0 }]\n'
    for drawing, more, what in [
        ("C . .\n. E .\n. @ .", 'door = 0\nsolution = "U L2 U4"', "moving the framer at [1, 1]"),
        ("C # @\n. . .", powers + 'solution = "L P L4 U"', "the hammer power"),
        ("C S + @\n. . . .", 'door = 0\nsolution = "L2 S2 L4 U"', "the shots at [2, 0]"),
    ]:
        assert [skip.what for skip in review(sketch(drawing, more)).skips] == [what]


def test_pieces_that_make_no_difference():
    room = sketch(". H . . C # M\nM T . . . . #\n. . E . . . .\nT . . . @ . E", SOLUTION)
    assert review(room).idle == ["the framer at [6, 3]", "the Medusa at [6, 0]"]


def test_a_piece_that_only_stops_a_shortcut_matters():
    assert review(sketch("C S @\n. # .\n. # .\n. # .\n. . .", "door = 0")).idle == []


def test_timing_is_tight_where_a_moment_late_is_fatal():
    gol = facing_right("gol")
    # The last heart is in the Gol's line, so he must step straight off it.
    near = review(sketch("# # # C #\n1 . T H @", "door = 3" + gol))
    far = review(sketch("# # # # # # # C #\n1 . . . . . T H @", "door = 7" + gol))
    assert near.slack < 8
    assert "timing is tight" in near.findings()[-1]
    assert far.slack == 30
