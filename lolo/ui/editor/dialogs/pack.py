"""Editing a pack: its floors, the order of its rooms, and its words."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lolo.editor import pack_edits, paths
from lolo.editor.document import Document
from lolo.editor.pack_document import PackDocument
from lolo.editor.pack_edits import Entry
from lolo.editor.problems import sentence
from lolo.editor.recovery import Recovery
from lolo.files.pack.model import OUTSIDE, Pack
from lolo.picture import atlas
from lolo.picture.sprite import theme_or_default
from lolo.ui.editor.dialogs.base import ROW
from lolo.ui.editor.dialogs.form import Field, FormDialog
from lolo.ui.editor.dialogs.pack_file import PackFileDialog
from lolo.ui.editor.dialogs.pack_list import PackList
from lolo.ui.editor.dialogs.save_zip import SaveZipDialog
from lolo.ui.editor.dialogs.thumbnails import Thumbnails
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.window import Window

_LIST_WIDTH = 228


class PackDialog(PackFileDialog[PackDocument]):
    repeats = frozenset({"pageup", "pagedown", "z", "y"})

    def __init__(
        self,
        window: Window,
        document: PackDocument,
        recovery: Recovery,
        room: Document,
        open_room: Callable[[Path], object],
    ) -> None:
        """`room` is the room that is open in the editor."""
        super().__init__(window, document, recovery, 624, 348)
        self._room, self._on_open = room, open_room
        self._thumbnails = Thumbnails()
        self._lines = self.add(PackList(self.body._replace(width=_LIST_WIDTH), self.drag_room))
        edits: list[tuple[str, str, Callable[[], object]]] = [
            ("Move up", "shift+up", partial(self.edit, partial(pack_edits.moved, way=-1))),
            ("Move down", "shift+down", partial(self.edit, partial(pack_edits.moved, way=1))),
            ("New floor from here", "n", partial(self.edit, pack_edits.split)),
            ("Drop floor, keep rooms", "delete", partial(self.edit, pack_edits.joined)),
            ("Floor's name and story…", "f2", self._describe_floor),
            ("Next look for this floor", "t", self._next_theme),
            ("Side wing: on or off", "w", self._switch_wing),
            ("Describe the pack…", "f3", self._describe_pack),
            ("Edit this room", "enter", self._open_room),
            ("Undo", "ctrl+z", partial(self._step, document.undo_stack.undo)),
            ("Redo", "ctrl+y", partial(self._step, document.undo_stack.redo)),
        ]
        for at, (label, key, do) in enumerate(edits):
            self.add_command(
                label, key, do, Box(self.body.x + _LIST_WIDTH + 8, self.body.y + at * (ROW + 3), 150, ROW)
            )
        self.add_command(
            "Save pack.toml", "ctrl+s", self.save, Box(self.foot.right - 214, self.foot.y, 130, ROW)
        )
        self.add_command(
            "Save as a .zip…", "ctrl+e", self._save_zip, Box(self.foot.right - 348, self.foot.y, 130, ROW)
        )
        self.add_command("Close", "escape", self.on_back, Box(self.foot.right - 80, self.foot.y, 80, ROW))
        path = room.path
        self._list(
            next(
                (each for each in pack_edits.entries(self.pack) if self.pack.path(each.room) == path),
                Entry(0),
            )
        )

    @property
    def pack(self) -> Pack:
        return self.document.undo_stack.now

    @property
    def entry(self) -> Entry:
        return self._lines.entry

    def _list(self, selected: Entry) -> None:
        self.heading = self.pack.name
        self._lines.show(self.pack, selected)

    def edit(self, change: Callable[[Pack, Entry], tuple[Pack, Entry]]) -> None:
        self._change(*change(self.pack, self.entry))

    def drag_room(self, lines: int, gesture: object) -> None:
        """Moves the selected room down the list by so many lines, or up it."""
        pack, entry = self.pack, self.entry
        for _ in range(abs(lines)):
            pack, entry = pack_edits.moved(pack, entry, 1 if lines > 0 else -1)
        if lines:
            self._change(pack, entry, gesture)

    def _change(self, pack: Pack, selected: Entry, gesture: object = None) -> None:
        self.document.undo_stack.change(pack, gesture)
        self._list(selected)

    def _step(self, step: Callable[[], None]) -> None:
        selected = self.entry
        step()
        self._list(selected)

    def _change_floor(self, key: str, value: Any, gesture: object = None) -> None:
        floor = self.pack.floors[self.entry.floor]._replace(**{key: value})
        self._change(pack_edits.with_floor(self.pack, self.entry.floor, floor), self.entry, gesture)

    def _change_pack(self, key: str, value: Any, gesture: object) -> None:
        self._change(self.pack._replace(**{key: value}), self.entry, gesture)

    def _describe_floor(self) -> None:
        floor = self.pack.floors[self.entry.floor]
        fields = [
            Field("name", floor.name, "The floor's name"),
            Field("story", floor.story, "What a player reads on reaching this floor"),
        ]
        write = partial(self._change_floor, gesture=object())
        self.window.push(FormDialog(self.window, f"Floor {self.entry.floor + 1}", fields, write))

    def _describe_pack(self) -> None:
        fields = [
            Field("name", self.pack.name, "The pack's name"),
            Field("author", self.pack.author, "Your name"),
            Field("description", self.pack.description, "What a player reads in the list of packs"),
        ]
        self.window.push(
            FormDialog(self.window, "The pack", fields, partial(self._change_pack, gesture=object()))
        )

    def _open_room(self) -> None:
        if self.entry.room and not self.pack.holds(self.entry.room):
            self.window.toast(sentence(OUTSIDE), warning=True)
        elif self.entry.room:
            self.leave(partial(self._on_open, self.pack.path(self.entry.room)))

    def _next_theme(self) -> None:
        floor, themes = self.pack.floors[self.entry.floor], list(atlas.themes())
        self._change_floor("theme", themes[(themes.index(theme_or_default(floor.theme)) + 1) % len(themes)])

    def _switch_wing(self) -> None:
        self._change_floor("wing", not self.pack.floors[self.entry.floor].wing)

    def _save_zip(self) -> None:
        room = self._room
        left_out = room.has_unsaved_work and room.path in [self.pack.path(each) for each in self.pack.rooms]
        warning = "The open room has unsaved changes, which will not be in the .zip." * left_out
        self.window.push(SaveZipDialog(self.window, self.pack, warning))

    def on_saved(self) -> None:
        if self._room.path:
            self._room.theme = paths.theme(self._room.path)

    def draw_body(self, painter: Painter) -> None:
        floor = self.pack.floors[self.entry.floor]
        painter.panel(self._lines.box.inset(-2), "ui.inset")
        box = Box(self.body.right - 208, self.body.y, 208, 208)
        room = self.entry.room or next(iter(floor.rooms), "")
        if room and self.pack.holds(room):
            self._thumbnails.next_frame()
            preview = self._thumbnails.draw(painter, self.pack.path(room), box, theme_or_default(floor.theme))
            painter.text(preview.name, box.centre_x, box.bottom + 2, align="centre", fit=box.width)
        words = floor.story or "Every room in the folder is in the pack. Drag a room to move it."
        painter.paragraph(words, Box(box.x + 2, box.bottom + 22, box.width - 4, 36), "grey", align="centre")
        unsaved = self.document.has_unsaved_work
        where = "• " * unsaved + paths.short(self.document.path)
        painter.text(
            where, self.foot.x, self.foot.y + 4, "orange" if unsaved else "grey", fit=self.foot.width - 356
        )
