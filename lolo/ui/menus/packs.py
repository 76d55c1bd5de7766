"""The list of packs that can be played without a command line."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError, plural
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import load_pack
from lolo.player.campaign import known_packs
from lolo.ui.menus.page import Page
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


class PacksScreen(Page):
    def __init__(
        self, window: Window, on_choose: Callable[[Pack], object], current: Pack | None = None
    ) -> None:
        super().__init__(window, "Packs")
        rows = []
        folders = [*known_packs(window.profile), *([current.folder.resolve()] if current else [])]
        for folder in dict.fromkeys(folders):
            try:
                pack = load_pack(folder)
            except FileError as error:
                tell = partial(self.window.toast, str(error.mistakes[0]), warning=True)
                rows.append(Button(folder.name, tell, detail="Cannot be opened"))
            else:
                rows.append(
                    Button(pack.name, partial(on_choose, pack), detail=plural(len(pack.rooms), "room"))
                )
        self.add(Menu(Box(STAGE.centre_x - 170, 56, 340, 197), rows))

    def draw_body(self, painter: Painter) -> None:
        painter.panel(Box(STAGE.centre_x - 180, 46, 360, 270))
        words = f"To add a pack, put its folder in {self.window.profile.home / 'packs'}"
        painter.paragraph(words, Box(STAGE.centre_x - 170, 268, 340, 36), "silver", align="centre")
