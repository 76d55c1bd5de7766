"""The editor: an edit in a full 32 x 32 room while the solver runs, long histories, saves, and large maps."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.frames import FRAME, largest, room_of
from benchmarks.measure import Figure, best_seconds
from lolo.editor.brushes import Brush
from lolo.editor.document import Document
from lolo.editor.map_document import MapDocument
from lolo.editor.toolbox import Tool, Toolbox
from lolo.rules.registry import KINDS
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

EDITS = 30

# Nine of these make a room that keeps the solver busy for longer than the benchmark lasts.
FULL = """
H . E . ~ ~ = ~ . T C
. # . : : . . . E . .
. E . M . . * * . # .
T . : . . H . E . . S
. . E . # . . . % % .
. G . . . # D # . E .
: : . E . . . . . . H
. K . . T # . # . * @
E . ~ ~ . . . . E . .
. . ~ ~ . R . . . L .
+ . . E . . # . H . .
"""
MEDUSAS = "\n".join(["@CM." + "..M." * 7, ".M.M" * 8, *["..M." * 8, ".M.M" * 8] * 15])


def figures() -> Iterator[Figure]:
    from tests.ui.drivers import virtual_display

    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        yield from _without_a_window(Path(home))
        # A process can open only one display, so the window is in another.
        worker = subprocess.run(
            [sys.executable, "-m", __name__],
            env={**os.environ, "DISPLAY": display, "LOLO_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
    yield from (Figure(*json.loads(line)) for line in worker.stdout.splitlines())


def _without_a_window(folder: Path) -> Iterator[Figure]:
    room = room_of(largest(FULL))

    def edit_and_undo(count: int) -> Callable[[], None]:
        def job() -> None:
            toolbox = Toolbox(Document(room).undo_stack)
            for number in range(count):
                toolbox.brush = Brush.of(KINDS[("rock", "tree", "heart")[number % 3]])
                toolbox.press((number % 32, number // 32 % 32))
            for _ in range(count):
                toolbox.undo()
            assert toolbox.room is room

        return job

    few, many = best_seconds(edit_and_undo(2_000), edit_and_undo(20_000), rounds=3)
    yield Figure("An edit and its undo in a 32 x 32 room", many / 20, "ms")
    yield Figure("Ten times the edits and undos", many / few, "times", at_most=12)

    document, path = Document(room), folder / "room.toml"
    toolbox = Toolbox(document.undo_stack)

    def save() -> None:
        toolbox.point((3, 2))
        toolbox.turn()
        document.save(path)

    save_seconds, open_seconds = best_seconds(save, lambda: Document.open(path))
    yield Figure("Saving that room over its file", save_seconds * 1000, "ms")
    yield Figure("Opening it", open_seconds * 1000, "ms")


class Designer:
    def __init__(self, window: "Window", room: Room) -> None:
        from lolo.ui.editor.screen import EditorScreen

        self.window = window
        self.editor: EditorScreen = EditorScreen(window, Document(room))
        self.own_seconds: list[float] = []
        """Each edit's processor time on the window's thread, which a busy machine hardly changes."""
        window.reset(self.editor, None)
        self.frame()

    def frame(self, act: Callable[[], object] = tuple) -> float:
        """The seconds from an input to its finished picture."""
        began = time.perf_counter()
        act()
        self.window.on_update(FRAME)
        self.window.on_draw()
        self.window.ctx.finish()
        return time.perf_counter() - began

    def wait_for_solver(self) -> list[float]:
        """Frames at the display's pace, until the search that the last edit set off is under way."""
        frames: list[float] = []
        while len(frames) < 20:
            frames.append(self.frame())
            self.window.flip()
            time.sleep(max(FRAME - frames[-1], 0))
        assert (
            self.editor.workspace.background.busy and self.editor.workspace.solvability.status == "searching"
        )
        return frames

    def edit(self, tool: Tool, kind: str, *cells: tuple[int, int]) -> tuple[float, bool]:
        """A click or a drag: its frame's seconds, and whether that frame showed it."""
        editor = self.editor
        editor.toolbox.take_tool(tool)
        editor.toolbox.take_brush(Brush.of(KINDS[kind]))
        boxes = [editor.canvas.view.tile_box(*cell) for cell in cells]

        def drag() -> None:
            editor.on_click(boxes[0].centre_x, boxes[0].centre_y, "left")
            editor.on_drag(boxes[-1].centre_x, boxes[-1].centre_y, "left")
            editor.on_unclick(boxes[-1].centre_x, boxes[-1].centre_y, "left")
            editor.on_pointer(0, 0)  # or its ghost would show there

        scale = self.window.painter.scale
        x, y, width, height = (round(length * scale) for length in boxes[0])
        tile = x, self.window.height - y - height, width, height
        self.frame()
        before = self.window.ctx.screen.read(viewport=tile)
        began = time.thread_time()
        seconds = self.frame(drag)
        self.own_seconds.append(time.thread_time() - began)
        return seconds, self.window.ctx.screen.read(viewport=tile) != before


def _in_the_window() -> Iterator[Figure]:
    from lolo.player.profile import Profile
    from lolo.ui.launch import open_window

    window = open_window(Profile.open())
    window.set_vsync(False)
    room = room_of(largest(FULL))
    designer = Designer(window, room)
    bare = [
        (x, y) for x, y, tile in room.tiles() if tile.terrain.name == "floor" and not tile.thing and y < 10
    ]
    idle, edits = [], []
    for cell in bare[:EDITS]:
        idle += designer.wait_for_solver()
        edits.append(designer.edit(Tool.PENCIL, "sand", cell))
    usual = median(seconds for seconds, _ in edits)
    shown = 100 * sum(shown for _, shown in edits) / EDITS
    yield Figure(
        "Edits of a full 32 x 32 room on the next frame, with the solver running", shown, "%", at_least=100
    )
    yield Figure("From such an edit to its picture", usual * 1000, "ms", at_most=FRAME * 1000)
    yield Figure("Of that, on the window's own thread", median(designer.own_seconds) * 1000, "ms")
    yield Figure("The slowest such edit", max(edits)[0] * 1000, "ms")
    yield Figure("Such a frame, beside one with no edit", usual / median(idle), "times", at_most=2.5)
    whole = [designer.edit(Tool.RECTANGLE, kind, (0, 0), (31, 31))[0] for kind in ("sand", "flowers") * 5]
    yield Figure("From a rectangle over the whole room to its picture", median(whole) * 1000, "ms")
    designer = Designer(window, room_of(MEDUSAS))
    crowded = [designer.edit(Tool.PENCIL, "rock", (4, row))[0] for row in range(EDITS)]
    yield Figure("From an edit among 384 Medusas to its picture", median(crowded) * 1000, "ms")
    yield Figure("Of that edit, on the window's own thread", median(designer.own_seconds) * 1000, "ms")
    yield from _maps(window)
    window.close()


class MapTimes(NamedTuple):
    """Seconds. `idle` and `edit` are a frame's processor time on the window's thread."""

    opening: float
    frame: float
    idle: float
    edit: float


def _maps(window: "Window") -> Iterator[Figure]:
    few, many = _time_map(window, 5, 5), _time_map(window, 25, 10)
    yield Figure("A frame of a map of 25 rooms, with the solver running", few.frame * 1000, "ms")
    yield Figure("A frame of a map of 250 rooms, beside that", many.frame / few.frame, "times", at_most=10)
    yield Figure(
        "Opening and checking that map, beside the one of 25", many.opening / few.opening, "times", at_most=12
    )
    yield Figure("From an edit of that map to its picture, on the window's thread", many.edit * 1000, "ms")
    yield Figure("That frame, beside one with no edit", many.edit / many.idle, "times", at_most=2.2)


def _time_map(window: "Window", columns: int, rows: int) -> MapTimes:
    """A map with a door in every inner wall, all of it in view."""
    from lolo.ui.platform.keys import Key
    from tests.editor.labyrinths import write_grid

    with tempfile.TemporaryDirectory() as folder:
        write_grid(Path(folder), columns, rows)
        designer = Designer(window, room_of(FULL))

        def open_map() -> None:
            window.pop_to(designer.editor)
            designer.editor.maps.show(MapDocument(Path(folder)))

        def own_seconds(key: Key) -> float:
            began = time.thread_time()
            designer.frame(lambda: window.top.on_key(key))
            return time.thread_time() - began

        (opening,) = best_seconds(open_map, rounds=3)
        frames = [designer.frame() for _ in range(columns * rows + 60)][
            -60:
        ]  # every picture is painted by then
        window.top.on_key(Key("right"))
        # A lock, a swap of two rooms, and a door.
        keys = [Key("l"), Key("down", shift=True), Key("right", ctrl=True), *[Key("z", ctrl=True)] * 3]
        idle, edits = zip(*[(own_seconds(Key("")), own_seconds(key)) for key in keys * 5], strict=True)
    return MapTimes(opening, median(frames), median(idle), median(edits))


if __name__ == "__main__":
    for figure in _in_the_window():
        print(json.dumps(figure), flush=True)
