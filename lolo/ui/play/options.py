"""What the code that opens a play screen can choose about it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from lolo.files.saves.formats import Win
from lolo.picture.atlas import DEFAULT_THEME
from lolo.play.game import History
from lolo.rules.room import Room
from lolo.ui.play.pause import Rows
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter


class Presentation(NamedTuple):
    """How the room looks and sounds."""

    caption: str = ""  # above the room's name
    theme: str = DEFAULT_THEME
    music: str | None = "tower_1"
    teach: bool = True  # whether the tutorial may show prompts
    draw_win: Callable[[Painter, Box], None] | None = None  # over the room, while a win is celebrated


class Callbacks(NamedTuple):
    """What the screen tells its opener. Without `on_leave` it pops itself; without `on_next` it leaves."""

    on_change: Callable[[History], object] | None = None  # after each move, undo, redo and restart
    on_win: Callable[[str], object] | None = None  # with the winning actions, on the very tick
    on_hint: Callable[[], object] | None = None  # on each frame that shows a hint
    on_next: Callable[[], object] | None = None  # once the win has been celebrated
    on_leave: Callable[[], object] | None = None  # the pause menu's row that leaves was chosen
    on_reload: Callable[[Room], object] | None = None  # the room's file was saved, and is about to be shown
    best: Callable[[], Win | None] | None = None  # asked for the player's best win, to show its steps


class PauseMenu(NamedTuple):
    """The opener's part of the pause menu."""

    leave: str = "Leave"  # the label of the row that leaves; Quit follows it
    rows: Rows = ()  # these go just above it
