"""Takes the screenshots of docs/designing.md. Run it as `python -m tools.make_editor_pictures`."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.files.pack.reading import built_in_folder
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
    ui.type("#")
    for column, row in ((8, 1), (9, 2)):
        tile = editor.canvas.view.tile_box(column, row)
        ui.click(tile.centre_x, tile.centre_y)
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
