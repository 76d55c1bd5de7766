"""The map of a labyrinth, beside a card about the chosen room with the entrances that he can travel to."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lolo.files.mistakes import plural
from lolo.picture.lettering import LINE
from lolo.play.input.controls import Command
from lolo.player.journey_medals import JourneyMedals
from lolo.player.medals import Medal
from lolo.rules.doors import SIDES
from lolo.rules.geometry import Direction
from lolo.rules.labyrinth import Entrance, Journey
from lolo.ui.labyrinth.chart import PITCH, Chart, RoomPictures
from lolo.ui.platform.keys import Key
from lolo.ui.play.medals import SIDE, draw_medal, draw_totals, totals_width
from lolo.ui.toolkit.box import Box, Point
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button, Menu

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_MAP = Box(16, 36, 436, 292)
_CARD = Box(458, 36, 166, 292)
_PICTURE = Box(_CARD.centre_x - 48, _CARD.y + 8, 96, 96)
_ROW = 21
_MEDAL_PITCH = 52
_SCROLL_RATE = 14  # of the way that is left, each second
_WALLS = {"up": "Top door", "down": "Bottom door", "left": "Left door", "right": "Right door"}

MAP = Command.TURN
"""No labyrinth has Lala in it, and a controller has no button to spare, so her key opens the map."""


def is_map_key(window: Window, key: Key) -> bool:
    """M serves as well, unless the player has given it to something else."""
    command = window.bindings.in_play(key.name)
    return command is MAP or (command is None and key.chord == "m")


class MapScreen(Screen):
    """The arrows choose a room. Choosing it again travels there, or asks by which door."""

    def __init__(
        self,
        window: Window,
        journey: Journey,
        pictures: RoomPictures,
        travel: Callable[[Entrance], object],
        medals: JourneyMedals | None = None,
    ) -> None:
        super().__init__(window)
        self.journey, self._travel = journey, travel
        self.chart = Chart(journey, pictures, _MAP.inset(5), medals)
        self._totals = medals.totals if medals else None
        self._heading_for: Point | None = None
        self._dragged_from: Point | None = None
        self._clicked: str | None = None
        self._choose(journey.room)

    def _choose(self, name: str) -> None:
        self.chosen = name
        self.clear()
        self._back = self.add(Button("Back", self.window.pop, Box(16, 333, 76, 20), focusable=False))
        rows = [
            Button(_WALLS[side.name] if side else "The start", partial(self._go, side))
            for side in self.chart.entrances.get(name, ())
        ]
        box = Box(_CARD.x + 8, _CARD.bottom - 6 - _ROW * len(rows), _CARD.width - 16, _ROW * len(rows))
        self.doors = self.add(Menu(box, rows, row_height=_ROW - 2, gap=2)) if rows else None
        self.focus = None

    def _go(self, side: Direction | None) -> None:
        self.window.pop("fade")
        self._travel((self.chosen, side))

    def _confirm(self) -> None:
        sides = self.chart.entrances.get(self.chosen, [])
        self.window.sound("menu_choose" if sides else "refuse")
        if len(sides) == 1:
            self._go(sides[0])
        else:
            self.focus = self.doors

    def _move(self, way: Direction) -> None:
        column, row = self.journey.labyrinth.places[self.chosen]

        def distance(place: tuple[int, int]) -> int:
            across, down = place[0] - column, place[1] - row
            ahead = across * way.dx + down * way.dy
            return ahead + 3 * abs(across * way.dy + down * way.dx) if ahead > 0 else 0

        if place := min(filter(distance, self.chart.known), key=distance, default=None):
            self.window.sound("menu_move")
            self._choose(self.chart.known[place])
            self._heading_for = place

    def update(self, seconds: float) -> None:
        if self._heading_for:
            share = min(seconds * _SCROLL_RATE, 1)
            now, goal = self.chart.centre, self._heading_for
            self.chart.look_at(now[0] + (goal[0] - now[0]) * share, now[1] + (goal[1] - now[1]) * share)

    def on_key(self, key: Key) -> bool:
        if is_map_key(self.window, key) and self.window.bindings.in_menus(key.name) is None:
            if not key.repeat:
                self.on_back()
            return True
        return super().on_key(key)

    def on_command(self, command: Command) -> bool:
        if self.focus and command in (Command.UP, Command.DOWN, Command.CHOOSE):
            return super().on_command(command)
        if self.focus:
            self.focus = None
        elif command in SIDES:
            self._move(SIDES[command])
        elif command is Command.CHOOSE:
            self._confirm()
        else:
            return super().on_command(command)
        return True

    def on_pointer(self, x: float, y: float) -> None:
        self.focus = None
        super().on_pointer(x, y)

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        self._dragged_from = (x, y) if _MAP.contains(x, y) else None
        self._clicked = self.chart.room_at(x, y) if button == "left" else None
        return super().on_click(x, y, button)

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        if self._dragged_from:
            across, down = self._dragged_from[0] - x, self._dragged_from[1] - y
            if self._clicked is None or abs(across) + abs(down) > 4:  # a click may wobble
                self._scroll(across, down)
                self._dragged_from, self._clicked = (x, y), None
        return super().on_drag(x, y, button)

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        clicked, self._clicked, self._dragged_from = self._clicked, None, None
        if clicked == self.chosen:
            self._confirm()
        elif clicked:
            self.window.sound("menu_move")
            self._choose(clicked)
        return super().on_unclick(x, y, button)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        self._scroll(0, -steps * PITCH / 2)
        return True

    def _scroll(self, across: float, down: float) -> None:
        self._heading_for = None
        self.chart.look_at(self.chart.centre[0] + across / PITCH, self.chart.centre[1] + down / PITCH)

    def tooltip(self, x: float, y: float) -> str:
        name = self.chart.room_at(x, y)
        return self.journey.labyrinth.rooms[name].name if name else super().tooltip(x, y)

    def draw(self, painter: Painter) -> None:
        window, labyrinth = self.window, self.journey.labyrinth
        left = _CARD.x
        if self._totals is not None:
            left = min(left, _CARD.right - totals_width(self._totals))
            draw_totals(painter, self._totals, _CARD.right - totals_width(self._totals), 19)
        painter.text(labyrinth.name, _MAP.x, 5, "gold", size=2, fit=left - 6 - _MAP.x)
        painter.text(rooms_cleared(self.journey), _CARD.right, 4, "silver", align="right")
        painter.outline(_MAP.inset(1), "slate", thickness=2)
        self.chart.draw(painter, self.chosen, window.clock)
        self._draw_card(painter)
        pad = window.device == "pad"
        self._back.key = window.bindings.key(Command.BACK, pad=pad)
        x = self._back.box.right + 12
        if window.device == "mouse":
            painter.text("Click a room, then a door. Drag to scroll.", x, 336, "silver")
        elif self.doors:
            painter.key_hint(window.bindings.key(Command.CHOOSE, pad=pad), "Travel there", x, 335)
        x = _CARD.right
        for sprite, words in (("icon.lock", "Locked"), ("jewel", "Goal"), ("icon.solved", "Cleared")):
            x -= painter.text(words, x, 336, "grey", align="right") + 18
            painter.sprite(sprite, x, 335)
            x -= 10
        super().draw(painter)

    def _draw_card(self, painter: Painter) -> None:
        chart, name, inner = self.chart, self.chosen, _CARD.inset(8)
        painter.panel(_CARD)
        painter.rect(_PICTURE, "ink")
        if picture := chart.pictures.get(self.journey, name, int(_PICTURE.width * painter.scale)):
            painter.image(picture, _PICTURE, dimmed=name not in chart.entrances)
        y = _PICTURE.bottom + 4
        title = self.journey.labyrinth.rooms[name].name
        painter.text(title, _CARD.centre_x, y, "gold", align="centre", fit=inner.width)
        y += LINE
        y += painter.paragraph(
            self._status(), Box(inner.x, y, inner.width, 2 * LINE), "silver", align="centre"
        )
        self._draw_medals(painter, y + 4)
        if self.doors:
            painter.text("Travel to", inner.x, self.doors.box.y - LINE - 2, "grey")

    def _draw_medals(self, painter: Painter, y: float) -> None:
        medals, name = self.chart.medals, self.chosen
        if medals is None or name not in self.chart.entrances:
            return
        offered = medals.of(name)
        for number, (medal, is_earned) in enumerate(offered.items()):
            x = _CARD.centre_x + (2 * number + 1 - len(offered)) * _MEDAL_PITCH // 2
            draw_medal(painter, medal, is_earned, x - SIDE // 2, y)
            words = f"Par {medals.par(name):,}" if medal is Medal.PAR else medal.value
            painter.text(words, x, y + SIDE, "white" if is_earned else "grey", align="centre")

    def _status(self) -> str:
        name, journey = self.chosen, self.journey
        if wanted := self.chart.rooms_wanted(name):
            return f"Locked until you clear {plural(wanted, 'more room')}."
        if name not in self.chart.entrances:
            return "You have not been here."
        return ("Cleared." if name in journey.cleared else "Not cleared.") + " You are here." * (
            name == journey.room
        )


def rooms_cleared(journey: Journey) -> str:
    return f"{len(journey.cleared)} of {len(journey.labyrinth.rooms)} cleared"
