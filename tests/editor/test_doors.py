"""Doors in any wall of a draft."""

from lolo.editor.document import Document
from lolo.editor.recovery_format import Work, read_recovery, recovery_text
from lolo.editor.shapes import Flip, Mirror
from lolo.editor.toolbox import Toolbox
from lolo.rules.geometry import DOWN, LEFT, UP
from tests.rooms import sketch

MAP = "@ . . C/. . . ./. . . ./. . . ."


def box(more=""):
    return Toolbox(Document(sketch(MAP, more)).undo_stack)


def doors(toolbox):
    return {door.side.name: door.at for door in toolbox.room.exits}


def test_a_door_is_added_dragged_and_removed_and_the_last_one_stays():
    toolbox = box()
    toolbox.press((-1, 0))
    toolbox.point((1, 3))
    toolbox.release()
    assert doors(toolbox) == {"up": 2, "left": 3}
    toolbox.press((0, -1), other_button=True)
    toolbox.press((-1, 3), other_button=True)
    assert doors(toolbox) == {"left": 3}
    toolbox.undo()
    toolbox.undo()
    assert toolbox.room == sketch(MAP)


def test_the_keys_reach_every_wall_and_slide_the_nearest_door():
    toolbox = box()
    for _ in range(9):
        toolbox.steer(DOWN)
    toolbox.press(toolbox.cursor)
    toolbox.slide_door(-1)
    assert doors(toolbox) == {"up": 2, "down": 1}
    toolbox.delete()
    assert doors(toolbox) == {"up": 2}


def test_mirrored_drawing_adds_and_removes_the_facing_door():
    toolbox = box()
    toolbox.mirror = Mirror.BOTH
    toolbox.press((-1, 1))
    assert doors(toolbox) == {"up": 2, "left": 1, "right": 1}
    toolbox.press((4, 1), other_button=True)
    assert doors(toolbox) == {"up": 2}


def test_doors_keep_their_tiles_through_resizing_flipping_and_turning():
    toolbox = box("doors = { left = 3, down = 0 }")
    toolbox.move_wall(UP, 1)
    toolbox.move_wall(LEFT, 1)
    assert doors(toolbox) == {"left": 4, "down": 1}
    toolbox.select_all()
    toolbox.flip(Flip(across=True))
    assert doors(toolbox) == {"right": 4, "down": 3}
    toolbox.turn()
    assert doors(toolbox) == {"down": 0, "left": 3}
    toolbox.move_wall(DOWN, -3)
    assert doors(toolbox) == {"down": 0, "left": 1}


def test_a_stored_win_goes_with_its_door_and_both_are_recovered():
    document = Document(sketch(MAP, "doors = { up = 3, left = 1 }").with_solution("U2 R6 U", LEFT))
    toolbox = Toolbox(document.undo_stack)
    toolbox.press((4, 2))
    assert read_recovery(recovery_text(Work.of(document))).room == document.room
    assert document.room.solutions
    toolbox.press((-1, 1), other_button=True)
    assert not document.room.solutions
