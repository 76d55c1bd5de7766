"""One room played by itself, as `lolo play ROOM` does: no progress is kept, and its file is watched."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from lolo.files.mistakes import RoomError, plural
from lolo.files.saves import layout_of
from lolo.picture import atlas
from lolo.play.reloading import RoomFile
from lolo.rules.room import Room
from lolo.ui import lettering
from lolo.ui.box import STAGE, Box
from lolo.ui.lettering import LINE
from lolo.ui.painter import Painter
from lolo.ui.play.screen import PlayScreen
from lolo.ui.screen import Screen
from lolo.ui.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.window import Window

_MOST_MISTAKES = 8
_WIDTH = 520


class SingleRoomScreen(PlayScreen):
    def __init__(self, window: Window, source: Room | RoomFile, theme: str = atlas.DEFAULT_THEME) -> None:
        self._file = source if isinstance(source, RoomFile) else None
        super().__init__(
            window,
            source.room if isinstance(source, RoomFile) else source,
            theme=theme,
            on_next=self._offer_more,
            on_leave=window.on_close,
            leave="Quit",
            menu=[("Settings", self._open_settings)],
        )

    def _open_settings(self) -> None:
        from lolo.ui.settings import SettingsScreen

        self.window.push(SettingsScreen(self.window))

    def _offer_more(self) -> None:
        def record() -> None:
            self.record()
            self._offer_more()

        game = self.game
        answers = {
            "Play again": lambda: self.enter(game.room),
            "Save replay": record,
            "Quit": self.window.on_close,
        }
        self.window.ask("Cleared!", f"You won {game.room.name} in {plural(game.steps, 'step')}.", answers)

    def keep_up(self, seconds: float) -> None:
        saved = self._file.poll(seconds) if self._file else None
        if saved is None:
            return
        self.window.pop_to(self)
        if isinstance(saved, RoomError):
            self.window.push(MistakesScreen(self.window, saved))
        else:
            # A new name or hint is no reason to start again.
            goes_on = layout_of(saved) == layout_of(self.game.room) and not self.game.state.won
            shows_danger = self.visit.shows_danger
            self.visit.hints.close()
            self.enter(saved, self.game.history if goes_on else None)
            self.visit.shows_danger = shows_danger
            self.on_show()
            self.window.toast("Reloaded")


class MistakesScreen(Screen):
    overlay = True

    def __init__(self, window: Window, error: RoomError) -> None:
        super().__init__(window)
        self.title = f"{plural(len(error.mistakes), 'mistake')} in the room"
        shown = [
            mistake._replace(file=Path(mistake.file).name) for mistake in error.mistakes[:_MOST_MISTAKES]
        ]
        self.lines = [line for mistake in shown for line in lettering.wrapped(str(mistake), _WIDTH, 2)]
        if len(error.mistakes) > len(shown):
            self.lines.append(f"and {len(error.mistakes) - len(shown):,} more; lolo check lists them all")
        self.box = STAGE.centred(_WIDTH, (len(self.lines) + 6) * LINE)
        self.add(
            Button(
                "Play the last good one", window.pop, Box(self.box.right - 150, self.box.bottom - 22, 150, 22)
            )
        )

    def draw(self, painter: Painter) -> None:
        box = self.box
        painter.dim()
        painter.panel(box.inset(-14))
        painter.text(self.title, box.x, box.y - 2, "orange", size=2)
        for number, line in enumerate(self.lines):
            painter.text(line, box.x, box.y + (number + 2.5) * LINE)
        painter.text("Save the file again, and it reloads.", box.x, box.bottom - 18, "silver")
        super().draw(painter)
