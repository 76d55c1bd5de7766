"""Each tool, on a small map."""

import pytest

from lolo.editor.brushes import PALETTE, Brush
from lolo.editor.clipboard import tiles_from, tiles_text
from lolo.editor.edits import blank
from lolo.editor.shapes import Area, Flip, Mirror
from lolo.editor.toolbox import Tool, Toolbox
from lolo.editor.undo import UndoStack
from lolo.rules.geometry import DOWN, LEFT, NONE, RIGHT, UP
from lolo.rules.registry import KINDS
from tests.rooms import unfinished


def toolbox_with(drawing, symbol="#", tool=Tool.PENCIL):
    toolbox = Toolbox(UndoStack(unfinished(drawing)))
    toolbox.take_brush(Brush.for_symbol(symbol))
    toolbox.take_tool(tool)
    return toolbox


def drag(toolbox, *cells, right=False):
    toolbox.press(cells[0], other_button=right)
    for cell in cells[1:]:
        toolbox.point(cell)
    toolbox.release()


def drawn(toolbox):
    return "/".join(tiles_text(toolbox.room.rows).replace(" ", "").split())


def test_the_palette_holds_every_kind_once():
    assert [kind for kinds in PALETTE.values() for kind in kinds] == list(KINDS.values())


def test_a_quick_drag_leaves_no_gaps_and_is_one_step_of_undo():
    toolbox = toolbox_with("..../....")
    drag(toolbox, (0, 0), (3, 0), (3, 1))
    assert drawn(toolbox) == "####/...#"
    toolbox.undo()
    assert drawn(toolbox) == "..../...."
    assert not toolbox.undo_stack.can_undo


@pytest.mark.parametrize(
    ("before", "symbol", "after"),
    [("H", "E", "E"), ("H", "#", "#"), ("~", "M", "M"), ("M", ".", "."), ("#", "~", "~"), ("@", "C", "C")],
)
def test_placing_replaces(before, symbol, after):
    toolbox = toolbox_with(before, symbol)
    drag(toolbox, (0, 0))
    assert drawn(toolbox) == after


def test_a_thing_shares_its_tile_with_ground_that_bears_it_and_comes_off_first():
    toolbox = toolbox_with("E.", ":")
    drag(toolbox, (0, 0))
    tile = toolbox.room.rows[0][0]
    assert (tile.thing.name, tile.terrain.name) == ("framer", "sand")
    drag(toolbox, (0, 0), (1, 0), (0, 0), right=True)  # crossing a tile twice takes only one layer
    assert drawn(toolbox) == ":."
    drag(toolbox, (0, 0), right=True)
    assert drawn(toolbox) == ".."


@pytest.mark.parametrize("tool", [Tool.PENCIL, Tool.LINE, Tool.RECTANGLE])
def test_lolo_moves_to_where_a_drag_ends_and_is_never_mirrored(tool):
    toolbox = toolbox_with("@../.H./...", "@", tool)
    toolbox.mirror = Mirror.BOTH
    drag(toolbox, (2, 2), (0, 2), (2, 0))
    assert drawn(toolbox) == "..@/.H./..."


def test_a_rectangle_follows_the_pointer_and_stops_at_the_walls():
    toolbox = toolbox_with("..../..../....", "T", Tool.RECTANGLE)
    drag(toolbox, (1, 1), (0, 0), (9, 9))
    assert drawn(toolbox) == "..../.TTT/.TTT"
    toolbox.undo()
    toolbox.hollow = True
    drag(toolbox, (0, 0), (3, 2))
    assert drawn(toolbox) == "TTTT/T..T/TTTT"


def test_fill_stops_at_unlike_tiles_and_corners():
    toolbox = toolbox_with("..#./H#../#...", "~", Tool.FILL)
    drag(toolbox, (0, 0))
    assert drawn(toolbox) == "~~#./H#../#..."


def test_pick_takes_the_top_piece_with_its_facing_and_goes_back_to_the_last_tool():
    toolbox = toolbox_with("<.", tool=Tool.LINE)
    toolbox.take_tool(Tool.PICK)
    drag(toolbox, (0, 0))
    assert (toolbox.brush, toolbox.tool) == (Brush(KINDS["arrow"], LEFT), Tool.LINE)


def test_mirrored_drawing_mirrors_directions_too():
    toolbox = toolbox_with("..../..../....", ">")
    toolbox.mirror = Mirror.BOTH
    drag(toolbox, (0, 0))
    assert drawn(toolbox) == ">..</..../>..<"
    toolbox.turn()
    assert drawn(toolbox) == "v..v/..../^..^"
    drag(toolbox, (3, 2), right=True)
    assert drawn(toolbox) == "..../..../...."


def test_water_turns_through_each_current_and_back_to_still():
    toolbox = toolbox_with("~", tool=Tool.TURN)
    ways = []
    for _ in range(5):
        drag(toolbox, (0, 0))
        ways.append(toolbox.tile.way)
    assert ways == [UP, RIGHT, DOWN, LEFT, NONE]


def test_turning_over_bare_floor_turns_the_piece_in_hand():
    toolbox = toolbox_with("..", "G")
    toolbox.point((1, 0))
    toolbox.turn()
    assert toolbox.ghosts()[1, 0].facing is LEFT
    assert not toolbox.undo_stack.can_undo


def test_a_moved_selection_gives_back_what_it_passes_over():
    toolbox = toolbox_with("@#../.T.H", tool=Tool.SELECT)
    drag(toolbox, (0, 0), (1, 0))
    drag(toolbox, (0, 0), (0, 1))
    assert drawn(toolbox) == "..../@#.H"
    toolbox.steer(UP)
    drag(toolbox, (1, 0), (9, 0))
    assert drawn(toolbox) == "..@#/.T.H"
    toolbox.undo()
    assert drawn(toolbox) == "@#../.T.H"


def test_pasted_tiles_float_until_dropped_and_bring_lolo_with_them():
    toolbox = toolbox_with("@#../..TT", tool=Tool.SELECT)
    drag(toolbox, (0, 0), (1, 0))
    rows = toolbox.copy()
    toolbox.point((3, 1))
    toolbox.paste(rows)
    assert drawn(toolbox) == ".#../..@#"
    toolbox.steer(UP)
    assert drawn(toolbox) == ".#@#/..TT"
    toolbox.delete()
    assert drawn(toolbox) == "@#../..TT"


def test_a_paste_larger_than_the_room_is_cut_to_it():
    toolbox = toolbox_with("..")
    toolbox.paste(tiles_from("#TH\n~~~"))
    assert (drawn(toolbox), toolbox.selection) == ("#T", Area(0, 0, 2, 1))


def test_a_selection_turns_and_flips_with_its_directions():
    toolbox = toolbox_with(">#/..", tool=Tool.SELECT)
    drag(toolbox, (0, 0), (1, 0))
    toolbox.flip(Flip(across=True))
    assert drawn(toolbox) == "#</.."
    toolbox.turn()
    assert drawn(toolbox) == "#./^."


def test_cancelling_a_drag_takes_it_back_and_keeps_redo():
    toolbox = toolbox_with("...")
    drag(toolbox, (0, 0))
    toolbox.undo()
    toolbox.press((1, 0))
    toolbox.point((2, 0))
    assert toolbox.cancel()
    assert drawn(toolbox) == "..."
    toolbox.redo()
    assert drawn(toolbox) == "#.."


def test_a_new_edit_drops_what_was_undone():
    toolbox = toolbox_with("..")
    drag(toolbox, (0, 0))
    toolbox.undo()
    drag(toolbox, (1, 0))
    toolbox.redo()
    assert drawn(toolbox) == ".#"


def test_undo_has_no_limit():
    toolbox = toolbox_with("G", tool=Tool.TURN)
    for _ in range(20_001):
        drag(toolbox, (0, 0))
    for _ in range(20_000):
        toolbox.undo()
    assert toolbox.undo_stack.can_undo and toolbox.tile.facing is LEFT


def test_the_door_is_dragged_along_the_top_wall_and_gives_way_to_stairs():
    toolbox = toolbox_with(".....", "X")
    drag(toolbox, (0, -1), (9, 0))
    assert (toolbox.room.door, drawn(toolbox)) == (4, ".....")
    drag(toolbox, (0, 0))
    drag(toolbox, (1, -1))
    assert (toolbox.room.door, toolbox.room.exits) == (None, ())


def test_resizing_keeps_the_door_above_its_tile():
    toolbox = toolbox_with(".@./..H", tool=Tool.RESIZE)
    toolbox.steer(LEFT, near_walls=True)
    toolbox.steer(LEFT, near_walls=True)
    toolbox.steer(UP)
    assert (drawn(toolbox), toolbox.room.exits[0].at) == ("...@.", 3)
    toolbox.move_wall(RIGHT, -3)
    assert (drawn(toolbox), toolbox.room.exits[0].at) == ("..", 1)


def test_resizing_stops_at_the_limits():
    toolbox = Toolbox(UndoStack(blank()))
    toolbox.move_wall(RIGHT, 99)
    toolbox.move_wall(UP, -99)
    assert (toolbox.room.width, toolbox.room.height) == (32, 1)


@pytest.mark.parametrize("text", ["", "Dear friend, how are you?", "\0", "\ud800", "# #\n#", "." * 33])
def test_other_text_is_not_tiles(text):
    assert tiles_from(text) is None


def test_rows_copied_from_a_text_editor_are_tiles_even_if_they_look_like_comments():
    assert tiles_text(tiles_from("  # . h\r\n  # ~ @\r\n")) == "# . H\n# ~ @\n"
