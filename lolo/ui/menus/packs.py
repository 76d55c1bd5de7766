"""The list of packs that can be played without a command line, beside a card about the chosen one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PIL import Image

from lolo.files.mistakes import FileError, plural
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import load_pack
from lolo.picture.lettering import LINE
from lolo.picture.sprite import theme_or_default
from lolo.picture.stills import thumbnail
from lolo.player.campaign import known_packs
from lolo.ui.menus.page import MARGIN, Page
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_LIST = Box(MARGIN, 40, 290, 286)
_CARD = Box(_LIST.right + 6, _LIST.y, STAGE.right - MARGIN - _LIST.right - 6, _LIST.height)
_PICTURE_SIDE = 104


class PacksScreen(Page):
    def __init__(
        self, window: Window, on_choose: Callable[[Pack], object], current: Pack | None = None
    ) -> None:
        super().__init__(window, "Packs")
        self._packs: list[Pack | FileError] = []
        self._pictures: dict[int, Image.Image | None] = {}
        rows = []
        paths = [*known_packs(window.profile), *([current.folder.resolve()] if current else [])]
        for path in dict.fromkeys(paths):
            try:
                pack = load_pack(path)
            except FileError as error:
                self._packs.append(error)
                tell = partial(self.window.toast, str(error.mistakes[0]), warning=True)
                rows.append(Button(path.name, tell, detail="Cannot be opened"))
            else:
                self._packs.append(pack)
                rows.append(
                    Button(pack.name, partial(on_choose, pack), detail=plural(len(pack.rooms), "room"))
                )
        self.menu = self.add(Menu(_LIST.inset(10)._replace(height=197), rows))

    def draw_body(self, painter: Painter) -> None:
        painter.panel(_LIST)
        folder = self.window.profile.home / "packs"
        words = f"Drop a pack's zip on this window to play it. To keep it in this list, put it in {folder}"
        painter.paragraph(words, Box(_LIST.x + 10, _LIST.bottom - 68, _LIST.width - 20, 60), "silver")
        painter.panel(_CARD)
        chosen = self._packs[self.menu.index]
        if isinstance(chosen, FileError):
            painter.paragraph(f"This pack has a mistake. {chosen.mistakes[0]}", _CARD.inset(10), "orange")
        else:
            self._draw_card(painter, chosen, _CARD.inset(10))

    def _draw_card(self, painter: Painter, pack: Pack, box: Box) -> None:
        if self.menu.index not in self._pictures:
            self._pictures[self.menu.index] = _first_room_picture(pack)
        frame = Box(box.x, box.y, _PICTURE_SIDE, _PICTURE_SIDE)
        painter.rect(frame, "ink")
        if picture := self._pictures[self.menu.index]:
            painter.image(picture, frame)
        text = Box(frame.right + 10, box.y + 4, box.width - _PICTURE_SIDE - 10, 3 * LINE)
        size = f"{plural(len(pack.rooms), 'room')} on {plural(len(pack.floors), 'floor')}"
        if pack.map:
            size = f"A labyrinth of {plural(len(pack.map.places), 'room')}"
        for words, colour in ((pack.name, "gold"), (pack.author and f"by {pack.author}", "white")):
            if words:
                text = text.moved(0, painter.paragraph(words, text, colour) + 4)
        painter.text(size, text.x, text.y, "silver", fit=text.width)
        below = Box(box.x, frame.bottom + 10, box.width, box.bottom - frame.bottom - 10)
        painter.paragraph(pack.description.strip(), below)


def _first_room_picture(pack: Pack) -> Image.Image | None:
    """None if that room has a mistake, which the pack's map will show."""
    first = pack.map.start if pack.map else pack.rooms[0]
    floor = next(floor for floor in pack.floors if first in floor.rooms)
    with suppress(FileError):
        return thumbnail(pack.load(first), theme_or_default(floor.theme))
    return None
