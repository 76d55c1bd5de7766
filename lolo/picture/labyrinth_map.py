"""A labyrinth on one page: each room in its place over its name, with passages between the doors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate

from PIL import Image, ImageDraw

from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.doors import locked
from lolo.picture.sheet import blank_page
from lolo.picture.sprite import Scene, Sprite, size_of
from lolo.picture.stills import enlarged, paint
from lolo.rules.geometry import DOWN, RIGHT, TILE, Direction, Rect
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.setup import Setup
from lolo.rules.state import State

_GAP = 2 * TILE  # between rooms, for a passage and a name
_MARGIN = TILE
_NARROWEST = 7 * TILE  # a column, so that a small room's name fits
_PASSAGE = (("ink", 8), ("wall", 7), ("wall_dark", 5), ("dune", 4))  # colours and half widths, outside first
_BEND = 10  # how far before the next row of rooms a passage turns, which leaves room for a name

# A name, and the width that it may take, as a picture at the page's scale.
Caption = Callable[[str, int], Image.Image]


def draw_map(
    labyrinth: Labyrinth, themes: Mapping[str, str], scale: int, caption: Caption, gaze: bool = False
) -> Image.Image:
    """Lolo stands in the start room, and a jewel marks the goal's name. Raises SheetTooLargeError."""
    boxes, cells, size = _lay_out(labyrinth)
    page = blank_page(*size, scale)
    _draw_passages(page, _passages(labyrinth, boxes, cells), scale)
    for name, box in boxes.items():
        picture = paint(_scene(labyrinth, name, themes[name], gaze))
        page.paste(enlarged(picture, scale), (box.left * scale, box.top * scale))
        is_goal = name == labyrinth.goal
        left, right = _under(labyrinth, name, box, cells[name])
        label = caption(labyrinth.rooms[name].name, right - left - TILE * is_goal)
        width = label.width + TILE * scale * is_goal
        x = min(max(((box.left + box.right) * scale - width) // 2, left * scale), right * scale - width)
        page.paste(label, (x + width - label.width, box.bottom * scale), label)
        if is_goal:
            jewel = enlarged(atlas.image("jewel"), scale)
            page.paste(jewel, (x, box.bottom * scale), jewel)
    return page


def _scene(labyrinth: Labyrinth, name: str, theme: str, gaze: bool) -> Scene:
    """Any room but the start is as it looks from its first door, with nobody there."""
    room = labyrinth.rooms[name]
    is_start = name == labyrinth.start
    # Not `start`, which would let him take a heart inside that door, or meet a gaze there.
    setup = Setup(room.entered(None if is_start else room.exits[0].side))
    assert setup.lolo is not None
    state = State(setup, setup.board, setup.lolo, None, setup.framers, setup.monsters)
    scene = Animation(theme).scene(state, gaze=gaze)
    marks = [
        mark
        for mark in scene.marks
        if is_start or not (isinstance(mark, Sprite) and mark.name.startswith("lolo."))
    ]
    for door in room.exits:
        if wanted := labyrinth.lock(name, door.side):
            marks += locked(door, wanted)
    return scene._replace(marks=marks)


def _lay_out(labyrinth: Labyrinth) -> tuple[dict[str, Rect], dict[str, Rect], tuple[int, int]]:
    """Each room's box, the cell of the grid that it is centred in, and the size of the page."""
    sizes = {name: size_of(room) for name, room in labyrinth.rooms.items()}
    columns = _spans((labyrinth.places[name][0], max(size[0], _NARROWEST)) for name, size in sizes.items())
    rows = _spans((labyrinth.places[name][1], size[1]) for name, size in sizes.items())
    boxes, cells = {}, {}
    for name, (width, height) in sizes.items():
        column, row = labyrinth.places[name]
        (left, right), (top, bottom) = columns[column], rows[row]
        x, y = (left + right - width) // 2, (top + bottom - height) // 2
        boxes[name], cells[name] = Rect(x, y, x + width, y + height), Rect(left, top, right, bottom)
    width, height = (max(end for _, end in axis.values()) + _MARGIN for axis in (columns, rows))
    return boxes, cells, (width, height)


def _spans(lengths: Iterable[tuple[int, int]]) -> dict[int, tuple[int, int]]:
    """Where each column, or each row, begins and ends. It is as large as its largest room."""
    largest = dict(sorted(lengths))
    starts = accumulate((length + _GAP for length in largest.values()), initial=_MARGIN)
    return {line: (at, at + length) for (line, length), at in zip(largest.items(), starts, strict=False)}


def _door(labyrinth: Labyrinth, name: str, side: Direction, box: Rect) -> tuple[int, int] | None:
    """The middle of a room's door on the page."""
    door = labyrinth.rooms[name].door_on(side)
    return door and (box.left + door.x + TILE * 3 // 2, box.top + door.y + TILE * 3 // 2)


def _passages(
    labyrinth: Labyrinth, boxes: dict[str, Rect], cells: dict[str, Rect]
) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The ends of each straight stretch."""
    stretches = []
    for name, box in boxes.items():
        for side in (RIGHT, DOWN):
            here, beyond = _door(labyrinth, name, side, box), labyrinth.neighbour(name, side)
            if here and beyond and (there := _door(labyrinth, beyond, side.opposite, boxes[beyond])):
                x, y = cells[name].right + _GAP // 2, cells[beyond].top - _BEND
                bends = [(x, here[1]), (x, there[1])] if side is RIGHT else [(here[0], y), (there[0], y)]
                stretches += list(zip([here, *bends], [*bends, there], strict=True))
    return stretches


def _draw_passages(
    page: Image.Image, stretches: list[tuple[tuple[int, int], tuple[int, int]]], scale: int
) -> None:
    pen = ImageDraw.Draw(page)
    for colour, half in _PASSAGE:
        for ends in stretches:
            (left, right), (top, bottom) = (sorted(axis) for axis in zip(*ends, strict=True))
            corner = (left - half) * scale, (top - half) * scale
            pen.rectangle(
                (*corner, (right + half) * scale - 1, (bottom + half) * scale - 1), atlas.colour(colour)
            )


def _under(labyrinth: Labyrinth, name: str, box: Rect, cell: Rect) -> tuple[int, int]:
    """The stretch below a room that its name may take: the wider side of any passage."""
    left, right = cell.left - _GAP // 4, cell.right + _GAP // 4
    door = _door(labyrinth, name, DOWN, box)
    if door is None:
        return left, right
    clear = _PASSAGE[0][1] + 3
    return (left, door[0] - clear) if door[0] - left > right - door[0] else (door[0] + clear, right)
