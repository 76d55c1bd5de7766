"""The editor's screen: it lays out the parts, and hands the pointer and the keys to the workbench."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lolo.editor import places
from lolo.editor.brushes import Brush
from lolo.editor.clipboard import tiles_from, tiles_text
from lolo.editor.desk import Desk
from lolo.editor.document import Document
from lolo.editor.recovery import Recovery
from lolo.editor.shapes import Cell
from lolo.editor.workbench import Tool, Workbench
from lolo.files.room.sources import is_share_code
from lolo.play.input.controls import Command
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.solver.background import Background
from lolo.ui.editor import layout, report, shelves, status
from lolo.ui.editor.actions import actions
from lolo.ui.editor.canvas import Canvas
from lolo.ui.editor.filing import Filing
from lolo.ui.editor.sheets import MenuSheet
from lolo.ui.editor.trials import Trials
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
    toasts_at_top = True

    def __init__(self, window: Window, document: Document | None = None) -> None:
        super().__init__(window)
        self.background = Background()
        self.canvas = Canvas()
        self.desk = self._desk_for(document or Document.new(), None)
        self.filing = Filing(self)
        self.trials = Trials(self)
        self.actions = actions(self)
        self._keys = {key: each.do for group in self.actions.values() for each in group for key in each.keys}
        self._wheel = 0.0
        for widget in (*shelves.palette(self), *shelves.tools(self), report.Badge(self)):
            self.add(widget)
        self._add_buttons()
        self.background.warm_up()

    def _add_buttons(self) -> None:
        def button(label: str, key: str, box: Box, tip: str, icon: str = "", cap: bool = True) -> Button:
            shown = key if cap else ""
            return self.add(
                Button(label, self._keys[key], box, key=shown, icon=icon, tooltip=tip, focusable=False)
            )

        button(
            "Menu", "escape", Box(3, 2, 72, 20), "New, open, save as, share, packs, leave."
        ).action = self.menu
        button("Save", "ctrl+s", Box(78, 2, 91, 20), "Writes the room to its file.")
        x = layout.TOOLS.x + 3
        self._undo = button("", "ctrl+z", Box(x, 2, 38, 20), "Undo (Ctrl+Z)", "icon.undo", cap=False)
        self._redo = button("", "ctrl+y", Box(x + 40, 2, 38, 20), "Redo (Ctrl+Y)", "icon.redo", cap=False)
        button("Keys", "f1", Box(x + 81, 2, 67, 20), "Every key of the editor.")
        x, y, width = report.INSIDE.x, report.INSIDE.bottom, report.INSIDE.width
        half = width // 2 - 1
        button("Play-test", "f5", Box(x, y - 24, width, 24), "Plays a copy of the draft.", "tool.play")
        button("Details", "f2", Box(x, y - 46, half, 20), "Name, author, hint, sight and powers.")
        button(
            "Review", "f7", Box(x + half + 2, y - 46, half, 20), "Shortcuts, idle pieces and tight timing."
        )
        tip = "A stored solution serves hints, and lolo check plays it."
        self._store = button("Store the solver's win", "f8", Box(x, y - 68, width, 20), tip)
        self._wall_buttons = [self.add(each) for side in DIRECTIONS for each in self._buttons_at(side)]

    def _buttons_at(self, side: Direction) -> list[Button]:
        def move(outward: int) -> None:
            self.bench.move_wall(side, outward)

        canvas, what = layout.CANVAS, "column" if side.dx else "row"
        dx, dy = float(side.dx), float(side.dy)
        x = canvas.centre_x - 9 + dx * (canvas.width // 2 - 10)
        y = canvas.centre_y - 9 + dy * (canvas.height // 2 - 10)
        return [
            Button(
                label,
                partial(move, outward),
                Box(x + 10 * outward * abs(dy), y + 10 * outward * abs(dx), 18, 18),
                tooltip=f"{verb} a {what} on this side.",
                focusable=False,
            )
            for label, verb, outward in (("−", "Removes", -1), ("+", "Adds", 1))  # noqa: RUF001
        ]

    @property
    def bench(self) -> Workbench:
        return self.desk.bench

    def _desk_for(self, document: Document, recovery: Recovery | None) -> Desk:
        recovery = recovery or Recovery.new(places.drafts_folder(), self.window.profile.scribe)
        return Desk(document, recovery, self.background)

    def take_up(self, document: Document, recovery: Recovery | None = None) -> None:
        """Puts another document on the bench."""
        self.desk.close()
        self.desk = self._desk_for(document, recovery)

    # What the keys and buttons do

    def menu(self) -> None:
        self.window.push(MenuSheet(self))

    def on_back(self) -> None:
        if not self.bench.cancel():
            self.menu()

    def next_mirror(self) -> None:
        self.bench.mirror = self.bench.mirror.next

    def flip_danger(self) -> None:
        self.canvas.danger = not self.canvas.danger

    def press_at_cursor(self) -> None:
        if self.bench.cursor:
            self.bench.press(self.bench.cursor)

    def copy(self) -> None:
        if rows := self.bench.copy():
            self.window.copy(tiles_text(rows))
            self.window.toast(f"Copied {len(rows[0])} × {len(rows)} tiles.")
        else:
            self.filing.share()

    def cut(self) -> None:
        if self.bench.selection:
            self.copy()
            self.bench.delete()

    def paste(self) -> None:
        text = self.window.paste()
        if text is None:
            return
        if is_share_code(text):
            self.filing.open_code(text)
        elif rows := tiles_from(text):
            self.bench.paste(rows)
        else:
            self.window.toast("The clipboard holds neither tiles nor a share code.", warning=True)

    # Input

    def on_key(self, key: Key) -> bool:
        if key.name.startswith("pad "):
            key = Key(_PAD_KEYS.get(key.name[4:], key.name[4:]))
        # A key that types a character is heard as that character, wherever the keyboard's layout puts it.
        do = self._keys.get(key.chord) if len(key.chord) > 1 else None
        if do:
            self.bench.hollow = key.shift
            do()
        return do is not None

    def on_key_up(self, name: str) -> None:
        if name in ("enter", "pad a"):
            self.bench.release()

    def on_text(self, text: str) -> bool:
        tool = next((tool for tool, key in shelves.TOOL_KEYS.items() if key == text), None)
        if tool:
            self.bench.take_tool(tool)
        elif len(text) == 1 and text in self._keys:
            self._keys[text]()
        elif brush := Brush.for_symbol(text):
            if len(brush.kind.symbol) > 1:  # an arrow's symbol says which way it points
                self.bench.take_brush(brush)
            else:
                self.bench.take_kind(brush.kind)
        return True

    def on_command(self, command: Command) -> bool:
        """The letters that steer a menu are pieces here."""
        return False

    def _cell_at(self, x: float, y: float) -> Cell | None:
        free = layout.CANVAS.contains(x, y) and self.widget_at(x, y) is None
        return self.canvas.cell_at(x, y) if free else None

    def on_pointer(self, x: float, y: float) -> None:
        self.bench.point(self._cell_at(x, y))

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        cell = self._cell_at(x, y)
        if cell is None:
            return super().on_click(x, y, button)
        self.bench.hollow = self.window.modifiers.shift
        if button == "middle" or self.window.modifiers.alt:
            self.bench.point(cell)
            self.bench.pick()
        else:
            self.bench.press(cell, other_button=button == "right")
        return True

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        if not super().on_drag(x, y, button):
            self.bench.hollow = self.window.modifiers.shift
            self.bench.point(self.canvas.cell_at(x, y))
        return True

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        self.bench.release()
        return super().on_unclick(x, y, button)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self._wheel -= steps  # a touchpad sends fractions of a step
        if whole := int(self._wheel):
            self._wheel -= whole
            self.bench.turn(1 if whole > 0 else -1)
        return True

    def tooltip(self, x: float, y: float) -> str:
        cell = self._cell_at(x, y)
        problems = [problem.words for problem in self.desk.problems if cell and problem.cell == cell]
        return problems[0] if problems else super().tooltip(x, y)

    # Coming and going

    def on_show(self) -> None:
        self.window.audio.music(None)
        if self.window.device == "mouse":
            self.on_pointer(*self.window.pointer)

    def on_hide(self) -> None:
        self.bench.release()

    def on_blur(self) -> None:
        self.bench.release()

    def may_close(self) -> bool:
        return self.filing.may_close()

    def on_remove(self) -> None:
        self.desk.close()
        self.background.close()

    def on_crash(self) -> str | None:
        if not self.desk.document.has_unsaved_work:
            return None
        self.desk.close()
        return "Your draft is safe: the editor will offer it back when it next opens."

    def keep_up(self, seconds: float) -> None:
        if not self.bench.is_dragging:
            self.desk.keep()

    def update(self, seconds: float) -> None:
        self.desk.update(seconds)
        if self.desk.solution_broke():
            self.window.toast("That edit broke the stored solution. Ctrl+Z takes it back.", warning=True)
        self.filing.update(seconds)

    def draw(self, painter: Painter) -> None:
        desk, draft = self.desk, self.desk.document.draft
        self.canvas.draw(painter, desk, self.window.clock, active=self.window.top is self)
        for panel in (layout.PALETTE, layout.TOOLS, layout.REPORT):
            painter.panel(panel)
        self._undo.enabled, self._redo.enabled = draft.can_undo, draft.can_redo
        self._store.visible = desk.verdict.status == "solved" and not desk.verdict.solution_wins
        for button in self._wall_buttons:
            button.visible = self.bench.tool is Tool.RESIZE
        status.draw_title(painter, desk.document, layout.CANVAS.x, layout.CANVAS.right)
        status.draw_status(painter, desk)
        report.draw_notes(painter, desk, self._store.box.y + (0 if self._store.visible else 22))
        super().draw(painter)
