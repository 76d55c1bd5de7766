"""Draws the tutorial's one prompt over a room."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from lolo.picture import atlas, lettering
from lolo.play.input.controls import DIRECTIONS
from lolo.play.tutorial import Prompt, Tutorial
from lolo.rules.geometry import TILE
from lolo.ui.toolkit.box import STAGE, Box, Point
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

ToStage = Callable[[float, float], Point]

# Each prompt takes the next colour, and has its own picture too for those who cannot tell them apart.
_COLOURS = ("gold", "sky", "rose", "green", "lilac", "orange")
_PICTURES = {
    "walk": "icon.steps",
    "jewel": "jewel",
    "push": "framer",
    "turn": "lala",
    "shoot": "icon.shot",
    "gaze": "icon.eye",
}
_PADDING = 6


def draw_tutorial(painter: Painter, window: Window, tutorial: Tutorial, to_stage: ToStage) -> None:
    """`to_stage` turns a room's pixels into the stage's units."""
    if tutorial.prompt:
        colour = _COLOURS[tutorial.prompts_shown % len(_COLOURS)]
        _draw_prompt(painter, window, tutorial.prompt, _box_of(tutorial.prompt.at, to_stage), colour)


def _box_of(corner: tuple[int, int], to_stage: ToStage) -> Box:
    left, top = to_stage(*corner)
    right, bottom = to_stage(corner[0] + TILE, corner[1] + TILE)
    return Box(left, top, right - left, bottom - top)


def _draw_prompt(painter: Painter, window: Window, prompt: Prompt, subject: Box, colour: str) -> None:
    keys = [window.key_for(command) for command in prompt.commands]
    picture = _PICTURES.get(prompt.lesson, f"icon.{prompt.lesson}")
    if not atlas.has(picture):
        picture = "icon.hint"
    if window.device == "mouse" and prompt.lesson in ("walk", "push"):
        keys, picture = [], "icon.mouse.left"
    elif prompt.commands == DIRECTIONS and window.device == "pad":
        keys, picture = [], "icon.pad.dpad"

    width = sum(key_width(key) + 2 for key in keys) + 20 + lettering.width(prompt.words) + 2 * _PADDING + 2
    height = KEY_HEIGHT + 2 * _PADDING
    fits_above, fits_below = subject.y - height - 9 > STAGE.y, subject.bottom + height + 9 < STAGE.bottom
    above = fits_above and not (prompt.below and fits_below)
    y = subject.y - height - 9 if above else subject.bottom + 9
    box = Box(subject.centre_x - width // 2, y, width, height).kept_in(STAGE.inset(2))
    painter.rect(box.inset(-1), "ink")
    painter.rect(box, colour)
    painter.rect(box.inset(2), "ink")
    for row in range(6):
        y = box.bottom + row if above else box.y - 1 - row
        painter.rect(Box(subject.centre_x - 7 + row, y, 14 - 2 * row, 1), "ink")
        painter.rect(Box(subject.centre_x - 6 + row, y, 12 - 2 * row, 1), colour)

    x, y = box.x + _PADDING, box.y + _PADDING
    pressed = int(window.clock * 2) % max(len(keys), 2)
    for place, key in enumerate(keys):
        x += painter.key_cap(key, x, y, pressed=place == pressed) + 2
    painter.sprite(picture, x + 1, y)
    painter.text(prompt.words, x + 21, y + 1, colour)
