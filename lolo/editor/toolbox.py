"""The drawing tools: what a press, a drag or a key does to the draft."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from math import dist

from lolo.editor import brushes, doors, edits
from lolo.editor.brushes import Brush
from lolo.editor.shapes import Area, Cell, Flip, Mirror, flood, line
from lolo.editor.undo import UndoStack
from lolo.files.room.reading import Rows
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.kinds import Kind
from lolo.rules.registry import TERRAINS
from lolo.rules.room import Room
from lolo.rules.terrain import Tile


class Tool(Enum):
    PENCIL = "pencil"
    LINE = "line"
    RECTANGLE = "rectangle"
    FILL = "fill"
    ERASER = "eraser"
    PICK = "pick"
    SELECT = "select"
    TURN = "turn"
    RESIZE = "resize"


PAINTING = (Tool.PENCIL, Tool.LINE, Tool.RECTANGLE, Tool.FILL)


@dataclass(eq=False)
class Stroke:
    """One drag. Each move redraws it on the room as it was, so no tile is changed twice."""

    before: Room
    start: Cell
    erasing: bool
    trail: dict[Cell, None] = field(default_factory=dict)


@dataclass(eq=False)
class FloatingTiles:
    """Tiles that float over the room, so that moving them on brings back what they covered."""

    under: Room
    rows: Rows
    area: Area


class Toolbox:
    """The tool and the brush in hand, the cursor and the selection."""

    def __init__(self, undo_stack: UndoStack[Room]) -> None:
        self.undo_stack = undo_stack
        self.tool = Tool.PENCIL
        self.brush = Brush.of(next(terrain for terrain in TERRAINS if terrain.provides_cover))
        self.mirror = Mirror.OFF
        self.cursor: Cell | None = None
        """Where the pointer is; it may be on the wall or beyond it."""
        self.hollow = False
        """Whether a rectangle is only its rim."""
        self.selection: Area | None = None
        self._last_tool = Tool.PENCIL
        self._stroke: Stroke | None = None
        self._floating: FloatingTiles | None = None
        self._grip: Cell | None = None  # where in the selection it is being dragged by

    @property
    def room(self) -> Room:
        return self.undo_stack.now

    @property
    def tile(self) -> Tile | None:
        """The tile under the cursor."""
        if self.cursor and Area.of(self.room).holds(self.cursor):
            return self.room.rows[self.cursor[1]][self.cursor[0]]
        return None

    @property
    def door_side(self) -> Direction | None:
        """The wall along which a press here, or the drag under way, puts a door."""
        cell = self._stroke.start if self._stroke else self.cursor
        return None if cell is None or self.tool is Tool.RESIZE else doors.side_at(self.room, cell)

    @property
    def can_turn_tile(self) -> bool:
        return self.tile is not None and brushes.turned(self.tile) != self.tile

    @property
    def is_dragging(self) -> bool:
        return self._stroke is not None

    def ghosts(self) -> dict[Cell, Tile]:
        """What a press would place."""
        if self.cursor is None or self._stroke or self.tool not in PAINTING:
            return {}
        return edits.strokes(self.room, [self.cursor], self.brush, self.mirror)

    # Choosing

    def take_tool(self, tool: Tool) -> None:
        self.deselect()
        if self.tool in PAINTING:
            self._last_tool = self.tool
        self.tool = tool

    def take_brush(self, brush: Brush) -> None:
        self.take_tool(self.tool if self.tool in PAINTING else self._last_tool)
        self.brush = brush

    def take_kind(self, kind: Kind) -> None:
        """Takes a piece from the palette. Taking the one in hand again turns it."""
        in_hand = kind is self.brush.kind
        if in_hand and self.tool in PAINTING:
            self.take_brush(self.brush.turned())
        else:
            self.take_brush(self.brush if in_hand else Brush.of(kind))

    def next_mirror(self) -> None:
        self.mirror = self.mirror.next

    def pick(self) -> None:
        if tile := self.tile:
            self.take_brush(Brush.on_top_of(tile))

    # The pointer

    def press(self, cell: Cell, *, other_button: bool = False) -> None:
        self.release()
        self.cursor = cell
        if self.door_side:
            self.deselect()
            if other_button or self.tool is Tool.ERASER:
                self.delete()
            else:
                self._stroke = Stroke(self.room, cell, erasing=False)
        elif self.tile is None or self.tool is Tool.RESIZE:
            self.deselect()
        elif self.tool is Tool.TURN:
            self.change(edits.turn(self.room, cell, -1 if other_button else 1, self.mirror))
        elif self.tool is Tool.PICK and not other_button:
            self.pick()
        else:
            if self.selection and self.selection.holds(cell) and not other_button:
                self._grip = cell[0] - self.selection.left, cell[1] - self.selection.top
            else:
                self.deselect()
            self._stroke = Stroke(self.room, cell, other_button or self.tool is Tool.ERASER)
        self.point(cell)

    def point(self, cell: Cell | None) -> None:
        """The pointer has moved, and any drag goes with it."""
        last, self.cursor = self.cursor, cell
        stroke = self._stroke
        if stroke is None or cell is None:
            return
        inside = Area.of(self.room).nearest(cell)
        if side := self.door_side:
            self.undo_stack.change(doors.moved(stroke.before, side, cell, self.mirror), stroke)
        elif self._grip:
            self._float(self._lift(), corner=(cell[0] - self._grip[0], cell[1] - self._grip[1]))
        elif self.tool is Tool.SELECT and not stroke.erasing:
            self.selection = Area.between(stroke.start, inside)
        else:
            for passed in line(last or cell, cell):
                stroke.trail.pop(passed, None)  # Lolo goes where the trail ends
                stroke.trail[passed] = None
            cells = self._shape(stroke, inside)
            if stroke.erasing:
                self.undo_stack.change(edits.erase(stroke.before, cells, self.mirror), stroke)
            else:
                self.undo_stack.change(edits.paint(stroke.before, cells, self.brush, self.mirror), stroke)

    def _shape(self, stroke: Stroke, end: Cell) -> list[Cell]:
        if self.tool is Tool.LINE:
            return line(stroke.start, end)
        if self.tool is Tool.RECTANGLE:
            area = Area.between(stroke.start, end)
            return [*(area.rim() if self.hollow else area.cells()), end]
        if self.tool is Tool.FILL:
            return flood(stroke.before, stroke.start)
        return list(stroke.trail)

    def release(self) -> None:
        self._stroke = self._grip = None

    def deselect(self) -> None:
        """Ends any drag, and drops the selection where it is."""
        self.release()
        self.selection = self._floating = None

    def cancel(self) -> bool:
        """Takes back the drag under way or drops the selection, and says whether there was either."""
        busy = bool(self._stroke or self.selection)
        if self._stroke:
            self.undo_stack.change(self._stroke.before, self._floating or self._stroke)
        self.deselect()
        return busy

    # Whole edits

    def change(self, room: Room, gesture: object = None) -> None:
        """An edit that is no part of a drag or of the selection."""
        self.deselect()
        self.undo_stack.change(room, gesture)

    def undo(self) -> None:
        self.deselect()
        self.undo_stack.undo()

    def redo(self) -> None:
        self.deselect()
        self.undo_stack.redo()

    def turn(self, steps: int = 1) -> None:
        """Turns the selection, or else the piece under the cursor, or else the one in hand."""
        if self.selection:
            floating = self._lift()
            for _ in range(steps % 4):
                floating.rows = edits.rotated(floating.rows)
                if self._takes_doors(floating) and self.room.width == self.room.height:
                    floating.under = doors.rotated(floating.under)
            self._float(floating)
        elif self.cursor and self.tile and self.can_turn_tile:
            matched = Brush.on_top_of(self.tile) == self.brush
            self.change(edits.turn(self.room, self.cursor, steps, self.mirror))
            if matched:  # so that the ghost does not cover it with the old facing
                self.brush = self.brush.turned(steps)
        else:
            self.brush = self.brush.turned(steps)

    def delete(self) -> None:
        """Clears the selection, or else erases under the cursor."""
        if self._floating:
            self.change(self._floating.under)
        elif self.selection:
            self.change(edits.clear(self.room, self.selection))
        elif side := self.door_side:
            self.change(doors.removed(self.room, side, self.mirror))
        elif self.cursor:
            self.change(edits.erase(self.room, [self.cursor], self.mirror))

    def move_wall(self, side: Direction, outward: int) -> None:
        self.change(edits.move_wall(self.room, side, outward))

    def slide_door(self, tiles: int) -> None:
        """Slides the door in the wall at the cursor, or else the nearest one."""
        self.deselect()
        cursor = self.cursor or (0, -1)
        door = min(
            self.room.exits,
            key=lambda each: (each.side is not self.door_side, dist(doors.cell_of(each), cursor)),
            default=None,
        )
        if door:
            column, row = doors.cell_of(door)
            self.change(doors.moved(self.room, door.side, (column + tiles, row + tiles), self.mirror))

    # The selection

    def select_all(self) -> None:
        self.take_tool(Tool.SELECT)
        self.selection = Area.of(self.room)

    def copy(self) -> Rows | None:
        return edits.copy(self.room, self.selection) if self.selection else None

    def paste(self, rows: Rows) -> None:
        """Floats tiles at the cursor, selected, so that they can be moved into place."""
        self.take_tool(Tool.SELECT)
        self._floating = FloatingTiles(self.room, rows, Area.of(Room(rows)))
        self._float(self._floating, corner=self.cursor if self.tile else (0, 0))

    def steer(self, way: Direction, *, near_walls: bool = False) -> None:
        """An arrow key. It moves a wall with the resize tool, or else the selection, or else the cursor."""
        if self.tool is Tool.RESIZE:
            side = way if (way.dx + way.dy < 0) == near_walls else way.opposite
            self.move_wall(side, 1 if side is way else -1)
        elif self.selection and not self._stroke:
            self._float(self._lift(), corner=(self.selection.left + way.dx, self.selection.top + way.dy))
        elif self.cursor:
            self.point(self._within_reach((self.cursor[0] + way.dx, self.cursor[1] + way.dy)))
        else:
            self.point((self.room.width // 2, self.room.height // 2))

    def _within_reach(self, cell: Cell) -> Cell:
        """The nearest cell that the arrow keys can go to: a tile, or a place for a door."""
        walls = [doors.cell_of(doors.nearest(self.room, side, cell)) for side in DIRECTIONS]
        return min([Area.of(self.room).nearest(cell), *walls], key=lambda each: dist(each, cell))

    def flip(self, flip: Flip) -> None:
        if self.selection:
            floating = self._lift()
            floating.rows = edits.flipped(floating.rows, flip)
            if self._takes_doors(floating):
                floating.under = doors.flipped(floating.under, flip)
            self._float(floating)

    def _takes_doors(self, floating: FloatingTiles) -> bool:
        """The doors flip and turn with the whole room."""
        return floating.area == Area.of(self.room)

    def _lift(self) -> FloatingTiles:
        if self._floating is None:
            area = self.selection or Area.of(self.room)
            self._floating = FloatingTiles(edits.clear(self.room, area), edits.copy(self.room, area), area)
        return self._floating

    def _float(self, floating: FloatingTiles, corner: Cell | None = None) -> None:
        room = Area.of(self.room)
        corner = corner or (floating.area.left, floating.area.top)
        floating.area = Area.of(Room(floating.rows)).at(*corner).kept_in(room)
        self.selection = floating.area.cut_to(room)
        self.undo_stack.change(
            edits.paste(floating.under, floating.rows, (floating.area.left, floating.area.top)), floating
        )
