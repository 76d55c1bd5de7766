"""Imported as Python starts, it answers a test's questions between the game's frames, through two files.

Each side only adds lines to its file, since renaming or deleting one that the other has open can fail.
"""

import json
import os
import sys
from pathlib import Path

answered = 0


def answer(_seconds):
    global answered
    folder = Path(os.environ["LOLO_SPY"])
    for question in (folder / "questions").read_text().split("\n")[answered:-1]:
        import arcade

        answered += 1
        window = arcade.get_window()
        value = eval(question, {"window": window, "top": window.top})
        with (folder / "answers").open("a") as answers:
            answers.write(json.dumps(value, default=str) + "\n")


if "play" in sys.orig_argv:  # the game, and not its worker
    import pyglet.clock

    pyglet.clock.schedule_interval(answer, 1 / 60)
