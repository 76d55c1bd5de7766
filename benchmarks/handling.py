"""What each thing that a player does takes from a frame, through the window, as rooms and saves grow."""

import json
import os
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.frames import FRAME, USUAL, figures_in_a_window, largest, room_of
from benchmarks.measure import Figure
from benchmarks.player import AN_HOUR, FRAME_MS
from lolo.play.game import History
from lolo.rules.room import Room

if TYPE_CHECKING:
    from lolo.ui.toolkit.window import Window

_OPEN = USUAL.replace("T T T", "T . T", 1).replace("R", ".").replace("A", ".").replace("K", ".")


def figures() -> Iterator[Figure]:
    return figures_in_a_window(__name__)


def _slowest(window: "Window", job: Callable[[], object], frames: int = 1) -> float:
    """The milliseconds of this thread in the slowest of some frames, the first of which does a job.

    Drawing is left out, since `frames.py` measures that.
    """
    slowest = 0.0
    for frame in range(frames):
        began = time.thread_time()
        if frame == 0:
            job()
        window.on_update(FRAME)
        slowest = max(slowest, time.thread_time() - began)
    window.on_draw()
    return slowest * 1000


def _tap(window: "Window", key: str) -> Callable[[], object]:
    def tap() -> None:
        window.key_down(key)
        window.key_up(key)

    return tap


def _in_a_room(window: "Window", room: Room, actions: str) -> dict[str, float]:
    from lolo.ui.play.screen import PlayScreen

    def show() -> None:
        window.reset(PlayScreen(window, room, history=History.of(actions)), None)

    times = {"Opening": _slowest(window, show)}
    screen = window.top
    assert isinstance(screen, PlayScreen)
    session, hero = screen.session, screen.game.state.hero
    framer = min(screen.game.state.framers, key=lambda each: abs(each.x - hero.x) + abs(each.y - hero.y))
    window.pointer = 320, 180

    def drag() -> None:
        session.grab(framer.x + 8, framer.y + 8, 0)
        session.drag_to(framer.x + 24, framer.y - 8)

    jobs: dict[str, tuple[Callable[[], object], int]] = {
        "Pointing at the far corner": (lambda: session.point(8, 8, 0), 1),
        "Dragging a framer": (drag, 20),
        "A hint": (_tap(window, "h"), 5),
        "A click on the far corner": (lambda: session.click(8, 8, 0), 2),
        "Undo": (_tap(window, "z"), 1),
        "Undo a deed": (_tap(window, "b"), 1),
    }
    for name, (job, frames) in jobs.items():
        session.halt()
        times[name] = _slowest(window, job, frames)
        session.hints.close()
    return times


def _in_a_labyrinth(window: "Window", columns: int, rows: int) -> dict[str, float]:
    """Every room but the goal is cleared, and he has thought for 15 seconds in each."""
    from lolo.play.journey import JourneyGame
    from lolo.player.journeys import JourneySaves
    from lolo.rules.labyrinth import start_journey
    from lolo.ui.labyrinth.screen import JourneyScreen
    from lolo.ui.play.options import Callbacks
    from tests.journeys import grid_labyrinth, through_a_grid

    labyrinth, folder = grid_labyrinth(columns, rows), window.profile.home / f"{columns}-{rows}"
    game = JourneyGame(start_journey(labyrinth), History.of("".join(through_a_grid(columns, rows, 900))))
    JourneySaves(window.profile, folder, labyrinth).keep(game)
    window.profile.close()

    def show() -> None:
        saves = JourneySaves(window.profile, folder, labyrinth)
        callbacks = Callbacks(on_change=lambda history: saves.keep(screen.journey_game))
        screen: JourneyScreen = JourneyScreen(
            window, labyrinth, history=saves.history(), callbacks=callbacks, medals=saves.medals
        )
        window.reset(screen, None)

    return {
        "Resuming": _slowest(window, show),
        "A step": _slowest(window, _tap(window, "up"), 10),
        "Undo": _slowest(window, _tap(window, "z")),
        "Undo a deed": _slowest(window, _tap(window, "b")),
        "Opening the map": _slowest(window, _tap(window, "tab")),
        "Travel": _slowest(window, _tap(window, "enter")),
        "A hint": _slowest(window, _tap(window, "h"), 5),
    }


def _in_the_window() -> Iterator[Figure]:
    from lolo.player.profile import Profile
    from lolo.ui.launch import open_window

    window = open_window(Profile.open())
    an_hour = AN_HOUR.replace("RRRR", "RR").replace("UULLDD", "LL") + "W" * 86_400
    cases: dict[str, Callable[[], dict[str, float]]] = {
        "5 x 3": lambda: _in_a_room(window, room_of("H . . . C\n. E . . .\n. . . . @"), "LR"),
        "11 x 11": lambda: _in_a_room(window, room_of(_OPEN), "RL"),
        "32 x 32": lambda: _in_a_room(window, room_of(largest(_OPEN)), "RL"),
        "32 x 32 in fog": lambda: _in_a_room(window, room_of(largest(_OPEN), "fog"), "RL"),
        "11 x 11 after an hour": lambda: _in_a_room(window, room_of(USUAL), an_hour),
        "11 x 11 in fog after an hour": lambda: _in_a_room(window, room_of(USUAL, "fog"), an_hour),
        "4 rooms": lambda: _in_a_labyrinth(window, 2, 2),
        "25 rooms": lambda: _in_a_labyrinth(window, 5, 5),
        "250 rooms": lambda: _in_a_labyrinth(window, 25, 10),
    }
    for case, measure in cases.items():
        rounds = [measure() for _ in range(3)]
        for what in rounds[0]:
            # With no deed in the hour, undoing one plays the whole game again, as opening does.
            replays = what in ("Opening", "Resuming") or (what == "Undo a deed" and "hour" in case)
            limit = None if replays else FRAME_MS
            yield Figure(f"{what}, {case}", median(each[what] for each in rounds), "ms", at_most=limit)


if __name__ == "__main__":
    for figure in _in_the_window():
        print(json.dumps(figure), flush=True)
    os._exit(0)
