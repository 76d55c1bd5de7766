"""A line of text to edit, with a selection and the clipboard."""

from __future__ import annotations

from collections.abc import Callable

from lolo.picture import lettering
from lolo.play.input.controls import is_pad
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import NOWHERE, Widget

_MARGIN = 5
_LEFT_TO_THE_SCREEN = {"escape", "tab", "up", "down", "pageup", "pagedown", *(f"f{n}" for n in range(1, 13))}


class TextField(Widget):
    typing = True

    def __init__(
        self,
        text: str = "",
        box: Box = NOWHERE,
        *,
        on_change: Callable[[str], object] | None = None,
        on_enter: Callable[[str], object] | None = None,
        placeholder: str = "",
        longest: int = 10_000,
        tooltip: str = "",
    ) -> None:
        super().__init__(box, tooltip=tooltip)
        self.on_change, self.on_enter = on_change, on_enter
        self.placeholder, self.longest = placeholder, longest
        self.set_text(text)

    def set_text(self, text: str) -> None:
        self.text = text
        self.caret = self.anchor = len(text)
        self._first = 0

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    @property
    def selection(self) -> slice:
        return slice(min(self.anchor, self.caret), max(self.anchor, self.caret))

    def on_text(self, text: str) -> bool:
        self._replace(lettering.harmless(text))
        return True

    def _replace(self, text: str) -> None:
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        changed = before + text + after
        if len(changed) > max(self.longest, len(self.text)):
            self.screen.window.toast(f"At most {self.longest:,} characters fit here.", warning=True)
        elif changed != self.text or self.anchor != self.caret:
            self.text = changed
            self.caret = self.anchor = len(before + text)
            if self.on_change:
                self.on_change(changed)

    def _reach(self, key: Key) -> int:
        """Where a key takes the caret: a character away, or a word with Ctrl."""
        if key.name in ("home", "end"):
            return 0 if key.name == "home" else len(self.text)
        if key.name in ("left", "backspace"):
            return self.text[: self.caret].rstrip().rfind(" ") + 1 if key.ctrl else max(self.caret - 1, 0)
        if key.ctrl:
            return self.text.find(" ", self.caret) + 1 or len(self.text)
        return min(self.caret + 1, len(self.text))

    def on_key(self, key: Key) -> bool:
        window = self.screen.window
        if key.name in ("left", "right", "home", "end"):
            if self.anchor != self.caret and key.chord in ("left", "right"):
                self.caret = self.selection.start if key.name == "left" else self.selection.stop
            else:
                self.caret = self._reach(key)
            self.anchor = self.anchor if key.shift else self.caret
        elif key.name in ("backspace", "delete"):
            if self.anchor == self.caret:
                self.anchor = self._reach(key)
            self._replace("")
        elif key.chord == "ctrl+a":
            self.select_all()
        elif key.chord in ("ctrl+c", "ctrl+x"):
            if self.anchor != self.caret:
                window.copy(self.text[self.selection])
                if key.name == "x":
                    self._replace("")
        elif key.chord in ("ctrl+v", "shift+insert"):
            if (copied := window.paste()) is not None:
                self.on_text(copied.strip("\r\n"))
        elif key.name in ("enter", "pad a") and self.on_enter:
            self.on_enter(self.text)
        else:
            # A letter that is typed must not also act as a command.
            return not (key.ctrl or is_pad(key.name) or key.name in _LEFT_TO_THE_SCREEN)
        return True

    def on_click(self, x: float, y: float) -> None:
        self.on_drag(x, y)
        self.anchor = self.caret

    def on_drag(self, x: float, y: float) -> None:
        across = x - self.box.x - _MARGIN + 2
        self.caret = max(self._first + lettering.fitting(self.text[self._first :], across) - (across < 0), 0)

    def draw(self, painter: Painter) -> None:
        painter.panel(self.box, "ui.inset")
        left, room = self.box.x + _MARGIN, self.box.width - 2 * _MARGIN
        behind = lettering.fitting(self.text[: self.caret][::-1], room)
        self._first = max(min(self._first, self.caret), self.caret - behind) if self.focused else 0
        rest = self.text[self._first :]
        shown = rest[: lettering.fitting(rest, room)]

        def x_of(index: int) -> float:
            return left + lettering.width(shown[: max(index - self._first, 0)])

        if self.focused:
            painter.panel(self.box.inset(-1), "ui.cursor")
            start, stop = x_of(self.selection.start), x_of(self.selection.stop)
            painter.rect(Box(start, self.text_y + 1, stop - start, lettering.LINE), "blue")
            if self.screen.window.clock % 1 < 0.6:
                painter.rect(Box(x_of(self.caret), self.text_y + 1, 1, lettering.LINE), "gold")
        painter.text(shown or self.placeholder, left, self.text_y, "white" if shown else "grey", fit=room)
