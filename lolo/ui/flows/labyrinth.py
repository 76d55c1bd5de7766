"""Which screen follows which in a labyrinth: the game, a floor's story and the ending."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import Mistake, plural
from lolo.files.pack.labyrinth_map import map_name
from lolo.files.pack.model import Pack
from lolo.player.campaign import Campaign
from lolo.player.journeys import JourneySaves
from lolo.rules.labyrinth import Labyrinth, start_journey
from lolo.rules.moves import parse_moves
from lolo.ui.labyrinth.screen import JourneyScreen
from lolo.ui.menus.ending import Ending, EndingScreen
from lolo.ui.menus.settings import SettingsScreen
from lolo.ui.menus.story import StoryScreen
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.wins import tell_of_new_best
from lolo.ui.toolkit.dialogs import Question
from lolo.ui.toolkit.screen import Screen

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


class LabyrinthFlow:
    """There is one game in hand for each labyrinth. Its map lies over it, and is the way to other rooms."""

    def __init__(
        self, window: Window, pack: Pack, labyrinth: Labyrinth, on_leave: Callable[[], object]
    ) -> None:
        self.window, self.labyrinth, self._on_leave = window, labyrinth, on_leave
        self.campaign = Campaign(window.profile, pack)
        self.saves = JourneySaves(window.profile, self.campaign.progress.folder, labyrinth)
        self._places = {map_name(file): place for file, place in self.campaign.places.items()}
        self._looks = {
            name: Presentation(theme=place.theme, music=place.tune) for name, place in self._places.items()
        }

    def first_screen(self) -> Screen:
        """The game where it was left; or for a new one, the story of the first floor."""
        self.campaign.enter(None)
        place = self._places[self.labyrinth.start]
        if self.saves.is_begun or not place.has_story:
            return self._game_screen()
        return StoryScreen(
            self.window,
            self.labyrinth.name,
            place,
            lambda: self.window.switch(self._game_screen()),
            self._on_leave,
        )

    def map_screen(self) -> Screen:
        screen = self.first_screen()
        if isinstance(screen, JourneyScreen):
            screen.opens_on_map = self.saves.is_begun
        return screen

    def show_map(self) -> None:
        self.window.switch(self.map_screen())

    def _game_screen(self) -> JourneyScreen:
        window = self.window
        rows: list[tuple[str, Callable[[], object]]] = [
            ("Start afresh", self._ask_to_start_afresh),
            ("Settings", lambda: window.push(SettingsScreen(window), "fade")),
        ]
        if self.saves.best:
            rows.insert(0, ("Watch best", self._watch_best))
        screen: JourneyScreen = JourneyScreen(
            window,
            self.labyrinth,
            history=self.saves.history(),
            looks=self._looks,
            pack_path=self.campaign.pack.folder,
            medals=self.saves.medals,
            on_explore=lambda: self._on_explore(screen),
            callbacks=Callbacks(
                on_change=lambda history: self.saves.keep(screen.journey_game),
                on_win=lambda actions: self._on_win(screen),
                on_hint=lambda: self.saves.note_hint(screen.journey_game),
                on_next=lambda: self._show_ending(screen),
                on_leave=self._on_leave,
                best=lambda: self.saves.best,
            ),
            pause_menu=PauseMenu(rows=rows),
        )
        return screen

    def _on_explore(self, screen: JourneyScreen) -> None:
        if count := self.saves.catch_up(screen.journey_game):
            self.window.toast(f"You have {plural(count, 'cleared room')} back from before the change.")
        journey = screen.journey_game.journey
        place = self._places[journey.room]
        floors = [self._places[name].floor_number for name, _ in journey.entrances]
        if place.has_story and floors.count(place.floor_number) == 1:
            close = partial(self.window.pop, "fade")
            self.window.push(StoryScreen(self.window, self.labyrinth.name, place, close, close), "fade")

    def _on_win(self, screen: JourneyScreen) -> None:
        tell_of_new_best(self.window, self.saves.best, screen.game.steps)
        self.saves.record_win(screen.journey_game)

    def _show_ending(self, screen: JourneyScreen) -> None:
        journey, name = screen.journey_game.journey, self.labyrinth.name
        left = len(self.labyrinth.rooms) - len(journey.cleared)
        story = f"Lolo has found his way through {name}, and its last jewel is his. "
        story += f"He has left {plural(left, 'chest')} shut behind him." if left else "No chest is left shut."
        tally = f"{len(journey.cleared)} of {plural(len(self.labyrinth.rooms), 'room')}"
        tally += f" in {plural(journey.steps, 'step')}"
        ending = Ending("The end of the labyrinth", story, tally, self.saves.medals.totals)
        buttons = {"Explore on": self.show_map, "Save replay": screen.record}
        self.window.switch(EndingScreen(self.window, ending, buttons, self._on_leave), "rise")

    def _ask_to_start_afresh(self) -> None:
        def start_afresh() -> None:
            self.window.switch(Screen(self.window), None)  # the old game saves itself as it goes
            self.saves.start_afresh()
            self.window.switch(self.first_screen())

        text = "The map and the cleared rooms are forgotten, and this cannot be undone. A win is kept."
        self.window.ask("Start afresh?", text, {"Start afresh": start_afresh, "Keep playing": None})

    def _watch_best(self) -> None:
        from lolo.files.replay.reading import Replay  # these are slow to import
        from lolo.ui.watch.screen import WatchScreen

        def on_win(actions: str) -> None:
            journey = start_journey(self.labyrinth)
            journey.play(actions)
            tell_of_new_best(self.window, self.saves.best, journey.steps)
            self.saves.keep_win(journey.steps, actions)

        assert self.saves.best
        replay = Replay(self.labyrinth, parse_moves(self.saves.best.moves, can_travel=True), {})
        theme = self._looks[self.labyrinth.start].theme
        self.window.push(WatchScreen(self.window, replay, theme, on_win=on_win, for_player=True), "fade")


class BrokenLabyrinthFlow:
    """One mistake closes a whole labyrinth, since its rooms are not played apart. Every way in says so."""

    def __init__(self, window: Window, pack: Pack, mistakes: list[Mistake]) -> None:
        self._window, self._name, self._mistakes = window, pack.name, mistakes

    def first_screen(self) -> Screen:
        text = "\n".join(map(str, self._mistakes[:3]))
        return Question(
            self._window, f"{self._name} has {plural(len(self._mistakes), 'mistake')}", text, {"Back": None}
        )

    map_screen = first_screen

    def show_map(self) -> None:
        self._window.push(self.first_screen())
