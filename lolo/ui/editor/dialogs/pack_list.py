"""The list of a pack's floors and rooms, in which a room can be dragged."""

from __future__ import annotations

from collections.abc import Callable

from lolo.editor import pack_edits
from lolo.editor.pack_edits import Entry
from lolo.files.mistakes import plural
from lolo.files.pack.model import Pack
from lolo.picture.sprite import theme_or_default
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Menu, Widget

_LINE = 16


class PackRow(Widget):
    """A floor's heading, or a room."""

    def __init__(self, pack: Pack, entry: Entry) -> None:
        super().__init__()
        self.entry = entry
        floor = pack.floors[entry.floor]
        if entry.room:
            self.label, self.detail = entry.room.removesuffix(".toml").rpartition("/")[2], ""
        else:
            self.label = f"{entry.floor + 1}. {floor.name}"
            wing = "wing · " * floor.wing
            self.detail = f"{wing}{theme_or_default(floor.theme)} · {plural(len(floor.rooms), 'room')}"

    def draw(self, painter: Painter) -> None:
        box, is_room = self.box, bool(self.entry.room)
        current = self.menu is not None and self.menu.current is self
        if current or not is_room:
            painter.rect(box, "navy" if current else "dusk")
        if current:
            painter.outline(box, "gold")
        right = painter.text(self.detail, box.right - 4, self.text_y, "grey", align="right")
        indent = 16 if is_room else 4
        colour = "white" if is_room else "gold"
        painter.text(self.label, box.x + indent, self.text_y, colour, fit=box.width - indent - right - 10)


class PackList(Menu):
    """A click selects a row. `drag_room` is told how many lines to move it, and which drag this is."""

    def __init__(self, box: Box, drag_room: Callable[[int, object], None]) -> None:
        super().__init__(box, [], row_height=_LINE, gap=0)
        self._drag_room = drag_room
        self._drag: object = None
        self._entries: list[Entry] = []

    @property
    def entry(self) -> Entry:
        """The one that is selected."""
        return self._entries[self.index]

    def show(self, pack: Pack, selected: Entry) -> None:
        self._entries = pack_edits.entries(pack)
        self.rows = [PackRow(pack, entry) for entry in self._entries]
        self.attach(self.screen)
        same = [
            at
            for at, each in enumerate(self._entries)
            if each == selected or each.room == selected.room != ""
        ]
        self.select(same[0] if same else self.index)

    def on_pointer(self, x: float, y: float) -> None:
        """The selection stays put while the pointer crosses the list on its way to a button."""

    def on_click(self, x: float, y: float) -> None:
        super().on_pointer(x, y)
        self._drag = object() if self._row_at(x, y) else None

    def on_drag(self, x: float, y: float) -> None:
        if self._drag and self.entry.room:
            # Beyond either end the list scrolls by a line at a time.
            y = min(max(y, self.box.y - 1), self.box.y + self._page * _LINE)
            self._drag_room(int((y - self.rows[0].box.y) // _LINE) - self.index, self._drag)
