"""Every key of the editor. The menu and the list of keys are made from this table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from lolo.editor.shapes import Flip
from lolo.editor.workspace import Workspace
from lolo.rules.geometry import DIRECTIONS
from lolo.ui.editor.commands.clipboard import ClipboardCommands
from lolo.ui.editor.commands.files import FileCommands
from lolo.ui.editor.commands.maps import MapCommands
from lolo.ui.editor.commands.saving import SaveCommands
from lolo.ui.editor.commands.solutions import SolutionCommands
from lolo.ui.editor.dialogs.details import DetailsDialog
from lolo.ui.editor.dialogs.keys import KeysDialog
from lolo.ui.editor.dialogs.menu import MenuDialog
from lolo.ui.editor.key_command import KeyCommand
from lolo.ui.editor.panels.canvas import Canvas
from lolo.ui.toolkit.window import Window


def _arrows(words: str, held: str, do: Callable[..., object]) -> list[KeyCommand]:
    return [
        KeyCommand("" if way.index else words, (held + way.name,), partial(do, way), held + "arrows")
        for way in DIRECTIONS
    ]


def keymap(
    window: Window,
    workspace: Workspace,
    canvas: Canvas,
    files: FileCommands,
    saving: SaveCommands,
    maps: MapCommands,
    solutions: SolutionCommands,
) -> dict[str, list[KeyCommand]]:
    """The commands, by heading. The toolbox is looked up at each use, since each room brings its own."""
    clipboard = ClipboardCommands(window, workspace, files)

    def press_at_cursor() -> None:
        if cursor := workspace.toolbox.cursor:
            workspace.toolbox.press(cursor)

    def back() -> None:
        if not workspace.toolbox.cancel():
            window.push(MenuDialog(window, groups["Files"]))

    groups: dict[str, list[KeyCommand]] = {
        "Drawing": [
            KeyCommand("Undo", ("ctrl+z",), lambda: workspace.toolbox.undo()),
            KeyCommand("Redo", ("ctrl+y", "ctrl+shift+z"), lambda: workspace.toolbox.redo()),
            KeyCommand("Turn; so does the wheel", ("space",), lambda: workspace.toolbox.turn()),
            KeyCommand("Turn back", ("shift+space",), lambda: workspace.toolbox.turn(-1)),
            KeyCommand("Mirrored drawing", ("tab",), lambda: workspace.toolbox.next_mirror()),
            *_arrows("Move cursor, selection or wall", "", lambda way: workspace.toolbox.steer(way)),
            *_arrows("", "shift+", lambda way: workspace.toolbox.steer(way, near_walls=True)),
            KeyCommand("Use the tool; hold to drag", ("enter", "shift+enter"), press_at_cursor),
            KeyCommand("Remove", ("delete", "backspace"), lambda: workspace.toolbox.delete()),
            KeyCommand("Nearest door left or up", ("[",), lambda: workspace.toolbox.slide_door(-1)),
            KeyCommand("Nearest door right or down", ("]",), lambda: workspace.toolbox.slide_door(1)),
            KeyCommand("Shade danger and darkness", ("0",), canvas.flip_danger),
        ],
        "Selection": [
            KeyCommand("Select all", ("ctrl+a",), lambda: workspace.toolbox.select_all()),
            KeyCommand("Copy", ("ctrl+c",), clipboard.copy),
            KeyCommand("Cut", ("ctrl+x",), clipboard.cut),
            KeyCommand("Paste tiles or a code", ("ctrl+v", "shift+insert"), clipboard.paste),
            KeyCommand("Flip left and right", ("ctrl+f",), lambda: workspace.toolbox.flip(Flip(across=True))),
            KeyCommand(
                "Flip top and bottom", ("ctrl+shift+f",), lambda: workspace.toolbox.flip(Flip(down=True))
            ),
            KeyCommand("Drop it, or open the menu", ("escape",), back),
        ],
        "Testing": [
            KeyCommand("Play-test, and come back", ("f5",), solutions.play),
            KeyCommand("Watch a win", ("f6",), solutions.watch),
            KeyCommand("Review", ("f7",), solutions.review),
            KeyCommand("Store the solver's win", ("f8",), solutions.store),
            KeyCommand("Find the shortest win", ("f9",), solutions.shortest),
            KeyCommand("Watch the best attempt", ("f4",), solutions.watch_attempt),
        ],
        "Files": [
            KeyCommand("New room", ("ctrl+n",), files.new),
            KeyCommand("Open…", ("ctrl+o",), files.browse),
            KeyCommand("Save", ("ctrl+s",), saving.save),
            KeyCommand("Save as…", ("ctrl+shift+s",), saving.save_as),
            KeyCommand("Copy the share code", ("ctrl+shift+c",), files.share),
            KeyCommand("Open a copied code", ("ctrl+shift+v",), files.paste_code),
            KeyCommand("Edit or zip the pack…", ("ctrl+p",), files.edit_pack),
            KeyCommand("Labyrinth map…", ("ctrl+m",), maps.open),
            KeyCommand("Leave the editor", ("ctrl+q",), files.leave),
        ],
        "Room": [
            KeyCommand(
                "Name, par, idea, powers…", ("f2",), lambda: window.push(DetailsDialog(window, workspace))
            ),
            KeyCommand("Next entrance", ("f3",), workspace.next_entrance),
            KeyCommand("This list", ("f1",), lambda: window.push(KeysDialog(window, groups))),
        ],
    }
    return groups
