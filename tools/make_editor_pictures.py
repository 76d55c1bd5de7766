"""Takes the screenshots of docs/designing.md. Run it as `python -m tools.make_editor_pictures`."""

import os
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.editor.entrances import Entrance
from lolo.files.built_in import built_in_folder
from tests.ui.drivers import Driver, virtual_display
from tools.make_pictures import FOLDER

ROOM = '''name = "Two Bridges"
hint = "She cannot see through emerald."
note = "The guard never sleeps."
map = """
T T . . . . . . . T T
T C . # . 1 . # . H T
. . . . . # . . . . .
# . # # . . . # # . #
. . . . . . . . . . .
~ ~ = ~ ~ ~ ~ ~ = ~ ~
. . . . * * * . . . .
M . . . . T . . . H .
. . . E . # . . E . .
T : : . . . . . . . T
T T : + . @ . S . T T
"""

[legend]
1 = { kind = "don_medusa", facing = "left" }
'''


def take_pictures(ui: Any) -> None:
    from lolo.ui.editor.screen import EditorScreen

    def take(name: str) -> None:
        ui.window.toasts.shown.clear()
        for _ in range(12):  # thumbnails come one a frame
            ui.draw()
        ui.screenshot().save(FOLDER / f"{name}.png", optimize=True)

    def looked() -> None:
        ui.until(lambda: type(ui.top).__name__ != "FolderSearch")

    def settle() -> None:
        ui.until(lambda: editor.workspace.solvability.status != "searching")

    def judged(entrances: Collection[Entrance]) -> None:
        ui.until(lambda: all(each.solvability.status != "searching" for each in entrances))

    def name(words: str) -> None:
        ui.type(words)
        ui.tap("enter")
        looked()

    def paint(symbol: str, *cells: tuple[int, int]) -> None:
        ui.type(symbol)
        for cell in cells:
            tile = editor.canvas.view.tile_box(*cell)
            ui.click(tile.centre_x, tile.centre_y)

    path = paths.rooms_folder() / "two-bridges.toml"
    path.parent.mkdir(parents=True)
    path.write_text(ROOM)
    editor = ui.show(EditorScreen(ui.window, Document.open(path)))
    settle()
    ui.type("G")
    tile = editor.canvas.view.tile_box(9, 4)
    ui.point(tile.centre_x, tile.centre_y)
    ui.tap("space")
    take("editor")
    ui.tap("f2")
    ui.click(ui.widget("Add hammer"))
    ui.click(ui.widget("Add bridge"))
    ui.click(ui.widget("Half Cover"))
    ui.click(ui.widget("Raft"))
    take("editor-details")
    ui.tap("escape")
    settle()
    ui.tap("f8")
    settle()
    ui.tap("f7")
    ui.until(lambda: ui.top.answer)
    take("editor-review")
    ui.tap("escape", "f9")
    ui.until(lambda: ui.top.answer)
    take("editor-shortest")
    ui.tap("escape")
    editor.workspace.load(Document.open(path))
    paint("#", (8, 1), (9, 2))
    ui.point(0, 0)
    settle()
    take("editor-attempt")
    ui.tap("ctrl+o")
    looked()
    ui.click(ui.widget("Built in"))
    looked()
    take("editor-open")
    ui.tap("escape")
    tower = shutil.copytree(built_in_folder(), Path.home() / "tower")
    editor.workspace.load(Document.open(paths.rooms_in(tower)[2]))
    ui.tap("ctrl+p")
    looked()
    take("editor-pack")
    ui.tap("escape")
    editor.workspace.load(Document.open(path))
    ui.tap("ctrl+m")
    looked()
    ui.click(ui.widget("New labyrinth…"))
    name("The Cellars")
    for way, room in (("up", "Hall"), ("left", "Well"), ("up", "Throne")):
        ui.tap(f"ctrl+{way}")
        name(room)
    ui.tap("g", "l", "l", "down", "right", "enter")
    ui.click(ui.widget("Save"))
    ui.draw()
    paint("~", *[(column, 8) for column in range(11) if column != 5])
    paint("v", (5, 8))
    paint("T", (0, 0), (1, 0), (0, 1), (10, 0), (9, 0), (10, 1))
    paint("H", (2, 2), (8, 6))
    paint("S", (8, 3))
    paint("#", (11, 5))
    ui.tap("f3")
    ui.point(0, 0)
    judged(editor.workspace.entrances.values())
    take("editor-entrances")
    ui.tap("ctrl+s", "ctrl+m")
    looked()
    judged([each for report in ui.top.reports.values() for each in report.entrances.values()])
    ui.point(0, 0)
    take("editor-map")


def main() -> None:
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=display, HOME=home, LOLO_HOME=f"{home}/lolo")
        ui = Driver()
        try:
            take_pictures(ui)
        finally:
            ui.close()


if __name__ == "__main__":
    main()
