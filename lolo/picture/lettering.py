"""Measuring, wrapping and drawing a line of text, in stage units at size 1."""

from __future__ import annotations

import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from math import ceil

from PIL import Image

from lolo.picture import atlas

LINE = 12
"""The height of a line."""

_SYSTEM_SIZE = 10
_FINE = 4  # system fonts are measured this many times enlarged, where hinting hardly moves them
_LONGEST_LINE = 400  # more characters than fit across the stage
_JOINERS = "\u200c\u200d"


def harmless(text: str) -> str:
    """The text as one line, where a control character is a visible mark and steers nothing."""
    if text.isprintable():
        return unicodedata.normalize("NFC", text)
    return unicodedata.normalize("NFC", "".join(map(_tamed, text)))


def _tamed(character: str) -> str:
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category == "Cf":
        return character if character in _JOINERS else ""
    return "\ufffd" if category in ("Cc", "Cs") else character


@lru_cache(maxsize=4096)
def _prepared(text: str) -> tuple[str, bool]:
    line = harmless(text[:_LONGEST_LINE])
    return line, all(map(atlas.has_glyph, line))


def in_pixel_font(text: str) -> bool:
    return _prepared(text)[1]


@lru_cache(maxsize=4096)
def width(text: str) -> int:
    line, pixels = _prepared(text)
    if pixels:
        return atlas.text_width(line)
    from lolo.picture import system_fonts

    return ceil(system_fonts.width(line, _SYSTEM_SIZE * _FINE) / _FINE)


def image(text: str, scale: int) -> Image.Image:
    """A white line. One in a system font has `scale` pixels to a unit; one in the pixel font has one."""
    line, pixels = _prepared(text)
    if pixels:
        return atlas.text_image(line)
    from lolo.picture import system_fonts

    baseline = atlas.font_metrics().baseline * scale
    return system_fonts.image(line, _SYSTEM_SIZE * scale, (LINE + 1) * scale, baseline)


def fitting(text: str, room: float, suffix: str = "") -> int:
    """How many of the first characters fit into `room`, with `suffix` after them."""
    counts = range(1, min(len(text), _LONGEST_LINE) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count] + suffix))


@lru_cache(maxsize=1024)
def shortened(text: str, room: float) -> str:
    return text if width(text) <= room else text[: fitting(text, room, "…")].rstrip() + "…"


@lru_cache(maxsize=256)
def wrapped(text: str, room: float, most_lines: int = 30) -> tuple[str, ...]:
    """Lines no wider than `room`, broken at spaces, or else hyphens. The last ends in … if text is left."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        rest = paragraph
        while len(lines) <= most_lines:
            end = max(fitting(rest, room), 1)
            space = rest.rfind(" ", 0, end + 1)
            if end < len(rest):
                end = space if space > 0 else rest.rfind("-", 1, end) + 1 or end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
            if not rest:
                break
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [shortened(lines[most_lines - 1] + "…", room)]
    return tuple(lines)


def balanced(text: str, room: float, most_lines: int = 30) -> tuple[str, ...]:
    """`wrapped`, in as many lines but as narrow as it can be, so that centred text has no stray last word."""
    lines = wrapped(text, room, most_lines)
    words = " ".join(lines).split()

    def keeps_its_shape(narrower: int) -> bool:
        tried = wrapped(text, narrower, most_lines)
        return len(tried) == len(lines) and " ".join(tried).split() == words

    narrowest = bisect_left(range(int(room)), True, key=keeps_its_shape)
    return wrapped(text, narrowest, most_lines) if keeps_its_shape(narrowest) else lines
