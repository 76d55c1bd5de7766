"""Runs the `lolo` command, and between its frames answers the expressions that a test writes to it."""

import json
import os
import select
import sys

import arcade
import pyglet

from lolo.cli.main import main


def settle():
    """Takes in every event that the display has been sent."""
    window = arcade.get_window()
    pyglet.libs.x11.xlib.XSync(window._x_display, False)
    window.display.select()


def answer(_seconds):
    if select.select([sys.stdin], [], [], 0)[0]:
        question = sys.stdin.readline()
        if not question:
            os._exit(1)  # the test has gone
        window = arcade.get_window()
        value = eval(question, {"window": window, "top": window.top, "settle": settle})
        print(json.dumps(value, default=str), file=answers, flush=True)


if __name__ == "__main__":
    answers = os.fdopen(int(sys.argv.pop(1)), "w")
    pyglet.clock.schedule_interval(answer, 1 / 60)
    sys.exit(main())
