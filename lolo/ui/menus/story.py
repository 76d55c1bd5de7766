"""A floor's story, which the player reads on reaching that floor."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from lolo.picture import atlas, lettering
from lolo.picture.lettering import LINE
from lolo.play.input.controls import Command
from lolo.player.campaign import RoomInPack
from lolo.ui.menus.page import Page, menu_key
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_TILE = 32
_TILES_ACROSS = 11
_WIDTH = _TILE * _TILES_ACROSS
_LINES_ON_A_PAGE = 10
_MOST_PAGES = 20
_ABOVE_TEXT, _BELOW_TEXT = 88, 34


class StoryScreen(Page):
    """A long story has several pages. Going back from the first calls `on_leave`."""

    def __init__(
        self,
        window: Window,
        title: str,
        place: RoomInPack,
        on_done: Callable[[], object],
        on_leave: Callable[[], object],
    ) -> None:
        super().__init__(window, title)
        self._place, self._on_done, self._on_leave = place, on_done, on_leave
        lines = lettering.wrapped(place.floor.story.strip(), _WIDTH, _LINES_ON_A_PAGE * _MOST_PAGES)
        self._pages = [lines[at : at + _LINES_ON_A_PAGE] for at in range(0, len(lines), _LINES_ON_A_PAGE)]
        self._page = 0
        self._box = STAGE.centred(_WIDTH, _ABOVE_TEXT + len(self._pages[0]) * LINE + _BELOW_TEXT)
        self._next = self.add(
            Button("", self._turn, Box(STAGE.centre_x - 60, self._box.bottom - 22, 120, 22))
        )

    def _turn(self) -> None:
        if self._page + 1 < len(self._pages):
            self._page += 1
        else:
            self._on_done()

    def leave(self) -> None:
        if self._page:
            self._page -= 1
        else:
            self._on_leave()

    def draw_body(self, painter: Painter) -> None:
        box, place = self._box, self._place
        painter.panel(box.inset(-16, -12))
        number = f"Floor {place.floor_number}"
        if number != place.floor.name:
            painter.text(number, box.centre_x, box.y, "silver", align="centre")
        painter.text(place.floor.name, box.centre_x, box.y + 12, "gold", size=2, align="centre", fit=_WIDTH)
        self._draw_ground(painter, box.x, box.y + 44)
        for row, line in enumerate(self._pages[self._page]):
            painter.text(line, box.centre_x, box.y + _ABOVE_TEXT + row * LINE, align="centre")
        if len(self._pages) > 1:
            pages = f"{self._page + 1} of {len(self._pages)}"
            painter.text(pages, box.right, box.bottom - 17, "silver", align="right")
        self._next.label = "More" if self._page + 1 < len(self._pages) else "Go on"
        self._next.key = menu_key(self.window, Command.CHOOSE)

    def _draw_ground(self, painter: Painter, x: float, y: float) -> None:
        """A strip of the floor in its own colours, with Lolo on it."""
        for column in range(_TILES_ACROSS):
            painter.sprite("floor", x + column * _TILE, y, scale=2, theme=self._place.theme)
        frame = atlas.frame_at("lolo.walk.right", int(self.window.clock * 30))
        painter.sprite("lolo.walk.right", x + (_WIDTH - _TILE) // 2, y, scale=2, frame=frame)
