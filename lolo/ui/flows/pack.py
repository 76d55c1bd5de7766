"""Which screen follows which in a pack: a room, the next room, the map and the ending."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from lolo.files.mistakes import plural
from lolo.files.pack.model import Pack
from lolo.files.saves.formats import Win
from lolo.play.reloading import RoomWatch
from lolo.player.campaign import Campaign
from lolo.player.new_pieces import new_pieces
from lolo.rules.room import Room
from lolo.ui.flows.room import RoomSaver, copy_code
from lolo.ui.menus.ending import EndingScreen, pack_ending
from lolo.ui.menus.packs import PacksScreen
from lolo.ui.menus.pictures import PicturesScreen
from lolo.ui.menus.story import StoryScreen
from lolo.ui.menus.tale import ENDING
from lolo.ui.menus.tower import TowerActions, TowerScreen
from lolo.ui.play.options import Callbacks, PauseMenu, Presentation
from lolo.ui.play.pause import Rows
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_win
from lolo.ui.toolkit.screen import Screen

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


class Flow(Protocol):
    """The ways into a pack, whether it is a list of rooms or a labyrinth."""

    def first_screen(self) -> Screen: ...

    def map_screen(self) -> Screen: ...

    def show_map(self) -> None:
        """Puts the map in place of the top screen."""


class PackFlow:
    """Its screens replace one another, so the stack never grows however many rooms are played."""

    def __init__(self, window: Window, pack: Pack, on_leave: Callable[[], object]) -> None:
        self.window = window
        self._on_leave = on_leave
        self.campaign = Campaign(window.profile, pack)

    def first_screen(self) -> Screen:
        """The room that the player has reached, or the map once every room is solved."""
        return self._first_playable(self.campaign.current_room) or self.map_screen()

    def map_screen(self, name: str | None = None) -> Screen:
        actions = TowerActions(
            self._play, self._watch, partial(copy_code, self.window), self._choose_pack, self._on_leave
        )
        return TowerScreen(self.window, self.campaign, actions, name or self.campaign.current_room())

    def show_map(self, name: str | None = None) -> None:
        self.window.switch(self.map_screen(name))

    def _play(self, name: str) -> None:
        if screen := self._enter(name):
            self.window.switch(screen)

    def _watch(self, name: str, room: Room, best: Win) -> None:
        from lolo.ui.watch.screen import WatchScreen, replay_of  # slow to import

        on_win = partial(keep_win, self.window, self.campaign.progress, name, room)
        theme = self.campaign.places[name].theme
        self.window.push(
            WatchScreen(self.window, replay_of(room, best), theme, on_win=on_win, for_player=True), "fade"
        )

    def _choose_pack(self) -> None:
        def show(pack: Pack) -> None:
            self.window.pop()
            flow_for(self.window, pack, self._on_leave).show_map()

        self.window.push(PacksScreen(self.window, show, self.campaign.pack), "fade")

    def _first_playable(self, choose: Callable[[], str | None]) -> Screen | None:
        """The first room from `choose` that can be read. It never offers a broken room twice."""
        while (name := choose()) is not None:
            if screen := self._enter(name):
                return screen
        return None

    def _enter(self, name: str) -> Screen | None:
        """The room, or first the story of its floor. None if the room cannot be read."""
        if not (self.campaign.has_untold_story(name) and self.campaign.load(name)):
            return self._room_screen(name)

        def go_on() -> None:
            self.campaign.mark_story_told(name)
            self.window.switch(self._room_screen(name) or self.map_screen(name))

        self.campaign.enter(name)
        return self._story_screen(name, go_on, partial(self.show_map, name))

    def _story_screen(
        self, name: str, on_done: Callable[[], object], on_leave: Callable[[], object]
    ) -> Screen:
        campaign, place = self.campaign, self.campaign.places[name]
        pieces = new_pieces(campaign, place.floor_number)
        return StoryScreen(self.window, campaign.pack.name, place, on_done, on_leave, pieces)

    def _show_story(self, name: str) -> None:
        close = partial(self.window.pop, "fade")
        self.window.push(self._story_screen(name, close, close), "fade")

    def _room_screen(self, name: str) -> Screen | None:
        campaign, window = self.campaign, self.window
        watch = RoomWatch(campaign.pack.path(name), partial(campaign.pack.load, name))
        room = campaign.load(name)
        if room is None:
            window.toast(campaign.broken_rooms[name], warning=True)
            return None
        campaign.enter(name)
        saver, place = RoomSaver(window, campaign.progress, name, room), campaign.places[name]

        def on_win(actions: str) -> None:
            saver.record_win(actions)
            campaign.enter(campaign.after(name, revisit=saver.is_revisit))

        skip: Rows = [("Skip this room", partial(self._skip, name))] if campaign.after(name) else []
        story: Rows = [("Read the story", partial(self._show_story, name))] if place.has_story else []
        return PlayScreen(
            window,
            room,
            history=saver.history,
            watch=watch,
            presentation=Presentation(
                caption=place.caption, theme=place.theme, music=place.tune, draw_win=saver.draw_medals
            ),
            callbacks=Callbacks(
                on_change=saver.keep,
                on_win=on_win,
                on_hint=saver.note_hint,
                on_next=partial(self._go_on, name, saver.is_revisit),
                on_leave=partial(self.show_map, name),
                on_reload=saver.change_room,
                best=saver.best,
            ),
            pause_menu=PauseMenu(leave="Rooms", rows=[*skip, *story, *saver.menu()]),
        )

    def _skip(self, name: str) -> None:
        self._tell_of_going_back(name, self.campaign.after(name))
        self.window.switch(self._first_playable(partial(self.campaign.after, name)) or self.map_screen(name))

    def _tell_of_going_back(self, name: str, following: str | None) -> None:
        """Else the last room, won while others are skipped, would seem to have no ending."""
        campaign, climb = self.campaign, self.campaign.climb
        if following in climb and name in climb and climb.index(following) < climb.index(name):
            left = plural(campaign.rooms_left, "more room")
            self.window.toast(f"Back to one that you skipped. The ending needs {left}.")

    def _go_on(self, name: str, is_revisit: bool) -> None:
        following = partial(self.campaign.after, name, revisit=is_revisit)
        if not is_revisit:
            self._tell_of_going_back(name, following())
        screen = self._first_playable(following)
        if screen is None:
            is_end = name in self.campaign.climb and self.campaign.is_finished
            screen = self._ending() if is_end else self.map_screen(name)
        self.window.switch(screen, "rise")

    def _ending(self) -> Screen:
        card = EndingScreen(self.window, pack_ending(self.campaign), {"Rooms": self.show_map}, self._on_leave)
        if not self.campaign.is_built_in:
            return card
        return PicturesScreen(self.window, ENDING, "ending", partial(self.window.switch, card))


def flow_for(window: Window, pack: Pack, on_leave: Callable[[], object]) -> Flow:
    if pack.map is None:
        return PackFlow(window, pack, on_leave)
    from lolo.ui.flows.labyrinth import BrokenLabyrinthFlow, LabyrinthFlow  # slow to import

    labyrinth, in_rooms, in_joins = pack.draft_labyrinth()
    if mistakes := in_rooms + in_joins:
        return BrokenLabyrinthFlow(window, pack, mistakes)
    return LabyrinthFlow(window, pack, labyrinth, on_leave)
