"""Draws as much of a labyrinth as he has explored. It costs only what is in view, however large the map."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from time import perf_counter

from PIL import Image

from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.stills import paint
from lolo.player.journey_medals import JourneyMedals
from lolo.rules.geometry import Direction
from lolo.rules.labyrinth import Journey
from lolo.rules.state import start
from lolo.ui.labyrinth.slide import without_lolo
from lolo.ui.play.medals import SIDE, draw_medal
from lolo.ui.toolkit.box import Box, Point
from lolo.ui.toolkit.painter import Painter

PITCH = 56
_SIDE = 44
_SECONDS_FOR_PICTURES = 0.004  # of each frame; the other rooms get theirs in the frames that follow


class RoomPictures:
    """Pictures of a labyrinth's rooms, each made when it is first wanted."""

    def __init__(self, themes: Mapping[str, str]) -> None:
        self._themes = themes
        self._made: dict[tuple[str, bool, int], Image.Image] = {}

    def get(self, journey: Journey, name: str, pixels: int, *, may_make: bool = True) -> Image.Image | None:
        key = name, name in journey.cleared, pixels
        if may_make and key not in self._made:
            room = journey.labyrinth.rooms[name]
            side = next(
                (side for each, side in journey.entrances if each == name),
                room.exits[0].side if room.exits else None,
            )
            scene = Animation(self._themes.get(name, atlas.DEFAULT_THEME)).scene(
                start(room, enter=side, cleared=key[1])
            )
            picture = paint(without_lolo(scene)._replace(above=[]))
            scale = pixels / max(picture.size)
            size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
            self._made[key] = picture.resize(size, Image.Resampling.BOX)
        return self._made.get(key)


class Chart:
    """The rooms that he has entered, and a glimpse of each that one of their doors leads to."""

    def __init__(
        self, journey: Journey, pictures: RoomPictures, box: Box, medals: JourneyMedals | None
    ) -> None:
        self.journey, self.pictures, self.box, self.medals = journey, pictures, box, medals
        labyrinth = journey.labyrinth
        self.entrances: dict[str, list[Direction | None]] = {}
        for name, side in journey.entrances:
            self.entrances.setdefault(name, []).append(side)
        self._cleared = set(journey.cleared)
        self._doors = {name: [door.side for door in labyrinth.rooms[name].exits] for name in self.entrances}
        beyond = [labyrinth.neighbour(name, side) for name, sides in self._doors.items() for side in sides]
        self.known = {labyrinth.places[name]: name for name in (*self.entrances, *beyond) if name}
        columns, rows = zip(*self.known, strict=True)
        self._extent = (min(columns), max(columns)), (min(rows), max(rows))
        self.centre: Point = (0, 0)
        """The column and row in the middle of the box."""
        self.look_at(*labyrinth.places[journey.room])

    def look_at(self, column: float, row: float) -> None:
        """Scrolls as near to there as the edges of what is known allow."""
        centre = []
        for wanted, (low, high), length in zip((column, row), self._extent, self.box[2:], strict=True):
            half = (length / PITCH - 1) / 2
            centre.append(
                (low + high) / 2 if high - low <= 2 * half else min(max(wanted, low + half), high - half)
            )
        self.centre = centre[0], centre[1]

    def box_of(self, name: str) -> Box:
        column, row = self.journey.labyrinth.places[name]
        across, down = round((column - self.centre[0]) * PITCH), round((row - self.centre[1]) * PITCH)
        return self.box.centred(_SIDE, _SIDE).moved(across, down)

    def in_view(self) -> Iterator[str]:
        columns, rows = (
            range(int(middle - length / PITCH / 2) - 1, int(middle + length / PITCH / 2) + 2)
            for middle, length in zip(self.centre, self.box[2:], strict=True)
        )
        return (self.known[column, row] for row in rows for column in columns if (column, row) in self.known)

    def room_at(self, x: float, y: float) -> str | None:
        rooms = self.in_view() if self.box.contains(x, y) else ()
        return next((name for name in rooms if self.box_of(name).inset(-4).contains(x, y)), None)

    def rooms_wanted(self, name: str) -> int:
        """How many more must be cleared before a room is unlocked."""
        wanted = self.journey.labyrinth.locks.get(name, 0) - len(self._cleared)
        return 0 if name in self.entrances else max(wanted, 0)

    def draw(self, painter: Painter, chosen: str, clock: float) -> None:
        names, pixels = list(self.in_view()), int(_SIDE * painter.scale)
        deadline = perf_counter() + _SECONDS_FOR_PICTURES
        pictures = [
            self.pictures.get(self.journey, name, pixels, may_make=perf_counter() < deadline)
            for name in names
        ]
        with painter.clip(self.box):
            for name in names:
                self._draw_doors(painter, name)
            for name, picture in zip(names, pictures, strict=True):
                if picture:
                    painter.image(picture, self.box_of(name), dimmed=name not in self.entrances)
            for name in names:
                self._draw_badges(painter, name, clock)
            painter.outline(self.box_of(chosen).inset(-3), "gold", thickness=2)
        self._draw_more(painter)

    def _draw_doors(self, painter: Painter, name: str) -> None:
        """A door that he has used is a whole passage. Any other is a stub."""
        box, labyrinth = self.box_of(name), self.journey.labyrinth
        for side in self._doors.get(name, ()):
            beyond = self.entrances.get(labyrinth.neighbour(name, side) or "", [])
            is_used = side in self.entrances[name] or side.opposite in beyond
            length, width = ((PITCH - _SIDE) // 2, 8) if is_used else (4, 4)
            reach = (_SIDE + length) // 2
            door = box.centred(*((length, width) if side.dx else (width, length)))
            painter.rect(
                door.moved(int(side.dx) * reach, int(side.dy) * reach), "sand" if is_used else "gold"
            )

    def _draw_badges(self, painter: Painter, name: str, clock: float) -> None:
        box, journey = self.box_of(name), self.journey
        painter.outline(box.inset(-1), "grey" if name in self.entrances else "dusk")
        if name in self._cleared:
            painter.sprite("icon.solved", box.right - 14, box.y - 3)
        if name == journey.labyrinth.goal:
            painter.sprite("jewel", box.x - 2, box.y - 3)
        if self.medals and self.medals.has_any(name):
            medals = self.medals.of(name)
            left = box.centre_x - len(medals) * SIDE // 2
            painter.rect(Box(box.x, box.bottom - SIDE, box.width, SIDE), "ink", 170)
            for number, (medal, is_earned) in enumerate(medals.items()):
                draw_medal(painter, medal, is_earned, left + number * SIDE, box.bottom - SIDE)
        if wanted := self.rooms_wanted(name):
            painter.sprite("icon.lock", box.centre_x - 8, box.y + 8)
            painter.text(str(wanted), box.centre_x, box.y + 25, "gold", align="centre", shadow=True)
        elif name not in self.entrances:
            painter.text("?", box.centre_x, box.y + 9, "silver", size=2, align="centre", shadow=True)
        elif name == journey.room:
            frame = atlas.frame_at("lolo.walk.down", int(clock * 30))
            painter.rect(box.centred(20, 20), "ink", 170)
            painter.sprite("lolo.walk.down", box.centre_x - 8, box.centre_y - 8, frame=frame)

    def _draw_more(self, painter: Painter) -> None:
        """An arrow at each edge that the map goes on beyond."""
        box = self.box
        for middle, (low, high), length, arrows in zip(
            self.centre, self._extent, box[2:], ("←→", "↑↓"), strict=True
        ):
            for arrow, way, beyond in zip(arrows, (-1, 1), (middle - low, high - middle), strict=True):
                if (beyond + 0.5) * PITCH > length / 2 + 1:
                    reach = way * (length / 2 - 8)
                    badge = box.centred(14, 14).moved(*((reach, 0) if arrow in "←→" else (0, reach)))
                    painter.rect(badge, "ink")
                    painter.text(arrow, badge.centre_x, badge.y, "gold", align="centre")
