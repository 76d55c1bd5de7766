"""What a picture is made of. The window and Pillow both draw a Scene, so they cannot disagree.

Positions are the rules' pixels, so the wall begins one tile above and to the left of the origin.
"""

from __future__ import annotations

from typing import NamedTuple

from PIL import Image

from lolo.picture import atlas
from lolo.rules.geometry import TILE, Rect
from lolo.rules.room import Room

OPAQUE = 255


class Sprite(NamedTuple):
    """One frame from the atlas, placed by its top-left corner."""

    name: str
    x: int
    y: int
    frame: int = 0
    alpha: int = OPAQUE


class Fill(NamedTuple):
    """A rectangle in one of the palette's colours."""

    x: int
    y: int
    width: int
    height: int
    colour: str
    alpha: int = OPAQUE


Mark = Sprite | Fill
Layer = tuple[Mark, ...]


class Scene(NamedTuple):
    """Drawn in the order of its fields. A layer or an image stays the same object while it looks the same."""

    box: Rect
    theme: str
    ground: list[Layer]  # the first is opaque, and changes only when the tiles do
    marks: list[Mark]
    fog_of_war: Image.Image | None  # the fog, or a mask of the darkness, as large as the box
    above: list[Mark]  # what shows through it
    flash: int = 0  # how much white lies over it all; this and the shake are the player's to switch off
    shake: tuple[int, int] = (0, 0)


def box_of(room: Room) -> Rect:
    """The room with its walls."""
    return Rect(-TILE, -TILE, (room.width + 1) * TILE, (room.height + 1) * TILE)


def size_of(room: Room) -> tuple[int, int]:
    box = box_of(room)
    return box.right - box.left, box.bottom - box.top


def theme_or_default(name: str | None) -> str:
    return name if name is not None and name in atlas.themes() else atlas.DEFAULT_THEME


def looping(name: str, x: int, y: int, clock: int, alpha: int = OPAQUE) -> Sprite:
    return Sprite(name, x, y, atlas.frame_at(name, clock), alpha)


def once(name: str, x: int, y: int, age: int, ticks: int) -> Sprite:
    """A sprite whose frames are spread over so many ticks, and which then rests on its last."""
    frames = atlas.frame_count(name)
    return Sprite(name, x, y, min(age * frames // ticks, frames - 1))


def variant(name: str, column: int, row: int) -> int:
    """The frame for one tile: scattered, so that no pattern shows, but the same every time."""
    return ((column * 73856093 ^ row * 19349663) >> 7) % atlas.frame_count(name)


def fill(area: Rect, colour: str, alpha: int = OPAQUE) -> Fill:
    return Fill(area.left, area.top, area.right - area.left, area.bottom - area.top, colour, alpha)


def outline(area: Rect, colour: str, alpha: int = OPAQUE) -> list[Mark]:
    width, height = area.right - area.left, area.bottom - area.top
    return [
        Fill(area.left, area.top, width, 1, colour, alpha),
        Fill(area.left, area.bottom - 1, width, 1, colour, alpha),
        Fill(area.left, area.top + 1, 1, height - 2, colour, alpha),
        Fill(area.right - 1, area.top + 1, 1, height - 2, colour, alpha),
    ]
