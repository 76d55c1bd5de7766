"""Ties the screens together: a room, the next room, the map and the ending, for any pack."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError
from lolo.files.pack.model import Pack
from lolo.files.room.layout import layout_of
from lolo.files.room.share_code import room_from_code, share_code
from lolo.play.game import History
from lolo.play.reloading import RoomWatch
from lolo.player.campaign import Campaign
from lolo.player.progress import Progress
from lolo.rules.room import Room
from lolo.ui.menus.ending import EndingScreen
from lolo.ui.menus.settings import SettingsScreen
from lolo.ui.menus.title import TitleScreen
from lolo.ui.menus.tower import TowerScreen
from lolo.ui.play.pause import Rows
from lolo.ui.play.screen import PlayScreen
from lolo.ui.play.wins import keep_win, shared_progress
from lolo.ui.toolkit.screen import Screen

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


def pack_screen(window: Window, pack: Pack) -> Screen:
    """The pack's room in hand, or its map once there is none."""
    flow = Flow(window, pack)
    return flow.first_playable(flow.campaign.current_room) or flow.map_screen()


def play_code(window: Window, code: str) -> None:
    """Plays the room in a share code, or says what is wrong with the code."""
    try:
        room = room_from_code(code)
    except FileError as error:
        window.sound("refuse")
        window.toast(f"That code cannot be played: {error.mistakes[0].message}", warning=True)
        return
    from lolo.ui.watch.screen import (
        watch_shared_best,  # slow to import, and a pack's first room does without it
    )

    saver = RoomSaver(window, shared_progress(window), layout_of(room), room)
    screen = PlayScreen(
        window,
        room,
        history=saver.history,
        caption="A shared room",
        on_change=saver.keep,
        on_win=saver.record_win,
        menu=[("Watch best", partial(watch_shared_best, window, room)), *saver.menu()],
    )
    window.push(screen, "fade")


def copy_code(window: Window, room: Room) -> None:
    try:
        # Whoever gets the code should get the puzzle, not its answer.
        window.copy(share_code(room._replace(solution="")))
    except FileError as error:
        window.toast(error.mistakes[0].message, warning=True)
    else:
        window.toast("The room's code is copied. A friend can paste it on their title screen.")


class RoomSaver:
    """Saves one saver in one room as it goes."""

    def __init__(self, window: Window, progress: Progress, name: str, room: Room) -> None:
        self.window, self.progress, self.name, self.room = window, progress, name, room
        self.history = progress.history(name, room)
        self.is_revisit = progress.is_solved(name)
        self._layout = layout_of(room)

    def change_room(self, room: Room) -> None:
        self.room, self._layout = room, layout_of(room)

    def keep(self, history: History) -> None:
        self.progress.keep(self.name, self._layout, history)

    def record_win(self, actions: str) -> None:
        keep_win(self.window, self.progress, self.name, self.room, actions)
        self.keep(History())

    def menu(self) -> Rows:
        window = self.window
        return [
            ("Copy room code", lambda: copy_code(window, self.room)),
            ("Settings", lambda: window.push(SettingsScreen(window), "fade")),
        ]


class Flow:
    """Its screens replace one another, so the stack never grows however long the climb."""

    def __init__(self, window: Window, pack: Pack) -> None:
        self.window = window
        self.campaign = Campaign(window.profile, pack)

    def map_screen(self, name: str | None = None) -> Screen:
        return TowerScreen(self, name or self.campaign.current_room())

    def show_map(self, name: str | None = None) -> None:
        self.window.switch(self.map_screen(name))

    def leave(self) -> None:
        if len(self.window.screens) > 1:
            self.window.pop("fade")
        else:
            self.window.switch(TitleScreen(self.window))

    def play(self, name: str) -> None:
        if screen := self._room_screen(name):
            self.window.switch(screen)

    def copy_code(self, room: Room) -> None:
        copy_code(self.window, room)

    def show_pack(self, pack: Pack) -> None:
        Flow(self.window, pack).show_map()

    def first_playable(self, choose: Callable[[], str | None]) -> Screen | None:
        """A room that cannot be read drops out of the choice, so this ends."""
        while (name := choose()) is not None:
            if screen := self._room_screen(name):
                return screen
        return None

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
        return PlayScreen(
            window,
            room,
            history=saver.history,
            caption=place.caption,
            theme=place.theme,
            music=place.tune,
            on_change=saver.keep,
            on_win=on_win,
            on_next=partial(self._go_on, name, saver.is_revisit),
            on_leave=partial(self.show_map, name),
            leave="Rooms",
            menu=[*skip, *saver.menu()],
            watch=watch,
            on_reload=saver.change_room,
        )

    def _skip(self, name: str) -> None:
        self.window.switch(self.first_playable(partial(self.campaign.after, name)) or self.map_screen(name))

    def _go_on(self, name: str, is_revisit: bool) -> None:
        screen = self.first_playable(partial(self.campaign.after, name, revisit=is_revisit))
        self.window.switch(screen or EndingScreen(self), "rise")
