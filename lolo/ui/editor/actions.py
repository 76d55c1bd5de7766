"""Every key of the editor. The menu and the list of keys are made from this table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from lolo.editor.shapes import Flip
from lolo.rules.geometry import DIRECTIONS
from lolo.ui.editor.details import DetailsSheet
from lolo.ui.editor.sheets import KeysSheet

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen


class Action(NamedTuple):
    words: str
    """Empty for one that the list of keys covers under another."""
    keys: tuple[str, ...]
    do: Callable[[], object]
    shown_as: str = ""

    @property
    def cap(self) -> str:
        return self.shown_as or self.keys[0]


def _arrows(words: str, held: str, do: Callable[..., object]) -> list[Action]:
    return [
        Action("" if way.index else words, (held + way.name,), partial(do, way), held + "arrows")
        for way in DIRECTIONS
    ]


def actions(editor: EditorScreen) -> dict[str, list[Action]]:
    """The bench is looked up at each use, since every room that is opened brings its own."""
    filing, trials, window = editor.filing, editor.trials, editor.window
    return {
        "Drawing": [
            Action("Undo", ("ctrl+z",), lambda: editor.bench.undo()),
            Action("Redo", ("ctrl+y", "ctrl+shift+z"), lambda: editor.bench.redo()),
            Action("Turn; so does the wheel", ("space",), lambda: editor.bench.turn()),
            Action("Turn back", ("shift+space",), lambda: editor.bench.turn(-1)),
            Action("Mirrored drawing", ("tab",), editor.next_mirror),
            *_arrows("Move cursor, selection or wall", "", lambda way: editor.bench.steer(way)),
            *_arrows("", "shift+", lambda way: editor.bench.steer(way, near_walls=True)),
            Action("Use the tool; hold to drag", ("enter", "shift+enter"), editor.press_at_cursor),
            Action("Remove", ("delete", "backspace"), lambda: editor.bench.delete()),
            Action("Door to the left", ("[",), lambda: editor.bench.slide_door(-1)),
            Action("Door to the right", ("]",), lambda: editor.bench.slide_door(1)),
            Action("Shade danger", ("0",), editor.flip_danger),
        ],
        "Selection": [
            Action("Select all", ("ctrl+a",), lambda: editor.bench.select_all()),
            Action("Copy", ("ctrl+c",), editor.copy),
            Action("Cut", ("ctrl+x",), editor.cut),
            Action("Paste tiles or a code", ("ctrl+v", "shift+insert"), editor.paste),
            Action("Flip left and right", ("ctrl+f",), lambda: editor.bench.flip(Flip(across=True))),
            Action("Flip top and bottom", ("ctrl+shift+f",), lambda: editor.bench.flip(Flip(down=True))),
            Action("Drop it, or open the menu", ("escape",), editor.on_back),
        ],
        "Testing": [
            Action("Play-test, and come back", ("f5",), trials.play),
            Action("Watch a win", ("f6",), trials.watch),
            Action("Review", ("f7",), trials.review),
            Action("Store the solver's win", ("f8",), trials.store),
        ],
        "Files": [
            Action("New room", ("ctrl+n",), filing.new),
            Action("Open…", ("ctrl+o",), filing.browse),
            Action("Save", ("ctrl+s",), filing.save),
            Action("Save as…", ("ctrl+shift+s",), filing.save_as),
            Action("Copy the share code", ("ctrl+shift+c",), filing.share),
            Action("Open a copied code", ("ctrl+shift+v",), filing.paste_code),
            Action("Order the pack…", ("ctrl+p",), filing.order_pack),
            Action("Leave the editor", ("ctrl+q",), filing.leave),
        ],
        "Room": [
            Action("Name, hint, sight, powers", ("f2",), lambda: window.push(DetailsSheet(editor))),
            Action("This list", ("f1",), lambda: window.push(KeysSheet(editor))),
        ],
    }
