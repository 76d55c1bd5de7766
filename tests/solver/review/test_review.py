"""Each finding of the designer's report, and a clean room with none."""

from collections import Counter
from random import Random
from time import monotonic

import lolo
from lolo.rules.moves import format_moves, parse_moves
from lolo.solver.review import reviewer
from lolo.solver.review.reviewer import review
from lolo.solver.solve import Result
from tests.rooms import HALF_COVER, facing, sketch
from tests.solver.hunter import won_room
from tests.solver.sketches import CROWDED, can_be_won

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
    gol = facing("gol")
    # The last heart is in the Gol's line, so he must step straight off it.
    near = review(sketch("# # # C #\n1 . T H @", "door = 3" + gol))
    far = review(sketch("# # # # # # # C #\n1 . . . . . T H @", "door = 7" + gol))
    assert near.slack < 8
    assert near.findings()[-1].startswith("The timing is tight at action 3, with Lolo at [3, 1]: ")
    assert far.slack == 30


def test_the_only_cover_at_the_start_is_not_idle():
    assert review(sketch("@ S M\nC . .", "door = 0")).idle == ["the Medusa at [2, 0]"]


def test_a_win_with_a_single_deed_fewer_is_shown():
    room = sketch("M . . . H\n# . . # .\n. E . # .\n. . . . .\n@ . . . C", "door = 4")
    report = review(room._replace(solution="R2 U4 D U3 D6 R6 U8 D8 U9"))
    assert (report.stored.deeds, report.simplest.deeds) == (2, 1)
    assert f"A way with fewer deeds takes {report.simplest}: {report.simplest.moves}" in report.findings()
    assert "No shortcut or idle piece was found." not in report.lines()


def test_the_shortest_way_is_never_longer_than_the_stored_one(monkeypatch):
    monkeypatch.setattr(reviewer, "solve_state", lambda *_, **__: Result("solved", "R2 L4 U"))
    assert review(sketch("C @ .", 'door = 0\nsolution = "L2 U"')).shortest.steps == 3


def test_a_false_proof_is_reported_as_the_solvers_fault(monkeypatch):
    monkeypatch.setattr(reviewer, "solve_state", lambda *_, **__: Result("unsolvable", None, "no way"))
    report = review(sketch("C @ .", 'door = 0\nsolution = "L2 U"'))
    assert report.verdict == "solved"
    assert report.findings() == ['The solver is at fault: it says "no way", but the stored solution wins.']


def test_a_raft_that_will_not_wait_needs_its_key_held_early():
    drawing = "T T T C T\n1 1 1 1 ~\n. T T T T\nS T T T T\n+ T T T T\n@ T T T T"
    more = 'door = 3\nsolution = "U2 S U5 W248 U2"\n[legend]\n1 = { kind = "water", current = "right" }'
    room = sketch(drawing, more)
    report = review(room)
    (held,) = report.held_keys
    actions = parse_moves(room.solution)
    late = lolo.run(room, actions[: held.action - 1] + "W" * held.ticks)
    assert held.ticks <= 4
    assert not late.after(actions[held.action - 1 :]).won
    assert f"The key must be held early at {held}." in report.lines()
    assert not any("any new key" in line for line in report.lines())


def test_it_uses_the_time_that_it_was_given_to_find_a_win(monkeypatch):
    given = []
    monkeypatch.setattr(
        reviewer, "solve_state", lambda _, seconds, **__: given.append(seconds) or Result("unknown")
    )
    assert review(sketch(CROWDED), 3000).verdict == "unknown"
    assert given[0] > 2900


def test_a_very_long_solution_keeps_to_the_limit():
    room = sketch("@ . C\n# # #\nR . .", "door = 1")._replace(solution="RL" * 1_000_000 + "R4 L2 U")
    began = monotonic()
    report = review(room, 0.5)
    assert monotonic() - began < 10
    assert report.unsettled


def test_every_claim_holds_in_plain_play():
    checked = Counter()
    for seed in range(40):
        room, actions = won_room(seed, 100) or (None, "")
        if room is None or len(actions) > 200:
            continue
        room = room._replace(solution=format_moves(actions))
        report = review(room, 0.5)
        assert (report.verdict, report.solver_fault) == ("solved", None), seed
        assert report.shortest.steps <= report.stored.steps
        for moves in report.wins():
            assert lolo.run(room, moves).won, seed
        for column, row, tile in room.tiles():
            if tile.thing and f"the {tile.thing.title} at [{column}, {row}]".lower() in map(
                str.lower, report.idle
            ):
                checked["idle"] += 1
                assert lolo.run(room.with_tile(column, row, tile.bare()), room.solution).won, seed
        held = [key.action - 1 for key in report.held_keys]
        for index in range(1, len(actions)) if report.slack else []:
            if actions[index] not in (actions[index - 1], "W") and index not in held:
                late = lolo.run(room, actions[:index] + "W" * Random(index).randint(1, report.slack))
                checked["late"] += 1
                assert late.after(actions[index:]).won or can_be_won(late, 500) is not False, seed
    assert checked["idle"] >= 10
    assert checked["late"] >= 50


def test_an_idle_piece_is_found_however_far_lala_walks():
    room = sketch("$ . . . . . . C X\nE # # # # # # # @", 'solution = "U2 L2 R2 T R16"')
    assert review(room).idle == ["the framer at [0, 1]"]
