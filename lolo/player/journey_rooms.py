"""Matches the rooms that a labyrinth's saves speak of with its rooms as they are today."""

from __future__ import annotations

from collections.abc import Mapping

from lolo.files.room.layout import layout_of
from lolo.files.saves.names import storable
from lolo.rules.labyrinth import Labyrinth


class RoomsNow:
    def __init__(self, labyrinth: Labyrinth) -> None:
        self.labyrinth = labyrinth
        self._layouts: dict[str, str] = {}

    def layout(self, name: str) -> str:
        if name not in self._layouts:
            self._layouts[name] = layout_of(self.labyrinth.rooms[name])
        return self._layouts[name]

    def names(self, layouts: Mapping[str, str]) -> dict[str, str]:
        """What each saved room is called today. One whose file was renamed is known by its saved layout."""
        now = {storable(name): name for name in self.labyrinth.rooms}
        names = {old: now[old] for old in layouts if old in now}
        if len(names) < len(layouts):
            new = {self.layout(name): name for stored, name in now.items() if stored not in layouts}
            names |= {old: new[layout] for old, layout in layouts.items() if old not in now and layout in new}
        return names
