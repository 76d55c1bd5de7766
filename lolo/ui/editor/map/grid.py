"""Where a map's places lie on the stage, as it is fitted, zoomed and panned."""

from __future__ import annotations

from math import floor

from lolo.editor.shapes import Area, Cell
from lolo.rules.geometry import DOWN, LEFT, RIGHT, UP, Direction
from lolo.ui.toolkit.box import Box, Point

_PITCHES = (4, 132)  # the least and the most, from one place to the next
_LARGEST_FIT = 104
_MARGIN = 1.6  # places, to show where a room can be added
_ROOM = 0.72  # of the pitch; the rest is for doors and names


class Grid:
    def __init__(self, box: Box) -> None:
        self.box = box
        self.pitch = float(_LARGEST_FIT)
        self._origin: Point = box.x, box.y

    def fit(self, area: Area) -> None:
        box = self.box
        pitch = min(box.width / (area.width + _MARGIN), box.height / (area.height + _MARGIN), _LARGEST_FIT)
        self.pitch = max(floor(pitch), _PITCHES[0])
        self._origin = (
            round(box.centre_x - (area.left + area.width / 2) * self.pitch),
            round(box.centre_y - (area.top + area.height / 2) * self.pitch),
        )

    def zoom(self, steps: float, x: float, y: float) -> None:
        """About a point, which stays where it is."""
        before, self.pitch = self.pitch, min(max(self.pitch * 1.25**steps, _PITCHES[0]), _PITCHES[1])
        grown = self.pitch / before
        self._origin = x - (x - self._origin[0]) * grown, y - (y - self._origin[1]) * grown

    def pan(self, across: float, down: float) -> None:
        self._origin = self._origin[0] + across, self._origin[1] + down

    def bring_into_view(self, place: Cell) -> None:
        room = self.room_box(place)
        shown = room.kept_in(self.box)
        self.pan(shown.x - room.x, shown.y - room.y)

    @property
    def side(self) -> float:
        """Of a room's picture."""
        return round(self.pitch * _ROOM)

    @property
    def in_view(self) -> Area:
        return Area.between(
            self.place_at(self.box.x, self.box.y), self.place_at(self.box.right, self.box.bottom)
        )

    def room_box(self, place: Cell) -> Box:
        side, pitch = self.side, self.pitch
        x, y = self._origin[0] + (place[0] + 0.5) * pitch, self._origin[1] + (place[1] + 0.5) * pitch
        return Box(round(x - side / 2), round(y - side / 2), side, side)

    def door_box(self, room: Box, side: Direction) -> Box:
        """A room's half of the passage to the next place."""
        length, width = (self.pitch - room.width) / 2 + 0.5, max(room.width // 7, 1)
        across, down = room.x + (room.width - width) / 2, room.y + (room.height - width) / 2
        if side.dx:
            return Box(room.right if side.dx > 0 else room.x - length, down, length, width)
        return Box(across, room.bottom if side.dy > 0 else room.y - length, width, length)

    def place_at(self, x: float, y: float) -> Cell:
        return floor((x - self._origin[0]) / self.pitch), floor((y - self._origin[1]) / self.pitch)

    def side_at(self, x: float, y: float) -> Direction | None:
        """The side of `place_at` on whose passage a point lies, if it does."""
        room = self.room_box(self.place_at(x, y))
        across, down = x - room.centre_x, y - room.centre_y
        if room.contains(x, y) or min(abs(across), abs(down)) > room.width / 4:
            return None
        if abs(across) > abs(down):
            return RIGHT if across > 0 else LEFT
        return DOWN if down > 0 else UP
