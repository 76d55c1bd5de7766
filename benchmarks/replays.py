"""Verifying many replays and one long one, the testers' other commands, and seeking in a long game."""

import subprocess
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, best_seconds, command
from lolo.api import solve
from lolo.files.replay.reading import load_replay
from lolo.files.replay.saving import save_recording
from lolo.files.room.reading import read_room
from lolo.files.room.writing import room_text
from lolo.play.timeline import Timeline
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.testing.verify import verify

HOUR = 216_000
FRAME = 1 / 60
ORDINARY_ACTIONS = 150
_PIECES = "#" * 8 + "T" * 8 + "~" * 6 + "E" * 4 + "HHH+SMGK"
# The walkers are fenced off, so that the game can go on for an hour.
_PADDOCK = '''map = """
K . A . L . R . . . K
. . . . . . . . . . .
. . . . . . . . . . .
A . . . R . . . . . L
# # # # # # # # # # #
. E . . . E . . . . .
. . . . . . . . . . .
# # . . @ . . . . . .
C # . . . . . . . . .
"""'''
# A child inherits its parent's peak, so a small go-between starts the process that is measured.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "lolo", "verify", sys.argv[1]], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        yield from _many(Path(name))
    with TemporaryDirectory() as name:
        yield from _long(Path(name))
    with TemporaryDirectory() as name:
        yield from _commands(Path(name))


def _many(folder: Path) -> Iterator[Figure]:
    kinds: dict[str, list[Path]] = {"self-contained": [], "naming 50 rooms": [], "written by hand": []}
    for number in range(1000):
        own, shared = _ordinary_game(number, number), _ordinary_game(number % 50, number)
        room_file = folder / f"room-{number % 50}.toml"
        room_file.write_text(room_text(shared.state_after(0).current.room))
        alone, naming, by_hand = paths = [folder / f"{kind} {number}.replay.toml" for kind in kinds]
        save_recording(alone, own.state_after(0).current.room, own.actions)
        save_recording(naming, shared.state_after(0).current.room, shared.actions, room_file)
        place = shared.state_after(len(shared)).summary()["lolo"]
        expect = f'[expect]\noutcome = "playing"\nlolo = {place}\n'
        by_hand.write_text(f'room = "{room_file.name}"\nmoves = "{shared.moves}"\n\n{expect}')
        for listed, path in zip(kinds.values(), paths, strict=True):
            listed.append(path)
    for kind, paths in kinds.items():
        reading, verifying = best_seconds(partial(_read_all, paths), partial(_verify_all, paths))
        yield Figure(f"verify 1,000 replays on one core, {kind}", verifying / reading, "x tomllib", at_most=4)
    paths = kinds["self-contained"]
    many, few = best_seconds(partial(_verify_all, paths), partial(_verify_all, paths[:100]))
    yield Figure("verify ten times the replays", many / few, "x the time", at_most=12)
    (whole,) = best_seconds(command([sys.executable, "-m", "lolo", "verify", folder]), rounds=3)
    yield Figure("lolo verify, those 3,000 replays, start-up included", whole * 1000, "ms")


def _read_all(paths: list[Path]) -> None:
    for path in paths:
        with path.open("rb") as file:
            tomllib.load(file)


def _verify_all(paths: list[Path]) -> None:
    assert all(verify(path).ok for path in paths)


def _ordinary_game(room_seed: int, moves_seed: int) -> Timeline:
    """An 11 x 11 room with four monsters, in which Lolo lives through every action."""
    rooms, random = Random(room_seed), Random(moves_seed)
    while True:
        symbols = rooms.sample(f"@C{_PIECES}".ljust(121, "."), 121)
        rows = ["".join(symbols[row : row + 11]) for row in range(0, 121, 11)]
        game = Timeline(start(read_room('map = """\n' + "\n".join(rows) + '"""')))
        while game.outcome == "playing":
            count = len(game)
            game.append(random.choice("UDLRUDLRW") * random.randint(1, 5))
            if game.outcome != "playing":
                game.truncate(count)
            if len(game) >= ORDINARY_ACTIONS:
                game.truncate(ORDINARY_ACTIONS)
                return game


def _long_game(room: Room, ticks: int) -> Timeline:
    """As in the window, where each tick of standing still is an action."""
    random, game = Random(1), Timeline(start(room))
    while game.last_tick < ticks:
        game.append(random.choice("UDLR") * random.randint(1, 5) + "W" * random.randrange(60))
        assert game.outcome == "playing"
    return game


def _long(folder: Path) -> Iterator[Figure]:
    room = read_room(_PADDOCK)
    game, long, short = _long_game(room, HOUR), folder / "hour.replay.toml", folder / "tenth.replay.toml"
    save_recording(long, room, game.actions)
    save_recording(short, room, game.actions[: len(game) // 10])
    hour, a_tenth = best_seconds(lambda: verify(long), lambda: verify(short), rounds=3)
    yield Figure("verify a one-hour game with eight walkers", hour * 1000, "ms")
    yield Figure("verify ten times the moves", hour / a_tenth, "x the time", at_most=12)
    yield Figure("a one-hour recording", long.stat().st_size / 1e6, "MB")
    if sys.platform != "win32":
        peak = subprocess.run([sys.executable, "-c", _PEAK_MEMORY, long], check=True, capture_output=True)
        yield Figure("memory to verify a one-hour game", int(peak.stdout) / 1e6, "MB", at_most=200)
    random = Random(2)
    seek = _slowest(lambda: game.state_at(random.randrange(HOUR)))
    yield Figure("slowest of 300 seeks in a one-hour game", seek / FRAME, "frames", at_most=1)
    undo = _slowest(lambda: game.truncate(len(game) - 1))
    yield Figure("slowest of 300 undos in a one-hour game", undo / FRAME, "frames", at_most=1)


def _commands(folder: Path) -> Iterator[Figure]:
    """Each on an hour that ends in a win, and on six minutes that do."""
    room = read_room(_PADDOCK.replace("C # . . . . . . . . .", "C . . . . . . . . . X"))
    (folder / "room.toml").write_text(room_text(room))
    for name, ticks in (("hour", HOUR), ("tenth", HOUR // 10)):
        actions = _long_game(read_room(_PADDOCK), ticks).actions
        actions += solve(room, 30, actions).moves or ""
        save_recording(folder / f"{name}.replay.toml", room, actions)
        assert load_replay(folder / f"{name}.replay.toml").expect["outcome"] == "won"
        checkpoint = (
            '[[checkpoints]]\nmoves = "W60"\nexpect = { tick = { min = 60 }, monsters.0.kind = "skull" }\n'
        )
        (folder / f"{name} checkpoints.replay.toml").write_text(
            'room = "room.toml"\n' + checkpoint * (ticks // 60)
        )
    for what, words, suffix in (
        ("shrink", ["shrink"], ""),
        ("run --trace", ["run", "--trace"], ""),
        ("verify --coverage", ["verify", "--coverage"], ""),
        ("verify, a checkpoint a second", ["verify"], " checkpoints"),
    ):
        files = [folder / f"{name}{suffix}.replay.toml" for name in ("hour", "tenth")]
        jobs = [command([sys.executable, "-m", "lolo", *words, file]) for file in files]
        hour, a_tenth = best_seconds(*jobs, rounds=2)
        yield Figure(f"lolo {what}, a one-hour game", hour, "s", at_most=10)
        yield Figure(f"lolo {what}, ten times the moves", hour / a_tenth, "x the time", at_most=12)


def _slowest(job: Callable[[], object]) -> float:
    slowest = 0.0
    for _ in range(300):
        began = time.process_time()
        job()
        slowest = max(slowest, time.process_time() - began)
    return slowest
