"""Darkness and fog, as images with one pixel for each of the room's, so that they are right at any scale."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image, ImageChops

from lolo.picture import atlas
from lolo.picture.lighting import Glow
from lolo.picture.sprite import Layer, fill, variant
from lolo.rules.geometry import TILE

DARKNESS = (9, 7, 18)  # deeper than the ink round the room, so that its extent still shows
_DIMMED = 140
_WARMTH = 38
_FEATHER = 4  # the fog's rim thins out in blocks of this many pixels


def darkness(glow: Glow) -> Image.Image:
    """A mask of where DARKNESS lies."""
    return Image.frombytes(
        "1", (glow.box.right - glow.box.left, len(glow.rows)), glow.bitmap(), "raw", "1;IR"
    )


@lru_cache(maxsize=4)
def warmth(lamplight: Glow) -> Layer:
    """A tint on the ground that lamps light, so that their shadows show even where a hero can see."""
    return tuple([fill(area, "gold", _WARMTH) for area in lamplight.areas()])


def is_mask(image: Image.Image) -> bool:
    """Darkness is redrawn on every frame, so it is only a mask. Fog has colours of its own."""
    return image.mode == "1"


def thinned(image: Image.Image, alpha: int) -> Image.Image:
    """Darkness or fog that is nowhere more opaque than `alpha`."""
    thin = Image.new("RGBA", image.size, DARKNESS) if is_mask(image) else image.copy()
    opacity = image.convert("L") if is_mask(image) else image.getchannel("A")
    thin.putalpha(opacity.point(lambda each: each * alpha // 255))
    return thin


@lru_cache(maxsize=4)
def fog(columns: int, rows: int, in_sight: int, seen: int) -> Image.Image:
    """Cloud over the tiles never seen, and a shade over those out of sight. Each is a bit for each tile."""
    size = columns * TILE, rows * TILE
    image = Image.new("RGBA", size, atlas.colour("ink"))
    image.putalpha(_missing(in_sight, columns, rows, _DIMMED).resize(size, Image.Resampling.NEAREST))
    unseen = _missing(seen, columns, rows, 255)
    blocks = size[0] // _FEATHER, size[1] // _FEATHER
    # The rim spills only outward, so an unseen tile stays wholly covered.
    thickness = ImageChops.lighter(
        unseen.resize(blocks, Image.Resampling.NEAREST), unseen.resize(blocks, Image.Resampling.BILINEAR)
    )
    cloud = _cloud(columns, rows).copy()
    cloud.putalpha(thickness.resize(size, Image.Resampling.NEAREST))
    return Image.alpha_composite(image, cloud)


def _missing(tiles: int, columns: int, rows: int, value: int) -> Image.Image:
    """A pixel for each tile: `value` where its bit is clear."""
    digits = f"{tiles:0{columns * rows}b}"[::-1].encode()
    return Image.frombytes("L", (columns, rows), digits.translate(bytes.maketrans(b"01", bytes((value, 0)))))


@lru_cache(maxsize=2)
def _cloud(columns: int, rows: int) -> Image.Image:
    cloud = Image.new("RGBA", (columns * TILE, rows * TILE))
    for row in range(rows):
        for column in range(columns):
            cloud.paste(atlas.image("fog", variant("fog", column, row)), (column * TILE, row * TILE))
    return cloud
