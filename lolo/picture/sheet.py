"""Many rooms on one page, each over its name."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import isqrt
from typing import NamedTuple

from PIL import Image

from lolo.picture import atlas
from lolo.picture.stills import enlarged

MAX_PIXELS = 64_000_000
_GAP = 8


class SheetTooLargeError(ValueError):
    pass


class Sheet(NamedTuple):
    """A blank page, and the top-left corner of each picture before scaling."""

    page: Image.Image
    scale: int
    corners: list[tuple[int, int]]

    def place(self, index: int, picture: Image.Image, caption: Image.Image) -> None:
        """The caption is already at the sheet's scale, since text can be finer than the art."""
        x, y = (length * self.scale for length in self.corners[index])
        self.page.paste(enlarged(picture, self.scale), (x, y))
        left = x + (picture.width * self.scale - caption.width) // 2
        self.page.paste(caption, (left, y + (picture.height + 1) * self.scale), caption)


def lay_out(sizes: Sequence[tuple[int, int]], scale: int) -> Sheet:
    """A page for pictures of these sizes, in reading order, about as many across as down."""
    columns = isqrt(len(sizes) - 1) + 1
    lines = [sizes[first : first + columns] for first in range(0, len(sizes), columns)]
    widths = [max(width for width, _ in sizes[column::columns]) for column in range(columns)]
    heights = [max(height for _, height in line) + atlas.font_metrics().height for line in lines]
    lefts = list(accumulate((width + _GAP for width in widths), initial=_GAP))
    tops = list(accumulate((height + _GAP for height in heights), initial=_GAP))
    corners = [(lefts[index % columns], tops[index // columns]) for index in range(len(sizes))]
    return Sheet(blank_page(lefts[-1], tops[-1], scale), scale, corners)


def blank_page(width: int, height: int, scale: int) -> Image.Image:
    width, height = width * scale, height * scale
    if width * height > MAX_PIXELS:
        raise SheetTooLargeError(
            f"this sheet would be {width:,} x {height:,} pixels, and the limit is {MAX_PIXELS:,} in all"
        )
    return Image.new("RGB", (width, height), atlas.colour("night"))
