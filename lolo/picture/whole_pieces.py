"""A piece that light touches is shown whole: it is drawn again over the darkness, and the ground is not."""

from __future__ import annotations

from collections.abc import Iterable

from lolo.picture.sprite import Mark, Sprite
from lolo.picture.vision import Vision
from lolo.rules.geometry import square
from lolo.rules.state import State


def whole_pieces(state: State, vision: Vision, lying: Iterable[Mark], standing: Iterable[Mark]) -> list[Mark]:
    """The sprites at the edge of the light. One that is `lying` under a hero's feet stays there."""
    low = [each for each in _partly_seen(lying, vision) if not state.hero_in_way(each.x, each.y)]
    return [*low, *_partly_seen(standing, vision)]


def _partly_seen(marks: Iterable[Mark], vision: Vision) -> list[Sprite]:
    return [mark for mark in marks if isinstance(mark, Sprite) and vision.sees_part(square(mark.x, mark.y))]
