"""The only OpenGL in the game: textured rectangles, gathered into as few draw calls as possible."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from struct import Struct

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Framebuffer, Program, Texture2D
from PIL import Image
from pyglet import gl

Region = tuple[int, int, int, int]

# Where it goes (x, y, width, height), the texels that it shows (likewise), and its tint.
pack_quad = Struct("8f4B").pack
QUAD_BYTES = 36
SHEET_SIZE = 2048

_VERTEX = """
#version 330
uniform vec4 view;  // pixels a unit, unused, and the pixel of the origin
uniform vec4 sizes;  // of the target, and of the texture
in vec2 corner;
in vec4 place;
in vec4 texels;
in vec4 tint;
out vec2 uv;
flat out vec4 colour;
flat out vec4 source;
void main() {
    vec2 pixel = floor((place.xy + corner * place.zw) * view.x + view.zw + 0.5);
    gl_Position = vec4((pixel / sizes.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = (texels.xy + corner * texels.zw) / sizes.zw;
    colour = tint;
    source = texels;
}
"""

_FRAGMENT = """
#version 330
uniform sampler2D sheet;
in vec2 uv;
flat in vec4 colour;
out vec4 result;
void main() {
    result = texture(sheet, uv) * colour;
}
"""

# Where a texel is not a whole number of pixels, each pixel takes the mean of the art that it covers.
# Strokes then keep an even weight, and only their edges soften.
_SMOOTH_FRAGMENT = """
#version 330
uniform sampler2D sheet;
in vec2 uv;
flat in vec4 colour;
flat in vec4 source;
out vec4 result;
vec4 ink(vec2 texel) {
    vec4 found = texelFetch(sheet, ivec2(clamp(texel, source.xy, source.xy + source.zw - 1.0)), 0);
    return vec4(found.rgb * found.a, found.a);
}
void main() {
    vec2 centre = uv * vec2(textureSize(sheet, 0));
    vec2 span = clamp(fwidth(centre) * 0.75, 0.001, 1.0);  // a little under a pixel, which is sharper
    vec2 first = floor(centre - span / 2.0);
    vec2 share = clamp((centre + span / 2.0 - first - 1.0) / span, 0.0, 1.0);
    vec4 mean = mix(
        mix(ink(first), ink(first + vec2(1.0, 0.0)), share.x),
        mix(ink(first + vec2(0.0, 1.0)), ink(first + 1.0), share.x),
        share.y
    );
    result = vec4(mean.rgb / max(mean.a, 0.001), mean.a) * colour;
}
"""


class Quads:
    """A queue of rectangles, and the one sheet that holds every small image that they show."""

    def __init__(self, context: ArcadeContext) -> None:
        self.context = context
        self._program = context.program(vertex_shader=_VERTEX, fragment_shader=_FRAGMENT)
        self._buffer = context.buffer(reserve=QUAD_BYTES, usage="stream")
        corners = context.buffer(data=Struct("8f").pack(0, 0, 1, 0, 0, 1, 1, 1))
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f1", ["place", "texels", "tint"], instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self.queue = bytearray()
        self.target: Framebuffer = context.screen
        self._size = (1, 1)
        self._view = (1.0, 0.0, 0.0, 0.0)
        self._sheet = self.texture((SHEET_SIZE, SHEET_SIZE))
        self._regions: dict[Hashable, Region] = {}
        self._shelves: dict[int, tuple[int, int]] = {}
        self._free_row = 0
        self.generation = 0
        """Rises whenever the sheet is emptied, which makes every region handed out before stale."""

    @cached_property
    def _smooth_program(self) -> Program:
        return self.context.program(vertex_shader=_VERTEX, fragment_shader=_SMOOTH_FRAGMENT)

    def texture(self, size: tuple[int, int], data: bytes | None = None, components: int = 4) -> Texture2D:
        context = self.context
        return context.texture(
            size,
            data=data,
            components=components,
            filter=(context.NEAREST, context.NEAREST),
            wrap_x=context.CLAMP_TO_EDGE,
            wrap_y=context.CLAMP_TO_EDGE,
        )

    def mask(self, size: tuple[int, int]) -> Texture2D:
        """A white texture, with a byte of opacity for each pixel."""
        texture = self.texture(size, components=1)
        texture.swizzle = "111R"
        return texture

    def canvas(self, size: tuple[int, int]) -> Framebuffer:
        return self.context.framebuffer(color_attachments=[self.texture(size)])

    def window_canvas(self, size: tuple[int, int]) -> Framebuffer:
        """A canvas with a window's order of colours. Software OpenGL copies that ten times as fast."""
        canvas = self.canvas(size)
        canvas.color_attachments[0].use(0)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        return canvas

    def clear(self, colour: tuple[int, int, int]) -> None:
        """Fills the target. arcade's own would also clear a depth buffer, which nothing here uses."""
        red, green, blue = (each / 255 for each in colour)
        gl.glClearColor(red, green, blue, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def copy(self, canvas: Framebuffer, *, upside_down: bool = False) -> None:
        """Replaces all of the target, which is as large. It costs far less than drawing a quad."""
        self.flush()
        width, height = canvas.size
        first, last = (height, 0) if upside_down else (0, height)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, canvas.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(
            0, first, width, last, 0, 0, width, height, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
        )
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.target.glo)  # type: ignore[attr-defined]

    def aim(self, target: Framebuffer, size: tuple[int, int], scale: float, x: float, y: float) -> None:
        """Draws on `target` from now on, with `scale` pixels to a unit and the origin at pixel (x, y)."""
        self.flush()
        self.target, self._size, self._view = target, size, (scale, 0.0, x, y)
        target.use()

    def region(self, key: Hashable, make: Callable[[], Image.Image]) -> Region:
        """Where the sheet holds the image called `key`; `make` supplies it the first time."""
        region = self._regions.get(key)
        if region is None:
            image = make()
            if image.width > SHEET_SIZE or image.height > SHEET_SIZE:
                image = image.crop((0, 0, min(image.width, SHEET_SIZE), min(image.height, SHEET_SIZE)))
            region = self._regions[key] = (*self._make_space(*image.size), *image.size)
            self._sheet.write(image.tobytes(), viewport=region)
        return region

    def _make_space(self, width: int, height: int) -> tuple[int, int]:
        x, y = self._shelves.get(height, (SHEET_SIZE, 0))
        if x + width > SHEET_SIZE:
            if self._free_row + height > SHEET_SIZE:
                # Text comes and goes for hours; starting afresh is cheaper than tracking what is in use.
                self.flush()
                self._regions.clear()
                self._shelves.clear()
                self._free_row = 0
                self.generation += 1
            x, y = 0, self._free_row
            self._free_row += height
        self._shelves[height] = (x + width, y)
        return x, y

    def flush(self) -> None:
        if self.queue:
            self._render(self._sheet, bytes(self.queue), blend=True, smooth=self._view[0] % 1 > 0)
            self.queue.clear()

    def add_broad(self, quad: bytes) -> None:
        """Queues a large area with no fine strokes. Smoothing it would be slow without a graphics card."""
        if self._view[0] % 1:
            self.draw_now(self._sheet, quad)
        else:
            self.queue += quad

    def draw_now(self, texture: Texture2D, quad: bytes, *, blend: bool = True) -> None:
        """Draws from a texture other than the sheet, above all that is queued."""
        self.flush()
        self._render(texture, quad, blend)

    def _render(self, texture: Texture2D, quads: bytes, blend: bool, smooth: bool = False) -> None:
        context = self.context
        if blend:
            context.enable(context.BLEND)
            fade = context.ONE_MINUS_SRC_ALPHA
            context.blend_func = (context.SRC_ALPHA, fade, context.ONE, fade)
        else:
            context.enable_only()
        self._buffer.orphan(size=len(quads))
        self._buffer.write(quads)
        program = self._smooth_program if smooth else self._program
        program["view"] = self._view
        program["sizes"] = (*self._size, *texture.size)
        texture.use(0)
        self._geometry.render(program, vertices=4, instances=len(quads) // QUAD_BYTES)
