"""The list of the editor's keys."""

from __future__ import annotations

from lolo.ui.editor.dialogs.base import Dialog
from lolo.ui.editor.key_command import KeyCommand
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.painter import Painter, key_width
from lolo.ui.toolkit.window import Window

_KEYS_NOTE = (
    "Each tool and piece has its key beside its name. A piece's key is its symbol in a room's file.\n"
    "The left button uses the tool, the right one removes, and the middle one takes up a piece."
)


class KeysDialog(Dialog):
    _COLUMNS = (("Drawing",), ("Selection", "Testing"), ("Files", "Room"))

    def __init__(self, window: Window, groups: dict[str, list[KeyCommand]]) -> None:
        super().__init__(window, "Keys", 624, 348)
        self._groups = groups
        self.add_close()

    def on_key(self, key: Key) -> bool:
        if key.chord == "f1":
            self.on_back()
        return key.chord == "f1" or super().on_key(key)

    def draw_body(self, painter: Painter) -> None:
        width = self.body.width // len(self._COLUMNS)
        for column, groups in enumerate(self._COLUMNS):
            x, y = self.body.x + column * width, self.body.y - 2
            shown = [[each for each in self._groups[group] if each.words] for group in groups]
            indent = max(key_width(command.cap) for commands in shown for command in commands) + 5
            for group, commands in zip(groups, shown, strict=True):
                painter.text(group, x, y, "sky")
                y += 14
                for command in commands:
                    painter.key_cap(command.cap, x, y)
                    painter.text(command.words, x + indent, y + 1, "silver", fit=width - indent - 4)
                    y += 17
                y += 3
        painter.paragraph(_KEYS_NOTE, self.foot._replace(y=self.foot.y - 2, height=24), "silver")
