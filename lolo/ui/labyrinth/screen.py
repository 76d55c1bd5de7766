"""The screen on which a labyrinth is played."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, cast

from lolo.play.game import History
from lolo.play.input.controls import Command
from lolo.play.journey import JourneyGame
from lolo.play.journey_session import JourneySession
from lolo.play.session import Session
from lolo.play.tutorial import Tutorial
from lolo.player.journey_medals import JourneyMedals
from lolo.player.replays import keep_replay
from lolo.rules.labyrinth import Labyrinth, start_journey
from lolo.rules.room import Room
from lolo.ui.labyrinth.chart import RoomPictures
from lolo.ui.labyrinth.map import MAP, MapScreen, is_map_key, rooms_cleared
from lolo.ui.labyrinth.medal_panel import MedalPanel
from lolo.ui.labyrinth.slide import SlidingView
from lolo.ui.platform.keys import Key
from lolo.ui.play.note import NotePanel
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.screen import PlayScreen
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


class JourneyScreen(PlayScreen):
    """One screen serves every room, so that a key held through a door stays held."""

    def __init__(
        self,
        window: Window,
        labyrinth: Labyrinth,
        *,
        history: History | None = None,
        presentation: Presentation | None = None,
        callbacks: Callbacks | None = None,
        pause_menu: PauseMenu | None = None,
        looks: Mapping[str, Presentation] | None = None,
        pack_path: Path | None = None,
        medals: JourneyMedals | None = None,
        on_explore: Callable[[], object] | None = None,
    ) -> None:
        """`looks` are for rooms that differ from `presentation`. `on_explore` hears of a new entrance."""
        self.labyrinth, self._pack_path, self._on_explore = labyrinth, pack_path, on_explore
        self._looks = dict.fromkeys(labyrinth.rooms, presentation or Presentation()) | dict(looks or {})
        self._pictures = RoomPictures({name: look.theme for name, look in self._looks.items()})
        self._medals, self._medal_panel = medals, MedalPanel(window)
        self.opens_on_map = False
        menu = pause_menu or PauseMenu()
        super().__init__(
            window,
            labyrinth.rooms[labyrinth.start],
            history=history,
            presentation=presentation,
            callbacks=callbacks,
            pause_menu=menu._replace(rows=[("Map", self.show_map), *menu.rows]),
        )
        self.view = self.slide = SlidingView()
        self.views = self.slide, self.views[1]
        self.keys.words = self.keys.words | {MAP: "Map"}
        self._room = ""
        self._visit: object = None
        self._entrances = len(self.journey_game.journey.entrances)
        self._follow(0)

    @property
    def journey_game(self) -> JourneyGame:
        return cast(JourneyGame, self.game)

    def _new_session(self, room: Room, history: History | None, tutorial: Tutorial | None) -> Session:
        theme, sounds = self.presentation.theme, self.window.audio
        return JourneySession(start_journey(self.labyrinth), history, theme, sounds, tutorial)

    def _update_keys(self) -> None:
        super()._update_keys()
        self.keys.since.setdefault(MAP, self.keys.since[Command.PAUSE])

    def update(self, seconds: float) -> None:
        if self.opens_on_map:
            self.opens_on_map = False
            self.show_map()
            return
        super().update(seconds)
        self._follow(seconds)
        journey = self.journey_game.journey
        before, self._entrances = self._entrances, len(journey.entrances)
        if self._entrances > before and self._on_explore and not self.game.can_redo:
            self._on_explore()

    def _follow(self, seconds: float) -> None:
        """Brings the view, the panel and the music to the room that he is in."""
        journey = self.journey_game.journey
        self.slide.follow(journey, seconds)
        self.presentation = self._looks[journey.room]._replace(caption=rooms_cleared(journey))
        if self._visit != journey.visits and not journey.over:
            self.session.animation.forget()  # its effects belong to the room that he has left
        self._visit = journey.visits
        if self._room != journey.room:
            self._room = journey.room
            self.session.animation.theme = self.presentation.theme
            self.note = NotePanel(self.game.room.note)
            if self.window.screens and self.window.top is self:
                self.on_show()

    def show_map(self) -> None:
        if not self.game.playable.won:
            travel = cast(JourneySession, self.session).travel
            journey = self.journey_game.journey
            self.window.push(MapScreen(self.window, journey, self._pictures, travel, self._medals), "fade")

    def _draw_status(self, painter: Painter, box: Box) -> float:
        y = super()._draw_status(painter, box)
        if self._medals is None:
            return y
        return self._medal_panel.draw(painter, box._replace(y=y), self.journey_game, self._medals)

    def on_key(self, key: Key) -> bool:
        if is_map_key(self.window, key):
            self.show_map()
            return True
        return super().on_key(key)

    def on_command(self, command: Command) -> bool:
        if command is MAP:
            self.show_map()
            return True
        return super().on_command(command)

    def _keep_replay(self, label: str = "") -> Path:
        folder = self.window.replay_folder
        pack = self._pack_path if folder else None
        folder = folder or self.window.profile.home / "replays"
        return keep_replay(folder, self.labyrinth, self.game.actions, label=label, room_file=pack)
