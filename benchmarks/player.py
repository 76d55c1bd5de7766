"""What a player's click or save takes from a frame, and how both grow."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import lolo
from benchmarks.frames import USUAL, largest, room_of
from benchmarks.measure import Figure, best_seconds
from lolo.files.room.layout import layout_of
from lolo.picture.vision import look
from lolo.play.game import History
from lolo.play.input.click_to_walk import plan_walk
from lolo.player.profile import Profile
from lolo.player.progress import Progress
from lolo.rules.room import Room

FRAME_MS = 1000 / 60
AN_HOUR = ("RRRR" + "W" * 20 + "UULLDD" + "W" * 20) * 1800


def figures() -> Iterator[Figure]:
    yield from _clicks()
    with tempfile.TemporaryDirectory() as home:
        yield from _saves(Path(home))


def _clicks() -> Iterator[Figure]:
    open_floor = "\n".join([".#" + "." * 30, "##" + "." * 30, *["." * 32] * 29, "." * 30 + "C@"])
    for name, room, limit in [
        ("across an 11 x 11 room", room_of(USUAL.replace("T T T", "T . T", 1)), FRAME_MS),
        ("across a 32 x 32 room", room_of(largest(USUAL.replace("T T T", "T . T", 1))), None),
        ("on a walled-off corner of 32 x 32 open tiles", room_of(open_floor), None),
    ]:
        state = lolo.run(room, "")
        sight = look(state)
        (seconds,) = best_seconds(partial(plan_walk, state, 8, 8, sight))
        yield Figure(f"A click {name}", seconds * 1000, "ms", at_most=limit)


def _saves(home: Path) -> Iterator[Figure]:
    room = lolo.read_room('door = 1\nmap = "@ C"')
    profile = Profile(home)
    progress, layout = Progress.of(profile, "pack", "pack"), layout_of(room)

    def step(actions: str) -> None:
        progress.keep("room", layout, History.of(actions))

    longest = _longest_stall(lambda frame: step(AN_HOUR + "R" * frame))
    yield Figure(
        "Longest hold-up of a frame while an hour in one room is saved", longest, "ms", at_most=FRAME_MS
    )
    longest = _longest_stall(lambda frame: profile.change_settings(speed=25 + frame))
    yield Figure("Longest hold-up of a frame while a slider is dragged", longest, "ms", at_most=FRAME_MS)
    profile.close()
    usual, tenfold = best_seconds(_opening(home, room, 60), _opening(home, room, 600))
    yield Figure("Opening the saves of 60 solved rooms", usual * 1000, "ms")
    yield Figure("Opening those of 600, beside 60", tenfold / usual, "times", at_most=12)


def _longest_stall(change: Callable[[int], object]) -> float:
    """In milliseconds, over two seconds of frames. The thread that writes competes for the interpreter."""
    longest = 0.0
    for frame in range(120):
        began = time.perf_counter()
        change(frame)
        time.sleep(1 / 60)
        longest = max(longest, time.perf_counter() - began - 1 / 60)
    return longest * 1000


def _opening(home: Path, room: Room, count: int) -> Callable[[], object]:
    profile = Profile(home / str(count))
    progress = Progress.of(profile, "pack", "pack")
    for number in range(count):
        progress.record_win(f"{number}.toml", room, "RL" * 60 + "RRU")
    profile.close()
    return lambda: Progress.of(Profile(profile.home), "pack", "pack")
