"""A form of text fields, for the words of a pack or a floor."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lolo.ui.editor.dialogs.base import ROW, LiveDialog
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.text_field import TextField
from lolo.ui.toolkit.window import Window

_INDENT = 66
_PITCH = ROW + 4


class Field(NamedTuple):
    key: str
    text: str
    placeholder: str


class FormDialog(LiveDialog):
    """`write` gets a key and its text at each keystroke. The last field is also shown wrapped."""

    def __init__(
        self, window: Window, heading: str, fields: list[Field], write: Callable[[str, str], object]
    ) -> None:
        super().__init__(window, heading, 460, 150 + _PITCH * len(fields))
        self._inputs = {
            field.key: self.add(
                TextField(
                    field.text,
                    Box(self.body.x + _INDENT, self.body.y + line * _PITCH, self.body.width - _INDENT, ROW),
                    on_change=partial(write, field.key),
                    on_enter=lambda _: window.pop(),
                    placeholder=field.placeholder,
                )
            )
            for line, field in enumerate(fields)
        }
        self._inputs[fields[0].key].select_all()
        self.add_close("Done")

    def draw_body(self, painter: Painter) -> None:
        for key, each in self._inputs.items():
            painter.text(key.title(), self.body.x, each.text_y, "sky")
        *_, last = self._inputs.values()
        below = last.box._replace(y=last.box.bottom + 6, height=self.body.bottom - last.box.bottom - 6)
        painter.paragraph(last.text, below.inset(5, 0), "silver")
