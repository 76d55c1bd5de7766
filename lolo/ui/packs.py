"""The list of packs that can be played without a command line."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError, plural
from lolo.files.packs import Pack, load_pack
from lolo.play.campaign import pack_folders
from lolo.ui.box import STAGE, Box
from lolo.ui.page import Page
from lolo.ui.painter import Painter
from lolo.ui.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.flow import Flow


class PacksScreen(Page):
    def __init__(self, flow: Flow) -> None:
        super().__init__(flow.window, "Packs")
        self.flow = flow
        rows = []
        for folder in dict.fromkeys(
            [*pack_folders(self.window.profile), flow.campaign.pack.folder.resolve()]
        ):
            try:
                pack = load_pack(folder)
            except FileError as error:
                tell = partial(self.window.toast, str(error.mistakes[0]), warning=True)
                rows.append(Button(folder.name, tell, detail="Cannot be opened"))
            else:
                rows.append(
                    Button(pack.name, partial(self._open, pack), detail=plural(len(pack.rooms), "room"))
                )
        self.add(Menu(Box(STAGE.centre_x - 170, 56, 340, 197), rows))

    def _open(self, pack: Pack) -> None:
        self.window.pop()
        self.flow.show_pack(pack)

    def draw_body(self, painter: Painter) -> None:
        painter.panel(Box(STAGE.centre_x - 180, 46, 360, 270))
        words = f"To add a pack, put its folder in {self.window.profile.home / 'packs'}"
        painter.paragraph(words, Box(STAGE.centre_x - 170, 268, 340, 36), "silver", align="centre")
