"""Each tool, on a small map."""

import pytest

from lolo.editor.brushes import PALETTE, Brush
from lolo.editor.clipboard import tiles_from, tiles_text
from lolo.editor.draft import Draft
from lolo.editor.edits import blank
from lolo.editor.shapes import Area, Flip, Mirror
from lolo.editor.workbench import Tool, Workbench
from lolo.rules.geometry import DOWN, LEFT, NONE, RIGHT, UP
from lolo.rules.registry import KINDS
from lolo.rules.room import Room


def bench_with(drawing, symbol="#", tool=Tool.PENCIL):
    bench = Workbench(Draft(Room(tiles_from(drawing.replace("/", "\n")))))
    bench.take_brush(Brush.for_symbol(symbol))
    bench.take_tool(tool)
    return bench


def drag(bench, *cells, right=False):
    bench.press(cells[0], other_button=right)
    for cell in cells[1:]:
        bench.point(cell)
    bench.release()


def drawn(bench):
    return "/".join(tiles_text(bench.room.rows).replace(" ", "").split())


def test_the_palette_holds_every_kind_once():
    assert [kind for kinds in PALETTE.values() for kind in kinds] == list(KINDS.values())


def test_a_quick_drag_leaves_no_gaps_and_is_one_step_of_undo():
    bench = bench_with("..../....")
    drag(bench, (0, 0), (3, 0), (3, 1))
    assert drawn(bench) == "####/...#"
    bench.undo()
    assert drawn(bench) == "..../...."
    assert not bench.draft.can_undo


@pytest.mark.parametrize(
    ("before", "symbol", "after"),
    [("H", "E", "E"), ("H", "#", "#"), ("~", "M", "M"), ("M", ".", "."), ("#", "~", "~"), ("@", "C", "C")],
)
def test_placing_replaces(before, symbol, after):
    bench = bench_with(before, symbol)
    drag(bench, (0, 0))
    assert drawn(bench) == after


def test_a_thing_shares_its_tile_with_ground_that_bears_it_and_comes_off_first():
    bench = bench_with("E.", ":")
    drag(bench, (0, 0))
    tile = bench.room.rows[0][0]
    assert (tile.thing.name, tile.terrain.name) == ("framer", "sand")
    drag(bench, (0, 0), (1, 0), (0, 0), right=True)  # crossing a tile twice takes only one layer
    assert drawn(bench) == ":."
    drag(bench, (0, 0), right=True)
    assert drawn(bench) == ".."


@pytest.mark.parametrize("tool", [Tool.PENCIL, Tool.LINE, Tool.RECTANGLE])
def test_lolo_moves_to_where_a_drag_ends_and_is_never_mirrored(tool):
    bench = bench_with("@../.H./...", "@", tool)
    bench.mirror = Mirror.BOTH
    drag(bench, (2, 2), (0, 2), (2, 0))
    assert drawn(bench) == "..@/.H./..."


def test_a_rectangle_follows_the_pointer_and_stops_at_the_walls():
    bench = bench_with("..../..../....", "T", Tool.RECTANGLE)
    drag(bench, (1, 1), (0, 0), (9, 9))
    assert drawn(bench) == "..../.TTT/.TTT"
    bench.undo()
    bench.hollow = True
    drag(bench, (0, 0), (3, 2))
    assert drawn(bench) == "TTTT/T..T/TTTT"


def test_fill_stops_at_unlike_tiles_and_corners():
    bench = bench_with("..#./H#../#...", "~", Tool.FILL)
    drag(bench, (0, 0))
    assert drawn(bench) == "~~#./H#../#..."


def test_pick_takes_the_top_piece_with_its_facing_and_goes_back_to_the_last_tool():
    bench = bench_with("<.", tool=Tool.LINE)
    bench.take_tool(Tool.PICK)
    drag(bench, (0, 0))
    assert (bench.brush, bench.tool) == (Brush(KINDS["arrow"], LEFT), Tool.LINE)


def test_mirrored_drawing_mirrors_directions_too():
    bench = bench_with("..../..../....", ">")
    bench.mirror = Mirror.BOTH
    drag(bench, (0, 0))
    assert drawn(bench) == ">..</..../>..<"
    bench.turn()
    assert drawn(bench) == "v..v/..../^..^"
    drag(bench, (3, 2), right=True)
    assert drawn(bench) == "..../..../...."


def test_water_turns_through_each_current_and_back_to_still():
    bench = bench_with("~", tool=Tool.TURN)
    ways = []
    for _ in range(5):
        drag(bench, (0, 0))
        ways.append(bench.tile.way)
    assert ways == [UP, RIGHT, DOWN, LEFT, NONE]


def test_turning_over_bare_floor_turns_the_piece_in_hand():
    bench = bench_with("..", "G")
    bench.point((1, 0))
    bench.turn()
    assert bench.ghosts()[1, 0].facing is LEFT
    assert not bench.draft.can_undo


def test_a_moved_selection_gives_back_what_it_passes_over():
    bench = bench_with("@#../.T.H", tool=Tool.SELECT)
    drag(bench, (0, 0), (1, 0))
    drag(bench, (0, 0), (0, 1))
    assert drawn(bench) == "..../@#.H"
    bench.steer(UP)
    drag(bench, (1, 0), (9, 0))
    assert drawn(bench) == "..@#/.T.H"
    bench.undo()
    assert drawn(bench) == "@#../.T.H"


def test_pasted_tiles_float_until_dropped_and_bring_lolo_with_them():
    bench = bench_with("@#../..TT", tool=Tool.SELECT)
    drag(bench, (0, 0), (1, 0))
    rows = bench.copy()
    bench.point((3, 1))
    bench.paste(rows)
    assert drawn(bench) == ".#../..@#"
    bench.steer(UP)
    assert drawn(bench) == ".#@#/..TT"
    bench.delete()
    assert drawn(bench) == "@#../..TT"


def test_a_paste_larger_than_the_room_is_cut_to_it():
    bench = bench_with("..")
    bench.paste(tiles_from("#TH\n~~~"))
    assert (drawn(bench), bench.selection) == ("#T", Area(0, 0, 2, 1))


def test_a_selection_turns_and_flips_with_its_directions():
    bench = bench_with(">#/..", tool=Tool.SELECT)
    drag(bench, (0, 0), (1, 0))
    bench.flip(Flip(across=True))
    assert drawn(bench) == "#</.."
    bench.turn()
    assert drawn(bench) == "#./^."


def test_cancelling_a_drag_takes_it_back_and_keeps_redo():
    bench = bench_with("...")
    drag(bench, (0, 0))
    bench.undo()
    bench.press((1, 0))
    bench.point((2, 0))
    assert bench.cancel()
    assert drawn(bench) == "..."
    bench.redo()
    assert drawn(bench) == "#.."


def test_a_new_edit_drops_what_was_undone():
    bench = bench_with("..")
    drag(bench, (0, 0))
    bench.undo()
    drag(bench, (1, 0))
    bench.redo()
    assert drawn(bench) == ".#"


def test_undo_has_no_limit():
    bench = bench_with("G", tool=Tool.TURN)
    for _ in range(20_001):
        drag(bench, (0, 0))
    for _ in range(20_000):
        bench.undo()
    assert bench.draft.can_undo and bench.tile.facing is LEFT


def test_the_door_is_dragged_along_the_top_wall_and_gives_way_to_stairs():
    bench = bench_with(".....", "X")
    drag(bench, (0, -1), (9, 0))
    assert (bench.room.door, drawn(bench)) == (4, ".....")
    drag(bench, (0, 0))
    drag(bench, (1, -1))
    assert (bench.room.door, bench.room.door_column) == (None, None)


def test_resizing_keeps_the_door_above_its_tile():
    bench = bench_with(".@./..H", tool=Tool.RESIZE)
    bench.steer(LEFT, near_walls=True)
    bench.steer(LEFT, near_walls=True)
    bench.steer(UP)
    assert (drawn(bench), bench.room.door_column) == ("...@.", 3)
    bench.move_wall(RIGHT, -3)
    assert (drawn(bench), bench.room.door_column) == ("..", 1)


def test_resizing_stops_at_the_limits():
    bench = Workbench(Draft(blank()))
    bench.move_wall(RIGHT, 99)
    bench.move_wall(UP, -99)
    assert (bench.room.width, bench.room.height) == (32, 1)


@pytest.mark.parametrize("text", ["", "Dear friend, how are you?", "\0", "\ud800", "# #\n#", "." * 33])
def test_other_text_is_not_tiles(text):
    assert tiles_from(text) is None


def test_rows_copied_from_a_text_editor_are_tiles_even_if_they_look_like_comments():
    assert tiles_text(tiles_from("  # . h\r\n  # ~ @\r\n")) == "# . H\n# ~ @\n"
