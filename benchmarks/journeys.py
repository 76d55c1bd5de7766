"""A labyrinth in the window: going from room to room, and the map."""

import json
import os
import time
from collections.abc import Iterator
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.frames import FRAME, figures_in_a_window
from benchmarks.measure import Figure

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window


def figures() -> Iterator[Figure]:
    return figures_in_a_window(__name__)


def _frame(window: "Window") -> float:
    began = time.perf_counter()
    window.on_update(FRAME)
    window.on_draw()
    window.flip()
    window.ctx.finish()
    return time.perf_counter() - began


def _changing_rooms(window: "Window") -> Iterator[Figure]:
    from lolo.player.journeys import JourneySaves
    from lolo.ui.labyrinth.screen import JourneyScreen
    from lolo.ui.play.options import Callbacks
    from tests.journeys import CROSS_A_ROOM, grid_labyrinth

    labyrinth = grid_labyrinth(25, 10)
    saves = JourneySaves(window.profile, window.profile.home / "progress", labyrinth)
    callbacks = Callbacks(on_change=lambda history: saves.keep(screen.journey_game))
    screen: JourneyScreen = JourneyScreen(window, labyrinth, callbacks=callbacks)
    window.reset(screen, None)
    walking: list[float] = []
    slowest: list[float] = []
    for _ in range(15):
        screen.journey_game.play(CROSS_A_ROOM)
        window.key_down("right")
        frames = [_frame(window)]
        while not screen.slide.is_sliding:
            frames.append(_frame(window))
        window.key_up("right")
        walking += frames[1:-1]
        changing = frames[-1:]
        while screen.slide.is_sliding:
            changing.append(_frame(window))
        slowest.append(max(changing))
    what = "The slowest frame of a change of rooms"
    yield Figure(f"{what}, median of 15 new rooms", median(slowest) * 1000, "ms", at_most=1000 * FRAME)
    yield Figure(f"{what}, beside a frame of walking", median(slowest) / median(walking), "times")


def _the_map(window: "Window") -> Iterator[Figure]:
    from lolo.ui.labyrinth.chart import RoomPictures
    from lolo.ui.labyrinth.map import MapScreen
    from tests.journeys import grid

    seconds = []
    for columns, rows in ((5, 5), (25, 10)):
        journey = grid(columns, rows)
        began = time.perf_counter()
        window.reset(MapScreen(window, journey, RoomPictures({}), print), None)
        _frame(window)
        yield Figure(f"Opening a map of {columns * rows} rooms", (time.perf_counter() - began) * 1000, "ms")
        seconds.append(median([_frame(window) for _ in range(150)]))
        yield Figure(f"A frame of a map of {columns * rows} rooms", seconds[-1] * 1000, "ms")
    yield Figure(
        "A frame of a map of 250 rooms, beside one of 25", seconds[1] / seconds[0], "times", at_most=10
    )


def _in_the_window() -> Iterator[Figure]:
    from lolo.player.profile import Profile
    from lolo.ui.launch import open_window

    window = open_window(Profile.open())
    window.set_vsync(False)
    yield from _changing_rooms(window)
    yield from _the_map(window)


if __name__ == "__main__":
    for figure in _in_the_window():
        print(json.dumps(figure), flush=True)
    os._exit(0)
