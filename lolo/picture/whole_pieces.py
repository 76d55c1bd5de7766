"""A piece that light touches is shown whole: it is drawn again over the darkness, and the ground is not."""

from __future__ import annotations

from collections.abc import Iterable

from lolo.picture.sprite import Mark, Sprite
from lolo.picture.vision import Vision
from lolo.rules.geometry import TILE, square
from lolo.rules.state import State


def whole_pieces(state: State, vision: Vision, lying: Iterable[Mark], standing: list[Mark]) -> list[Mark]:
    """The sprites at the edge of the light. One that is `lying` under a hero's feet stays there."""
    low = [each for each in _partly_seen(lying, vision) if not state.hero_in_way(each.x, each.y)]
    cut = set(_partly_seen(standing, vision))
    return [*low, *(each for each in standing if each in cut or _stands_on(each, low))]


def _stands_on(mark: Mark, low: list[Sprite]) -> bool:
    return any(abs(mark.x - each.x) < TILE and abs(mark.y - each.y) < TILE for each in low)


def _partly_seen(marks: Iterable[Mark], vision: Vision) -> list[Sprite]:
    return [mark for mark in marks if isinstance(mark, Sprite) and vision.sees_part(square(mark.x, mark.y))]
