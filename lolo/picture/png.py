"""Writes a PNG that says who drew it, so that it can later be told from a person's picture."""

from __future__ import annotations

import io
from pathlib import Path
from zlib import crc32

from PIL import Image, PngImagePlugin

_KEY = "Software"


def encode(picture: Image.Image) -> bytes:
    data, text = io.BytesIO(), PngImagePlugin.PngInfo()
    text.add_text(_KEY, _signature(picture))
    picture.save(data, "PNG", pnginfo=text)
    return data.getvalue()


def is_rendered(path: Path, replacement: Image.Image) -> bool:
    """Whether a file is as `encode` wrote it. One from Lolo 1.0.0 is unsigned, and known by its pixels."""
    try:
        with Image.open(path, formats=["PNG"]) as old:
            if _KEY in old.info:
                return bool(old.info[_KEY] == _signature(old))
            return not old.info and old.size == replacement.size and old.tobytes() == replacement.tobytes()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False


def _signature(picture: Image.Image) -> str:
    """With a checksum, since a paint program may keep the text of a picture that it changes."""
    return f"lolo render {crc32(picture.tobytes()):08x}"
