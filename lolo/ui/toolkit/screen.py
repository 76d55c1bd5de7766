"""The base of every screen: it holds widgets, and moves the focus among them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeVar

from lolo.play.input.controls import Command
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.widgets import Widget
    from lolo.ui.toolkit.window import Window

MouseButton = Literal["left", "middle", "right"]
W = TypeVar("W", bound="Widget")

_HEADINGS = {Command.UP: (0, -1), Command.DOWN: (0, 1), Command.LEFT: (-1, 0), Command.RIGHT: (1, 0)}


class Screen:
    """Only the top screen of the window's stack gets input and time.

    A key goes to `on_key` first and, if that returns False, on to `on_command` as the command that it is
    bound to. Input methods return whether they used the input; an override calls the base one for widgets.
    """

    overlay = False
    """Whether the screen below shows through."""
    playing = False
    """Whether keys mean the commands of play, rather than those of menus."""
    text_is_keys = False
    """Whether typed characters are shortcuts; a layout with no Latin letters then types as a US one."""
    toasts_at_top = False
    """For a screen that has words of its own along the bottom."""
    repeats = frozenset({"backspace", "delete", "pageup", "pagedown", "tab"})
    """Keys that repeat while held, as the directions do in menus."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.widgets: list[Widget] = []
        self.focus: Widget | None = None
        self._grabbed: Widget | None = None

    @property
    def two_play(self) -> bool:
        """Whether keys mean each hero's own commands."""
        return False

    def add(self, widget: W) -> W:
        """Adds a widget. The first that can take the focus gets it."""
        widget.attach(self)
        self.widgets.append(widget)
        if self.focus is None and widget.takes_focus:
            self.focus = widget
        return widget

    def clear(self) -> None:
        self.widgets = []
        self.focus = self._grabbed = None

    def widget_at(self, x: float, y: float) -> Widget | None:
        return next(
            (each for each in reversed(self.widgets) if each.visible and each.box.contains(x, y)), None
        )

    def update(self, seconds: float) -> None:
        """Called before each frame."""

    def update_in_background(self, seconds: float) -> None:
        """Called before each frame, even while another screen covers this one."""

    def draw(self, painter: Painter) -> None:
        for widget in self.widgets:
            if widget.visible:
                widget.draw(painter)

    def tooltip(self, x: float, y: float) -> str:
        """What to say when the pointer rests here."""
        widget = self.widget_at(x, y)
        return widget.tooltip_at(x, y) if widget else ""

    def on_show(self) -> None:
        """It has become the top screen, for the first time or again."""

    def on_hide(self) -> None:
        """It is no longer the top screen."""

    def on_remove(self) -> None:
        """It has left the stack for good, or the window is closing."""

    def on_blur(self) -> None:
        """The player has switched to another window; every key has been released."""

    def may_close(self) -> bool:
        """Asked of every screen in the stack. One that says no calls `window.close()` when it is ready."""
        return True

    def on_crash(self) -> str | None:
        """The game is about to end with an error: save what is worth it, and say where."""
        return None

    def on_back(self) -> None:
        self.window.sound("menu_back")
        self.window.pop()

    def on_key(self, key: Key) -> bool:
        if self.focus and self.focus.on_key(key):
            return True
        order = [widget for widget in self.widgets if widget.takes_focus]
        if key.name != "tab" or not order:
            return False
        place = order.index(self.focus) if self.focus in order else -1
        self.focus = order[(place + (-1 if key.shift else 1)) % len(order)]
        return True

    def on_key_up(self, name: str) -> None:
        """A key that went down on this screen is up again."""

    def on_text(self, text: str) -> bool:
        return bool(self.focus and self.focus.on_text(text))

    def on_command(self, command: Command) -> bool:
        if self.focus and self.focus.takes_focus and self.focus.on_command(command):
            return True
        if command is Command.BACK:
            self.on_back()
            return True
        return command in _HEADINGS and self._move_focus(*_HEADINGS[command])

    def on_release(self, command: Command) -> None:
        """The last key of a command is up again."""

    def on_pointer(self, x: float, y: float) -> None:
        """The pointer has moved with no button down."""
        widget = self.widget_at(x, y)
        if widget and widget.enabled:
            widget.on_pointer(x, y)
            if widget.takes_focus and not widget.typing and not (self.focus and self.focus.typing):
                self.focus = widget

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        widget = self.widget_at(x, y)
        if widget and widget.enabled and button == "left":
            self._grabbed = widget
            if widget.takes_focus:
                self.focus = widget
            widget.on_click(x, y)
        return widget is not None

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        if self._grabbed:
            self._grabbed.on_drag(x, y)
        return self._grabbed is not None

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        widget, self._grabbed = self._grabbed, None
        if widget:
            widget.on_unclick(x, y)
        return widget is not None

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        """`steps` is a whole number, positive when the wheel turns away from the player."""
        widget = self.widget_at(x, y)
        return bool(widget and widget.on_scroll(steps))

    def _move_focus(self, across: int, down: int) -> bool:
        def distance(widget: Widget) -> float:
            if self.focus is None:
                return 1
            x, y = (
                widget.box.centre_x - self.focus.box.centre_x,
                widget.box.centre_y - self.focus.box.centre_y,
            )
            ahead = x * across + y * down
            return ahead + 2 * abs(x * down + y * across) if ahead > 0 else 0

        ahead = [widget for widget in self.widgets if widget.takes_focus and distance(widget)]
        if ahead:
            self.focus = min(ahead, key=distance)
            self.window.sound("menu_move")
        return bool(ahead)
