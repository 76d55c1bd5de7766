"""Names for the files of saves, and for rooms and packs inside them."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from hashlib import sha256


def file_name(label: str, identity: str) -> str:
    """A name that is safe on every system, whatever a pack calls things, and unique to `identity`."""
    return f"{slug(label)}-{_digest(identity)}"


def slug(label: str) -> str:
    plain = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))[:40] or "untitled"


@lru_cache(maxsize=4096)
def storable(text: str) -> str:
    """A file's name as TOML can hold it, and the same whichever way the system spells accents."""
    return unicodedata.normalize("NFC", text.encode(errors="backslashreplace").decode())


def _digest(text: str) -> str:
    return sha256(storable(text).encode()).hexdigest()[:12]
