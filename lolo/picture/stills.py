"""Draws scenes with Pillow, which needs no display."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.drafts import DraftPicture
from lolo.picture.fog_of_war import DARKNESS, is_mask
from lolo.picture.sprite import OPAQUE, Layer, Mark, Scene, Sprite
from lolo.rules.geometry import TILE
from lolo.rules.kinds import LOLO
from lolo.rules.room import Room
from lolo.rules.state import start


class Renderer:
    """Draws one scene after another, reusing the image of the ground while that is unchanged."""

    def __init__(self) -> None:
        self._theme = ""
        self._layers: list[Layer] = []
        self._still = self._ground = Image.new("RGB", (0, 0))

    def paint(self, scene: Scene) -> Image.Image:
        """One pixel for each of the room's. A file has no comfort switches, so no flash or shake."""
        box, theme = scene.box, scene.theme
        if theme != self._theme or scene.ground[:1] != self._layers[:1]:
            self._still = Image.new("RGB", (box.right - box.left, box.bottom - box.top))
            _draw(self._still, scene.ground[0], theme)
        if theme != self._theme or scene.ground != self._layers:
            self._ground = self._still.copy()
            for layer in scene.ground[1:]:
                _draw(self._ground, layer, theme)
        self._theme, self._layers = theme, scene.ground
        picture = self._ground.copy()
        _draw(picture, scene.marks, theme)
        if (fog := scene.fog_of_war) is not None:
            picture.paste(DARKNESS if is_mask(fog) else fog, (0, 0), fog)
        _draw(picture, scene.above, theme)
        return picture


def paint(scene: Scene) -> Image.Image:
    return Renderer().paint(scene)


def enlarged(picture: Image.Image, scale: int) -> Image.Image:
    return picture.resize((picture.width * scale, picture.height * scale), Image.Resampling.NEAREST)


def thumbnail(
    room: Room, theme: str = atlas.DEFAULT_THEME, size: int | None = None, lights_on: bool = False
) -> Image.Image:
    """The room at its start, no larger than `size` either way. Darkness and fog stay, unless `lights_on`."""
    if lights_on or room.sight == "lit" or not any(tile.thing is LOLO for _, _, tile in room.tiles()):
        picture = paint(DraftPicture(room, theme).scene())
    else:
        picture = paint(Animation(theme).scene(start(room)))
    if size is not None:
        picture.thumbnail((size, size), Image.Resampling.BOX)
    return picture


def _draw(picture: Image.Image, marks: Iterable[Mark], theme: str) -> None:
    for mark in marks:
        x, y = mark.x + TILE, mark.y + TILE
        if isinstance(mark, Sprite):
            colours, mask = _cut_out(mark.name, mark.frame, mark.alpha, theme)
            picture.paste(colours, (x, y, x + colours.width, y + colours.height), mask)
        elif mark.width > 0 and mark.height > 0:
            mask = None if mark.alpha == OPAQUE else Image.new("L", (mark.width, mark.height), mark.alpha)
            picture.paste(atlas.colour(mark.colour, theme), (x, y, x + mark.width, y + mark.height), mask)


@lru_cache(maxsize=4096)
def _cut_out(name: str, frame: int, alpha: int, theme: str) -> tuple[Image.Image, Image.Image | None]:
    """A sprite's colours, and its mask unless it is opaque."""
    image = atlas.image(name, frame, theme)
    mask = image.getchannel("A")
    if alpha != OPAQUE:
        mask = mask.point([value * alpha // OPAQUE for value in range(256)])
    return image.convert("RGB"), None if mask.getextrema() == (OPAQUE, OPAQUE) else mask
