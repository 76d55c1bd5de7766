"""Arriving on a floor: its name, its story and its new pieces."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from lolo.picture import atlas, lettering
from lolo.picture.lettering import LINE
from lolo.play.cards import Card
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
_ABOVE_TEXT, _BELOW_TEXT = 134, 32
_MOST_PIECES = 4
_TAG_WIDTH = 24
_TILES_A_SECOND = 4


class StoryScreen(Page):
    """A long story has several pages. Going back from the first calls `on_leave`."""

    def __init__(
        self,
        window: Window,
        title: str,
        place: RoomInPack,
        on_done: Callable[[], object],
        on_leave: Callable[[], object],
        pieces: Sequence[Card] = (),
    ) -> None:
        super().__init__(window, title)
        self._pieces, self._age = pieces[:_MOST_PIECES], 0.0
        self._place, self._on_done, self._on_leave = place, on_done, on_leave
        lines = lettering.balanced(place.floor.story.strip(), _WIDTH, _LINES_ON_A_PAGE * _MOST_PAGES)
        self._pages = [lines[at : at + _LINES_ON_A_PAGE] for at in range(0, len(lines), _LINES_ON_A_PAGE)]
        self._page = 0
        self._box = STAGE.centred(_WIDTH, _ABOVE_TEXT + len(self._pages[0]) * LINE + _BELOW_TEXT)
        self._next = self.add(
            Button("", self._turn, Box(STAGE.centre_x - 60, self._box.bottom - 22, 120, 22))
        )

    def update(self, seconds: float) -> None:
        self._age += seconds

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
        number = place.floor_label
        if place.floor.wing:
            number += " · the ending does not need it"
        if number != place.floor.name:
            painter.text(number, box.centre_x, box.y, "silver", align="centre")
        painter.text(place.floor.name, box.centre_x, box.y + 12, "gold", size=2, align="centre", fit=_WIDTH)
        self._draw_ground(painter, box.x, box.y + 40)
        for row, line in enumerate(self._pages[self._page]):
            painter.text(line, box.centre_x, box.y + _ABOVE_TEXT + row * LINE, align="centre")
        if len(self._pages) > 1:
            pages = f"{self._page + 1} of {len(self._pages)}"
            painter.text(pages, box.right, box.bottom - 17, "silver", align="right")
        self._next.label = "More" if self._page + 1 < len(self._pages) else "Go on"
        self._next.key = menu_key(self.window, Command.CHOOSE)

    def _draw_ground(self, painter: Painter, x: float, y: float) -> None:
        """A strip of the floor under its own wall. Lolo walks in, towards whatever is new there."""
        scale, theme = painter.crisp(2), self._place.theme
        tile = _TILE * scale / 2
        x += (_WIDTH - tile * _TILES_ACROSS) // 2
        tick = int(self._age * 60)
        columns = [_TILES_ACROSS - 1.5 - 2.25 * number for number in range(len(self._pieces))][::-1]
        clear = [each for each in range(_TILES_ACROSS) if all(abs(each - at) >= 0.75 for at in columns)]
        ornaments = clear[1 :: max(len(clear) // 3, 1)][:3]  # clear of the tags
        for column in range(_TILES_ACROSS):
            draw = partial(painter.sprite, x=x + column * tile, scale=scale, theme=theme)
            draw("wall.top", y=y)
            if column in ornaments:
                draw("wall.ornament", y=y, frame=ornaments.index(column))
            draw("floor", y=y + tile, frame=column)
        for at, piece in zip(columns, self._pieces, strict=True):
            left = x + at * tile
            painter.sprite(
                piece.sprite, left, y + tile, scale=scale, frame=atlas.frame_at(piece.sprite, tick)
            )
            label = Box(left - 0.625 * tile, y + 2 * tile + 1, 2.25 * tile, 2 * LINE)
            painter.paragraph(piece.title, label, "green", align="centre")
            tag = Box(left + (tile - _TAG_WIDTH) // 2, y + tile - LINE - 2, _TAG_WIDTH, LINE + 1)
            painter.rect(tag, "gold")
            painter.text("New", tag.centre_x, tag.y, "ink", align="centre")
        goal = columns[0] - 2 if columns else _TILES_ACROSS // 2
        walked = min(self._age * _TILES_A_SECOND, goal)
        pose = "lolo.walk.right" if walked < goal else "lolo.idle.right"
        painter.sprite(
            pose, x + round(walked * tile), y + tile, scale=scale, frame=atlas.frame_at(pose, tick)
        )
