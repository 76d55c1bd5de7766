"""Opens the window and runs it, or says in one line why it cannot open.

Importing arcade can itself fail, so this module does that only inside `launch`.
"""

from __future__ import annotations

import gc
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.files.atomic import write_atomically
from lolo.files.text import reason
from lolo.player.profile import Profile

if TYPE_CHECKING:
    from lolo.ui.toolkit.screen import Screen
    from lolo.ui.toolkit.window import Window

NO_DISPLAY = "there is no display to open a window on: start it from a desktop, or connect with ssh -X"
NO_OPENGL = (
    "the window needs OpenGL 3.3: update your graphics driver "
    "(on Debian or Ubuntu: apt install libgl1 libgl1-mesa-dri libfreetype6)"
)


class NoWindowError(Exception):
    """The message says what to do about it."""


def open_window(profile: Profile) -> Window:
    try:
        import pyglet

        pyglet.options.debug_gl = False  # else it asks for an error after each call, which slows every frame
        import arcade
    except ImportError as error:
        raise NoWindowError(f"{NO_OPENGL}; {error}") from error
    from lolo.ui.toolkit.window import Window

    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform has a class of its own for this
        raise NoWindowError(NO_DISPLAY) from error
    try:
        return Window(profile)
    except (arcade.NoOpenGLException, pyglet.gl.ContextException, pyglet.window.WindowException) as error:
        raise NoWindowError(NO_OPENGL) from error


def _report_crash(error: Exception, window: Window) -> None:
    """Lolo.exe has no console, so it shows the last paragraph of this in a message."""
    from importlib.metadata import version  # slow to import

    trace, path = "".join(traceback.format_exception(error)), window.profile.home / "crash.txt"
    print(trace, file=sys.stderr)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, f"Lolo {version('lolo')} on {sys.platform}\n{trace}".encode(errors="replace"))
        where = f"What went wrong is written in {path}"
    except OSError as failure:
        where = f"{error!r} cannot be written in {path}: {reason(failure)}"
    print(f"lolo: the game has crashed. {where}", file=sys.stderr)
    for screen in reversed(window.screens):
        if rescued := screen.on_crash():
            print(rescued, file=sys.stderr)


def launch(first_screen: Callable[[Window], Screen], replay_folder: Path | None = None) -> None:
    """Runs the game until its window closes."""
    profile = Profile.open()
    try:
        window = open_window(profile)
        window.replay_folder = replay_folder
        try:
            from lolo.ui.flows.title import open_dropped

            window.push_handlers(on_file_drop=lambda x, y, paths: open_dropped(window, paths))
            window.push(first_screen(window))
            gc.freeze()  # a sweep of all that has been imported would drop a frame
            try:
                window.run()
            except Exception as error:
                _report_crash(error, window)
                sys.exit(1)
        finally:
            window.close()
    finally:
        profile.close()
