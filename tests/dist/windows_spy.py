"""Imported as Python starts, it answers a test's questions between the game's frames, through two files."""

import json
import os
import sys
from pathlib import Path


def answer(_seconds):
    folder = Path(os.environ["LOLO_SPY"])
    if (folder / "question").exists():
        import arcade

        question = (folder / "question").read_text()
        (folder / "question").unlink()
        window = arcade.get_window()
        value = eval(question, {"window": window, "top": window.top})
        (folder / "draft").write_text(json.dumps(value, default=str))
        (folder / "draft").replace(folder / "answer")


if "play" in sys.orig_argv:  # the game, and not its worker
    import pyglet.clock

    pyglet.clock.schedule_interval(answer, 1 / 60)
