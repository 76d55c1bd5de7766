"""Draws the tutorial's one prompt, where it hides no piece."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lolo.picture import atlas, lettering
from lolo.picture.knowledge import Knowledge
from lolo.play.input.controls import DIRECTIONS
from lolo.play.pieces import pieces
from lolo.play.tutorial import Tutorial
from lolo.rules.geometry import Rect, square
from lolo.ui.toolkit.box import Box, Point
from lolo.ui.toolkit.painter import KEY_HEIGHT, Painter, key_width
from lolo.ui.toolkit.room_view import RoomView

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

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
_TAIL = 9
PROMPT_HEIGHT = KEY_HEIGHT + 2 * _PADDING


def draw_tutorial(
    painter: Painter, window: Window, tutorial: Tutorial, known: Knowledge, view: RoomView, aside: Point
) -> Box | None:
    """Returns its box. With no clear space by its subject, it goes at `aside` and the subject is framed."""
    prompt = tutorial.prompt
    if prompt is None:
        return None
    colour = _COLOURS[tutorial.prompts_shown % len(_COLOURS)]
    keys = [window.key_for(command) for command in prompt.commands]
    picture = _PICTURES.get(prompt.lesson, f"icon.{prompt.lesson}")
    if not atlas.has(picture):
        picture = "icon.hint"
    if window.device == "mouse" and prompt.lesson in ("walk", "push"):
        keys, picture = [], "icon.mouse.left"
    elif prompt.commands == DIRECTIONS and window.device == "pad":
        keys, picture = [], "icon.pad.dpad"

    width = sum(key_width(key) + 2 for key in keys) + 20 + lettering.width(prompt.words) + 2 * _PADDING + 2
    subject = _box_of(square(*prompt.at), view)
    near = None if prompt.is_offer else _clear_place(subject, width, known, view, painter.bounds)
    box = near or Box(*aside, width, PROMPT_HEIGHT)
    painter.rect(box.inset(-1), "ink")
    painter.rect(box, colour)
    painter.rect(box.inset(2), "ink")
    for row in range(6 if near else 0):
        y = box.bottom + row if box.y < subject.y else box.y - 1 - row
        painter.rect(Box(subject.centre_x - 7 + row, y, 14 - 2 * row, 1), "ink")
        painter.rect(Box(subject.centre_x - 6 + row, y, 12 - 2 * row, 1), colour)
    # A frame round him would read as advice to do it just here.
    if not near and not (prompt.is_offer and prompt.at == (known.hero.x, known.hero.y)):
        painter.outline(subject.inset(-3), "ink", thickness=4)
        painter.outline(subject.inset(-2), colour, thickness=2)

    x, y = box.x + _PADDING, box.y + _PADDING
    pressed = int(window.clock * 2) % max(len(keys), 2)
    for place, key in enumerate(keys):
        x += painter.key_cap(key, x, y, pressed=place == pressed) + 2
    painter.sprite(picture, x + 1, y)
    painter.text(prompt.words, x + 21, y + 1, colour)
    return box


def _box_of(area: Rect, view: RoomView) -> Box:
    left, top = view.to_stage(int(area.left), int(area.top))
    right, bottom = view.to_stage(int(area.right), int(area.bottom))
    return Box(left, top, right - left, bottom - top)


def _clear_place(subject: Box, width: int, known: Knowledge, view: RoomView, bounds: Box) -> Box | None:
    """Above the subject or below it, where neither the prompt nor its tail covers a piece."""
    room, taken = view.area, [_box_of(piece.area, view) for piece in pieces(known)]
    across = Box(min(room.x, room.right - width), bounds.y, max(room.width, width), bounds.height)
    for lead in (width // 2, 12, width - 12):
        for y in (subject.y - PROMPT_HEIGHT - _TAIL, subject.bottom + _TAIL):
            box = Box(subject.centre_x - lead, y, width, PROMPT_HEIGHT).kept_in(across)
            tail = Box(subject.centre_x - 7, box.bottom if y < subject.y else y - 7, 14, 7)
            if box.y == y and not any(box.inset(-1).meets(each) or tail.meets(each) for each in taken):
                return box
    return None
