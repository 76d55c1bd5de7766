"""Laying out a labyrinth. Each edit takes a draft of its map and gives another."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from lolo.editor import doors, edits
from lolo.editor.brushes import Brush
from lolo.editor.shapes import Area, Cell
from lolo.files.pack.labyrinth_map import MAX_MAP_SIDE, LabyrinthMap, map_name
from lolo.rules.doors import Door
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.kinds import CHEST, LOLO
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.room import Room


class MapError(Exception):
    """An edit that cannot be made, in words for the designer."""


class MapDraft(NamedTuple):
    """Rooms go by their paths from the pack's folder. They are here because the map edits their doors."""

    name: str
    map: LabyrinthMap
    rooms: Mapping[str, Room]
    """Those of the folder that can be read, on the map or off it."""

    def labyrinth(self) -> Labyrinth:
        """Less any room that cannot be read."""
        start, goal, places, locks = self.map
        names = {file: map_name(file) for file in places}
        return Labyrinth(
            self.name,
            {names[file]: self.rooms[file] for file in places if file in self.rooms},
            {names[file]: place for file, place in places.items()},
            map_name(start),
            map_name(goal),
            {map_name(file): count for file, count in locks.items()},
        )

    def at(self, place: Cell) -> str | None:
        return next((file for file, each in self.map.places.items() if each == place), None)

    def neighbour(self, file: str, side: Direction) -> str | None:
        return self.at(beside(self.map.places[file], side))


def beside(place: Cell, side: Direction) -> Cell:
    return place[0] + side.dx, place[1] + side.dy


def extent(places: Mapping[str, Cell]) -> Area:
    columns, rows = zip(*places.values(), strict=True)
    return Area.between((min(columns), min(rows)), (max(columns), max(rows)))


def from_corner(chart: LabyrinthMap) -> LabyrinthMap:
    """With its places counted from 0, as in a file. On the screen a map may grow any way."""
    left, top, _, _ = extent(chart.places)
    return chart._replace(places={file: (x - left, y - top) for file, (x, y) in chart.places.items()})


def one_room_map(file: str) -> LabyrinthMap:
    return LabyrinthMap(file, file, {file: (0, 0)}, {})


def starter_room(name: str) -> Room:
    """An empty room that can already be won."""
    room = edits.paint(edits.blank()._replace(name=name), [(5, 7)], Brush.of(LOLO))
    return edits.paint(room, [(5, 3)], Brush.of(CHEST))


def with_map(draft: MapDraft, chart: LabyrinthMap) -> MapDraft:
    """The start, the goal and the locks are kept to what pack.toml can hold. Raises MapError."""
    places = chart.places
    if not places:
        raise MapError("A labyrinth keeps at least one room.")
    if max(extent(places)[2:]) > MAX_MAP_SIDE:
        raise MapError(f"A map is at most {MAX_MAP_SIDE} rooms each way.")
    start = chart.start if chart.start in places else next(iter(places))
    goal = chart.goal if chart.goal in places else list(places)[-1]
    locks = {
        file: min(count, len(places) - 1)
        for file, count in chart.locks.items()
        if file in places and file != start and count > 0
    }
    return draft._replace(map=LabyrinthMap(start, goal, places, locks))


def placed(draft: MapDraft, file: str, place: Cell) -> MapDraft:
    """A room that is already there takes the place that this one had."""
    places = dict(draft.map.places)
    if other := draft.at(place):
        if file not in places:
            raise MapError("There is a room there already.")
        places[other] = places[file]
    return with_map(draft, draft.map._replace(places=places | {file: place}))


def taken_off(draft: MapDraft, file: str) -> MapDraft:
    """The doors that led to it go too, where a room can spare them."""
    rooms = dict(draft.rooms)
    for side in DIRECTIONS:
        if (other := draft.neighbour(file, side)) and other in rooms:
            rooms[other] = doors.removed(rooms[other], side.opposite)
    places = {other: place for other, place in draft.map.places.items() if other != file}
    return with_map(draft._replace(rooms=rooms), draft.map._replace(places=places))


def added(draft: MapDraft, file: str, room: Room, place: Cell, near: str | None) -> MapDraft:
    """With a room put on the map and joined to a neighbour: to `near`, if that is one."""
    was_alone = len(draft.map.places) == 1
    draft = placed(draft._replace(rooms={**draft.rooms, file: room}), file, place)
    if was_alone:
        draft = as_goal(draft, file)
    sides = [side for side in DIRECTIONS if _takes_doors(draft, draft.neighbour(file, side))]
    side = min(sides, key=lambda side: draft.neighbour(file, side) != near, default=None)
    return _joined(draft, file, side) if side and room.exits else draft


def as_start(draft: MapDraft, file: str) -> MapDraft:
    return with_map(draft, draft.map._replace(start=file))


def as_goal(draft: MapDraft, file: str) -> MapDraft:
    return with_map(draft, draft.map._replace(goal=file))


def locked(draft: MapDraft, file: str, more: int) -> MapDraft:
    """With the room's lock wanting that many more rooms cleared, or fewer."""
    if file == draft.map.start:
        raise MapError("The start room cannot be locked.")
    count = draft.map.locks.get(file, 0) + more
    if count >= len(draft.map.places):
        raise MapError("A lock cannot want more rooms than there are.")
    return with_map(draft, draft.map._replace(locks={**draft.map.locks, file: count}))


def with_door_switched(draft: MapDraft, file: str, side: Direction) -> MapDraft:
    """Joins a room to its neighbour on that side, or parts them, or removes a door that leads nowhere."""
    other = draft.neighbour(file, side)
    ends = {file: side} | ({other: side.opposite} if other else {})
    if not all(_takes_doors(draft, each) for each in ends):
        raise MapError("A room with stairs, or a mistake in its file, takes no doors here. Open it first.")
    if not all(draft.rooms[each].door_on(way) for each, way in ends.items()):
        return _joined(draft, file, side) if other else draft
    if any(len(draft.rooms[each].exits) == 1 for each in ends):
        raise MapError("A room keeps at least one door. Join it to another room first.")
    parted = {each: doors.removed(draft.rooms[each], way) for each, way in ends.items()}
    return draft._replace(rooms={**draft.rooms, **parted})


def _takes_doors(draft: MapDraft, file: str | None) -> bool:
    return file is not None and file in draft.rooms and bool(draft.rooms[file].exits)


def _joined(draft: MapDraft, file: str, side: Direction) -> MapDraft:
    other = draft.neighbour(file, side) or file
    rooms = dict(draft.rooms)
    for this, that, way in ((file, other, side), (other, file, side.opposite)):
        room = rooms[this]
        if room.door_on(way):
            continue
        rooms[this] = doors.placed(room, [_free_door(room, way, rooms[that].door_on(way.opposite))])
        # A lone door to nowhere was there only because a room must have one.
        only, *others = room.exits
        if not others and not _leads_anywhere(draft, this, only.side):
            rooms[this] = doors.removed(rooms[this], only.side)
    return draft._replace(rooms=rooms)


def _leads_anywhere(draft: MapDraft, file: str, side: Direction) -> bool:
    other = draft.neighbour(file, side)
    return other is not None and (other not in draft.rooms or bool(draft.rooms[other].door_on(side.opposite)))


def _free_door(room: Room, side: Direction, facing: Door | None) -> Door:
    """In line with the door that it faces, or in the middle, or as near to that as Lolo can come in."""
    length = room.width if side.dy else room.height
    wanted = facing.at if facing else length // 2
    choices = [Door(side, at, room.width, room.height) for at in range(length)]
    return min(choices, key=lambda door: (bool(room.obstacle(door)), abs(door.at - wanted)))
