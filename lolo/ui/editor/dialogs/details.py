"""The form for what a room holds besides its tiles. It edits the draft as you type, as one step of undo."""

from __future__ import annotations

from functools import partial
from typing import Any

from lolo.editor.edits import count_hearts
from lolo.editor.workspace import Workspace
from lolo.files.mistakes import plural
from lolo.files.room.flaws import MAX_POWERS
from lolo.rules.registry import POWERS
from lolo.rules.room import SIGHTS, Power, Room
from lolo.ui.editor.dialogs.base import ROW, LiveDialog
from lolo.ui.editor.dialogs.idea_list import idea_list
from lolo.ui.platform.keys import Key
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.text_field import TextField
from lolo.ui.toolkit.widgets import Button, Menu, Slider
from lolo.ui.toolkit.window import Window

_LABELS = ("Name", "Author", "Hint", "Note", "Par", "Sight", "Powers")
_INDENT = 46
_IDEAS_WIDTH = 150
_PITCH = ROW + 4
_FIELDS = {
    "name": "Untitled",
    "author": "Your name",
    "hint": "What a stuck player reads on asking for a hint",
    "note": "What every player sees beside the room",
}
_SIGHT_TIPS = {
    "lit": "The player sees everything.",
    "dark": "The player sees only what Lolo can see now.",
    "fog": "Tiles are uncovered as Lolo sees them.",
}


class NumberField(TextField):
    def on_text(self, text: str) -> bool:
        """Anything but digits is ignored."""
        return not (text.isascii() and text.isdigit()) or super().on_text(text)


class PowerRow(Slider):
    """How many hearts grant a power, with a cross that removes it."""

    def __init__(self, form: DetailsDialog, index: int) -> None:
        power = form.room.powers[index]
        super().__init__(
            power.kind.title(),
            max(power.hearts, 0),
            partial(form.set_hearts, index),
            high=max(count_hearts(form.room), power.hearts),
            step=1,
            show=lambda hearts: f"after {plural(hearts, 'heart')}" if hearts else "from the start",
            tooltip=f"{POWERS[power.kind].rule} The cross, or Del, removes it.",
        )
        self.icon = f"icon.{power.kind}"
        self._remove = partial(form.remove_power, index)

    @property
    def track(self) -> Box:
        return super().track.moved(-22, 0)

    def on_key(self, key: Key) -> bool:
        removes = key.name in ("delete", "backspace") and not key.repeat
        if removes:
            self._remove()
        return removes

    def on_click(self, x: float, y: float) -> None:
        if x > self.box.right - 24:
            self._remove()
        else:
            super().on_click(x, y)

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        painter.sprite("icon.cross", self.box.right - 20, self.box.centre_y - 8)


class DetailsDialog(LiveDialog):
    def __init__(self, window: Window, workspace: Workspace) -> None:
        super().__init__(window, "Details", 600, 352)
        self._workspace = workspace
        for line, (key, placeholder) in enumerate(_FIELDS.items()):
            write = partial(self._write, key)
            text = getattr(self.room, key)
            self.add(
                TextField(
                    text, self._box(line), on_change=write, on_enter=self._done, placeholder=placeholder
                )
            )
        par = "" if self.room.par is None else str(self.room.par)
        self._par = self.add(
            NumberField(
                par,
                self._box(4, 0, 3),
                on_change=self._write_par,
                on_enter=self._done,
                placeholder="Steps to beat",
                longest=5,
            )
        )
        if (known := workspace.solvability).solution_wins:
            box = self._box(4, 1, 3)
            label = f"Use the stored solution's {plural(known.steps, 'step')}"
            self.add(
                Button(label, partial(self._take_par, known.steps), box._replace(width=2 * box.width + 4))
            )
        self._sights = {
            sight: self.add(
                Button(
                    sight.title(),
                    partial(self._write, "sight", sight),
                    self._box(5, at, len(SIGHTS)),
                    tooltip=_SIGHT_TIPS[sight],
                )
            )
            for at, sight in enumerate(SIGHTS)
        }
        for at, (kind, rule) in enumerate((power.name, power.rule) for power in POWERS.values()):
            add = partial(self._add_power, kind)
            self.add(
                Button(f"Add {kind}", add, self._box(6, at, len(POWERS)), icon=f"icon.{kind}", tooltip=rule)
            )
        self._powers = self.add(self._power_menu())
        box = Box(self.body.right - _IDEAS_WIDTH, self.body.y, _IDEAS_WIDTH, self.body.height)
        self._ideas = self.add(idea_list(box, self.room.requires, self._require))
        box = self.foot._replace(width=150)
        self._forget = self.add(
            Button("Forget the stored solution", partial(self._write, "solution", ""), box)
        )
        self.add_close("Done")

    @property
    def room(self) -> Room:
        return self._workspace.room

    def _box(self, line: int, at: int = 0, among: int = 1) -> Box:
        box = Box(
            self.body.x + _INDENT,
            self.body.y + line * _PITCH,
            self.body.width - _INDENT - _IDEAS_WIDTH - 12,
            ROW,
        )
        width = (box.width + 4) // among
        return Box(box.x + at * width, box.y, width - 4, ROW)

    def _write(self, key: str, value: Any) -> None:
        self._workspace.toolbox.change(self.room._replace(**{key: value}), self)

    def _write_par(self, digits: str) -> None:
        self._write("par", int(digits or 0) or None)

    def _take_par(self, steps: int) -> None:
        self._par.set_text(str(steps))
        self._write("par", steps)

    def _require(self, idea: str, required: bool) -> None:
        others = tuple(each for each in self.room.requires if each != idea)
        self._write("requires", (*others, idea) if required else others)

    def _done(self, _text: str) -> None:
        self.window.pop()

    def _power_menu(self) -> Menu:
        box = self._box(7)
        rows = [PowerRow(self, index) for index in range(len(self.room.powers))]
        menu = Menu(box._replace(height=self.body.bottom - box.y + 2), rows, gap=1)
        menu.visible = bool(rows)
        return menu

    def _set_powers(self, powers: tuple[Power, ...], shown: int) -> None:
        self._write("powers", powers)
        old, self._powers = self._powers, self._power_menu()
        self._powers.attach(self)
        self._powers.select(shown)
        self.widgets[self.widgets.index(old)] = self._powers
        if self.focus is old:
            self.focus = self._powers if powers else self.widgets[-1]

    def _add_power(self, kind: str) -> None:
        powers = self.room.powers
        if len(powers) >= MAX_POWERS:
            self.window.toast(f"A room can have {MAX_POWERS} powers at most.", warning=True)
        else:
            self._set_powers((*powers, Power(kind, min(count_hearts(self.room), 1))), len(powers))

    def remove_power(self, index: int) -> None:
        self._set_powers(self.room.powers[:index] + self.room.powers[index + 1 :], index)

    def set_hearts(self, index: int, hearts: int) -> None:
        powers = list(self.room.powers)
        powers[index] = powers[index]._replace(hearts=hearts)
        self._write("powers", tuple(powers))

    def draw_body(self, painter: Painter) -> None:
        for line, label in enumerate(_LABELS):
            painter.text(label, self.body.x, self.body.y + line * _PITCH + 4, "sky")
        painter.text("Idea: a win must need…", self._ideas.box.x, self.body.y - 16, "sky")
        painter.panel(self._ideas.box.inset(-2), "ui.inset")
        for sight, button in self._sights.items():
            button.selected = sight == self.room.sight
            button.icon = "icon.solved" if button.selected else ""
        self._forget.visible = bool(self.room.solution)
        if not self.room.powers:
            box = self._box(7)
            painter.text(
                "A power is granted, for one use, once Lolo has taken enough hearts.", box.x, box.y, "grey"
            )
