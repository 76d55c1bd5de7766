"""Two ways to play in a test: a window in this process, and the real command under xdotool."""

import json
import os
import select
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

PATIENCE = 60  # seconds; reached only when a test is failing
FRAME = 1 / 60
# Asked of a real game, so that only its ending can have saved the moves that follow.
SAVE_LATE = "setattr(__import__('lolo.player.progress').player.progress, 'UNFINISHED_SECONDS', 3600)"


@contextmanager
def virtual_display(size="1366x768"):
    """Xvfb picks a free display, and names it once it is ready."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    try:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"
    finally:
        server.terminate()
        server.communicate()


class Driver:
    """Sends the window the events that pyglet would. Keys are names or chords: "up", "ctrl+s", "pad a"."""

    def __init__(self):
        import pyglet

        from lolo.player.profile import Profile
        from lolo.ui.launch import open_window

        pyglet.options.audio = ("silent",)
        self.profile = Profile.open()
        self.window = open_window(self.profile)

    def close(self):
        self.window.close()
        self.profile.close()

    @property
    def top(self):
        return self.window.top

    def show(self, screen):
        self.window.push(screen)
        self.draw()
        return screen

    def draw(self):
        if not self.window.closed:
            self.window.on_draw()
            self.window.ctx.gc()

    def frames(self, count=1, seconds=FRAME):
        """Lets `count` frames pass, and draws the last."""
        for _ in range(count):
            if not self.window.closed:
                self.window.on_update(seconds)
        self.draw()

    def wait(self, seconds):
        self.frames(round(seconds / FRAME))

    def until(self, condition):
        """Lets frames pass until `condition()` holds; for work done by another thread or process."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "the condition never held"
            self.window.on_update(FRAME)
            time.sleep(0.001)
        self.draw()

    def down(self, chord):
        from lolo.ui.platform.keys import Key

        *held, name = chord.split("+")
        self.window.key_down(Key(name, "ctrl" in held, "shift" in held, "alt" in held))

    def up(self, chord):
        self.window.key_up(chord.split("+")[-1])

    def tap(self, *chords):
        """Presses and releases each key, with no time passing."""
        for chord in chords:
            self.down(chord)
            self.up(chord)

    def type(self, text):
        for character in text:
            name = "space" if character == " " else character.lower()
            self.down(name)
            self.window.on_text(character)
            self.up(name)

    def _pixel(self, x, y):
        painter = self.window.painter
        across, down = (x - painter.bounds.x) * painter.scale, (y - painter.bounds.y) * painter.scale
        return across, self.window.height - 1 - down

    def point(self, x, y):
        self.window.on_mouse_motion(*self._pixel(x, y), 0, 0)

    def click(self, x, y=None, button="left"):
        """Clicks a point on the stage, or the middle of a widget."""
        self.drag((x.box.centre_x, x.box.centre_y) if y is None else (x, y), button=button)

    def drag(self, *points, button="left"):
        code = {"left": 1, "middle": 2, "right": 4}[button]
        self.point(*points[0])
        self.window.on_mouse_press(*self._pixel(*points[0]), code, 0)
        for point in points[1:]:
            self.window.on_mouse_drag(*self._pixel(*point), 0, 0, code, 0)
        self.window.on_mouse_release(*self._pixel(*points[-1]), code, 0)

    def send(self, event, *arguments):
        """Sends an event as pyglet's backend does, so that the system's mends hear it first."""
        from pyglet.event import EventDispatcher

        EventDispatcher.dispatch_event(self.window, event, *arguments)

    def scroll(self, x, y, steps):
        self.window.on_mouse_scroll(*self._pixel(x, y), 0, steps)

    def widget(self, label):
        """The widget of the top screen, or the row of one of its menus, that has this label."""
        widgets = [row for each in self.top.widgets for row in getattr(each, "rows", [each])]
        (found,) = (each for each in widgets if each.visible and getattr(each, "label", None) == label)
        return found

    def resize(self, width, height):
        self.window.set_size(width, height)
        self.window.dispatch_events()
        self.window.flip()  # the driver resizes its buffers at a swap
        self.draw()

    def texts(self):
        """Every line of text that a frame draws now."""
        painter, lines = self.window.painter, []
        draw = painter.text
        painter.text = lambda text, *others, **options: lines.append(text) or draw(text, *others, **options)
        try:
            self.draw()
        finally:
            del painter.text
        return lines

    def says(self, words):
        return words in " ".join(self.texts())

    def screenshot(self):
        import arcade

        self.draw()
        return arcade.get_image().convert("RGB")


class RealGame:
    """The `lolo` command with a spy in it. Keys are xdotool's names: "Up", "z", "ctrl+s", "Escape"."""

    def __init__(self, arguments, variables, folder):
        self._variables = variables
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._answers, to_test = os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("spy.py"), str(to_test), *map(str, arguments)],
            stdin=subprocess.PIPE,
            stderr=self._errors,
            pass_fds=[to_test],
            env=variables,
            cwd=folder,
            text=True,
        )
        os.close(to_test)

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def ask(self, expression):
        """Evaluates an expression between two frames, with `window` and `top` (its top screen) at hand."""
        print(expression, file=self.process.stdin, flush=True)
        answer = b""
        while not answer.endswith(b"\n"):
            assert select.select([self._answers], [], [], PATIENCE)[0], f"no answer\n{self.errors()}"
            more = os.read(self._answers, 1 << 16)
            assert more, f"the game has ended\n{self.errors()}"
            answer += more
        return json.loads(answer)

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}\n{self.errors()}"
        return value

    def wait_for_screen(self, class_name):
        self.wait_for(f"type(top).__name__ == {class_name!r}")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._variables, check=True, timeout=PATIENCE)

    def focus(self):
        self.id = self.ask("window._window")
        self.xdotool("windowfocus", "--sync", self.id)

    def _send(self, *arguments):
        """Returns once the game has taken the events in."""
        self.xdotool(*arguments)
        if self.process.poll() is None:
            self.ask("settle()")

    def key(self, *keys):
        for key in keys:
            self._send("key", "--delay", 0, key)

    def down(self, key):
        self._send("keydown", key)

    def up(self, key):
        self._send("keyup", key)

    def type(self, text):
        self._send("type", "--", text)

    def _move(self, x, y):
        scale, left, top = self.ask("[window.painter.scale, *window.painter.bounds[:2]]")
        return "mousemove", "--window", self.id, round((x - left) * scale), round((y - top) * scale)

    def point(self, x, y):
        self._send(*self._move(x, y))

    def click(self, x, y, button=1):
        """Clicks a point on the stage."""
        self._send(*self._move(x, y), "click", button)

    def drag(self, *points, button=1):
        moves = [word for point in points[1:] for word in self._move(*point)]
        self._send(*self._move(*points[0]), "mousedown", button, *moves, "mouseup", button)

    def screenshot(self):
        """What the display really shows where the window is."""
        self.ask("None")
        x, y, width, height = self.ask("[*window.get_location(), *window.get_size()]")
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self._variables["DISPLAY"])

    def wait_for_exit(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self._errors.close()
        os.close(self._answers)
