"""Casts light from one point among rectangles.

The light is followed outward, up and then down, a band of rows at a time. Within a band nothing begins or
ends, so each beam is a wedge trimmed by the blocks on its two sides. Blocks include their edges, so no light
slips between two that meet at a corner. Slopes are quotients of small integers, and equal quotients are equal
floats, so the comparisons are exact.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil, floor, inf
from typing import Final, final

from lolo.rules.geometry import TILE, Rect

Corner = tuple[int, int]

_HAIR: Final = 1e-6  # a pixel whose centre is on a shadow's edge is dark, whichever way rounding goes


@final
class Beam:
    """Light within one band. All but `sign` is measured from the eye."""

    def __init__(
        self, sign: int, near: int, far: int, low: float, high: float, left: float, right: float
    ) -> None:
        self.sign = sign  # 1 below the eye, -1 above
        self.near = near
        self.far = far
        self.low = low  # slopes: pixels across for each pixel of depth
        self.high = high
        self.left = left  # the gap that it passes through
        self.right = right


@final
class Light:
    """Where the light from one point goes."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        self.beams: list[Beam] = []
        self.struck: set[Corner] = set()  # the blocks that it falls on

    def rows(self) -> list[tuple[int, int, int]]:
        """Each run of lit pixels, as its y, its first x and the x after its last."""
        x, y, runs = self.x, self.y, []
        for beam in self.beams:
            for depth in range(beam.near, beam.far):
                middle = depth + 0.5
                begin, end = beam.low * middle, beam.high * middle
                first = floor((begin if begin > beam.left else beam.left) + 0.5 + _HAIR)
                last = ceil((end if end < beam.right else beam.right) - 0.5 - _HAIR)
                if first < last:
                    runs.append((y + depth if beam.sign > 0 else y - depth - 1, x + first, x + last))
        return runs

    def areas(self) -> list[Rect]:
        """The box round each beam, which lies within one row of tiles."""
        x, areas = self.x, []
        for beam in self.beams:
            near, far = beam.near, beam.far
            first = max(beam.low * (far if beam.low < 0 else near), beam.left)
            last = min(beam.high * (far if beam.high > 0 else near), beam.right)
            top = self.y + near if beam.sign > 0 else self.y - far
            areas.append(Rect(x + floor(first + _HAIR), top, x + ceil(last - _HAIR), top + far - near))
        return areas


def cast(x: int, y: int, blocks: Iterable[Corner], box: Rect) -> Light:
    """The light from (x, y) within a box. Blocks are tile-sized, and must fence it in."""
    light = Light(x, y)
    by_top: dict[int, list[int]] = {}
    for left, top in blocks:
        by_top.setdefault(top, []).append(left)
    edges = {*range(box.top, box.bottom + 1, TILE), *by_top, *[top + TILE for top in by_top]}
    for sign in (1, -1):
        depths = sorted([0] + [(edge - y) * sign for edge in edges if (edge - y) * sign > 0])
        wedges = [(-inf, inf)]
        for index in range(1, len(depths)):
            near, far = depths[index - 1], depths[index]
            row = y + near if sign > 0 else y - far
            tops = [top for top in by_top if top <= row < top + TILE]
            band = sorted([(left, top) for top in tops for left in by_top[top]])
            wedges = _cross(light, wedges, band, sign, near, far)
            if not wedges:
                break
    return light


def _cross(
    light: Light, wedges: list[tuple[float, float]], band: list[Corner], sign: int, near: int, far: int
) -> list[tuple[float, float]]:
    """Take the light through one band, and return what comes out."""
    onward = []
    for low, high in wedges:
        left = -inf
        beside: Corner | None = None
        for block in band:
            right = float(block[0] - light.x)
            face_low, face_high = _slope(right, near), _slope(right + TILE, near)
            if face_high <= low:
                left, beside = right + TILE, block
                continue
            if face_low > low:
                top = min(high, face_low)
                light.beams.append(Beam(sign, near, far, low, top, left, right))
                if beside is not None and low < left / far:
                    light.struck.add(beside)
                if top > right / far:
                    light.struck.add(block)
                if max(low, left / far) < min(top, right / far):
                    onward.append((max(low, left / far), min(top, right / far)))
            if face_low >= high:
                break
            light.struck.add(block)
            low, left, beside = face_high, right + TILE, block
            if low >= high:
                break
    return onward


def _slope(across: float, depth: int) -> float:
    return across / depth if depth else inf if across > 0 else -inf
