"""What the map screen says of each room: its mistakes, and the verdict at each of its entrances."""

from __future__ import annotations

from typing import NamedTuple

from lolo.editor.entrances import Entrance, EntranceSolver, Side
from lolo.editor.map_document import MapDocument
from lolo.editor.problems import room_flaws, sentence
from lolo.files.pack.labyrinth_flaws import join_flaws, unreached_flaws
from lolo.files.pack.labyrinth_map import map_name
from lolo.files.room.flaws import Flaw
from lolo.rules.doors import SIDES
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.labyrinth import Labyrinth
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
    misjoined: tuple[MapMistake, ...] = ()  # and with how it meets its neighbours
    neighbours: tuple[Room | str | None, ...] = ()  # those for which `misjoined` was worked out
    unreached: tuple[MapMistake, ...] = ()

    @property
    def mistakes(self) -> tuple[MapMistake, ...]:
        return self.unfinished + self.misjoined + self.unreached


def report_on(
    document: MapDocument, labyrinth: Labyrinth, solver: EntranceSolver, earlier: dict[str, RoomReport]
) -> dict[str, RoomReport]:
    """A report for each room on the map; `labyrinth` is that of the document's draft.

    A room's report in `earlier` is kept unless it or a neighbour has changed, since a map may be large.
    """
    draft = document.draft
    files = {map_name(file): file for file in draft.map.places}
    reports = {}
    for name, file in files.items():
        room, report, is_start = draft.rooms.get(file), earlier.get(file), file == draft.map.start
        if room is None:
            reports[file] = RoomReport(name, unfinished=(MapMistake(document.unreadable[file]),))
            continue
        if report is None or report.room is not room or (None in report.entrances) != is_start:
            report = _by_itself(name, room, solver, is_start=is_start)
        names = [labyrinth.neighbour(name, side) for side in DIRECTIONS]
        neighbours = (*names, *[labyrinth.rooms.get(each or "") for each in names])
        if neighbours != report.neighbours:
            misjoined = tuple(_mistake(flaw, room) for flaw in join_flaws(labyrinth, name))
            report = report._replace(misjoined=misjoined, neighbours=neighbours)
        reports[file] = report._replace(unreached=()) if report.unreached else report
    sides = {name: reports[file].sides for name, file in files.items()}
    for name, flaw in unreached_flaws(labyrinth, sides).items():
        reports[files[name]] = reports[files[name]]._replace(unreached=(MapMistake(sentence(flaw.message)),))
    return reports


def _by_itself(name: str, room: Room, solver: EntranceSolver, *, is_start: bool) -> RoomReport:
    sides = tuple(door.side for door in room.exits)
    unfinished = tuple(MapMistake(problem.words) for problem in room_flaws(room))
    ways_in: tuple[Side, ...] = () if unfinished else (None, *sides) if is_start else sides
    entrances = {side: solver.entrance(room, side) for side in ways_in}
    return RoomReport(room.name or name, room, sides, entrances, unfinished)


def _mistake(flaw: Flaw, room: Room) -> MapMistake:
    blocked = next((door.side for door in room.exits if door.inside == flaw.tile), None)
    return MapMistake(sentence(flaw.message), SIDES.get(flaw.side, blocked))
