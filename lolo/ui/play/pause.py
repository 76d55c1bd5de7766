"""The pause menu on one side of the room, and a card for each of its pieces on the other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from lolo.play.cards import Card
from lolo.play.input.controls import Command
from lolo.ui.platform.keys import Key
from lolo.ui.play.rule_card import card_height, draw_card, split_to_fit
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

Rows = Sequence[tuple[str, Callable[[], object]]]

_GAP = 3
_TITLE_HEIGHT = 30
_TURNER = 20


def _pages(cards: list[Card], space: Box) -> list[list[Card]]:
    pages: list[list[Card]] = [[]]
    for card in (part for whole in cards for part in split_to_fit(whole, space)):
        height = sum(card_height(each, space.width) + _GAP for each in (*pages[-1], card))
        if pages[-1] and height > space.height + _GAP:
            pages.append([])
        pages[-1].append(card)
    return pages


class PauseScreen(Screen):
    """The room stays in full view."""

    overlay = True

    def __init__(
        self,
        window: Window,
        cards: list[Card],
        theme: str,
        rows: Rows,
        spaces: Callable[[], tuple[Box, Box]],
    ) -> None:
        """`spaces` tells where the menu and the cards may go, in the window as it is now."""
        super().__init__(window)
        self._cards, self.theme, self._spaces = cards, theme, spaces
        self.page = 0
        buttons = [Button(label, action) for label, action in rows]
        self.menu = self.add(Menu(spaces()[0], buttons, row_height=21, gap=2))
        self._turners = [
            self.add(Button(label, partial(self._turn, way), spaces()[1], focusable=False))
            for label, way in (("←", -1), ("→", 1))
        ]
        self._lay_out()

    def _lay_out(self) -> None:
        left, right = self._laid_out_in = self._spaces()
        self.menu.box = left._replace(y=left.y + _TITLE_HEIGHT, height=left.height - _TITLE_HEIGHT)
        self.menu.select(self.menu.index)
        self.cards_box = right._replace(height=right.height - _TURNER - _GAP)
        self.pages = _pages(self._cards, self.cards_box)
        self.page = min(self.page, len(self.pages) - 1)
        for turner, x in zip(self._turners, (right.x, right.right - _TURNER), strict=True):
            turner.box, turner.visible = Box(x, right.bottom - _TURNER, _TURNER, _TURNER), len(self.pages) > 1

    def turn_to(self, title: str) -> None:
        """Shows the page with that card, if there is one."""
        titles = [[card.title for card in page] for page in self.pages]
        self.page = next((number for number, page in enumerate(titles) if title in page), self.page)

    def _turn(self, pages: int) -> None:
        self.page = (self.page + pages) % len(self.pages)

    def on_key(self, key: Key) -> bool:
        bindings = self.window.bindings
        if bindings.in_play(key.name) is Command.PAUSE and bindings.in_menus(key.name) is None:
            self.on_back()
            return True
        return super().on_key(key)

    def on_command(self, command: Command) -> bool:
        if command in (Command.LEFT, Command.RIGHT) and len(self.pages) > 1:
            self.window.sound("menu_move")
            self._turn(1 if command is Command.RIGHT else -1)
            return True
        return super().on_command(command)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        if self.cards_box.contains(x, y):
            self.page = max(min(self.page - round(steps), len(self.pages) - 1), 0)
            return True
        return super().on_scroll(x, y, steps)

    def draw(self, painter: Painter) -> None:
        if self._spaces() != self._laid_out_in:
            self._lay_out()
        left, space = self._laid_out_in[0], self.cards_box
        painter.text("Paused", left.centre_x, left.y, "gold", size=2, align="centre")
        y = space.y
        for card in self.pages[self.page]:
            box = space._replace(y=y, height=card_height(card, space.width))
            draw_card(painter, card, box, self.theme)
            y += box.height + _GAP
        if len(self.pages) > 1:
            words = f"Page {self.page + 1} of {len(self.pages)}"
            painter.text(words, space.centre_x, space.bottom + _GAP + 3, "silver", align="centre")
        super().draw(painter)
