"""Writes a GIF a frame at a time. Pillow's own `save_all` would hold every frame in memory first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from PIL import GifImagePlugin, Image, ImageChops

from lolo.picture import atlas
from lolo.picture.film import FRAME_MILLISECONDS
from lolo.picture.sprite import Scene
from lolo.picture.stills import Renderer, enlarged

_UNCHANGED = (255, 0, 255)  # stands for the frame before showing through; the palette has nothing near it
_KEEP_FRAME = 1  # the GIF disposal method
_TRAILER = b";"
_SIZE = slice(6, 10)  # where the header has the width and the height
_FIRST_FRAME = b"!\xf9\x04" + bytes([_KEEP_FRAME << 2])  # how its graphic control extension begins


def encode(scenes: Iterable[Scene], scale: int = 1, size: tuple[int, int] | None = None) -> Iterator[bytes]:
    """A looping GIF, piece by piece. Each frame holds only what changed, in a palette of its own.

    Scenes that differ in size are centred in one `size`.
    """
    renderer = Renderer()
    shown: Image.Image | None = None
    patch, corner, frames = Image.new("RGB", (0, 0)), (0, 0), 0
    for scene in scenes:
        picture = renderer.paint(scene)
        if size is not None and picture.size != size:
            room, picture = picture, Image.new("RGB", size, atlas.colour("night"))
            picture.paste(room, ((size[0] - room.width) // 2, (size[1] - room.height) // 2))
        if shown is None:
            yield _header(picture.width * scale, picture.height * scale)
            patch = picture
        elif (box := (change := ImageChops.difference(picture, shown)).getbbox()) is not None:
            yield _frame(patch, corner, frames, scale)
            patch, corner, frames = _changed(picture.crop(box), change.crop(box)), box[:2], 0
        shown = picture
        frames += 1
    yield _frame(patch, corner, frames, scale)
    yield _TRAILER


def is_rendered(path: Path) -> bool:
    """Whether a file begins as `encode`'s do: with a blank palette, then a first frame that is kept."""
    blank = _header(1, 1)
    with path.open("rb") as file:
        head = file.read(len(blank) + len(_FIRST_FRAME))
    return head == blank[: _SIZE.start] + head[_SIZE] + blank[_SIZE.stop :] + _FIRST_FRAME


def _header(width: int, height: int) -> bytes:
    return b"".join(GifImagePlugin.getheader(Image.new("P", (width, height)), info={"loop": 0})[0])


def _changed(picture: Image.Image, change: Image.Image) -> Image.Image:
    # Weights this large make any difference in any channel a full 255.
    mask = change.convert("L", (255, 255, 255, 0))
    patch = Image.new("RGB", picture.size, _UNCHANGED)
    patch.paste(picture, (0, 0), mask)
    # Past a palette's worth, colours are merged, and the stand-in might be too.
    return patch if patch.getcolors(256) else picture


def _frame(patch: Image.Image, corner: tuple[int, int], frames: int, scale: int) -> bytes:
    # With no more colours than a palette holds, this method keeps each exactly.
    indexed = patch.quantize(256, Image.Quantize.MEDIANCUT)
    options: dict[str, Any] = {"duration": frames * FRAME_MILLISECONDS, "disposal": _KEEP_FRAME}
    if indexed.palette is not None and _UNCHANGED in indexed.palette.colors:
        options["transparency"] = indexed.palette.colors[_UNCHANGED]
    offset = corner[0] * scale, corner[1] * scale
    pieces = GifImagePlugin.getdata(enlarged(indexed, scale), offset, include_color_table=True, **options)
    data = b"".join(pieces)
    pieces.clear()  # Pillow's list is in a reference cycle, and would linger
    return data
