"""What the map screen says of each room: its mistakes, and the verdict at each of its entrances."""

from __future__ import annotations

from typing import NamedTuple

from lolo.editor.entrances import Entrance, EntranceSolver, Side
from lolo.editor.map_document import MapDocument
from lolo.editor.problems import room_flaws, sentence
from lolo.files.pack.labyrinth_flaws import labyrinth_flaws
from lolo.files.pack.labyrinth_map import map_name
from lolo.files.room.flaws import Flaw
from lolo.rules.doors import SIDES
from lolo.rules.geometry import Direction
from lolo.rules.room import Room


class MapMistake(NamedTuple):
    words: str
    side: Direction | None = None  # of the door that it is about


class RoomReport(NamedTuple):
    name: str
    room: Room | None = None  # None if its file cannot be read
    sides: tuple[Direction, ...] = ()  # of its doors
    entrances: dict[Side, Entrance] = {}  # noqa: RUF012 (never changed)
    unfinished: tuple[MapMistake, ...] = ()  # what is wrong with the room by itself
    misjoined: tuple[MapMistake, ...] = ()  # and with it as a part of this map

    @property
    def mistakes(self) -> tuple[MapMistake, ...]:
        return self.unfinished + self.misjoined


def report_on(
    document: MapDocument, solver: EntranceSolver, earlier: dict[str, RoomReport]
) -> dict[str, RoomReport]:
    """A report for each room on the map. `earlier`, that of the version before, saves work."""
    draft = document.draft
    start, places = draft.map.start, draft.map.places
    flaws = labyrinth_flaws(draft.labyrinth())
    reports = {}
    for file in places:
        room, report = draft.rooms.get(file), earlier.get(file)
        if room is None:
            reports[file] = RoomReport(map_name(file), unfinished=(MapMistake(document.unreadable[file]),))
            continue
        if report is None or report.room is not room or (None in report.entrances) != (file == start):
            report = _by_itself(file, room, solver, is_start=file == start)
        misjoined = tuple(_mistake(flaw, room) for flaw in flaws.get(map_name(file), ()))
        reports[file] = report._replace(misjoined=misjoined)
    return reports


def _by_itself(file: str, room: Room, solver: EntranceSolver, *, is_start: bool) -> RoomReport:
    sides = tuple(door.side for door in room.exits)
    unfinished = tuple(MapMistake(problem.words) for problem in room_flaws(room))
    ways_in: tuple[Side, ...] = () if unfinished else (None, *sides) if is_start else sides
    entrances = {side: solver.entrance(room, side) for side in ways_in}
    return RoomReport(room.name or map_name(file), room, sides, entrances, unfinished)


def _mistake(flaw: Flaw, room: Room) -> MapMistake:
    blocked = next((door.side for door in room.exits if door.inside == flaw.tile), None)
    return MapMistake(sentence(flaw.message), SIDES.get(flaw.side, blocked))
