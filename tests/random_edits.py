"""Seeded use of the editor's tools, as a restless designer might use them."""

from random import Random

from lolo.editor import doors
from lolo.editor.brushes import Brush
from lolo.editor.shapes import Flip
from lolo.editor.toolbox import Tool
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.ideas import IDEAS
from lolo.rules.registry import KINDS, POWERS
from lolo.rules.room import SIGHTS, Power

WORDS = [
    "Garden",
    'The "Keep"',
    "Été à Zürich",
    "a\\b",
    "# not a comment",
    "two\nlines",
    "'''",
    "部屋",
    "\x1b[2J",
]


def random_edit(toolbox, random: Random):
    """One thing that a designer can do."""
    room = toolbox.room

    def somewhere():
        return random.randint(-2, room.width + 1), random.randint(-2, room.height + 1)

    def drag():
        toolbox.hollow = random.random() < 0.3
        toolbox.press(somewhere(), other_button=random.random() < 0.2)
        for _ in range(random.randrange(4)):
            toolbox.point(somewhere())
        if random.random() < 0.9:
            toolbox.release()

    def paste():
        if rows := toolbox.copy():
            toolbox.point(somewhere())
            toolbox.paste(rows)

    def describe():
        powers = [Power(random.choice(list(POWERS)), random.randrange(3)) for _ in range(random.randrange(3))]
        details = {
            "name": random.choice(WORDS),
            "author": random.choice(["", *WORDS]),
            "hint": random.choice(["", *WORDS]),
            "note": random.choice(["", *WORDS]),
            "par": random.choice([None, 1, 84]),
            "requires": tuple(random.sample(list(IDEAS), random.randrange(3))),
            "sight": random.choice(SIGHTS),
            "solution": random.choice(["", "R4 U2"]),
            "powers": tuple(powers),
        }
        key = random.choice(list(details))
        toolbox.change(room._replace(**{key: details[key]}))

    def mirror():
        toolbox.mirror = toolbox.mirror.next

    random.choice(
        [
            *[drag] * 10,
            *[lambda: toolbox.take_brush(Brush.of(random.choice(list(KINDS.values()))))] * 4,
            *[lambda: toolbox.take_tool(random.choice(list(Tool)))] * 2,
            lambda: toolbox.turn(random.choice([-1, 1])),
            lambda: toolbox.steer(random.choice(DIRECTIONS), near_walls=random.random() < 0.5),
            lambda: toolbox.flip(Flip(random.random() < 0.5, random.random() < 0.5)),
            lambda: toolbox.move_wall(random.choice(DIRECTIONS), random.choice([-2, -1, 1, 2])),
            lambda: toolbox.press(doors.cell_of(doors.nearest(room, random.choice(DIRECTIONS), (1, 1)))),
            lambda: toolbox.slide_door(random.choice([-1, 1])),
            *(
                paste,
                describe,
                mirror,
                toolbox.select_all,
                toolbox.delete,
                toolbox.cancel,
                toolbox.undo,
                toolbox.redo,
            ),
        ]
    )()
