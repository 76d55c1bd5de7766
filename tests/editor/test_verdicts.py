"""The badge, with the real solver in its own process."""

import time

import pytest

import lolo
from lolo.editor import places
from lolo.editor.brushes import Brush
from lolo.editor.desk import Desk
from lolo.editor.document import Document
from lolo.editor.recovery import Recovery
from lolo.editor.verdicts import Verdict
from lolo.player.autosave import Scribe
from lolo.solver.background import Background

ROOM = 'door = 2\nmap = """\n@ . .\n. . C\n"""'


@pytest.fixture(scope="module")
def background():
    worker = Background()
    yield worker
    worker.close()


@pytest.fixture
def desk(background):
    recovery = Recovery.new(places.drafts_folder(), Scribe(pytest.fail))
    return Desk(Document.copy_of(lolo.read_room(ROOM)), recovery, background)


def settled(desk):
    deadline = time.monotonic() + 60
    while desk.verdict.status == "searching":
        assert time.monotonic() < deadline
        desk.update(0.02)
        time.sleep(0.001)
    return desk.verdict


def place(desk, symbol, cell):
    desk.bench.take_brush(Brush.for_symbol(symbol))
    desk.bench.press(cell)
    desk.bench.release()


def test_the_verdict_follows_the_edits_and_is_never_about_an_earlier_room(desk):
    assert lolo.run(desk.room, settled(desk).moves).won
    place(desk, "#", (2, 0))
    assert desk.verdict == Verdict("searching")
    assert settled(desk).status == "unsolvable" and desk.verdict.reason
    desk.bench.undo()
    assert desk.verdict.status == "solved"
    place(desk, ".", (0, 0))
    assert (desk.verdict.status, desk.obstacle) == ("unfinished", "Place Lolo.")


def test_an_answer_about_a_room_that_was_edited_meanwhile_is_dropped(desk):
    for _ in range(20):
        desk.update(0.02)
    place(desk, "#", (2, 0))
    assert settled(desk).status == "unsolvable"


def test_an_endless_solution_does_not_hold_up_the_verdict_on_the_next_edit(desk):
    settled(desk)
    desk.bench.change(lolo.read_room(f'solution = "W9999999"\nmap = "@C#{"A." * 14}"'))
    for _ in range(100):
        desk.update(0.02)
        time.sleep(0.002)
    desk.store_solution("")
    assert settled(desk).solution_wins is None


def test_words_do_not_restart_the_search(desk):
    verdict = settled(desk)
    desk.bench.change(desk.room._replace(name="Other", hint="Walk", sight="fog"))
    assert desk.verdict is verdict


def test_an_edit_that_breaks_the_stored_solution_says_so_once(desk):
    desk.store_solution("R4 D2 U3")
    assert settled(desk).solution_wins and not desk.solution_broke()
    place(desk, "T", (0, 1))
    assert settled(desk).solution_wins and not desk.solution_broke()
    desk.bench.undo()
    place(desk, "T", (1, 0))
    assert (settled(desk).status, desk.verdict.solution_wins) == ("solved", False)
    assert [desk.solution_broke(), desk.solution_broke()] == [True, False]
    assert desk.room_to_share.solution == ""


def test_a_search_that_runs_out_of_time_can_go_on_or_be_settled_by_a_person(desk):
    assert desk.verdict.status == "searching"
    desk.judge.verdict = Verdict("unknown")
    desk.judge.search_longer()
    assert desk.judge.seconds == 120
    desk.judge.hear_of_win("R4 W9 D2 U3")
    assert settled(desk).moves == "R4 W9 D2 U3"
