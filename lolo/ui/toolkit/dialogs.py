"""Questions that wait for an answer, above the screen that asked them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from lolo.picture import lettering
from lolo.picture.lettering import LINE
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import Screen
from lolo.ui.toolkit.text_field import TextField
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

Answers = Mapping[str, Callable[[], object] | None]

_MARGIN = 14
_ROW = 22


class Question(Screen):
    """The first answer has the focus. Going back gives the last one, so make that the harmless one."""

    overlay = True

    def __init__(self, window: Window, title: str, text: str, answers: Answers, *, space: int = 0) -> None:
        super().__init__(window)
        self.title, self.text, self.answers = title, text, answers
        widths = [max(lettering.width(label) + 24, 64) for label in answers]
        row_width = sum(widths) + 6 * (len(widths) - 1)
        width = max(row_width, min(lettering.width(text), 420), min(lettering.width(title) * 2, 560), 260)
        self._text_height = len(lettering.wrapped(text, width, 18)) * LINE
        height = 2 * LINE + 6 + self._text_height + 10 + space + _ROW
        self.box = STAGE.centred(width, height)
        x = self.box.right - row_width
        for label, each in zip(answers, widths, strict=True):
            self.add(Button(label, partial(self.answer, label), Box(x, self.box.bottom - _ROW, each, _ROW)))
            x += each + 6

    def answer(self, label: str) -> None:
        self.window.pop()
        if action := self.answers[label]:
            action()

    def on_back(self) -> None:
        self.window.sound("menu_back")
        self.answer(list(self.answers)[-1])

    def draw(self, painter: Painter) -> None:
        box = self.box
        painter.dim()
        painter.panel(box.inset(-_MARGIN))
        painter.text(self.title, box.x, box.y - 2, "gold", size=2, fit=box.width)
        painter.paragraph(self.text, Box(box.x, box.y + 2 * LINE + 6, box.width, self._text_height))
        super().draw(painter)


class TextQuestion(Question):
    """Asks for a line of text, and hands it to `on_answer` unless the player cancels."""

    def __init__(
        self,
        window: Window,
        title: str,
        on_answer: Callable[[str], object],
        *,
        text: str = "",
        value: str = "",
        verb: str = "OK",
    ) -> None:
        answers = {verb: lambda: on_answer(self.field.text), "Cancel": None}
        super().__init__(window, title, text, answers, space=_ROW + 10)
        box = Box(self.box.x, self.box.bottom - 2 * _ROW - 10, self.box.width, _ROW)
        self.field: TextField = self.add(TextField(value, box, on_enter=lambda _: self.answer(verb)))
        self.field.select_all()
        self.focus = self.field
