"""The solver on the tower, or on the folder of rooms that LOLO_BENCH_ROOMS names, beside plain search."""

import gc
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import lolo
from benchmarks.measure import Figure, best_seconds, command
from lolo.files.built_in import built_in_folder
from lolo.files.folders import find_files
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.hints import advise
from lolo.solver.proof.exhaustive import Exhaustive
from lolo.solver.review.reviewer import review

SECONDS = 10
MOST_BYTES = 10**9
MOST_RACES = 25  # plain search usually takes all its time, so it gets an even sample of the rooms


def _plain_search_wins(room: Room) -> bool:
    search = Exhaustive(start(room), Budget(SECONDS), False, None, MOST_BYTES)
    gc.disable()  # as the solver does
    try:
        search.go_on(sys.maxsize)
    except OutOfBudget:
        return False
    finally:
        gc.enable()
    return search.win is not None


def _hint_seconds(room: Room, actions: str) -> float:
    return best_seconds(partial(advise, room, actions), rounds=1)[0]


def figures() -> Iterator[Figure]:
    files = find_files(Path(os.environ.get("LOLO_BENCH_ROOMS") or built_in_folder()))
    rooms = [lolo.load_room(file) for file in files]
    results = [lolo.solve(room, SECONDS) for room in rooms]
    won = [result.verdict == "solved" for result in results]
    times = sorted(result.seconds for result in results)
    yield Figure(f"Rooms solved within {SECONDS} s each, of {len(rooms)}", sum(won), "", len(rooms))
    yield Figure("Median time to solve and tidy", median(times), "s", at_most=0.2)
    yield Figure("Slowest", times[-1], "s", at_most=SECONDS)

    alone = [lolo.solve(room, SECONDS, alone=True) for room in rooms]
    speed = sum(result.states for result in alone) / sum(result.seconds for result in alone)
    yield Figure("States searched a second, on one core", speed, "")

    raced = sorted({index * len(rooms) // MOST_RACES for index in range(MOST_RACES)})
    plain = sum(_plain_search_wins(rooms[index]) for index in raced)
    yield Figure(f"Rooms that breadth-first search solves, of {len(raced)}", plain, "")
    yield Figure(
        "The solver on the same rooms", sum(won[index] for index in raced) / max(plain, 1), "× as many", 2
    )

    # Hints from half way along a solution.
    guided, unguided = [], []
    for index in raced:
        room = rooms[index]._replace(solution=rooms[index].solution or results[index].moves or "")
        actions = parse_moves(room.solution)
        half = actions[: len(actions) // 2]
        guided.append(_hint_seconds(room, half))
        unguided.append(_hint_seconds(room._replace(solution=""), half))
    yield Figure("Median hint from the stored solution", median(guided) * 1000, "ms")
    yield Figure("Median hint by search alone", median(unguided) * 1000, "ms")

    usual = sorted(range(len(rooms)), key=lambda index: results[index].seconds)[len(rooms) // 2]
    solving = command([sys.executable, "-m", "lolo", "solve", files[usual]])
    yield Figure(
        "`lolo solve` on the median room, start-up included", best_seconds(solving, rounds=3)[0], "s"
    )
    yield Figure("Review of the median room", best_seconds(partial(review, rooms[usual]), rounds=1)[0], "s")
