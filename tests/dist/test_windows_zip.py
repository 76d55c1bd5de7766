"""The zip for Windows under Wine, as a player uses it: unpacked, started by Lolo.exe, and played by keys."""

import json
import shutil
import struct
import subprocess
import time

import pytest

from lolo.files.pack.reading import built_in_pack
from lolo.rules.moves import parse_moves
from tests.paths import ROOT
from tests.rooms import HALF_COVER, room_text
from tests.ui.drivers import PATIENCE, SAVE_LATE, RealGame
from tools.dist.paths import built
from tools.dist.wine import windows, windows_path

KEYS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
KEYPAD_8, NUMLOCK = "80", "77"  # a number given to xdotool is a key's code
NO_CONSOLE = 2  # a program's "subsystem"


@pytest.fixture(scope="module")
def variables():
    with windows() as variables:
        yield variables


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The unpacked zip, to which only the spy is added."""
    downloads = tmp_path_factory.mktemp("zip") / "Zoë's downloads"
    shutil.unpack_archive(built("*-windows.zip"), downloads)
    packages = downloads / "Lolo" / "python" / "Lib" / "site-packages"
    shutil.copy(ROOT / "tests" / "dist" / "windows_spy.py", packages / "sitecustomize.py")
    return downloads / "Lolo"


class WindowsGame(RealGame):
    def __init__(self, program, arguments, variables, folder):
        self._folder = folder
        self._asked = 0
        for name in ("questions", "answers"):
            (folder / name).write_text("")
        self._variables = {
            **variables,
            "LOLO_HOME": windows_path(folder / "home"),
            "LOLO_SPY": windows_path(folder),
            "PYTHONHOME": "C:\\Another Python",
        }
        self.process = subprocess.Popen(
            ["wine", program, *arguments], env=self._variables, cwd=folder, stdin=subprocess.DEVNULL
        )

    def errors(self):
        return "Lolo.exe shows a message" if self.find_window("Lolo has stopped") else ""

    def find_window(self, title):
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.run(search, env=self._variables, capture_output=True, text=True).stdout.strip()

    def _send(self, expression):
        with (self._folder / "questions").open("a") as questions:
            questions.write(expression + "\n")

    def ask(self, expression):
        self._send(expression)
        (answer,) = self.until(lambda: (self._folder / "answers").read_text().split("\n")[self._asked : -1])
        self._asked += 1
        return json.loads(answer)

    def until(self, condition):
        deadline = time.monotonic() + 3 * PATIENCE  # the first start compiles every module
        while not (value := condition()):
            assert self.process.poll() is None, "the game has ended"
            assert not (crash := self._folder / "home" / "crash.txt").exists(), crash.read_text()
            assert time.monotonic() < deadline, f"nothing happened\n{self.errors()}"
            time.sleep(0.01)
        return value

    def focus(self, title="Lolo"):
        self.xdotool("windowfocus", "--sync", self.until(lambda: self.find_window(title)))

    def key(self, key):
        """Down and up at once, so that no key repeats however slow the machine is."""
        self.xdotool("key", "--delay", 0, key)

    def stop(self):
        """The spy ends the game, and a message goes with the launcher."""
        self._send("__import__('os')._exit(0)")
        if self.errors():
            self.process.kill()
        self.process.wait(PATIENCE)


@pytest.fixture
def double_click(folder, variables, tmp_path):
    games = []

    def start(*dropped, program=folder / "Lolo.exe"):
        games.append(WindowsGame(program, map(windows_path, dropped), variables, tmp_path))
        return games[-1]

    yield start
    games[-1].stop()


# Notes F12, and keeps it from the game.
_LISTEN = (
    "window.push_handlers(on_key_press=lambda symbol, modifiers: "
    "symbol == __import__('arcade').key.F12 and not setattr(window, 'has_heard', True))"
)


def ready(game, screen):
    game.wait_for_screen(screen)
    game.ask(_LISTEN)

    def is_listening():
        """A key that is sent before Wine has taken the focus from X would be lost."""
        game.focus()
        game.key("F12")
        return game.ask("hasattr(window, 'has_heard')")

    game.until(is_listening)
    return game


def test_it_is_compiled_and_plays_the_stored_solutions(folder, variables, tmp_path, check_install):
    def python(*arguments):
        words = ["wine", folder / "python" / "python.exe", *arguments]
        done = subprocess.run(words, env=variables, cwd=tmp_path, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    check_install(python)


def test_the_launcher_opens_no_console(folder):
    program = (folder / "Lolo.exe").read_bytes()
    (header,) = struct.unpack_from("<I", program, 0x3C)
    assert struct.unpack_from("<H", program, header + 0x5C) == (NO_CONSOLE,)


def test_a_win_by_keys_outlives_closing_and_a_step_outlives_a_log_out(double_click, variables, tmp_path):
    pack = built_in_pack()
    first, second = (pack.load(name) for name in pack.rooms[:2])
    game = ready(double_click(), "TitleScreen")
    for key in ("Return", "Escape", "Return"):  # past the story and the first floor's arrival
        screen = game.ask("type(top).__name__")
        game.key(key)
        game.wait_for(f"type(top).__name__ != {screen!r}")
    game.wait_for_screen("PlayScreen")
    for count, action in enumerate(parse_moves(first.solution)):
        game.wait_for(f"top.game.steps == {count} and top.game.state.is_free")
        game.key(KEYS[action])
    game.wait_for(f"top.game.room.name == {second.name!r}")
    game.ask("__import__('pyglet').clock.schedule_once(lambda _: window.dispatch_event('on_close'), 1)")
    assert game.wait_for_exit() == 0

    game = ready(double_click(), "TitleScreen")
    game.key("Return")
    game.wait_for_screen("PlayScreen")
    assert game.ask("top.game.room.name") == second.name
    game.ask(SAVE_LATE)
    game.key(KEYS[parse_moves(second.solution)[0]])
    game.wait_for("top.game.steps == 1")
    saved = set(tmp_path.glob("home/progress/*/unfinished/*.toml"))
    log_out = ["wine", "wineboot", "--end-session", "--shutdown"]
    subprocess.run(log_out, env=variables, stdin=subprocess.DEVNULL, check=True, timeout=PATIENCE)
    assert game.wait_for_exit() == 0
    assert set(tmp_path.glob("home/progress/*/unfinished/*.toml")) > saved


def test_a_room_dropped_on_the_launcher_gets_a_hint_from_a_worker(double_click, tmp_path):
    room = tmp_path / "Zoë's room.toml"
    room.write_text(room_text(HALF_COVER))
    game = ready(double_click(room), "SingleRoomScreen")
    game.key("h")
    game.wait_for("top.session.hints.level")
    assert game.wait_for("top.session.hints.part")[2] == "Push this framer"


def test_a_keypad_binding_holds_whatever_numlock_says(double_click, tmp_path):
    room = tmp_path / "room.toml"
    room.write_text(room_text(HALF_COVER))
    game = ready(double_click(room), "SingleRoomScreen")
    game.ask("window.profile.change_settings(keys={'wait': ('num_8',)})")
    game.ask(
        "[setattr(top, 'heard', []), setattr(top, 'on_key', lambda key: not top.heard.append(key.name))]"
    )
    for key in (KEYPAD_8, NUMLOCK, KEYPAD_8, NUMLOCK, "Up"):
        game.key(key)
    game.wait_for("len(top.heard) >= 5")
    assert game.ask("top.heard") == ["num_8", "numlock", "num_8", "numlock", "up"]


def test_a_crash_in_a_key_is_shown_in_a_message_and_written_down(double_click, tmp_path):
    game = ready(double_click(), "TitleScreen")
    game.ask("setattr(top, 'on_key', lambda key: 1 / 0)")
    game.key("Return")
    game.xdotool("search", "--sync", "--onlyvisible", "--name", "Lolo has stopped")
    assert "ZeroDivisionError" in (tmp_path / "home" / "crash.txt").read_text()


@pytest.mark.parametrize("mistake", ["a room that is not there", "a zip that is not unpacked"])
def test_a_failure_is_shown_in_a_message(double_click, folder, tmp_path, mistake):
    if "room" in mistake:
        game = double_click(tmp_path / "missing.toml")
    else:
        game = double_click(program=shutil.copy(folder / "Lolo.exe", tmp_path))
    game.until(game.errors)
