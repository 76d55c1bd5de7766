"""The pause menu, beside a card for each piece in the room."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.play.cards import Card
from lolo.play.input.controls import Command
from lolo.ui.platform.keys import Key
from lolo.ui.play.note import MOST_LINES
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

Rows = Sequence[tuple[str, Callable[[], object]]]

_CARDS = Box(176, 12, 452, 310)
_TEXT_LEFT = 46
_TEXT_WIDTH = _CARDS.width - _TEXT_LEFT - 8
_GAP = 3


def _height(card: Card) -> int:
    return max((len(lettering.wrapped(card.rule, _TEXT_WIDTH)) + 1) * LINE + 10, 40)


def note_cards(note: str) -> list[Card]:
    """A room's note, on as many cards as it needs."""
    lines = lettering.wrapped(note.strip(), _TEXT_WIDTH, MOST_LINES)
    most = int(_CARDS.height // LINE) - 2
    return [Card("icon.hint", "Note", "\n".join(lines[at : at + most])) for at in range(0, len(lines), most)]


def _pages(cards: list[Card]) -> list[list[Card]]:
    pages: list[list[Card]] = [[]]
    for card in cards:
        if pages[-1] and sum(_height(each) + _GAP for each in (*pages[-1], card)) > _CARDS.height + _GAP:
            pages.append([])
        pages[-1].append(card)
    return pages


class PauseScreen(Screen):
    """The menu on the left, and pages of rule cards on the right."""

    overlay = True

    def __init__(self, window: Window, cards: list[Card], theme: str, rows: Rows) -> None:
        super().__init__(window)
        self.pages, self.page, self.theme = _pages(cards), 0, theme
        self.add(
            Menu(Box(14, 48, 148, 290), [Button(label, action) for label, action in rows], row_height=24)
        )
        if len(self.pages) > 1:
            turner = Box(_CARDS.centre_x - 11, _CARDS.bottom + 6, 22, 22)
            self.add(Button("←", lambda: self._turn(-1), turner.moved(-70, 0), focusable=False))
            self.add(Button("→", lambda: self._turn(1), turner.moved(70, 0), focusable=False))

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
        if _CARDS.contains(x, y):
            self.page = max(min(self.page - round(steps), len(self.pages) - 1), 0)
            return True
        return super().on_scroll(x, y, steps)

    def draw(self, painter: Painter) -> None:
        painter.dim(235)
        painter.text("Paused", 16, 12, "gold", size=2)
        y = _CARDS.y
        for card in self.pages[self.page]:
            box = Box(_CARDS.x, y, _CARDS.width, _height(card))
            painter.panel(box)
            portrait = Box(box.x + 7, box.centre_y - 16, 32, 32)
            if not card.sprite.startswith("icon."):
                painter.sprite("floor", portrait.x, portrait.y, scale=2, theme=self.theme)
            painter.sprite(card.sprite, portrait.x, portrait.y, scale=2, theme=self.theme)
            painter.text(card.title, box.x + _TEXT_LEFT, y + 4, "gold")
            painter.paragraph(card.rule, Box(box.x + _TEXT_LEFT, y + 4 + LINE, _TEXT_WIDTH, box.height))
            y += box.height + _GAP
        if len(self.pages) > 1:
            words = f"Page {self.page + 1} of {len(self.pages)}"
            painter.text(words, _CARDS.centre_x, _CARDS.bottom + 10, "silver", align="centre")
        super().draw(painter)
