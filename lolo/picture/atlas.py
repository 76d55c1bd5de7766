"""The game's pixel art: named frames cut from the sheets that `sprites/atlas.toml` describes.

Images are cached and shared, so copy one before drawing on it.
"""

import tomllib
import unicodedata
from array import array
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from PIL import Image

DEFAULT_THEME = "courtyard"
MISSING_GLYPH = "\ufffd"

Colour = tuple[int, int, int]


class Strip(NamedTuple):
    """Where a sprite's frames lie: side by side, from (x, y) on a sheet."""

    sheet: str
    x: int
    y: int
    width: int
    height: int
    frames: int
    ticks: int
    turn: int  # degrees clockwise


class TerrainArt(NamedTuple):
    """The atlas's `[terrain]` table: what the picture needs to know of terrain besides its sprites."""

    background: str
    self_explanatory: list[str]
    spans: dict[str, str]  # for each kind of bridge, the terrain under it


class FontMetrics(NamedTuple):
    """In pixels; `baseline` counts from the top of a glyph's image."""

    height: int
    baseline: int
    cap_height: int


def names() -> list[str]:
    return list(_strips())


def has(name: str) -> bool:
    return name in _strips()


def most_exact(name: str, variant: str) -> str:
    """`NAME.VARIANT` if the atlas has it, and otherwise `NAME`."""
    return f"{name}.{variant}" if has(f"{name}.{variant}") else name


@cache
def terrain_art() -> TerrainArt:
    return TerrainArt(**_atlas()["terrain"])


def strip(name: str) -> Strip:
    return _strips()[name]


def frame_count(name: str) -> int:
    return strip(name).frames


def frame_at(name: str, tick: int) -> int:
    """The frame that a looping sprite shows at `tick`, at the pace that the artist chose."""
    found = strip(name)
    return tick // found.ticks % found.frames


def image(name: str, frame: int = 0, theme: str = DEFAULT_THEME) -> Image.Image:
    """One RGBA frame, of `NAME@THEME` if the theme has a drawing of its own.

    Frame numbers wrap round; an unknown name or theme is a KeyError.
    """
    if theme not in _atlas()["themes"]:
        raise KeyError(theme)
    if has(f"{name}@{theme}"):
        name = f"{name}@{theme}"
    return _frame(name, frame % frame_count(name), theme if is_themed(name) else DEFAULT_THEME)


def is_themed(name: str) -> bool:
    return strip(name).sheet in _atlas()["themed_sheets"]


def themes() -> list[str]:
    return list(_atlas()["themes"])


def palette(theme: str = DEFAULT_THEME) -> dict[str, Colour]:
    """Every colour by name: the shared ones, then the theme's."""
    return {name: colour(name, theme) for name in (*_atlas()["palette"], *_atlas()["themes"][theme])}


@cache
def colour(name: str, theme: str = DEFAULT_THEME) -> Colour:
    code = _atlas()["themes"][theme].get(name) or _atlas()["palette"][name]
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def font_metrics() -> FontMetrics:
    font = _atlas()["font"]
    return FontMetrics(font["cell"][1], font["baseline"], font["cap_height"])


def has_glyph(character: str) -> bool:
    return character in _glyph_cells()


@cache
def glyph(character: str) -> Image.Image:
    """A white glyph, one line high and as wide as its ink; a box for a character that the font lacks."""
    font = _atlas()["font"]
    width, height = font["cell"]
    column, row = _glyph_cells()[character if has_glyph(character) else MISSING_GLYPH]
    cell = _sheet(font["sheet"]).crop(
        (column * width, row * height, (column + 1) * width, (row + 1) * height)
    )
    ink = cell.getbbox()
    return cell.crop((0, 0, ink[2] if ink else font["space"], height))


def advance(character: str) -> int:
    """How far the pen moves on after `character`."""
    return glyph(character).width + 1


def text_width(text: str) -> int:
    return max(sum(map(advance, unicodedata.normalize("NFC", text))) - 1, 0)


def text_image(text: str, fill: Colour = (255, 255, 255)) -> Image.Image:
    """One line of text on a clear ground."""
    line = Image.new("RGBA", (max(text_width(text), 1), font_metrics().height))
    x = 0
    for character in unicodedata.normalize("NFC", text):
        line.paste((*fill, 255), (x, 0), glyph(character))
        x += advance(character)
    return line


@cache
def _atlas() -> dict[str, Any]:
    return tomllib.loads(files("lolo.sprites").joinpath("atlas.toml").read_text("utf-8-sig"))


@cache
def _strips() -> dict[str, Strip]:
    strips = {}
    for sheet, sprites in _atlas()["sheets"].items():
        for name, entry in sprites.items():
            x, y = entry["at"]
            width, height = entry.get("size", (16, 16))
            frames, ticks, turn = entry.get("frames", 1), entry.get("ticks", 8), entry.get("turn", 0)
            strips[name] = Strip(sheet, x, y, width, height, frames, ticks, turn)
    return strips


@cache
def _glyph_cells() -> dict[str, tuple[int, int]]:
    rows = _atlas()["font"]["rows"]
    return {character: (x, y) for y, row in enumerate(rows) for x, character in enumerate(row)}


@cache
def _sheet(sheet: str) -> Image.Image:
    with files("lolo.sprites").joinpath(f"{sheet}.png").open("rb") as file:
        return Image.open(file).convert("RGBA")


@cache
def _frame(name: str, frame: int, theme: str) -> Image.Image:
    found = strip(name)
    left = found.x + frame * found.width
    cut = _sheet(found.sheet).crop((left, found.y, left + found.width, found.y + found.height))
    cut = cut.rotate(-found.turn, expand=True)
    if theme == DEFAULT_THEME:
        return cut
    swap = _swap(theme)
    pixels = array("I", cut.tobytes())
    return Image.frombytes("RGBA", cut.size, array("I", map(swap.get, pixels, pixels)).tobytes())


@cache
def _swap(theme: str) -> dict[int, int]:
    """Sheets are painted in the default theme; this maps its pixels to another's."""

    def pixel(rgb: Colour) -> int:
        return array("I", bytes((*rgb, 255)))[0]

    return {pixel(colour(name)): pixel(colour(name, theme)) for name in _atlas()["themes"][theme]}
