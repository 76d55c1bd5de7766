"""Draws a scene into any box, with the same whole number of screen pixels for each pixel of art."""

from __future__ import annotations

from collections.abc import Iterable

from arcade.gl import Framebuffer, Texture2D
from PIL import Image

from lolo.picture.fog_of_war import DARKNESS, is_mask
from lolo.picture.sprite import Fill, Layer, Mark, Scene
from lolo.rules.geometry import TILE, Rect
from lolo.ui.toolkit.box import Box, Point
from lolo.ui.toolkit.painter import Painter, rgb
from lolo.ui.toolkit.quads import Quads, pack_quad

LARGEST_SCALE = 2.0
_KEPT_MARKS = 16384
_SPARE_LAYERS = 128


def fitted(painter: Painter, room: Rect, box: Box, largest: float = LARGEST_SCALE) -> Box:
    """Where a room, walls and all, goes in the middle of `box`."""
    width, height = int(room.right - room.left), int(room.bottom - room.top)
    scale = painter.crisp(min(box.width / width, box.height / height, largest))
    return box.centred(width * scale, height * scale)


class RoomView:
    """The scene is drawn at the art's own size and then enlarged once, which is far cheaper to fill."""

    def __init__(self) -> None:
        self.area = Box(0, 0, 1, 1)
        """Where the last scene was drawn."""
        self.scale = 1.0
        """Stage units to a pixel of art."""
        self._corner = (-TILE, -TILE)
        self._canvas: Framebuffer | None = None
        self._drawn: tuple[bytes, Image.Image | None, bytes] | None = None
        self._floor: tuple[bytes, Framebuffer] | None = None
        self._fog_of_war: tuple[Image.Image, Texture2D] | None = None
        self._packed_for: tuple[int, str] | None = None
        self._marks: dict[Mark, bytes] = {}
        self._layers: dict[int, tuple[Layer, bytes]] = {}

    def to_stage(self, x: float, y: float) -> Point:
        return (
            self.area.x + (x - self._corner[0]) * self.scale,
            self.area.y + (y - self._corner[1]) * self.scale,
        )

    def to_room(self, x: float, y: float) -> tuple[int, int]:
        """The rules' pixel at a point on the stage; it may lie outside the room."""
        return (
            int((x - self.area.x) // self.scale) + self._corner[0],
            int((y - self.area.y) // self.scale) + self._corner[1],
        )

    def tile_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row at a point on the stage; the top and left walls are at -1."""
        across, down = self.to_room(x, y)
        return across // TILE, down // TILE

    def tile_box(self, column: float, row: float, columns: float = 1, rows: float = 1) -> Box:
        side = TILE * self.scale
        return Box(*self.to_stage(column * TILE, row * TILE), columns * side, rows * side)

    def draw(
        self,
        painter: Painter,
        scene: Scene,
        box: Box,
        *,
        largest: float = LARGEST_SCALE,
        flashes: bool = True,
        shake: bool = True,
    ) -> None:
        self.prepare(painter, scene, box, largest)
        across, down = scene.shake if shake else (0, 0)
        shown = self.area.moved(across * self.scale, down * self.scale)
        self.show(painter, shown)
        if flashes and scene.flash:
            painter.rect(shown, "white", scene.flash)

    def prepare(self, painter: Painter, scene: Scene, box: Box, largest: float) -> None:
        """Draws a scene off the stage, and works out its `area`."""
        size = int(scene.box.right - scene.box.left), int(scene.box.bottom - scene.box.top)
        self.area = fitted(painter, scene.box, box, largest)
        self.scale = self.area.width / size[0]
        self._corner = scene.box.left, scene.box.top
        quads = painter.quads
        if self._canvas is None or self._canvas.size != size:
            self._canvas, self._drawn, self._floor = quads.canvas(size), None, (b"", quads.canvas(size))
            # Only a room too large for its box is ever shrunk, and then no pixel may go missing.
            self._canvas.color_attachments[0].filter = (quads.context.LINEAR, quads.context.NEAREST)
        floor, below, above = self._pack(painter, scene)
        origin = -int(scene.box.left), -int(scene.box.top)
        assert self._floor is not None
        if floor != self._floor[0]:
            self._floor, self._drawn = (floor, self._floor[1]), None
            quads.aim(self._floor[1], size, 1, *origin)
            quads.clear(rgb("ink"))
            quads.queue += floor
        drawn = self._drawn
        if drawn is None or drawn[1] is not scene.fog_of_war or (drawn[0], drawn[2]) != (below, above):
            self._drawn = below, scene.fog_of_war, above
            quads.aim(self._canvas, size, 1, *origin)
            quads.copy(self._floor[1])
            quads.queue += below
            if scene.fog_of_war is not None:
                self._draw_fog(quads, scene.fog_of_war)
            quads.queue += above
            painter.resume()

    def show(self, painter: Painter, box: Box) -> None:
        """Puts the scene that was last prepared on the stage."""
        assert self._canvas is not None
        painter.canvas(self._canvas, box)

    def _draw_fog(self, quads: Quads, image: Image.Image) -> None:
        before, texture = self._fog_of_war or (None, None)
        if before is None or texture is None or (before.size, before.mode) != (image.size, image.mode):
            texture = quads.mask(image.size) if is_mask(image) else quads.texture(image.size)
        if before is not image:
            texture.write(image.tobytes("raw", "L" if is_mask(image) else "RGBA"))
        self._fog_of_war = image, texture
        tint = DARKNESS if is_mask(image) else (255, 255, 255)
        quads.draw_now(texture, pack_quad(*self._corner, *image.size, 0, 0, *image.size, *tint, 255))

    def _pack(self, painter: Painter, scene: Scene) -> tuple[bytes, bytes, bytes]:
        """The quads of the first layer of ground, of the rest below the fog of war, and of those above it."""
        while True:
            wanted = painter.quads.generation, scene.theme
            if self._packed_for != wanted:
                self._packed_for, self._marks, self._layers, self._drawn = wanted, {}, {}, None
                self._floor = self._floor and (b"", self._floor[1])
            if len(self._marks) > _KEPT_MARKS:
                self._marks = {}
            if len(self._layers) > len(scene.ground) + _SPARE_LAYERS:
                shown = set(map(id, scene.ground))
                self._layers = {key: kept for key, kept in self._layers.items() if key in shown}
            for layer in scene.ground:
                if id(layer) not in self._layers:
                    self._layers[id(layer)] = layer, self._quads(painter, layer, scene.theme)
            floor, *ground = [self._layers[id(layer)][1] for layer in scene.ground]
            marks, above = (self._quads(painter, each, scene.theme) for each in (scene.marks, scene.above))
            if painter.quads.generation == wanted[0]:  # else the sheet was emptied halfway through
                return floor, b"".join([*ground, marks]), above

    def _quads(self, painter: Painter, marks: Iterable[Mark], theme: str) -> bytes:
        known = self._marks
        return b"".join([known.get(mark) or self._quad(painter, mark, theme) for mark in marks])

    def _quad(self, painter: Painter, mark: Mark, theme: str) -> bytes:
        if isinstance(mark, Fill):
            quad = pack_quad(*mark[:4], *painter.plain(), *rgb(mark.colour, theme), mark.alpha)
        else:
            region = painter.region(mark.name, mark.frame, theme)
            quad = pack_quad(mark.x, mark.y, *region[2:], *region, 255, 255, 255, mark.alpha)
        self._marks[mark] = quad
        return quad
