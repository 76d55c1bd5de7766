"""The window: a frame, the start, and an hour of play. It runs on a virtual display of its own."""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle
from typing import TYPE_CHECKING

import lolo
from benchmarks.measure import Figure
from lolo.picture import atlas
from lolo.picture.sprite import Sprite
from lolo.play.input.controls import HERO_KEYS, Command
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

FRAME = 1 / 60
HOUR = 216_000

# The walkers and one heart are behind the trees, so the game goes on for as long as it is needed.
USUAL = """
H . R . . T . . ~ ~ C
. . . . R T . E ~ ~ .
. A . . . T . . = = .
. . . K . T . # . . H
T T T T T T . . . E .
. . : : . . . E . . .
. E : : . # . . * * .
. . . . . . @ . . . S
. # . E . . . # . % %
. . . . . E . . . % %
H . # . . . . + . . .
"""
BUSIEST = """
H . R . R T # . # . C
. R . . R T . E . # .
. A . A . T E . # . #
A . . . A T . # . E H
T T T T T T . . . . .
# . E . # . . E . # .
. E . # . # . . . . E
# . . . . . @ . # . .
. # . E . . . . . E #
E . # . . E . # . . .
H . . # . . E . # . #
"""

# Each starts a window, and leaves as soon as its first frame is on the screen.
_BARE_START = "import os, benchmarks._bare_window as bare; bare.first_frame(); os._exit(0)"
_GAME_START = """
import os, sys, lolo.cli.main, lolo.ui.toolkit.window
flip = lolo.ui.toolkit.window.Window.flip
lolo.ui.toolkit.window.Window.flip = lambda window: (flip(window), os._exit(0))
lolo.cli.main.main([])
"""


def room_of(tiles: str, sight: str = "lit") -> Room:
    return lolo.read_room(f'name = "A Walk"\nsight = "{sight}"\nmap = """{tiles}"""')


def for_two(tiles: str) -> str:
    return tiles.replace("@ .", "@ $")


def with_lamps(tiles: str) -> str:
    """One in the trees, and three among the framers that Lolo pushes."""
    return tiles.replace("T T . .", "T ; . .").replace("* *", "; *").replace("% %", "; %")


def largest(tiles: str) -> str:
    """32 x 32 tiles of the same, with Lolo and the chest once each."""
    rows = ["".join(row.split()) for row in tiles.split("\n") if row]
    whole = "\n".join([(row * 3)[:32] for row in rows * 3][:32])
    whole = whole.replace("@", ".", 4).replace("@", "!", 1).replace("@", ".").replace("!", "@")
    return whole.replace("C", ".", whole.count("C") - 1)


def figures() -> Iterator[Figure]:
    from benchmarks.measure import best_seconds, command
    from tests.ui.drivers import virtual_display

    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        python = ["env", f"DISPLAY={display}", f"LOLO_HOME={home}", sys.executable]
        bare, game = best_seconds(
            command([*python, "-c", _BARE_START]), command([*python, "-c", _GAME_START])
        )
        yield Figure("Title screen, from the command", game, "s")
        yield Figure("Title screen, beside a bare window's start", game / bare, "times", at_most=1.5)
    yield from figures_in_a_window(__name__)


def figures_in_a_window(module: str) -> Iterator[Figure]:
    """Those that a module prints when it is run. A process can open only one display, so it gets its own."""
    from tests.ui.drivers import virtual_display

    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        command = ["env", f"DISPLAY={display}", f"LOLO_HOME={home}", sys.executable, "-m", module]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as worker:
            assert worker.stdout is not None
            for line in worker.stdout:
                yield Figure(*json.loads(line))
    if worker.returncode:
        raise subprocess.CalledProcessError(worker.returncode, worker.args)


class Player:
    """Walks about without a pause, so that every frame differs from the last."""

    def __init__(self, window: "Window", room: Room) -> None:
        from lolo.ui.play.options import Callbacks
        from lolo.ui.play.screen import PlayScreen

        self.window = window
        self.screen: PlayScreen = PlayScreen(
            window, room, callbacks=Callbacks(on_change=lambda history: None)
        )
        window.reset(self.screen, None)
        self._chance = random.Random(1)
        self._keys = ["up", "up"]
        window.players.are_two = room.has_lala

    def update(self) -> None:
        game = self.screen.game
        if game.state.over:
            self._press("z")
        for hero in game.state.heroes if not game.state.over else ():
            if hero.is_free and (not hero.arrived or self._chance.random() < 0.2):
                way = self._chance.choice(["up", "down", "left", "right"])
                self._press(HERO_KEYS[Command(way)][hero.index], hero.index)
        self.window.on_update(FRAME)

    def _press(self, key: str, player: int = 0) -> None:
        self.window.key_up(self._keys[player])
        self.window.key_down(key)
        self._keys[player] = key

    def frame(self) -> None:
        self.update()
        self.window.on_draw()

    def bare_frame(self) -> Callable[[], None]:
        """Draws the room's sprites alone, as large as they are now: no panel, text, darkness or rules."""
        import arcade

        from benchmarks import _bare_window as bare

        self.frame()
        session, scale = self.screen.session, self.window.painter.scale
        texture = cache(lambda name: arcade.Texture(atlas.image(name)))
        placed = []
        for hero, view in zip(session.visions, self.screen.views, strict=False):
            scene = session.scene(hero)
            for mark in [*(sprite for layer in scene.ground for sprite in layer), *scene.marks, *scene.above]:
                if isinstance(mark, Sprite):
                    x, y = view.to_stage(mark.x + 8, mark.y + 8)
                    placed.append((texture(mark.name), x * scale, y * scale))
        sprites = bare.sprite_list(placed, self.screen.view.scale * scale)
        return lambda: bare.draw(self.window, sprites)

    def beside_bare(self) -> tuple[float, float]:
        return frame_beside_bare(self.window, self.frame, self.bare_frame())


def frame_beside_bare(
    window: "Window", frame: Callable[[], None], bare: Callable[[], None], rounds: int = 15, frames: int = 40
) -> tuple[float, float]:
    """The seconds of a frame, and how many times a bare one that is. Medians of rounds taken in turn."""

    def timed(draw: Callable[[], None]) -> float:
        began = time.perf_counter()
        for _ in range(frames):
            draw()
            window.flip()
            window.ctx.finish()
        return (time.perf_counter() - began) / frames

    pairs = [(timed(frame), timed(bare)) for _ in range(rounds)]
    return sorted(ours for ours, _ in pairs)[rounds // 2], sorted(a / b for a, b in pairs)[rounds // 2]


def _in_the_window() -> Iterator[Figure]:
    from lolo.player.profile import Profile
    from lolo.ui.launch import open_window

    window = open_window(Profile.open())
    window.set_vsync(False)
    yield from _an_hour(window)  # first, while the peak of memory is still its own
    for name, room in [
        ("an 11 x 11 room", room_of(USUAL)),
        ("the busiest dark room", room_of(BUSIEST, "dark")),
        ("the same in fog", room_of(BUSIEST, "fog")),
        ("a dark room with four lamps", room_of(with_lamps(USUAL), "dark")),
        ("two views of a dark room", room_of(for_two(USUAL), "dark")),
        ("two views in fog", room_of(for_two(USUAL), "fog")),
        ("a 32 x 32 room", room_of(largest(USUAL))),
        ("a dark 32 x 32 room", room_of(largest(BUSIEST), "dark")),
        ("a 32 x 32 room in fog", room_of(largest(BUSIEST), "fog")),
    ]:
        seconds, ratio = Player(window, room).beside_bare()
        yield Figure(f"A frame of {name}", seconds * 1000, "ms")
        yield Figure(f"A frame of {name}, beside a bare window", ratio, "times", at_most=2)
    yield from _menus(window)


def _menus(window: "Window") -> Iterator[Figure]:
    """Each beside the bare window of the usual room."""
    from lolo.files.pack.reading import built_in_pack
    from lolo.ui.flows.title import pack_flow, title_screen

    def frame(keys: Iterator[str]) -> None:
        if key := next(keys, ""):
            window.key_down(key)
            window.key_up(key)
        window.on_update(FRAME)
        window.on_draw()

    up_and_down = cycle([key for way in ["up"] * 12 + ["down"] * 12 for key in [way] + [""] * 7])

    bare = Player(window, room_of(USUAL)).bare_frame()
    for name, screen, keys in [
        ("the title", title_screen(window), iter(())),
        ("the tower's map", pack_flow(window, built_in_pack()).map_screen(), iter(())),
        ("that map while it scrolls", pack_flow(window, built_in_pack()).map_screen(), up_and_down),
    ]:
        window.reset(screen, None)
        seconds, ratio = frame_beside_bare(window, partial(frame, keys), bare)
        yield Figure(f"A frame of {name}", seconds * 1000, "ms")
        yield Figure(f"A frame of {name}, beside a bare window", ratio, "times", at_most=2)


def _an_hour(window: "Window") -> Iterator[Figure]:
    player = Player(window, room_of(USUAL))
    _, fresh = player.beside_bare()
    memory = _peak_megabytes()
    for frame in range(2 * HOUR):  # the clock runs slow at the start of a hold, so an hour takes more frames
        if player.screen.game.state.tick >= HOUR:
            break
        player.update()
        if frame % 60 == 0:
            window.on_draw()
            window.flip()
    assert player.screen.game.state.tick >= HOUR
    yield Figure("Memory gained in an hour of play", _peak_megabytes() - memory, "MB", at_most=30)
    yield Figure(
        "A frame after that hour, beside one before", player.beside_bare()[1] / fresh, "times", at_most=1.2
    )
    began = time.perf_counter()
    for _ in range(100):
        window.key_down("z")
        window.key_up("z")
    yield Figure("An undo after that hour", (time.perf_counter() - began) * 10, "ms", at_most=16)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    for figure in _in_the_window():
        print(json.dumps(figure), flush=True)
    os._exit(0)
