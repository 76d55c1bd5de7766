"""The badge, with the real solver in its own process."""

import time

import pytest

import lolo
from lolo.editor import places
from lolo.editor.brushes import Brush
from lolo.editor.document import Document
from lolo.editor.recovery import Recovery
from lolo.editor.session import Session
from lolo.editor.verdicts import Verdict
from lolo.play.scribe import Scribe
from lolo.solver.background import Background

ROOM = 'door = 2\nmap = """\n@ . .\n. . C\n"""'


@pytest.fixture(scope="module")
def background():
    worker = Background()
    yield worker
    worker.close()


@pytest.fixture
def session(background):
    recovery = Recovery.new(places.drafts_folder(), Scribe(pytest.fail))
    return Session(Document.copy_of(lolo.read_room(ROOM)), recovery, background)


def settled(session):
    deadline = time.monotonic() + 60
    while session.verdict.status == "searching":
        assert time.monotonic() < deadline
        session.update(0.02)
        time.sleep(0.001)
    return session.verdict


def place(session, symbol, cell):
    session.bench.take_brush(Brush.for_symbol(symbol))
    session.bench.press(cell)
    session.bench.release()


def test_the_verdict_follows_the_edits_and_is_never_about_an_earlier_room(session):
    assert lolo.run(session.room, settled(session).moves).won
    place(session, "#", (2, 0))
    assert session.verdict == Verdict("searching")
    assert settled(session).status == "unsolvable" and session.verdict.reason
    session.bench.undo()
    assert session.verdict.status == "solved"
    place(session, ".", (0, 0))
    assert (session.verdict.status, session.obstacle) == ("unfinished", "Place Lolo.")


def test_an_answer_about_a_room_that_was_edited_meanwhile_is_dropped(session):
    for _ in range(20):
        session.update(0.02)
    place(session, "#", (2, 0))
    assert settled(session).status == "unsolvable"


def test_an_endless_solution_does_not_hold_up_the_verdict_on_the_next_edit(session):
    settled(session)
    session.bench.change(lolo.read_room(f'solution = "W9999999"\nmap = "@C#{"A." * 14}"'))
    for _ in range(100):
        session.update(0.02)
        time.sleep(0.002)
    session.store_solution("")
    assert settled(session).solution_wins is None


def test_words_do_not_restart_the_search(session):
    verdict = settled(session)
    session.bench.change(session.room._replace(name="Other", hint="Walk", sight="fog"))
    assert session.verdict is verdict


def test_an_edit_that_breaks_the_stored_solution_says_so_once(session):
    session.store_solution("R4 D2 U3")
    assert settled(session).solution_wins and not session.solution_broke()
    place(session, "T", (0, 1))
    assert settled(session).solution_wins and not session.solution_broke()
    session.bench.undo()
    place(session, "T", (1, 0))
    assert (settled(session).status, session.verdict.solution_wins) == ("solved", False)
    assert [session.solution_broke(), session.solution_broke()] == [True, False]
    assert session.room_to_share.solution == ""


def test_a_search_that_runs_out_of_time_can_go_on_or_be_settled_by_a_person(session):
    assert session.verdict.status == "searching"
    session.judge.verdict = Verdict("unknown")
    session.judge.search_longer()
    assert session.judge.seconds == 120
    session.judge.hear_of_win("R4 W9 D2 U3")
    assert settled(session).moves == "R4 W9 D2 U3"
