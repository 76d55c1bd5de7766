"""Lettering for scripts that the pixel font lacks, from whichever installed fonts have them."""

from __future__ import annotations

import os
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_PROBE_SIZE = 24
# Broad, plain faces of Linux, Windows and macOS; any other font is tried after them.
_FAVOURITES = (
    "dejavusans",
    "notosans-regular",
    "segoeui",
    "arial",
    "arial unicode",
    "notosanscjk-regular",
    "msyh",
    "yugothr",
    "malgun",
    "nirmala",
    "pingfang",
)


def _folders() -> list[Path]:
    home = Path.home()
    return [
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        home / "Library/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
        home / "AppData/Local/Microsoft/Windows/Fonts",
    ]


@cache
def _font_files() -> list[Path]:
    def rank(path: Path) -> tuple[int, bool, int, Path]:
        name = path.stem.lower()
        favour = _FAVOURITES.index(name) if name in _FAVOURITES else len(_FAVOURITES)
        return favour, not ("sans" in name and "regular" in name), len(name), path

    return sorted((path for folder in _folders() for path in folder.rglob("*.[ot]t[fc]")), key=rank)


@lru_cache(maxsize=64)
def _font(path: Path | None, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def _shape(font: ImageFont.FreeTypeFont, character: str) -> bytes:
    return bytes(font.getmask(character))


@cache
def _probe(path: Path) -> tuple[ImageFont.FreeTypeFont, bytes] | None:
    """A font, and the box that it draws for what it lacks; None for one that cannot be scaled."""
    try:
        font = ImageFont.truetype(path, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)
        return font, _shape(font, "\uffff")
    except OSError:
        return None


@lru_cache(maxsize=8192)
def _has(path: Path, character: str) -> bool:
    probe = _probe(path)
    return probe is not None and _shape(probe[0], character) != probe[1]


@cache
def _font_for(character: str) -> Path | None:
    # Opening hundreds of fonts drops frames, and most fonts for one script are named after it.
    script = unicodedata.name(character, "?").split()[0].lower()
    likeliest = sorted(_font_files(), key=lambda path: not _is_likely(path, script))
    usable = (path for path in _font_files() if _probe(path))
    return next((path for path in likeliest if _has(path, character)), None) or next(usable, None)


def _is_likely(path: Path, script: str) -> bool:
    name = path.name.lower()
    return name[:-4] in _FAVOURITES or script in name


def _runs(text: str) -> list[tuple[Path | None, str]]:
    """The text cut wherever it needs another font. Spaces and signs stay in the run before them."""
    # Letters join, and run from right to left, only within a run: so one font for all, if one will do.
    for path in dict.fromkeys(map(_font_for, text)):
        if path and all(_has(path, character) for character in set(text) - {" "}):
            return [(path, text)]
    fonts: list[Path | None] = []
    for character in text:
        stays = fonts and fonts[-1] and not character.isalpha() and _has(fonts[-1], character)
        fonts.append(fonts[-1] if stays or (fonts and character == " ") else _font_for(character))
    pairs = groupby(zip(fonts, text, strict=True), key=lambda pair: pair[0])
    return [(path, "".join(character for _, character in run)) for path, run in pairs]


def width(text: str, size: int) -> float:
    return sum(_font(path, size).getlength(run) for path, run in _runs(text))


def image(text: str, size: int, height: int, baseline: int) -> Image.Image:
    """One line of white text on a clear ground."""
    ink = Image.new("L", (int(width(text, size)) + 2, height))
    x = 0.0
    for path, run in _runs(text):
        ImageDraw.Draw(ink).text((x, baseline), run, 255, _font(path, size), anchor="ls")
        x += _font(path, size).getlength(run)
    line = Image.new("RGBA", ink.size, "white")
    line.putalpha(ink)
    return line
