"""The editor in a room with two heroes."""

import pytest

from lolo.editor.document import Document
from lolo.picture.drafts import DraftPicture
from tests.rooms import sketch
from tests.ui.editor.test_editor_screen import answer, at, opened, settle


def test_lala_is_placed_once_drawn_and_her_room_is_solved_shortened_and_reviewed(ui):
    editor = opened(ui, Document(sketch("@ . H C/. . . ./. . . .", "door = 3")))
    workspace = editor.workspace
    ui.click(ui.widget("Lala"))
    ui.tap("tab")
    ui.drag(at(editor, 0, 2), at(editor, 1, 2))
    ui.click(*at(editor, 0, 1))
    assert workspace.room == sketch("@ . H C/$ . . ./. . . .", "door = 3")
    assert ("lala", 0, 16) in [mark[:3] for mark in DraftPicture(workspace.room).scene(danger=True).marks]
    settle(ui, editor)
    ui.tap("f9")
    ui.until(lambda: ui.top.answer)
    answer(ui, "Store it and set par")
    settle(ui, editor)
    assert workspace.solvability.solution_wins and workspace.solvability.steps == workspace.room.par > 7
    ui.tap("f7")
    ui.until(lambda: ui.top.answer)
    ui.tap("escape", "f5")
    ui.frames(3)
    assert ui.top.game.state.lala is not None


@pytest.mark.parametrize("solution", ["T R2 L2 T R6 U U2 R6 U", "(R6 U | W40 U2 R6 U)"])
def test_removing_lala_says_that_a_solution_for_two_no_longer_wins(ui, solution):
    editor = opened(ui, Document(sketch("@ . H C/$ . . .", f'door = 3\nsolution = "{solution}"')))
    settle(ui, editor)
    assert editor.workspace.solvability.solution_wins
    ui.frames()
    ui.click(*at(editor, 0, 1), button="right")
    settle(ui, editor)
    assert ui.says("no longer wins") and editor.workspace.solvability.status == "solved"
    for key in ("f7", "f9"):
        ui.tap(key)
        ui.until(lambda: ui.top.answer)
        ui.tap("escape")
    ui.tap("f5")
    ui.frames(3)
    ui.tap("f5", "ctrl+z")
    settle(ui, editor)
    assert editor.workspace.solvability.solution_wins


def test_a_gaze_on_lala_is_marked_on_her(ui):
    editor = opened(ui, Document(sketch("@ . H C/$ . M .")))
    assert [problem[:2] for problem in editor.workspace.problems] == [("Lala starts in a gaze.", (0, 1))]
