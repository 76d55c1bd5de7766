"""The map's screen: it turns the pointer and the keys into edits, and shows what comes of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import dist, inf
from pathlib import Path
from typing import Any

from lolo.editor import map_edits
from lolo.editor.entrances import Side
from lolo.editor.goal_solver import GoalSolver
from lolo.editor.map_document import MapDocument
from lolo.editor.map_edits import MapDraft, MapError, beside
from lolo.editor.map_report import RoomReport, report_on
from lolo.editor.recovery import Recovery
from lolo.editor.shapes import Area, Cell
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.play.input.controls import Command
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.ui.editor import layout
from lolo.ui.editor.dialogs.pack_file import PackFileDialog
from lolo.ui.editor.map import drawing, panels
from lolo.ui.editor.map.commands import LabyrinthCommands
from lolo.ui.editor.map.grid import Grid
from lolo.ui.editor.map.panels import INSIDE, MAP, SIDE, row
from lolo.ui.editor.map.pictures import RoomPictures
from lolo.ui.editor.map.shelf import SHELF, Shelf
from lolo.ui.editor.panels.bars import undo_buttons
from lolo.ui.editor.panels.entrances import verdict_words
from lolo.ui.editor.refusals import refuse
from lolo.ui.toolkit.box import STAGE, Box, Point
from lolo.ui.toolkit.dialogs import TextQuestion
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.screen import MouseButton, Screen
from lolo.ui.toolkit.widgets import Button
from lolo.ui.toolkit.window import Window

_DOUBLE_CLICK = 0.4  # seconds
_SLIP = 4  # how far the pointer may move in a click
_COMMAND_KEYS = {Command.CHOOSE: "enter", **{Command[way.name.upper()]: way.name for way in DIRECTIONS}}


@dataclass
class Drag:
    """A press of the left button. It carries a room, or else pans the map."""

    file: str | None
    start: Point
    now: Point
    has_moved: bool = False


class MapScreen(PackFileDialog[MapDocument]):
    subject = "map"
    overlay = False
    repeats = frozenset({"z", "y", "pageup", "pagedown"})

    def __init__(
        self,
        window: Window,
        document: MapDocument,
        recovery: Recovery,
        workspace: Workspace,
        open_room: Callable[[Path, Side], object],
    ) -> None:
        super().__init__(window, document, recovery, int(STAGE.width), int(STAGE.height))
        self._solver, self._on_open = workspace.entrance_solver, open_room
        self.goal = GoalSolver(workspace.background)  # the live solver rests while the map is open
        here = workspace.document.path
        self.grid, self.shelf, self._pictures = Grid(MAP), Shelf(), RoomPictures(document)
        self.reports: dict[str, RoomReport] = {}
        self._free: set[Cell] = set()
        self._is_fitted = True
        self._drag: Drag | None = None
        self._last_click: tuple[str | None, float] = None, -inf
        chart = self.draft.map
        self._last_room = next(
            (file for file in chart.places if document.pack.path(file) == here), chart.start
        )
        self.cursor = chart.places[self._last_room]
        self._add_labyrinth_commands(LabyrinthCommands(window, workspace, document, self.goal, self.save))
        self._add_room_commands()
        self._add_steering_keys()
        self._refresh()

    def _add_labyrinth_commands(self, whole: LabyrinthCommands) -> None:
        add, stack = self.add_command, self.document.undo_stack
        add("Back", "escape", self.on_back, Box(3, 2, 72, 20), "Goes back to the open room.")
        add("Save", "ctrl+s", self.save, Box(78, 2, 91, 20), "Writes pack.toml, new rooms and changed doors.")
        undo, redo = partial(self._step, stack.undo), partial(self._step, stack.redo)
        self._undo, self._redo = map(self.add, undo_buttons(undo, redo))
        tip = "Saves the labyrinth as one .zip, to send. (Ctrl+E)"
        add("Zip…", "ctrl+e", whole.save_zip, layout.CORNER_BUTTON, tip).key = ""
        self._mistakes = add("", "tab", self._next_mistake, row(7), "Goes to the next room with a mistake.")
        self._mistakes.icon = "alert"
        self._badge = self.add(panels.GoalBadge(self.goal, whole.watch, row(7)))
        add("Play-test", "f5", whole.play, row(6, 0.54), "Plays the whole labyrinth from its start.")
        add("Review", "f7", whole.review, row(6, 0.46, 0.54), "Says where each entrance can lead.")
        self.keys |= {"ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo}
        self.keys |= {"f6": whole.watch, "ctrl+m": self.on_back}

    def _add_room_commands(self) -> None:
        def edit(label: str, key: str, box: Box, tip: str, *how: Any) -> Button:
            return self.add_command(label, key, partial(self._edit_room, *how), box, tip)

        lock = "The doors into it stay shut until so many rooms are cleared."
        self._for_a_room = [
            edit("Start", "s", row(5, 0.5), "The game begins on this room's Lolo.", map_edits.as_start),
            edit("Goal", "g", row(5, 0.5, 0.5), "This room's jewel wins.", map_edits.as_goal),
            edit("Lock", "l", row(4, 0.5), lock, map_edits.locked, 1),
            edit("Unlock", "u", row(4, 0.5, 0.5), lock, map_edits.locked, -1),
            edit("Take off the map", "delete", row(3), "Its file stays.", map_edits.taken_off),
            self.add_command("Edit this room", "enter", self._enter, row(1), "So does a double click."),
        ]
        self.add_command(
            "New room…", "n", self._new_room, row(2), "Adds a room, with a door to the chosen one."
        )
        self.keys["backspace"] = self.keys["delete"]

    def _add_steering_keys(self) -> None:
        self.keys["home"] = self._fit
        for key, steps in (("pageup", 1), ("pagedown", -1)):
            self.keys[key] = partial(self.on_scroll, MAP.centre_x, MAP.centre_y, steps)
        for way in DIRECTIONS:
            self.keys[way.name] = partial(self._steer, way)
            self.keys[f"shift+{way.name}"] = partial(self._move, way)
            self.keys[f"ctrl+{way.name}"] = partial(self._switch_chosen_door, way)

    @property
    def draft(self) -> MapDraft:
        return self.document.draft

    @property
    def chosen(self) -> str | None:
        return self.draft.at(self.cursor)

    # Edits

    def _refresh(self) -> None:
        labyrinth = self.draft.labyrinth()
        self.reports = report_on(self.document, labyrinth, self._solver, self.reports)
        self._solver.work_on(each for report in self.reports.values() for each in report.entrances.values())
        self._free = drawing.free_places(self.draft.map)
        self.shelf.files = self.document.off_the_map
        self.grid.box = MAP._replace(height=MAP.height - SHELF.height * bool(self.shelf.files))
        count = sum(len(report.mistakes) for report in self.reports.values())
        self._mistakes.label = plural(count, "mistake")
        self._mistakes.visible, self._badge.visible = count > 0, count == 0
        self.goal.show(None if count else labyrinth)
        if self._is_fitted:
            self._fit()

    def _fit(self) -> None:
        self._is_fitted = True
        self.grid.fit(map_edits.extent(self.draft.map.places))

    def _edit(self, edit: Callable[..., MapDraft], *arguments: object) -> bool:
        try:
            self.document.undo_stack.change(edit(self.draft, *arguments))
        except MapError as error:
            refuse(self.window, str(error))
            return False
        self._refresh()
        return True

    def _edit_room(self, edit: Callable[..., MapDraft], *arguments: object) -> bool:
        return self.chosen is not None and self._edit(edit, self.chosen, *arguments)

    def _step(self, step: Callable[[], None]) -> None:
        self._drag, chosen = None, self.chosen
        step()
        self._refresh()
        self._choose(self.draft.map.places.get(chosen or "", self.cursor))

    def _choose(self, place: Cell) -> None:
        self.cursor = place
        self._last_room = self.chosen or self._last_room
        self.grid.bring_into_view(place)

    def _steer(self, way: Direction) -> None:
        area = map_edits.extent(self.draft.map.places)
        round_it = Area(area.left - 1, area.top - 1, area.width + 2, area.height + 2)
        self._choose(round_it.nearest(beside(self.cursor, way)))

    def _move(self, way: Direction) -> None:
        if self._edit_room(map_edits.placed, place := beside(self.cursor, way)):
            self._choose(place)

    def _switch_chosen_door(self, side: Direction) -> None:
        self._switch_door(self.cursor, side)

    def _switch_door(self, place: Cell, side: Direction) -> None:
        """Towards an empty place it adds a room, unless there is a spare door to remove."""
        file, other = self.draft.at(place), self.draft.at(beside(place, side))
        if file is None and other:
            self._switch_door(beside(place, side), side.opposite)
        elif file and (other or (side in self.reports[file].sides and len(self.reports[file].sides) > 1)):
            self._edit(map_edits.with_door_switched, file, side)
        elif file:
            self._last_room = file
            self._new_room(beside(place, side))

    def _new_room(self, place: Cell | None = None) -> None:
        if place is None and self.chosen:
            # A door that leads nowhere yet is where a room is most likely wanted.
            doors = [beside(self.cursor, side) for side in self.reports[self.chosen].sides]
            place = min(self._free, key=lambda free: (dist(free, self.cursor), free not in doors, free[::-1]))
        at = place or self.cursor

        def add(name: str) -> None:
            name = name.strip() or "Room"
            file = self.document.file_for(name)
            room = self.draft.rooms.get(file) or map_edits.starter_room(name)
            if self._edit(map_edits.added, file, room, at, self._last_room):
                self._choose(at)

        text = "Name a new room, or one that is off the map." if self.shelf.files else "What is it called?"
        name = f"Room {len(self.draft.rooms) + 1}"
        self.window.push(TextQuestion(self.window, "Add a room", add, text=text, value=name, verb="Add it"))

    def _next_mistake(self) -> None:
        places = sorted(self.draft.map.places[file] for file, each in self.reports.items() if each.mistakes)
        if places:
            self._choose(next((place for place in places if place > self.cursor), places[0]))

    def _enter(self, side: Side = None) -> None:
        """Opens the chosen room at an entrance, or else adds one."""
        file = self.chosen
        if file is None:
            self._new_room()
            return
        path = self.document.pack.path(file)
        if side is None and file != self.draft.map.start:
            side = next(iter(self.reports[file].sides), None)
        if self.document.pack.holds(file):
            # A new room has no file if the map's changes are discarded.
            self.leave(lambda: path.exists() and self._on_open(path, side))

    # Input

    def on_command(self, command: Command) -> bool:
        """A controller moves the cursor and opens a room."""
        if self.window.device == "pad" and command in _COMMAND_KEYS:
            self.keys[_COMMAND_KEYS[command]]()
            return True
        return super().on_command(command)

    def on_back(self) -> None:
        if self._drag:
            self._drag = None
        else:
            super().on_back()

    def _is_on_map(self, x: float, y: float) -> bool:
        return self.grid.box.contains(x, y)

    def _room_at(self, x: float, y: float) -> str | None:
        if not self._is_on_map(x, y):
            return self.shelf.file_at(x, y)
        place = self.grid.place_at(x, y)
        return self.draft.at(place) if self.grid.room_box(place).contains(x, y) else None

    def _entrance_at(self, x: float, y: float) -> tuple[str, Side] | None:
        place = self.grid.place_at(x, y)
        file = self.draft.at(place)
        if file and self._is_on_map(x, y) and self.grid.side >= drawing.DETAILED:
            for side in self.reports[file].entrances:
                if dist(drawing.verdict_point(self.grid.room_box(place), side), (x, y)) <= 6:
                    return file, side
        return None

    def on_click(self, x: float, y: float, button: MouseButton) -> bool:
        if not MAP.contains(x, y):
            return super().on_click(x, y, button)
        if button == "left":
            self._drag = Drag(self._room_at(x, y), (x, y), (x, y))
        return True

    def on_drag(self, x: float, y: float, button: MouseButton) -> bool:
        drag = self._drag
        if drag is None:
            return super().on_drag(x, y, button)
        drag.has_moved = drag.has_moved or dist(drag.start, (x, y)) > _SLIP
        if drag.has_moved and drag.file is None:
            self._is_fitted = False
            self.grid.pan(x - drag.now[0], y - drag.now[1])
        drag.now = x, y
        return True

    def on_unclick(self, x: float, y: float, button: MouseButton) -> bool:
        drag, self._drag = self._drag, None
        if drag is None:
            return super().on_unclick(x, y, button)
        if drag.has_moved and drag.file:
            self._drop(drag.file, x, y)
        elif not drag.has_moved and self._is_on_map(*drag.start):
            self._click(*drag.start)
        return True

    def _drop(self, file: str, x: float, y: float) -> None:
        place, is_placed = self.grid.place_at(x, y), file in self.draft.map.places
        if self._is_on_map(x, y):
            if self._edit(map_edits.placed, file, place):
                self._choose(place)
        elif is_placed and self.shelf.holds(x, y):
            self._edit(map_edits.taken_off, file)

    def _click(self, x: float, y: float) -> None:
        place, file, entrance = self.grid.place_at(x, y), self._room_at(x, y), self._entrance_at(x, y)
        last, self._last_click = self._last_click, (file, self.window.clock)
        if entrance and entrance[1]:
            self._choose(place)
            self._enter(entrance[1])
        elif side := self.grid.side_at(x, y):
            self._switch_door(place, side)
        elif file:
            self._choose(place)
            if last[0] == file and self.window.clock - last[1] < _DOUBLE_CLICK:
                self._enter()
        elif place in self._free and self.grid.room_box(place).contains(x, y):
            self._new_room(place)

    def on_scroll(self, x: float, y: float, steps: float) -> bool:
        if self.shelf.holds(x, y):
            self.shelf.scroll(steps)
        else:
            self._is_fitted = False
            self.grid.zoom(steps, x, y)
        return True

    def on_hide(self) -> None:
        self._drag = None

    def on_blur(self) -> None:
        self._drag = None

    def tooltip(self, x: float, y: float) -> str:
        if self._drag:
            return ""
        if entrance := self._entrance_at(x, y):
            return verdict_words(entrance[1], self.reports[entrance[0]].entrances[entrance[1]].solvability)
        if self._is_on_map(x, y) and (file := self.draft.at(self.grid.place_at(x, y))):
            side = self.grid.side_at(x, y)
            return "\n".join(each.words for each in self.reports[file].mistakes if side in (None, each.side))
        return super().tooltip(x, y)

    def _prompt(self, x: float, y: float) -> str:
        """What the pointer would do here."""
        if self._drag and self._drag.has_moved and self._drag.file:
            return "Drop it on a place. Two rooms swap."
        if (entrance := self._entrance_at(x, y)) and entrance[1]:
            return "Click to edit the room from this door."
        if file := self._room_at(x, y):
            if file in self.reports:
                return f"{self.reports[file].name}: drag to move, double-click to edit."
            return f"{self.draft.rooms[file].name}: drag it onto the map."
        if self._is_on_map(x, y) and self._door_at(x, y):
            return "Click to make a door here, or to wall it up."
        if self._is_on_map(x, y) and self.grid.place_at(x, y) in self._free:
            return "Click to add a room here."
        return f"{plural(len(self.reports), 'room')}. The wheel zooms; drag the dark to pan."

    def _door_at(self, x: float, y: float) -> list[Box]:
        """Both halves of the passage under a point, if there is a room at either end."""
        grid = self.grid
        place, side = grid.place_at(x, y), grid.side_at(x, y)
        if side is None or not (self.draft.at(place) or self.draft.at(beside(place, side))):
            return []
        ends = (place, side), (beside(place, side), side.opposite)
        return [grid.door_box(grid.room_box(end), way) for end, way in ends]

    # Frames

    def update(self, seconds: float) -> None:
        self._solver.update(seconds)
        self.goal.update(seconds)

    def on_remove(self) -> None:
        self.goal.pause()
        super().on_remove()

    def draw(self, painter: Painter) -> None:
        document, chosen = self.document, self.chosen
        self._pictures.next_frame()
        with painter.clip(self.grid.box):
            self._draw_map(painter)
        self.shelf.draw(painter, self._pictures)
        painter.panel(SIDE)
        if not self.window.toasts.shown:  # one would cover half of it
            panels.draw_title(painter, document)
        panels.draw_status(painter, self._prompt(*self.window.pointer))
        notes = INSIDE._replace(height=self._mistakes.box.y - INSIDE.y - 2)
        if chosen:
            panels.draw_report(painter, document, chosen, self.reports[chosen], notes)
        else:
            painter.paragraph("An empty place. Enter adds a room here.", notes, "grey")
        for button in self._for_a_room:
            button.enabled = chosen is not None
        self._undo.enabled, self._redo.enabled = document.undo_stack.can_undo, document.undo_stack.can_redo
        Screen.draw(self, painter)  # without a dialog's frame
        drag = self._drag
        if drag and drag.file and drag.has_moved:
            self._pictures.draw(
                painter, drag.file, Box(*drag.now, 0, 0).inset(-self.grid.side / 2), alpha=210
            )

    def _draw_map(self, painter: Painter) -> None:
        grid, drag = self.grid, self._drag
        x, y = drag.now if drag else self.window.pointer
        is_pointing = self.window.top is self and self._is_on_map(x, y)
        for place in filter(grid.in_view.holds, self._free):
            box = grid.room_box(place)
            drawing.draw_free_place(painter, box, is_pointing and box.contains(x, y))
        painter.outline(grid.room_box(self.cursor).inset(-3), "gold", thickness=2)
        drawing.draw_rooms(painter, grid, self.draft.map, self.reports, self._pictures)
        if is_pointing and drag and drag.file and drag.has_moved:
            painter.outline(grid.room_box(grid.place_at(x, y)).inset(-3), "white", thickness=2)
        elif is_pointing and not self._entrance_at(x, y):
            for box in self._door_at(x, y):
                painter.rect(box, "white", 140)
