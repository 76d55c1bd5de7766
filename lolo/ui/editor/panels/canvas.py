"""The board in the middle: the draft, a ghost of the piece in hand, the selection and the mistakes."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from lolo.editor import doors
from lolo.editor.shapes import Area, Cell
from lolo.editor.toolbox import Tool, Toolbox
from lolo.editor.workspace import Workspace
from lolo.picture import atlas
from lolo.picture.drafts import DraftPicture, tile_sprites
from lolo.picture.fog_of_war import thinned
from lolo.picture.sprite import Mark, Sprite
from lolo.picture.vision import look
from lolo.rules.geometry import TILE
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.ui.editor import layout
from lolo.ui.editor.panels.attempt import draw_attempt
from lolo.ui.editor.panels.entrances import draw_entrances
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.room_view import RoomView, fitted

_GHOST = 170
_UNSEEN = 120
_RESIZE_MARGIN = 20  # leaves space for the buttons at each wall


class Canvas:
    def __init__(self) -> None:
        self.view = RoomView()
        self.danger = True
        self._picture: DraftPicture | None = None
        self._unseen: Image.Image | None = None

    def flip_danger(self) -> None:
        self.danger = not self.danger

    def cell_at(self, x: float, y: float) -> Cell:
        return self.view.tile_at(x, y)

    def draw(self, painter: Painter, workspace: Workspace, seconds: float, *, active: bool) -> None:
        toolbox, room, theme = workspace.toolbox, workspace.room, workspace.document.theme
        if self._picture is None or self._picture.room is not room or self._picture.theme != theme:
            self._picture = DraftPicture(room, theme, self._picture)
        scene = self._picture.scene(int(seconds * 60), self.danger)
        if self.danger and room.sight != "lit" and not workspace.why_unplayable:
            if not toolbox.is_dragging:  # many lamps take longer than a frame, and would make a drag lag
                self._unseen = _unseen(room.entered(workspace.side))
            scene = scene._replace(fog_of_war=self._unseen)
        else:
            self._unseen = None
        box = layout.CANVAS
        if toolbox.tool is Tool.RESIZE and not _fits(
            fitted(painter, scene.box, box), box.inset(_RESIZE_MARGIN)
        ):
            smaller = fitted(painter, scene.box, box.inset(_RESIZE_MARGIN))
            box = smaller if int(painter.scale * smaller.width) >= scene.box.right - scene.box.left else box
        self.view.draw(painter, scene._replace(above=_ghosts(toolbox) if active else []), box)
        self._draw_grid(painter, toolbox)
        draw_attempt(painter, self.view, workspace.solvability)
        draw_entrances(painter, self.view, workspace)
        for problem in workspace.problems:
            if problem.cell:
                tile = self.view.tile_box(*problem.cell)
                painter.outline(tile.inset(-1), "ink", thickness=3)
                painter.outline(tile, "red")
                scale = min(self.view.scale, 1)
                painter.sprite("alert", tile.right - 9 * scale, tile.y - 9 * scale, scale=scale)
        if toolbox.selection:
            _draw_marquee(painter, self.view.tile_box(*toolbox.selection), seconds)
        if active and toolbox.cursor and (toolbox.tile or toolbox.door_side):
            cell = _dragged_door(toolbox) or toolbox.cursor
            painter.panel(self.view.tile_box(*cell).inset(-1), "ui.cursor")

    def _draw_grid(self, painter: Painter, toolbox: Toolbox) -> None:
        room, hair = toolbox.room, 1 / painter.scale
        floor = self.view.tile_box(*Area.of(room))
        side = floor.width / room.width
        for column in range(1, room.width):
            painter.rect(Box(floor.x + column * side, floor.y, hair, floor.height), "ink", 40)
        for row in range(1, room.height):
            painter.rect(Box(floor.x, floor.y + row * side, floor.width, hair), "ink", 40)
        mirror = toolbox.mirror.value[0]
        if mirror.across:
            painter.rect(Box(floor.x + floor.width / 2 - 0.5, floor.y - 4, 1, floor.height + 8), "ice", 200)
        if mirror.down:
            painter.rect(Box(floor.x - 4, floor.y + floor.height / 2 - 0.5, floor.width + 8, 1), "ice", 200)


@lru_cache(maxsize=1)
def _unseen(room: Room) -> Image.Image | None:
    """The darkness or fog as Lolo finds it, thin enough to draw through."""
    image = look(start(room)).fog_of_war
    return None if image is None else thinned(image, _UNSEEN)


def _fits(box: Box, outer: Box) -> bool:
    return box.width <= outer.width and box.height <= outer.height


def _dragged_door(toolbox: Toolbox) -> Cell | None:
    side = toolbox.door_side if toolbox.is_dragging else None
    door = toolbox.room.door_on(side) if side else None
    return doors.cell_of(door) if door else None


def _ghosts(toolbox: Toolbox) -> list[Mark]:
    if toolbox.cursor and toolbox.door_side and not toolbox.is_dragging and toolbox.room.exits:
        return [
            Sprite(atlas.most_exact("door.shut", door.side.name), door.x, door.y, alpha=_GHOST)
            for door in doors.mirrored(toolbox.room, toolbox.door_side, toolbox.cursor, toolbox.mirror)
            if toolbox.tool is not Tool.ERASER
        ]
    return [
        sprite
        for (column, row), tile in toolbox.ghosts().items()
        if tile != toolbox.room.rows[row][column]
        for sprite in tile_sprites(tile, column * TILE, row * TILE, _GHOST)
    ]


def _draw_marquee(painter: Painter, box: Box, seconds: float) -> None:
    painter.rect(box, "ice", 40)
    painter.outline(box, "ink")
    shift = int(seconds * 8) % 6
    for x in range(shift, int(box.width) - 2, 6):
        painter.rect(Box(box.x + x, box.y, 3, 1), "white")
        painter.rect(Box(box.right - x - 3, box.bottom - 1, 3, 1), "white")
    for y in range(shift, int(box.height) - 2, 6):
        painter.rect(Box(box.right - 1, box.y + y, 1, 3), "white")
        painter.rect(Box(box.x, box.bottom - y - 3, 1, 3), "white")
