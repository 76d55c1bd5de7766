"""A map's rooms, with their doors, names, verdicts and mistakes."""

from __future__ import annotations

from lolo.editor.map_edits import beside
from lolo.editor.map_report import RoomReport
from lolo.editor.shapes import Cell
from lolo.files.pack.labyrinth_map import LabyrinthMap
from lolo.picture import lettering
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.ui.editor.map.grid import Grid
from lolo.ui.editor.map.pictures import RoomPictures
from lolo.ui.editor.panels.entrances import draw_verdict
from lolo.ui.toolkit.box import Box, Point
from lolo.ui.toolkit.painter import Painter

DETAILED = 40  # the side of a room's picture from which there is space for icons and its name


def free_places(chart: LabyrinthMap) -> set[Cell]:
    """The empty places beside a room."""
    taken = set(chart.places.values())
    return {beside(place, side) for place in taken for side in DIRECTIONS} - taken


def verdict_point(room: Box, side: Direction | None) -> Point:
    """On the room's edge at that door, or in its middle for the start."""
    half = room.width / 2
    return room.x + half * (1 + (side.dx if side else 0)), room.y + half * (1 + (side.dy if side else 0))


def draw_free_place(painter: Painter, box: Box, lit: bool) -> None:
    painter.rect(box, "dusk" if lit else "night", 255 if lit else 130)
    arm, colour = max(box.width // 12, 1), "white" if lit else "slate"
    painter.rect(box.centred(2 * arm + 1, 1), colour)
    painter.rect(box.centred(1, 2 * arm + 1), colour)


def draw_rooms(
    painter: Painter, grid: Grid, chart: LabyrinthMap, reports: dict[str, RoomReport], pictures: RoomPictures
) -> None:
    in_view = grid.in_view
    boxes = {file: grid.room_box(place) for file, place in chart.places.items() if in_view.holds(place)}
    for file, box in boxes.items():
        report = reports[file]
        wrong = [mistake.side for mistake in report.misjoined]
        for side in report.sides:
            painter.rect(grid.door_box(box, side), "red" if side in wrong else "sand")
        pictures.draw(painter, file, box)
    detailed = grid.side >= DETAILED
    for file, box in boxes.items():
        report = reports[file]
        if detailed:
            _draw_name(painter, report.name, box)
        for mistake in report.mistakes:
            _draw_mistake(painter, grid.door_box(box, mistake.side) if mistake.side else box, detailed)
        for way_in, entrance in report.entrances.items():
            size = 10 if detailed else max(box.width // 5, 2)
            draw_verdict(painter, entrance.solvability, *verdict_point(box, way_in), size)
        if file in (chart.start, chart.goal) or file in chart.locks:
            _draw_roles(painter, file, chart, box, detailed)


def _draw_name(painter: Painter, name: str, room: Box) -> None:
    name = lettering.shortened(name, room.width - 4)
    strip = Box(room.x, room.bottom - 19, room.width, 12).centred(lettering.width(name) + 4, 12)
    painter.rect(strip, "ink", 190)
    painter.text(name, strip.x + 2, strip.y - 1)


def _draw_mistake(painter: Painter, box: Box, detailed: bool) -> None:
    painter.outline(box.inset(-1), "red", thickness=2 if detailed else 1)
    if detailed:
        painter.sprite("alert", box.right - 8, box.y - 14)
    else:
        painter.text("!", box.right, box.y - 9, "white", shadow=True)


def _draw_roles(painter: Painter, file: str, chart: LabyrinthMap, room: Box, detailed: bool) -> None:
    """Lolo on the start, a star on the goal, and a lock with its count."""
    scale = 1 if detailed else 0.5
    side = 16 * scale
    for icon, y, shown in (
        ("lolo", room.y, file == chart.start),
        ("icon.star", room.y + side * (file == chart.start), file == chart.goal),
    ):
        if shown:
            badge = Box(room.x - side / 4, y - side / 4, side, side)
            painter.rect(badge, "ink")
            painter.sprite(icon, badge.x, badge.y, scale=scale)
    if count := chart.locks.get(file):
        words = str(count) * detailed
        width = side + (lettering.width(words) + 3 if words else 0)
        badge = Box(room.right + side / 4 - width, room.y - side / 4, width, side)
        painter.rect(badge, "ink")
        painter.sprite("icon.lock", badge.x, badge.y, scale=scale)
        painter.text(words, badge.x + side, badge.y + 1, "gold")
