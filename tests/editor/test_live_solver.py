"""The badge, with the real solver in its own process."""

import time

import pytest

import lolo
from lolo.editor import paths
from lolo.editor.brushes import Brush
from lolo.editor.document import Document
from lolo.editor.live_solver import Solvability
from lolo.editor.recovery import Recovery
from lolo.editor.workspace import Workspace
from lolo.player.autosave import Autosaver
from lolo.solver.background import Background
from tests.rooms import sketch

ROOM = sketch("@../..C", "door = 2")


@pytest.fixture(scope="module")
def background():
    worker = Background()
    yield worker
    worker.close()


@pytest.fixture
def workspace(background):
    recovery = Recovery.new(paths.drafts_folder(), Autosaver(pytest.fail))
    return Workspace(Document(ROOM), recovery, background)


def settled(workspace):
    deadline = time.monotonic() + 60
    while workspace.solvability.status == "searching":
        assert time.monotonic() < deadline
        workspace.update(0.02)
        time.sleep(0.001)
    return workspace.solvability


def place(workspace, symbol, cell):
    workspace.toolbox.take_brush(Brush.for_symbol(symbol))
    workspace.toolbox.press(cell)
    workspace.toolbox.release()


def test_the_verdict_follows_the_edits_and_is_never_about_an_earlier_room(workspace):
    assert lolo.run(workspace.room, settled(workspace).moves).won
    place(workspace, "#", (2, 0))
    assert workspace.solvability == Solvability("searching")
    assert settled(workspace).status == "unsolvable" and workspace.solvability.reason
    workspace.toolbox.undo()
    assert workspace.solvability.status == "solved"
    place(workspace, ".", (0, 0))
    assert (workspace.solvability.status, workspace.why_unplayable) == ("unfinished", "Place Lolo.")


def test_an_answer_about_a_room_that_was_edited_meanwhile_is_dropped(workspace):
    for _ in range(20):
        workspace.update(0.02)
    place(workspace, "#", (2, 0))
    assert settled(workspace).status == "unsolvable"


def test_an_endless_solution_does_not_hold_up_the_verdict_on_the_next_edit(workspace):
    settled(workspace)
    workspace.toolbox.change(sketch("@C#" + "A." * 14, 'solution = "W9999999"'))
    for _ in range(100):
        workspace.update(0.02)
        time.sleep(0.002)
    workspace.store_solution("")
    assert settled(workspace).solution_wins is None


def test_words_do_not_restart_the_search(workspace):
    solvability = settled(workspace)
    workspace.toolbox.change(
        workspace.room._replace(name="Other", hint="Walk", note="Hi", par=9, requires=("egg",), sight="fog")
    )
    assert workspace.solvability is solvability


def test_an_edit_that_breaks_the_stored_solution_says_so_once(workspace):
    workspace.store_solution("R4 D2 U3")
    assert settled(workspace).solution_wins and not workspace.solution_broke()
    place(workspace, "T", (0, 1))
    assert settled(workspace).solution_wins and not workspace.solution_broke()
    workspace.toolbox.undo()
    place(workspace, "T", (1, 0))
    assert (settled(workspace).status, workspace.solvability.solution_wins) == ("solved", False)
    assert [workspace.solution_broke(), workspace.solution_broke()] == [True, False]
    assert workspace.room_to_share.solution == ""


def test_a_search_that_runs_out_of_time_can_go_on_or_be_settled_by_a_person(workspace):
    assert workspace.solvability.status == "searching"
    workspace.solver.solvability = Solvability("unknown")
    workspace.solver.search_longer()
    assert workspace.solver.seconds == 120
    workspace.solver.note_win("R4 W9 D2 U3")
    assert settled(workspace).moves == "R4 W9 D2 U3"
