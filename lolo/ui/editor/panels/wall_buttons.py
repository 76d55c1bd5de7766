"""The buttons that the resize tool shows at each wall."""

from __future__ import annotations

from functools import partial

from lolo.editor.workspace import Workspace
from lolo.rules.geometry import Direction
from lolo.ui.editor import layout
from lolo.ui.toolkit.box import Box
from lolo.ui.toolkit.widgets import Button


def wall_buttons(workspace: Workspace, side: Direction) -> list[Button]:
    def move(outward: int) -> None:
        workspace.toolbox.move_wall(side, outward)

    canvas, what = layout.CANVAS, "column" if side.dx else "row"
    dx, dy = float(side.dx), float(side.dy)
    x = canvas.centre_x - 9 + dx * (canvas.width // 2 - 10)
    y = canvas.centre_y - 9 + dy * (canvas.height // 2 - 10)
    return [
        Button(
            label,
            partial(move, outward),
            Box(x + 10 * outward * abs(dy), y + 10 * outward * abs(dx), 18, 18),
            tooltip=f"{verb} a {what} on this side.",
            focusable=False,
        )
        for label, verb, outward in (("−", "Removes", -1), ("+", "Adds", 1))  # noqa: RUF001
    ]
