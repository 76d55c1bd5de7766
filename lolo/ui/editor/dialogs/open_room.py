"""Choosing a room to open, from a grid of thumbnails."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from lolo.editor import paths
from lolo.files.built_in import built_in_folder
from lolo.files.mistakes import plural
from lolo.play.input.controls import Command
from lolo.ui.editor.dialogs.base import ROW, Dialog
from lolo.ui.editor.dialogs.folder_search import search_folder
from lolo.ui.editor.dialogs.thumbnails import SIDE, Thumbnails
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Widget
from lolo.ui.toolkit.window import Window

_COLUMNS, _ROWS = 5, 2


class RoomGrid(Widget):
    def __init__(self, box: Box, choose: Callable[[Path], object]) -> None:
        super().__init__(box)
        self.paths: list[Path] = []
        self.index = 0
        self._first_row = 0
        self._choose = choose
        self._thumbnails = Thumbnails()

    def show(self, files: list[Path]) -> None:
        self.paths, self.index, self._first_row = files, 0, 0

    def cards(self) -> dict[int, Box]:
        width, height = (self.box.width - 6) // _COLUMNS, self.box.height // _ROWS
        first = self._first_row * _COLUMNS
        return {
            first + at: Box(
                self.box.x + at % _COLUMNS * width,
                self.box.y + at // _COLUMNS * height,
                width - 3,
                height - 2,
            )
            for at in range(min(len(self.paths) - first, _COLUMNS * _ROWS))
        }

    def _index_at(self, x: float, y: float) -> int | None:
        return next((index for index, card in self.cards().items() if card.contains(x, y)), None)

    def select(self, index: int) -> None:
        self.index = max(min(index, len(self.paths) - 1), 0)
        row = self.index // _COLUMNS
        self._first_row = max(min(self._first_row, row), row - _ROWS + 1)

    def on_command(self, command: Command) -> bool:
        steps = {Command.LEFT: -1, Command.RIGHT: 1, Command.UP: -_COLUMNS, Command.DOWN: _COLUMNS}.get(
            command, 0
        )
        if command is Command.CHOOSE and self.paths:
            self._choose(self.paths[self.index])
            return True
        before = self.index
        if self.index + steps >= 0:
            self.select(self.index + steps)
        return self.index != before

    def on_key(self, key: Key) -> bool:
        page = _COLUMNS * _ROWS
        steps = {"pageup": -page, "pagedown": page, "home": -len(self.paths), "end": len(self.paths)}
        self.select(self.index + steps.get(key.name, 0))
        return key.name in steps

    def on_scroll(self, steps: float) -> bool:
        last_row = (len(self.paths) - 1) // _COLUMNS
        rows = max(min(self._first_row - round(steps), last_row - _ROWS + 1), 0) - self._first_row
        self._first_row += rows
        self.select(self.index + rows * _COLUMNS)
        return True

    def on_pointer(self, x: float, y: float) -> None:
        if (index := self._index_at(x, y)) is not None:
            self.index = index

    def on_unclick(self, x: float, y: float) -> None:
        if (index := self._index_at(x, y)) is not None:
            self._choose(self.paths[index])

    def tooltip_at(self, x: float, y: float) -> str:
        index = self._index_at(x, y)
        return "" if index is None else self._thumbnails.of(self.paths[index]).tip

    def draw(self, painter: Painter) -> None:
        self._thumbnails.next_frame()
        for index, card in self.cards().items():
            current = index == self.index and self.focused
            painter.panel(card, "ui.button.focus" if current else "ui.inset")
            picture = Box(card.centre_x - SIDE // 2, card.y + 4, SIDE, SIDE)
            name = self._thumbnails.draw(painter, self.paths[index], picture).name
            painter.text(name, card.centre_x, card.bottom - 16, "white", align="centre", fit=card.width - 8)
            if current:
                painter.panel(card.inset(-1), "ui.cursor")
        rows = -(-len(self.paths) // _COLUMNS)
        if rows > _ROWS:
            bar = Box(self.box.right - 3, self.box.y, 3, self.box.height - 2)
            painter.rect(bar, "ink")
            painter.rect(
                Box(bar.x, bar.y + bar.height * self._first_row / rows, 3, bar.height * _ROWS / rows), "grey"
            )
        if not self.paths and self.screen.window.top is self.screen:
            painter.text(
                "There are no rooms here yet.", self.box.centre_x, self.box.centre_y, "grey", align="centre"
            )


class OpenDialog(Dialog):
    def __init__(self, window: Window, current: Path | None, open_room: Callable[[Path], object]) -> None:
        """`current` is the file of the room that is open now."""
        super().__init__(window, "Open", 624, 340)
        self._current, self._open_room = current, open_room
        self.grid = self.add(RoomGrid(self.body._replace(height=252), self.choose))
        self.folder = paths.pack_folder(current) if current else paths.rooms_folder()
        folders = {"My rooms": paths.rooms_folder()}
        if paths.packs_folder().is_dir():
            folders["My packs"] = paths.packs_folder()
        if self.folder not in folders.values():
            folders["This folder"] = self.folder
        folders["Built in"] = built_in_folder()
        self._tabs = {}
        for at, (label, folder) in enumerate(reversed(folders.items()), 1):
            box = Box(self.body.right - 84 * at + 4, self.body.y - 29, 80, ROW)
            self._tabs[folder] = self.add(Button(label, partial(self.show, folder), box))
        self.add(Button("Type a path…", self._ask_path, self.foot._replace(width=120), key="ctrl+o"))
        self.add_close("Cancel")
        self.focus = self.grid

    def show(self, folder: Path, or_else: Path | None = None) -> None:
        """`or_else` is shown in place of a folder that has no rooms."""

        def found(files: list[Path]) -> None:
            if or_else and not files:
                self.show(or_else)
            else:
                self._list(folder, files)

        is_built_in = folder == built_in_folder()
        search_folder(
            self.window,
            folder,
            lambda _: paths.built_in_rooms() if is_built_in else paths.rooms_in(folder),
            found,
        )

    def _list(self, folder: Path, files: list[Path]) -> None:
        self.grid.show(files)
        if self._current in files:
            self.grid.select(files.index(self._current))
        self.folder, self.focus = folder, self.grid
        for each, tab in self._tabs.items():
            tab.selected = each == folder

    def choose(self, path: Path) -> None:
        self.window.pop()
        self._open_room(path)

    def _ask_path(self) -> None:
        text = "A room's file, or a folder to look in."
        self.window.push(TextQuestion(self.window, "Open a path", self._go_to, text=text, verb="Open"))

    def _go_to(self, typed: str) -> None:
        path = paths.find_typed(typed, self.folder)
        if path is None:
            self.window.toast(f"There is no file or folder called {typed}", warning=True)
        elif path.is_dir():
            self.show(path)
        else:
            self.choose(path)

    def on_key(self, key: Key) -> bool:
        if key.chord == "ctrl+o":
            self._ask_path()
        return key.chord == "ctrl+o" or super().on_key(key)

    def draw_body(self, painter: Painter) -> None:
        built_in = self.folder == built_in_folder()
        where = "A built-in room opens as a copy." if built_in else paths.short(self.folder)
        words = f"{plural(len(self.grid.paths), 'room')} · {where}"
        painter.text(words, self.foot.x + 128, self.foot.y + 4, "silver", fit=self.foot.width - 216)
