"""The editor's screen: it lays out the parts, and passes the pointer and the keys on to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.editor import paths
from lolo.editor.brushes import Brush
from lolo.editor.document import Document
from lolo.editor.recovery import Recovery
from lolo.editor.shapes import Cell
from lolo.editor.toolbox import Tool, Toolbox
from lolo.editor.workspace import Workspace
from lolo.play.input.controls import Command
from lolo.rules.geometry import DIRECTIONS
from lolo.solver.background import Background
from lolo.ui.editor import layout
from lolo.ui.editor.commands.file_watcher import FileWatcher
from lolo.ui.editor.commands.files import FileCommands
from lolo.ui.editor.commands.maps import MapCommands
from lolo.ui.editor.commands.saving import SaveCommands
from lolo.ui.editor.commands.solutions import SolutionCommands
from lolo.ui.editor.dialogs.menu import MenuDialog
from lolo.ui.editor.keymap import keymap
from lolo.ui.editor.panels import bars, solver
from lolo.ui.editor.panels.canvas import Canvas
from lolo.ui.editor.panels.entrances import EntranceRow
from lolo.ui.editor.panels.palette import palette
from lolo.ui.editor.panels.tools import TOOL_KEYS, tools
from lolo.ui.editor.panels.wall_buttons import wall_buttons
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_PAD_KEYS = {"a": "enter", "b": "escape", "start": "escape", "x": "delete", "y": "f5"}


class EditorScreen(Screen):
    repeats = frozenset({"z", "y"})
    text_is_keys = True
    toasts_at_top = True

    def __init__(self, window: Window, document: Document | None = None, *, at_map: bool = False) -> None:
        """`at_map` goes on to the map of the labyrinth that the room is in."""
        super().__init__(window)
        self._wants_map = at_map
        recovery = Recovery.new(paths.drafts_folder(), window.profile.autosaver)
        workspace = self.workspace = Workspace(document or Document.new(), recovery, Background())
        self.canvas = Canvas()
        self._saving = SaveCommands(window, workspace)
        self.files = FileCommands(window, workspace, self._saving)
        self.maps = MapCommands(window, workspace, self.files, self._saving)
        self._watcher = FileWatcher(window, workspace, self.files.show_pack, self.maps.show)
        self.solutions = SolutionCommands(window, workspace)
        self.keymap = keymap(
            window, workspace, self.canvas, self.files, self._saving, self.maps, self.solutions
        )
        self._keys = {key: each.do for group in self.keymap.values() for each in group for key in each.keys}
        for widget in (
            *palette(workspace),
            *tools(workspace, self.canvas),
            solver.Badge(workspace, self.solutions.watch),
        ):
            self.add(widget)
        self._entrance_row = self.add(EntranceRow(workspace))
        self._add_buttons()
        self.workspace.background.warm_up()

    def _add_buttons(self) -> None:
        def button(label: str, key: str, box: Box, tip: str, icon: str = "", cap: bool = True) -> Button:
            shown = key if cap else ""
            return self.add(
                Button(label, self._keys[key], box, key=shown, icon=icon, tooltip=tip, focusable=False)
            )

        menu = button("Menu", "escape", Box(3, 2, 72, 20), "New, open, save as, share, packs, leave.")
        menu.action = self.menu  # even where Esc would only drop the selection
        button("Save", "ctrl+s", Box(78, 2, 44, 20), "Writes the room to its file. (Ctrl+S)", cap=False)
        button("Map", "ctrl+m", Box(125, 2, 44, 20), "Joins rooms into a labyrinth. (Ctrl+M)", cap=False)
        self._undo, self._redo = map(self.add, bars.undo_buttons(self._keys["ctrl+z"], self._keys["ctrl+y"]))
        button("Keys", "f1", layout.CORNER_BUTTON, "Every key of the editor.")
        x, y, width = solver.INSIDE.x, solver.INSIDE.bottom, solver.INSIDE.width
        half = width // 2 - 1
        button("Play-test", "f5", Box(x, y - 24, width, 24), "Plays a copy of the draft.", "tool.play")
        button("Details", "f2", Box(x, y - 46, half, 20), "Name, hint, note, par, idea, sight and powers.")
        button(
            "Review", "f7", Box(x + half + 2, y - 46, half, 20), "Shortcuts, idle pieces and tight timing."
        )
        tip = "A stored solution serves hints, and lolo check plays it."
        self._store = button("Store", "f8", Box(x, y - 68, half, 20), f"Stores the solver's win. {tip}")
        tip = "Searches for the win with the fewest steps, to watch, store or take the par from."
        self._shortest = button("Shortest", "f9", Box(x + half + 2, y - 68, half, 20), tip)
        tip = "Shows how far the solver got."
        self._attempt = button("Watch the best attempt", "f4", Box(x, y - 68, width, 20), tip)
        self._wall_buttons = [
            self.add(each) for side in DIRECTIONS for each in wall_buttons(self.workspace, side)
        ]

    @property
    def toolbox(self) -> Toolbox:
        return self.workspace.toolbox

    def menu(self) -> None:
        self.window.push(MenuDialog(self.window, self.keymap["Files"]))

    def on_back(self) -> None:
        self._keys["escape"]()

    # Input

    def on_key(self, key: Key) -> bool:
        if key.name.startswith("pad "):
            key = Key(_PAD_KEYS.get(key.name[4:], key.name[4:]))
        # A key that types a character is heard as that character, wherever the keyboard's layout puts it.
        do = self._keys.get(key.chord) if len(key.chord) > 1 else None
        if do:
            self.toolbox.hollow = key.shift
            do()
        return do is not None

    def on_key_up(self, name: str) -> None:
        if name in ("enter", "pad a"):
            self.toolbox.release()

    def on_text(self, text: str) -> bool:
        tool = next((tool for tool, key in TOOL_KEYS.items() if key == text), None)
        if tool:
            self.toolbox.take_tool(tool)
        elif len(text) == 1 and text in self._keys:
            self._keys[text]()
        elif brush := Brush.for_symbol(text):
            if len(brush.kind.symbol) > 1:  # an arrow's symbol says which way it points
                self.toolbox.take_brush(brush)
            else:
                self.toolbox.take_kind(brush.kind)
        return True

    def on_command(self, command: Command) -> bool:
        """The letters that steer a menu are pieces here."""
        return False

    def _cell_at(self, x: float, y: float) -> Cell | None:
        free = layout.CANVAS.contains(x, y) and self.widget_at(x, y) is None
        return self.canvas.cell_at(x, y) if free else None

    def on_pointer(self, x: float, y: float) -> None:
        self.toolbox.point(self._cell_at(x, y))

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        cell = self._cell_at(x, y)
        if cell is None:
            return super().on_click(x, y, button)
        self.toolbox.hollow = self.window.modifiers.shift
        if button == "middle" or self.window.modifiers.alt:
            self.toolbox.point(cell)
            self.toolbox.pick()
        else:
            self.toolbox.press(cell, other_button=button == "right")
        return True

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        if not super().on_drag(x, y, button):
            self.toolbox.hollow = self.window.modifiers.shift
            self.toolbox.point(self.canvas.cell_at(x, y))
        return True

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        self.toolbox.release()
        return super().on_unclick(x, y, button)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self.toolbox.turn(1 if steps < 0 else -1)
        return True

    def tooltip(self, x: float, y: float) -> str:
        return self.workspace.remark_at(self._cell_at(x, y)) or super().tooltip(x, y)

    # Coming and going

    def on_show(self) -> None:
        self.window.audio.music(None)
        self.workspace.resume()
        if self.window.device == "mouse":
            self.on_pointer(*self.window.pointer)

    def on_hide(self) -> None:
        self.toolbox.release()

    def on_blur(self) -> None:
        self.toolbox.release()

    def may_close(self) -> bool:
        if not self.workspace.document.has_unsaved_work:
            return True
        self.window.pop_to(self)
        self._saving.after_asking(self.window.close)
        return False

    def on_remove(self) -> None:
        self.workspace.close()
        self.workspace.background.close()
        self.workspace.entrance_solver.close()

    def on_crash(self) -> str | None:
        if not self.workspace.document.has_unsaved_work:
            return None
        self.workspace.close()
        return "Your draft is safe: the editor will offer it back when it next opens."

    def update_in_background(self, seconds: float) -> None:
        if not self.toolbox.is_dragging:
            self.workspace.keep()

    def update(self, seconds: float) -> None:
        self.workspace.update(seconds)
        if self.workspace.solution_broke():
            self.window.toast("That edit broke the stored solution. Ctrl+Z takes it back.", warning=True)
        self._watcher.update(seconds)
        if self._wants_map and self.window.top is self:
            self._wants_map = False
            self.maps.open()

    def draw(self, painter: Painter) -> None:
        workspace, undo_stack = self.workspace, self.workspace.document.undo_stack
        self.canvas.draw(painter, workspace, self.window.clock, active=self.window.top is self)
        for panel in (layout.PALETTE, layout.TOOLS, layout.SOLVER):
            painter.panel(panel)
        self._undo.enabled, self._redo.enabled = undo_stack.can_undo, undo_stack.can_redo
        known = workspace.solvability
        self._entrance_row.visible = bool(workspace.entrances)
        self._store.visible = self._shortest.visible = known.status == "solved"
        self._store.enabled = not known.solution_wins
        self._attempt.visible = bool(known.attempt and known.attempt.moves)
        for button in self._wall_buttons:
            button.visible = self.toolbox.tool is Tool.RESIZE
        if not self.window.toasts.shown:  # one would cover half of it
            bars.draw_title(painter, workspace.document)
        bars.draw_status(painter, workspace)
        solver.draw_notes(
            painter,
            workspace,
            self._store.box.y + (0 if self._store.visible or self._attempt.visible else 22),
        )
        super().draw(painter)
