"""Small pictures of room files, for the lists of rooms."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from PIL import Image

from lolo.editor import paths
from lolo.editor.document import Document
from lolo.editor.problems import error_text
from lolo.files.mistakes import FileError
from lolo.picture.stills import thumbnail
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

SIDE = 104  # the usual room, at one screen pixel to a pixel of art


class Thumbnail(NamedTuple):
    name: str
    picture: Image.Image | None
    tip: str


class Thumbnails:
    """Rooms are read and painted one a frame, as they come into view."""

    def __init__(self) -> None:
        self._made: dict[tuple[Path, str], Thumbnail] = {}
        self._may_make = True

    def next_frame(self) -> None:
        self._may_make = True

    def of(self, path: Path, theme: str = "") -> Thumbnail:
        if (path, theme) not in self._made:
            if not self._may_make:
                return Thumbnail(path.stem, None, "")
            self._may_make = False
            try:
                document = Document.open(path)
            except FileError as error:
                self._made[path, theme] = Thumbnail(path.name, None, error_text(error))
            else:
                room = document.room
                picture = thumbnail(room, theme or document.theme, size=3 * SIDE, lights_on=True)
                self._made[path, theme] = Thumbnail(
                    room.name or path.stem, picture, f"{room.name}\n{paths.short(path)}"
                )
        return self._made[path, theme]

    def draw(self, painter: Painter, path: Path, box: Box, theme: str = "") -> Thumbnail:
        made = self.of(path, theme)
        if made.picture:
            painter.image(made.picture, box)
        elif made.tip:
            painter.sprite("icon.cross", box.centre_x - 8, box.centre_y - 18)
            painter.text("Cannot be read", box.centre_x, box.centre_y, "grey", align="centre")
        return made
