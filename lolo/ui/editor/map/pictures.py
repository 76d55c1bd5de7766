"""The small pictures of a map's rooms, painted a few in each frame."""

from __future__ import annotations

from dataclasses import dataclass
from time import perf_counter

from PIL import Image

from lolo.editor.map_document import MapDocument
from lolo.picture.stills import thumbnail
from lolo.rules.room import Room
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.quads import pack_quad

_SECONDS_A_FRAME = 0.003
_LARGEST = 208  # pixels: the usual room at full size


@dataclass(eq=False)
class _Picture:
    room: Room
    size: int
    image: Image.Image


class RoomPictures:
    """They lie on the painter's one sheet, so that hundreds are drawn in one batch."""

    def __init__(self, document: MapDocument) -> None:
        self._document = document
        self._made: dict[str, _Picture] = {}
        self._spent = 0.0

    def next_frame(self) -> None:
        self._spent = 0.0

    def draw(self, painter: Painter, file: str, box: Box, alpha: int = 255) -> None:
        """Until there is time to paint it, an older picture stands in, or none."""
        room, picture = self._document.draft.rooms.get(file), self._made.get(file)
        size = min(max(round(box.width * painter.scale), 1), _LARGEST)
        is_stale = picture is None or picture.room is not room or picture.size != size
        if room and is_stale and self._spent < _SECONDS_A_FRAME:
            began = perf_counter()
            image = thumbnail(room, self._document.theme_of(file), size, lights_on=True)
            picture = self._made[file] = _Picture(room, size, image.convert("RGBA"))
            self._spent += perf_counter() - began
        if picture is None:
            painter.rect(box, "dusk", alpha)
            return
        image = picture.image
        region = painter.quads.region(picture, lambda: image)
        scale = box.width / max(image.size)
        if image.width != image.height:
            painter.rect(box, "dusk", alpha)
            box = box.centred(image.width * scale, image.height * scale)
        painter.quads.queue += pack_quad(*box, *region, 255, 255, 255, alpha)
