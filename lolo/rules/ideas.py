"""The words with which a room's `requires` can state its idea."""

from __future__ import annotations

from typing import Final

from lolo.rules.registry import MONSTERS, POWERS

# Each word, and what it stands for in "it can be won without ...".
IDEAS: Final[dict[str, str]] = {
    "half_cover": "half cover",
    "egg": "an egg",
    "raft": "a raft",
    "blast": "blasting an egg",
    "hole": "a monster returning at a hole",
    **{name: f"the {name} power" for name in POWERS},
    **{kind.name: f"any {kind.title}" for kind in MONSTERS},
}
