"""A whole pack at a glance, drawn as the title's tower with a window for each room."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from lolo.picture import atlas
from lolo.player.campaign import Campaign
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter

ACROSS = 5
"""A floor with more rooms than this takes several rows."""

_GATE, _STOREY, _ROOF = 30, 16, 52  # heights
_LEDGE = 5  # what a battlement adds to the height; the rest of it stands in front of the tier above
_TIERS = 4
_PANE = Box(-3, 3, 6, 10)  # from the middle of a storey's top
_PANE_PITCH = 8
_ANNEX_SIDES = (-38, 38)  # from the tower's middle
_ANNEX_FOOT = 6  # the depth of the grass


class _Part(NamedTuple):
    """A sprite of the masonry, placed by the middle of its bottom edge."""

    name: str
    x: float
    bottom: float
    frame: int = 0


class _Layout(NamedTuple):
    parts: list[_Part]  # from the back to the front
    panes: dict[str, Box]  # each room's window


class MiniTower:
    def __init__(self, campaign: Campaign, box: Box) -> None:
        self._campaign = campaign
        self._box = box
        self.rows = [
            floor.rooms[first : first + ACROSS]
            for floor in campaign.pack.floors
            for first in range(0, len(floor.rooms), ACROSS)
        ]
        self.row_of = {name: number for number, row in enumerate(self.rows) for name in row}
        wings = [number for number, row in enumerate(self.rows) if campaign.places[row[0]].floor.wing]
        # Any more wings are drawn as storeys, of which there must be one.
        self._annexes = wings[: min(len(_ANNEX_SIDES), len(self.rows) - 1)]
        self._storeys = [number for number in range(len(self.rows)) if number not in self._annexes]
        self._layout = lru_cache(maxsize=1)(self._lay_out)

    def _lay_out(self, chosen_row: int) -> _Layout:
        """The annexes, and as many storeys as fit round the chosen one."""
        box, middle = self._box, self._box.centre_x
        parts, panes = [], {}
        for side, row in zip(_ANNEX_SIDES, self._annexes, strict=False):
            parts.append(_Part("annex", middle + side, box.bottom - _ANNEX_FOOT))
            for level, name in enumerate(self.rows[row], 1):
                panes[name] = _PANE.moved(middle + side, box.bottom - _ANNEX_FOOT - level * _STOREY + 1)
        total = len(self._storeys)
        count = min(int(box.height - _GATE - _ROOF - _TIERS * _LEDGE) // _STOREY, total)
        chosen = sum(row < chosen_row for row in self._storeys)
        lowest = max(min(chosen - count // 2, total - count), 0)
        y, battlements = box.bottom, []
        if lowest == 0:
            parts.append(_Part("gate", middle, y))
            y -= _GATE
        for level in range(lowest, lowest + count):
            tier = level * _TIERS // total
            parts.append(_Part("storey", middle, y, tier))
            y -= _STOREY
            rooms = self.rows[self._storeys[level]]
            for column, name in enumerate(rooms):
                panes[name] = _PANE.moved(middle + (2 * column + 1 - len(rooms)) * _PANE_PITCH // 2, y)
            if (level + 1) * _TIERS // total != tier:
                battlements.append(_Part("battlement", middle, y, tier))
                y -= _LEDGE
        if lowest + count == total:
            parts.append(_Part("roof.won" if self._campaign.is_finished else "roof", middle, y))
        return _Layout(parts + battlements, panes)

    def room_at(self, x: float, y: float, chosen_row: int) -> str | None:
        panes = self._layout(chosen_row).panes
        near = [name for name, pane in panes.items() if pane.inset(-5, -3).contains(x, y)]
        return min(near, key=lambda name: abs(panes[name].centre_x - x), default=None)

    def draw(self, painter: Painter, chosen: str, open_rooms: Collection[str]) -> None:
        parts, panes = self._layout(self.row_of[chosen])
        for part in parts:
            sprite = f"mini_tower.{part.name}"
            strip = atlas.strip(sprite)
            painter.sprite(sprite, part.x - strip.width // 2, part.bottom - strip.height, frame=part.frame)
        for name, pane in panes.items():
            light = 2 if self._campaign.progress.is_solved(name) else int(name in open_rooms)
            painter.sprite("mini_tower.window", pane.x, pane.y, frame=light)
        painter.outline(panes[chosen].inset(-1), "white")
