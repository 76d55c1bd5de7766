"""The map of a pack: its rooms floor above floor, and the one that is chosen."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image

from lolo.files.mistakes import plural
from lolo.files.saves.formats import Win
from lolo.picture import lettering
from lolo.picture.stills import thumbnail
from lolo.play.input.controls import Command
from lolo.player.campaign import OPEN_ROOMS, Campaign
from lolo.player.medals import Medal, Medals, medals_of
from lolo.rules.room import Room
from lolo.ui.menus.mini_tower import ACROSS, MiniTower
from lolo.ui.menus.page import FOOT, MARGIN, Page, menu_key
from lolo.ui.platform.keys import Key
from lolo.ui.play.medals import SIDE, draw_medal, draw_totals, earned, totals_width
from lolo.ui.toolkit.box import STAGE, Box
from lolo.ui.toolkit.cached_background import CachedBackground
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton
from lolo.ui.toolkit.widgets import Button

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_THUMB, _PITCH, _STOREY = 62, 68, 94
_GRID = Box(108, 40, ACROSS * _PITCH + 12, 3 * _STOREY + 4)
_CARD = Box(_GRID.right + 6, _GRID.y, STAGE.right - MARGIN - _GRID.right - 6, _GRID.height)
_PICTURE = Box(_CARD.centre_x - 52, _CARD.y + 10, 104, 104)
_LOADING_SECONDS = 0.003  # of each frame, spent on rooms that have come into view
_MOST_PREVIEWS = 200
_COUNTED_AT_ONCE = 100  # rooms read for their medals before the map shows; any more follow frame by frame


class Preview(NamedTuple):
    """What the map shows of one room. `room` and the pictures are None if it cannot be read."""

    room: Room | None
    best: Win | None = None
    picture: Image.Image | None = None
    small: Image.Image | None = None
    key: object = None  # what the painter keeps `small` under


class TowerActions(NamedTuple):
    """What the map's buttons do. A `str` is a room's name in the pack."""

    play: Callable[[str], object]
    watch: Callable[[str, Room, Win], object]
    copy_code: Callable[[Room], object]
    choose_pack: Callable[[], object]
    leave: Callable[[], object]


class TowerScreen(Page):
    def __init__(self, window: Window, campaign: Campaign, actions: TowerActions, chosen: str | None) -> None:
        super().__init__(window, campaign.pack.name)
        self.campaign, self._actions = campaign, actions
        self.mini_tower = MiniTower(self.campaign, Box(MARGIN, _GRID.y, _GRID.x - MARGIN - 6, _GRID.height))
        self.rows = self.mini_tower.rows
        self.chosen = chosen or self.rows[0][0]
        self._lowest = self._scroll = self._lowest_to_show(self.row - 1)
        self._previews: dict[str, Preview] = {}
        self._thumb_pixels = 0
        self._scenery = CachedBackground(self._draw_scenery)
        self._background = CachedBackground(self._draw_pictures)
        self._medals: dict[str, Medals] = {}
        self.totals: Counter[Medal] = Counter()
        self._uncounted = list(filter(campaign.progress.is_solved, campaign.places))
        for _ in self._uncounted[:_COUNTED_AT_ONCE]:
            self._count_next()
        self._tally = f"{self.campaign.solved_count:,} of {len(self.campaign.places):,} solved"
        self.heading_width = _GRID.right - lettering.width(self._tally) - 2 * MARGIN
        button = Box(_CARD.x + 8, _CARD.bottom - 80, _CARD.width - 16, 22)
        self.play = self.add(Button("Play", self._play, button, focusable=False))
        self.watch = self.add(Button("Watch best", self._watch, button.moved(0, 25), focusable=False))
        self.copy = self.add(Button("Copy code", self._copy, button.moved(0, 50), focusable=False))
        packs = Box(FOOT.right - 130, FOOT.y, 130, FOOT.height)
        self.packs = self.add(Button("Other packs", actions.choose_pack, packs, focusable=False))
        self._shortcuts = {
            self.watch: ("v", "pad x"),
            self.copy: ("ctrl+c", "pad y"),
            self.packs: ("tab", "pad rb"),
        }
        self._refresh()

    @property
    def row(self) -> int:
        return self.mini_tower.row_of[self.chosen]

    def on_show(self) -> None:
        self.window.audio.music("title")
        self._previews.pop(self.chosen, None)  # its best win may have been beaten while it was watched
        self._background.forget()

    def leave(self) -> None:
        self._actions.leave()

    def choose(self, name: str) -> None:
        if name != self.chosen:
            self.chosen = name
            self._lowest = self._lowest_to_show(max(min(self._lowest, self.row), self.row - 2))
            self.window.sound("menu_move")
            self._refresh()

    def _lowest_to_show(self, row: float) -> float:
        return max(min(row, len(self.rows) - 3), 0)

    def _move(self, across: int, up: int) -> None:
        if across:
            names = list(self.campaign.places)
            self.choose(names[max(min(names.index(self.chosen) + across, len(names) - 1), 0)])
        else:
            row = self.rows[max(min(self.row + up, len(self.rows) - 1), 0)]
            self.choose(row[min(self.rows[self.row].index(self.chosen), len(row) - 1)])

    def _play(self) -> None:
        if self.campaign.is_open(self.chosen) or self.chosen in self.campaign.broken_rooms:
            self._actions.play(self.chosen)
        else:
            self.window.sound("refuse")

    def _watch(self) -> None:
        room, best, *_ = self._preview(self.chosen)
        if room and best:
            self._actions.watch(self.chosen, room, best)

    def _copy(self) -> None:
        if room := self._preview(self.chosen).room:
            self._actions.copy_code(room)

    def on_key(self, key: Key) -> bool:
        for button, keys in self._shortcuts.items():
            if key.chord in keys and not key.repeat:
                button.activate() if button.enabled else self.window.sound("refuse")
                return True
        if leap := {"pageup": 3, "pagedown": -3, "end": len(self.rows), "home": -len(self.rows)}.get(
            key.name
        ):
            self._move(0, leap)
        return bool(leap)

    def on_command(self, command: Command) -> bool:
        across = (command is Command.RIGHT) - (command is Command.LEFT)
        up = (command is Command.UP) - (command is Command.DOWN)
        if across or up:
            self._move(across, up)
        elif command is Command.CHOOSE:
            self.play.activate() if self.play.enabled else self.window.sound("refuse")
        else:
            return super().on_command(command)
        return True

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        """A click chooses a room, and a click on the chosen room plays it."""
        name = self._room_at(x, y)
        if name == self.chosen and button == "left":
            return self.on_command(Command.CHOOSE)
        if name := name or self.mini_tower.room_at(x, y, self.row):
            self.choose(name)
        return super().on_click(x, y, button)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self._lowest = self._lowest_to_show(self._lowest + steps)
        return True

    def _room_at(self, x: float, y: float) -> str | None:
        return next(
            (name for name, box in self.in_view().items() if box.contains(x, y) and _GRID.contains(x, y)),
            None,
        )

    def in_view(self) -> dict[str, Box]:
        tops = {row: self._top_of(row) + 17 for row in self._rows_in_view()}
        return {
            name: Box(_GRID.x + 9 + column * _PITCH, top, _THUMB, _THUMB)
            for row, top in tops.items()
            for column, name in enumerate(self.rows[row])
        }

    def _rows_in_view(self) -> range:
        return range(int(self._scroll), min(int(self._scroll + 3.99), len(self.rows)))

    def _top_of(self, row: int) -> float:
        return round(_GRID.bottom - 3 - (row + 1 - self._scroll) * _STOREY)

    def update(self, seconds: float) -> None:
        gap = self._lowest - self._scroll
        self._scroll = self._lowest if abs(gap) < 0.01 else self._scroll + gap * min(seconds * 14, 1)
        pixels = int(_THUMB * self.window.painter.scale)
        if pixels != self._thumb_pixels or len(self._previews) > _MOST_PREVIEWS:
            self._previews, self._thumb_pixels = {}, pixels
        until = time.perf_counter() + _LOADING_SECONDS
        for name in (self.chosen, *self.in_view()):
            if name not in self._previews and time.perf_counter() < until:
                self._preview(name)
        while self._uncounted and time.perf_counter() < until + _LOADING_SECONDS:
            self._count_next()
        self._refresh()

    def _count_next(self) -> None:
        name = self._uncounted.pop()
        self._count(name, self.campaign.medals(name))

    def _count(self, name: str, medals: Medals) -> None:
        self.totals.subtract(earned(self._medals.get(name, {})))
        self.totals.update(earned(medals))
        self._medals[name] = medals

    def _refresh(self) -> None:
        preview, is_open = self._preview(self.chosen), self.campaign.is_open(self.chosen)
        self.play.enabled = is_open or preview.room is None  # it may have been mended since
        self.watch.enabled = preview.best is not None
        self.copy.enabled = is_open and preview.room is not None
        self.play.key = menu_key(self.window, Command.CHOOSE)
        for button, keys in self._shortcuts.items():
            button.key = keys[self.window.device == "pad"]

    def _preview(self, name: str) -> Preview:
        if name not in self._previews:
            self._previews[name] = Preview(None)
            if room := self.campaign.load(name):
                picture = thumbnail(room, self.campaign.places[name].theme)
                small = picture.copy()
                small.thumbnail((max(self._thumb_pixels, 1),) * 2, Image.Resampling.BOX)
                self._previews[name] = Preview(
                    room, self.campaign.progress.best(name, room), picture, small, object()
                )
                self._count(name, medals_of(self.campaign.progress, name, room))
        return self._previews[name]

    def draw_background(self, painter: Painter) -> None:
        previews = [self._previews.get(name) for name in self.in_view()]
        chosen = self.chosen, self._preview(self.chosen)
        self._background.draw(painter, (chosen, self.campaign.open_unsolved(), self._scroll, previews))

    def _draw_scenery(self, painter: Painter) -> None:
        """What never changes."""
        super().draw_background(painter)
        painter.panel(_GRID)
        painter.panel(_CARD)

    def _draw_pictures(self, painter: Painter) -> None:
        """All that lies under the words and marks."""
        self._scenery.draw(painter)
        open_rooms, in_view = self.campaign.open_unsolved(), self.in_view()
        self.mini_tower.draw(painter, self.chosen, open_rooms)
        if picture := self._preview(self.chosen).picture:
            painter.image(picture, _PICTURE, dimmed=not self.campaign.is_open(self.chosen))
        with painter.clip(_GRID.inset(4)):
            for name, box in in_view.items():
                *_, small, key = self._previews.get(name) or Preview(None)
                if not (small and min(small.size) == self._thumb_pixels):
                    painter.rect(box, "ink")
                if small:
                    is_open = name in open_rooms or self.campaign.progress.is_solved(name)
                    painter.thumbnail(key, small, box, dimmed=not is_open)

    def draw_body(self, painter: Painter) -> None:
        campaign = self.campaign
        painter.text(self._tally, _GRID.right, 15, align="right", shadow=True)
        draw_totals(painter, self.totals, _GRID.centre_x - totals_width(self.totals) // 2, FOOT.y + 3)
        open_rooms = campaign.open_unsolved()
        with painter.clip(_GRID.inset(4)):
            for row in self._rows_in_view():
                place = campaign.places[self.rows[row][0]]
                x, y = _GRID.x + 9, self._top_of(row) + 1
                right = _GRID.right - 9
                if place.floor.wing:
                    painter.rect(Box(_GRID.x + 4, y, _GRID.width - 8, 14), "plum")
                    right -= painter.text("Side wing: optional", right, y, "lilac", align="right") + 6
                x += painter.text(str(place.floor_number), x, y, "gold") + 6
                painter.text(place.floor.name, x, y, "silver", fit=right - x)
            for name, box in self.in_view().items():
                self._draw_room(painter, name, box, name in open_rooms)
        self._draw_card(painter, self.chosen in open_rooms)

    def _draw_room(self, painter: Painter, name: str, box: Box, is_next: bool) -> None:
        preview, solved = self._previews.get(name), self.campaign.progress.is_solved(name)
        if name in self.campaign.broken_rooms:
            painter.text("!", box.centre_x, box.centre_y - 12, "orange", size=2, align="centre")
        elif solved:
            for number, (medal, is_earned) in enumerate(self._medals.get(name, {}).items()):
                draw_medal(painter, medal, is_earned, box.x - 1 + number * (SIDE - 1), box.bottom + 2)
            if preview and preview.best:
                painter.text(f"{preview.best.steps:,}", box.right, box.bottom + 2, "silver", align="right")
        elif not is_next:
            painter.sprite("icon.lock", box.centre_x - 8, box.centre_y - 8)
        if name == self.chosen:
            painter.outline(box.inset(-2), "gold", thickness=2)
            painter.panel(box.inset(-4), "ui.cursor", frame=int(self.window.clock * 2))
        elif box.contains(*self.window.pointer):
            painter.outline(box.inset(-1), "silver")

    def _draw_card(self, painter: Painter, is_next: bool) -> None:
        room, best, *_ = self._preview(self.chosen)
        solved = self.campaign.progress.is_solved(self.chosen)
        text = Box(_CARD.x + 8, _PICTURE.bottom + 6, _CARD.width - 16, 24)
        if room is None:
            mistake = Box(text.x, _CARD.y + 10, text.width, 180)
            painter.paragraph(
                f"This room has a mistake. {self.campaign.broken_rooms.get(self.chosen, '')}",
                mistake,
                "orange",
            )
            return
        y = text.y + painter.paragraph(room.name, text, "gold", align="centre")
        painter.text(self.campaign.places[self.chosen].caption, text.centre_x, y, "grey", align="centre")
        if best:
            status, colour = f"Solved in {plural(best.steps, 'step')}", "green"
        elif solved:
            status, colour = "Solved, before it or the rules changed", "green"
        elif is_next:
            status, colour = "Not solved yet", "white"
        elif self.campaign.places[self.chosen].floor.wing:
            status, colour = "Locked. A wing follows the floors below it.", "silver"
        else:
            status, colour = f"Locked. The first {OPEN_ROOMS} unsolved rooms are open.", "silver"
        painter.paragraph(status, Box(text.x, y + 14, text.width, 24), colour, align="centre")
        for number, (medal, is_earned) in enumerate(self._medals[self.chosen].items()):
            x, top = text.centre_x - 32, _CARD.bottom - 122 + number * SIDE
            if is_next or best:
                draw_medal(painter, medal, is_earned, x, top)
                words = f"Par: {room.par:,}" if medal is Medal.PAR else medal.value
                painter.text(words, x + SIDE + 4, top, "white" if is_earned else "grey")
