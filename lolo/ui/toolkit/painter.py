"""What a screen draws with. Later calls cover earlier ones; positions are top-left corners on the stage."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from math import ceil
from typing import Literal

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Texture2D
from PIL import Image
from pyglet import gl

from lolo.picture import atlas, lettering
from lolo.picture.lettering import LINE
from lolo.play.input.controls import is_pad, key_label
from lolo.ui.toolkit.box import STAGE, Box, Point
from lolo.ui.toolkit.quads import Quads, Region, pack_quad

Colour = str | tuple[int, int, int]
"""A name from the palette in `sprites/atlas.toml`, or red, green and blue."""
Align = Literal["left", "centre", "right"]

KEY_HEIGHT = 16
_BORDER = 4  # of a nine-slice sprite
_BROAD = 2600  # square units: more than any border of a panel
_GROUND = 8  # pixels at the foot of a backdrop, where Lolo stands
_TINTS = {False: (255, 255, 255), True: (76, 70, 96)}  # of an image, by whether it is dimmed
_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}


@cache
def rgb(colour: Colour, theme: str = atlas.DEFAULT_THEME) -> tuple[int, int, int]:
    return atlas.colour(colour, theme) if isinstance(colour, str) else colour


def fit_scale(fit: float) -> float:
    """The largest whole scale within `fit`, or `fit` itself where not even 1 does."""
    return int(fit + 1e-6) or fit


def stage_scale(fit: float) -> float:
    """Whole from 2 up. Below that it goes by eighths, since falling to 1 would halve the text."""
    return int(fit * 8 + 1e-6) / 8 if 1 < fit < 2 else fit_scale(fit)


@lru_cache(maxsize=256)
def key_width(key: str) -> int:
    return KEY_HEIGHT if _pad_icon(key) else max(lettering.width(key_label(key)) + 9, KEY_HEIGHT)


@lru_cache(maxsize=256)
def _pad_icon(key: str) -> str | None:
    name = "icon." + key.replace(" ", ".")
    return name if is_pad(key) and atlas.has(name) else None


def _white() -> Image.Image:
    return Image.new("RGBA", (3, 3), "white")


class Painter:
    """Draws sprites, panels and text on the stage, which it scales to fit the window."""

    def __init__(self, context: ArcadeContext) -> None:
        self.quads = Quads(context)
        self.scale: float = 1
        """Screen pixels to a unit."""
        self.bounds = STAGE
        """The whole window, which is at least the stage and has it in the middle."""
        self.size = (1, 1)
        self._origin = (0, 0)
        self._target: Framebuffer = context.screen
        self._shift: Point = (0, 0)
        self._images: dict[int, tuple[Image.Image, Texture2D]] = {}
        self._last_images: dict[int, tuple[Image.Image, Texture2D]] = {}

    def resize(self, width: int, height: int) -> None:
        width, height = self.size = max(width, 1), max(height, 1)
        scale = self.scale = stage_scale(min(width / STAGE.width, height / STAGE.height))
        x, y = self._origin = int(width - STAGE.width * scale) // 2, int(height - STAGE.height * scale) // 2
        self.bounds = Box(-x / scale, -y / scale, width / scale, height / scale)

    def to_stage(self, x: float, y: float) -> Point:
        """The stage position of a screen pixel, counted from the window's top left."""
        return (x - self._origin[0]) / self.scale, (y - self._origin[1]) / self.scale

    def begin(self, target: Framebuffer) -> None:
        self._target = target
        self._last_images, self._images = self._images, {}
        self.resume()
        self.quads.clear(rgb("ink"))

    @property
    def is_shifted(self) -> bool:
        return self._shift != (0, 0)

    def resume(self) -> None:
        """Aims at the stage again, after drawing somewhere else."""
        x, y = (origin + shift * self.scale for origin, shift in zip(self._origin, self._shift, strict=True))
        self.quads.aim(self._target, self.size, self.scale, round(x), round(y))

    @contextmanager
    def onto(self, canvas: Framebuffer) -> Iterator[None]:
        """Draws on a canvas of the window's size instead, unshifted."""
        before = self._target, self._shift
        self._target, self._shift = canvas, (0, 0)
        self.resume()
        self.quads.clear(rgb("ink"))
        try:
            yield
        finally:
            self._target, self._shift = before
            self.resume()

    @contextmanager
    def shifted(self, across: float, down: float) -> Iterator[None]:
        before = self._shift
        self._shift = (before[0] + across, before[1] + down)
        self.resume()
        try:
            yield
        finally:
            self._shift = before
            self.resume()

    @contextmanager
    def clip(self, box: Box) -> Iterator[None]:
        """Shows only what falls inside `box`."""
        left, top, right, bottom = (
            round(edge * self.scale + self._origin[axis] + self._shift[axis] * self.scale)
            for edge, axis in ((box.x, 0), (box.y, 1), (box.right, 0), (box.bottom, 1))
        )
        self.quads.flush()
        # In pixels: arcade's own scissor would multiply them by the display's scale again.
        gl.glScissor(left, self.size[1] - bottom, max(right - left, 0), max(bottom - top, 0))
        try:
            yield
        finally:
            self.quads.flush()
            gl.glScissor(0, 0, *self.size)

    def crisp(self, scale: float) -> float:
        """The nearest scale, not above `scale`, at which each pixel of art is a whole number on screen."""
        return fit_scale(scale * self.scale) / self.scale

    def plain(self) -> Region:
        """A white part of the sheet."""
        x, y, _, _ = self.quads.region("white", _white)
        return x + 1, y + 1, 1, 1

    def rect(self, box: Box, colour: Colour, alpha: int = 255) -> None:
        region = self.plain()
        self._fill(pack_quad(*box, *region, *rgb(colour), alpha), box.width * box.height)

    def _fill(self, quad: bytes, area: float) -> None:
        if area > _BROAD:
            self.quads.add_broad(quad)
        else:
            self.quads.queue += quad

    def outline(self, box: Box, colour: Colour, alpha: int = 255, thickness: float = 1) -> None:
        x, y, width, height = box
        inner = height - 2 * thickness
        self.rect(Box(x, y, width, thickness), colour, alpha)
        self.rect(Box(x, box.bottom - thickness, width, thickness), colour, alpha)
        self.rect(Box(x, y + thickness, thickness, inner), colour, alpha)
        self.rect(Box(box.right - thickness, y + thickness, thickness, inner), colour, alpha)

    def dim(self, alpha: int = 170) -> None:
        """Darkens all that is drawn so far."""
        self.rect(self.bounds, "ink", alpha)

    def region(self, name: str, frame: int = 0, theme: str = atlas.DEFAULT_THEME) -> Region:
        frame = frame and frame % atlas.frame_count(name)
        return self.quads.region((name, frame, theme), lambda: atlas.image(name, frame, theme))

    def sprite(
        self,
        name: str,
        x: float,
        y: float,
        *,
        frame: int = 0,
        scale: float = 1,
        tint: Colour = (255, 255, 255),
        alpha: int = 255,
        theme: str = atlas.DEFAULT_THEME,
    ) -> None:
        region = self.region(name, frame, theme)
        if scale != 1:
            wanted, scale = scale, self.crisp(scale)
            x, y = x + region[2] * (wanted - scale) // 2, y + region[3] * (wanted - scale) // 2
        self.quads.queue += pack_quad(x, y, region[2] * scale, region[3] * scale, *region, *rgb(tint), alpha)

    def backdrop(self, name: str, tint: Colour = (255, 255, 255)) -> None:
        """Covers the whole window with a sprite, losing a little at the edges, and sky before ground."""
        region = self.region(name)
        cover = max(self.size[0] / region[2], self.size[1] / region[3])
        scale = (cover if self.scale % 1 else ceil(cover)) / self.scale
        spare = self.bounds.width - region[2] * scale, self.bounds.height - region[3] * scale
        lift = min(-spare[1] / 2, _GROUND * scale)
        box = self.bounds.inset(spare[0] / 2, spare[1] / 2).moved(0, -lift)
        self.quads.add_broad(pack_quad(*box, *region, *rgb(tint), 255))

    def panel(self, box: Box, name: str = "ui.panel", *, frame: int = 0, alpha: int = 255) -> None:
        """Stretches a nine-slice sprite over `box`."""
        for quad, area in _nine_slices(box, self.region(name, frame), alpha):
            self._fill(quad, area)

    def image(self, image: Image.Image, box: Box, *, dimmed: bool = False) -> Box:
        """Draws a Pillow image in the middle of `box`, as large as it crisply fits, and says where.

        It is sent to the graphics card once for as long as every frame draws it, so never change one.
        """
        entry = self._images.get(id(image)) or self._last_images.get(id(image))
        if entry is None:
            entry = image, self.quads.texture(image.size, image.convert("RGBA").tobytes())
            entry[1].filter = (self.quads.context.LINEAR, self.quads.context.NEAREST)
        self._images[id(image)] = entry
        box = self._fitted(image, box)
        quad = pack_quad(*box, 0, 0, *image.size, *_TINTS[dimmed], 255)
        self.quads.draw_now(entry[1], quad, blend=image.has_transparency_data)
        return box

    def thumbnail(self, key: Hashable, image: Image.Image, box: Box, *, dimmed: bool = False) -> None:
        """Like `image`, for many small ones at once: each is kept in the sheet under its `key`."""
        region = self.quads.region(key, lambda: image.convert("RGBA"))
        self.quads.add_broad(pack_quad(*self._fitted(image, box), *region, *_TINTS[dimmed], 255))

    def _fitted(self, image: Image.Image, box: Box) -> Box:
        scale = self.crisp(min(box.width / image.width, box.height / image.height))
        return box.centred(image.width * scale, image.height * scale)

    def canvas(self, canvas: Framebuffer, box: Box, alpha: int = 255) -> None:
        """Draws what was drawn on another framebuffer."""
        width, height = canvas.size
        quad = pack_quad(*box, 0, height, width, -height, 255, 255, 255, alpha)
        self.quads.draw_now(canvas.color_attachments[0], quad, blend=alpha < 255)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = "white",
        *,
        size: int = 1,
        align: Align = "left",
        fit: float | None = None,
        alpha: int = 255,
        shadow: bool = False,
    ) -> float:
        """Draws one line, cut short with … if wider than `fit`, and returns its width."""
        if fit is not None:
            text = lettering.shortened(text, fit / size)
        if not text:
            return 0
        width = lettering.width(text) * size
        x -= int(width * _SHARE[align])
        fine = 1 if lettering.in_pixel_font(text) else ceil(self.scale * size)
        region = self.quads.region((text, fine), lambda: lettering.image(text, fine))
        wide, tall = region[2] * size / fine, region[3] * size / fine
        if shadow:
            self.quads.queue += pack_quad(x + size, y + size, wide, tall, *region, *rgb("ink"), alpha)
        self.quads.queue += pack_quad(x, y, wide, tall, *region, *rgb(colour), alpha)
        return width

    def paragraph(
        self, text: str, box: Box, colour: Colour = "white", *, size: int = 1, align: Align = "left"
    ) -> float:
        """Draws as much wrapped text as `box` holds, and returns the height that it took."""
        lines = lettering.wrapped(text, box.width / size, max(int(box.height // (LINE * size)), 1))
        x = box.x + int(box.width * _SHARE[align])
        for number, line in enumerate(lines):
            self.text(line, x, box.y + number * LINE * size, colour, size=size, align=align)
        return len(lines) * LINE * size

    def key_cap(self, key: str, x: float, y: float, *, pressed: bool = False, alpha: int = 255) -> int:
        """Draws a key ("z", "ctrl+s", "pad a"), KEY_HEIGHT high, and returns its width."""
        width = key_width(key)
        if icon := _pad_icon(key):
            self.sprite(icon, x, y + pressed, alpha=alpha)
        else:
            self.panel(Box(x, y, width, KEY_HEIGHT), "ui.key.pressed" if pressed else "ui.key", alpha=alpha)
            label = key_label(key)
            self.text(label, x + (width - lettering.width(label)) // 2, y + pressed, "ink", alpha=alpha)
        return width

    def key_hint(self, key: str, words: str, x: float, y: float, colour: Colour = "silver") -> float:
        """Draws a key with what it does beside it, and returns the width of both."""
        width = self.key_cap(key, x, y) + 4
        return width + self.text(words, x + width, y + 1, colour)


@lru_cache(maxsize=512)
def _nine_slices(box: Box, region: Region, alpha: int) -> list[tuple[bytes, float]]:
    """Each quad, with its area."""
    left, top, width, height = region
    return [
        (pack_quad(x, y, wide, tall, u, v, u_size, v_size, 255, 255, 255, alpha), wide * tall)
        for y, tall, v, v_size in _slices(box.y, box.height, top, height)
        for x, wide, u, u_size in _slices(box.x, box.width, left, width)
    ]


def _slices(start: float, length: float, texel: int, texels: int) -> list[tuple[float, float, int, int]]:
    return [
        (start, _BORDER, texel, _BORDER),
        (start + _BORDER, length - 2 * _BORDER, texel + _BORDER, texels - 2 * _BORDER),
        (start + length - _BORDER, _BORDER, texel + texels - _BORDER, _BORDER),
    ]
