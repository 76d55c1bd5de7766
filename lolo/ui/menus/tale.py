"""The tower's story: the pictures and words of its opening and its ending."""

from __future__ import annotations

from typing import NamedTuple


class Actor(NamedTuple):
    """A sprite that stands in a picture, placed in the picture's pixels."""

    sprite: str
    x: int
    y: int
    walks: int = 0  # how far to the right it comes, to get there


class Picture(NamedTuple):
    """One that is taller than its frame is shown from the bottom up."""

    backdrop: str
    words: str
    actors: tuple[Actor, ...] = ()


OPENING = (
    Picture(
        "story.nest",
        "Under an old tower lies a maze called the Undercroft. One night, something hatched there.",
    ),
    Picture(
        "story.cutaway",
        "She filled the maze with all that she could steal. Then she climbed the tower, to look for more.",
    ),
    Picture(
        "story.eyrie",
        "She is the Basilisk. She sits in the Eyrie, at the very top, with her Medusas to guard her.",
        (
            Actor("medusa.asleep", 22, 47),
            Actor("basilisk.awake.down", 72, 30),
            Actor("medusa.asleep", 122, 47),
        ),
    ),
    Picture(
        "story.stone_land",
        "Whatever she looks at turns to stone. Every night a little less of the land is green.",
    ),
    Picture(
        "story.road",
        "So Lolo and Lala took the long road to the tower, where neither would have got far alone.",
        (Actor("lala.walk.right", 42, 49, 40), Actor("lolo.walk.right", 60, 49, 40)),
    ),
    Picture(
        "story.gate",
        '"I\'ll guard the way down to the maze," said Lala. "You take the stairs." And Lolo began to climb.',
        (Actor("lolo.walk.up", 79, 46), Actor("lala.idle.left", 112, 50)),
    ),
)

ENDING = (
    Picture(
        "story.eyrie_at_dawn",
        "The Basilisk copied every step that Lolo took. The last one led her into her own Medusa's gaze.",
        (Actor("lolo.cheer", 26, 49), Actor("basilisk.asleep", 72, 47), Actor("medusa.striking", 122, 47)),
    ),
    Picture(
        "story.green_land",
        "The sun came up, and the grey ran out of the land. All who had been stone woke, wanting breakfast.",
        (
            Actor("snakey.right", 90, 119),
            Actor("leeper.walk.down", 148, 121),
            Actor("rocky.walk.down", 168, 118),
            Actor("alma.walk.down", 208, 121),
        ),
    ),
    Picture(
        "story.gate_at_dawn",
        'Lolo brought the last jewel down all those stairs. "Good," said Lala. "Now, about that maze."',
        (Actor("jewel", 79, 32), Actor("lolo.cheer", 79, 47), Actor("lala.cheer", 101, 50)),
    ),
)
