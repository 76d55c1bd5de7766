"""Ordering a folder's rooms into floors, and writing its pack.toml."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.editor import packing, places
from lolo.editor.document import OverwriteError
from lolo.editor.packing import Entry, PackDocument
from lolo.editor.problems import complaint, sentence
from lolo.files.mistakes import FileError, plural
from lolo.files.pack.reading import OUTSIDE, Pack
from lolo.picture import atlas
from lolo.picture.sprite import theme_or_default
from lolo.ui.editor.opening import Previews
from lolo.ui.editor.sheets import ROW, Sheet
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import Answers, TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu, Widget

if TYPE_CHECKING:
    from lolo.ui.editor.screen import EditorScreen

_LIST_WIDTH = 228
_LINE = 16


class Line(Widget):
    """A floor's heading, or a room. A click selects it, and a drag moves it."""

    def __init__(self, sheet: PackSheet, entry: Entry, label: str, detail: str) -> None:
        super().__init__()
        self._sheet, self.entry, self.label, self.detail = sheet, entry, label, detail

    def draw(self, painter: Painter) -> None:
        box, is_room = self.box, bool(self.entry.room)
        current = self.entry == self._sheet.entry
        if current or not is_room:
            painter.rect(box, "navy" if current else "dusk")
        if current:
            painter.outline(box, "gold")
        right = painter.text(self.detail, box.right - 4, self.text_y, "grey", align="right")
        indent = 16 if is_room else 4
        colour = "white" if is_room else "gold"
        painter.text(self.label, box.x + indent, self.text_y, colour, fit=box.width - indent - right - 10)


class Lines(Menu):
    """The selection stays put while the pointer crosses the list on its way to a button."""

    def __init__(self, sheet: PackSheet) -> None:
        super().__init__(sheet.body._replace(width=_LIST_WIDTH), [], row_height=_LINE, gap=0)
        self._sheet = sheet
        self._drag: object = None

    def on_pointer(self, x: float, y: float) -> None:
        pass

    def on_click(self, x: float, y: float) -> None:
        super().on_pointer(x, y)
        self._drag = object() if self._row_at(x, y) else None

    def on_drag(self, x: float, y: float) -> None:
        if self._drag and self._sheet.entry.room:
            # Beyond either end the list scrolls by a line at a time.
            y = min(max(y, self.box.y - 1), self.box.y + self._page * _LINE)
            self._sheet.drag_room(int((y - self.rows[0].box.y) // _LINE) - self.index, self._drag)


class PackSheet(Sheet):
    repeats = frozenset({"pageup", "pagedown", "z", "y"})

    def __init__(self, editor: EditorScreen, document: PackDocument) -> None:
        super().__init__(editor, "", 624, 348)
        self.document = document
        self._previews = Previews()
        self._lines = self.add(Lines(self))
        self._entries: list[Entry] = []
        self._keys: dict[str, Callable[[], object]] = {}
        edits: list[tuple[str, str, Callable[[], object]]] = [
            ("Move up", "shift+up", partial(self.edit, partial(packing.moved, way=-1))),
            ("Move down", "shift+down", partial(self.edit, partial(packing.moved, way=1))),
            ("New floor from here", "n", partial(self.edit, packing.split)),
            ("Drop floor, keep rooms", "delete", partial(self.edit, packing.joined)),
            ("Name this floor…", "f2", self._name_floor),
            ("Next look for this floor", "t", self._next_theme),
            ("Name the pack…", "f3", self._name_pack),
            ("Edit this room", "enter", self._open_room),
            ("Undo", "ctrl+z", partial(self._step, document.draft.undo)),
            ("Redo", "ctrl+y", partial(self._step, document.draft.redo)),
        ]
        for at, (label, key, do) in enumerate(edits):
            self._button(
                label, key, do, Box(self.body.x + _LIST_WIDTH + 8, self.body.y + at * (ROW + 3), 150, ROW)
            )
        self._button("Save pack.toml", "ctrl+s", self.save, Box(self.foot.right - 214, self.foot.y, 130, ROW))
        self._button("Close", "escape", self.on_back, Box(self.foot.right - 80, self.foot.y, 80, ROW))
        path = editor.desk.document.path
        self._list(
            next((each for each in packing.entries(self.pack) if self.pack.path(each.room) == path), Entry(0))
        )

    def _button(self, label: str, key: str, do: Callable[[], object], box: Box) -> None:
        self._keys[key] = do
        self.add(Button(label, do, box, key=key, focusable=False))

    @property
    def pack(self) -> Pack:
        return self.document.draft.now

    @property
    def entry(self) -> Entry:
        return self._entries[self._lines.index]

    def _list(self, selected: Entry) -> None:
        self.heading = self.pack.name
        self._entries = packing.entries(self.pack)
        self._lines.rows = []
        for entry in self._entries:
            floor = self.pack.floors[entry.floor]
            if entry.room:
                self._lines.rows.append(
                    Line(self, entry, entry.room.removesuffix(".toml").rpartition("/")[2], "")
                )
            else:
                detail = f"{theme_or_default(floor.theme)} · {plural(len(floor.rooms), 'room')}"
                self._lines.rows.append(Line(self, entry, f"{entry.floor + 1}. {floor.name}", detail))
        self._lines.attach(self)
        same = [
            at
            for at, each in enumerate(self._entries)
            if each == selected or each.room == selected.room != ""
        ]
        self._lines.select(same[0] if same else self._lines.index)

    def edit(self, change: Callable[[Pack, Entry], tuple[Pack, Entry]]) -> None:
        self._change(*change(self.pack, self.entry))

    def drag_room(self, lines: int, gesture: object) -> None:
        """Moves the selected room down the list by so many lines, or up it."""
        pack, entry = self.pack, self.entry
        for _ in range(abs(lines)):
            pack, entry = packing.moved(pack, entry, 1 if lines > 0 else -1)
        if lines:
            self._change(pack, entry, gesture)

    def _change(self, pack: Pack, selected: Entry, gesture: object = None) -> None:
        self.document.draft.change(pack, gesture)
        self._list(selected)

    def _step(self, step: Callable[[], None]) -> None:
        selected = self.entry
        step()
        self._list(selected)

    def _change_floor(self, name: str, theme: str) -> None:
        floor = self.pack.floors[self.entry.floor]._replace(name=name, theme=theme)
        self._change(packing.with_floor(self.pack, self.entry.floor, floor), self.entry)

    def _name_floor(self) -> None:
        floor = self.pack.floors[self.entry.floor]
        rename = partial(self._change_floor, theme=floor.theme)
        self.window.push(TextQuestion(self.window, "Name the floor", rename, value=floor.name))

    def _open_room(self) -> None:
        if self.entry.room and not self.pack.holds(self.entry.room):
            self.window.toast(sentence(OUTSIDE), warning=True)
        elif self.entry.room:
            self._leave(partial(self.editor.filing.open, self.pack.path(self.entry.room)))

    def _next_theme(self) -> None:
        floor, themes = self.pack.floors[self.entry.floor], list(atlas.themes())
        self._change_floor(
            floor.name, themes[(themes.index(theme_or_default(floor.theme)) + 1) % len(themes)]
        )

    def _name_pack(self) -> None:
        def rename(name: str) -> None:
            self._change(self.pack._replace(name=name), self.entry)

        self.window.push(TextQuestion(self.window, "Name the pack", rename, value=self.pack.name))

    def save(self, then: Callable[[], object] | None = None, overwrite: bool = False) -> None:
        path = places.short(self.document.path)
        try:
            self.document.save(overwrite=overwrite)
        except OverwriteError:
            answers = {"Replace it": partial(self.save, then, True), "Cancel": None}
            self.window.ask("Replace the file?", f"{path} has changed on disk since it was opened.", answers)
        except (FileError, OSError) as error:
            self.window.ask("Not saved", complaint(error), {"OK": None})
        else:
            room = self.editor.desk.document
            if room.path:
                room.theme = places.theme(room.path)
            self.window.toast(f"Saved {path}")
            if then:
                then()

    def _leave(self, then: Callable[[], object] | None = None) -> None:
        def go() -> None:
            self.window.pop()
            if then:
                then()

        if self.document.has_unsaved_work:
            answers: Answers = {"Save": partial(self.save, go), "Discard": go, "Cancel": None}
            self.window.ask("Save the pack?", f"{self.pack.name} has changes that are not saved.", answers)
        else:
            go()

    def on_back(self) -> None:
        self._leave()

    def may_close(self) -> bool:
        if not self.document.has_unsaved_work:
            return True
        self.window.pop_to(self)
        self._leave(self.window.on_close)
        return False

    def on_key(self, key: Key) -> bool:
        if do := self._keys.get(key.chord):
            do()
        return do is not None or super().on_key(key)

    def draw_body(self, painter: Painter) -> None:
        floor = self.pack.floors[self.entry.floor]
        painter.panel(self._lines.box.inset(-2), "ui.inset")
        box = Box(self.body.right - 208, self.body.y, 208, 208)
        room = self.entry.room or next(iter(floor.rooms), "")
        if room and self.pack.holds(room):
            self._previews.next_frame()
            preview = self._previews.draw(painter, self.pack.path(room), box, theme_or_default(floor.theme))
            painter.text(preview.name, box.centre_x, box.bottom + 2, align="centre", fit=box.width)
        words = "Every room in the folder is in the pack. Drag a room to move it."
        painter.paragraph(words, Box(box.x + 2, box.bottom + 22, box.width - 4, 36), "grey", align="centre")
        unsaved = self.document.has_unsaved_work
        where = "• " * unsaved + places.short(self.document.path)
        painter.text(
            where, self.foot.x, self.foot.y + 4, "orange" if unsaved else "grey", fit=self.foot.width - 222
        )
