"""How often the solver decides work that it was not tuned on: every second room of each set."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import lolo
from benchmarks.measure import Figure
from benchmarks.room_sets import Case, strayed, tower, weakened
from lolo.files.folders import find_files
from lolo.solver.review.reviewer import review


def _decided(what: str, cases: Iterable[Case], seconds: float, alone: bool, share: float) -> Figure:
    verdicts = [lolo.solve(case.room, seconds, case.opening, alone=alone).verdict for case in cases]
    limit = f"{seconds} s{' on one core' * alone}"
    decided = len(verdicts) - verdicts.count("unknown")
    return Figure(
        f"{what}: decided in {limit}, of {len(verdicts)}", decided, "", round(share * len(verdicts), 1)
    )


def figures() -> Iterator[Figure]:
    if folder := os.environ.get("LOLO_BENCH_ROOMS"):
        cases = [Case(file.name, lolo.load_room(file)) for file in find_files(Path(folder))]
        yield _decided("Every second room of that folder", cases[1::2], 10, False, 0)
        return
    unseen = tower()[1::2]
    yield _decided("A tower room less one framer or one heart's shots", weakened(unseen), 5, False, 0.9)
    yield _decided("Part of a tower solution, then a stray push", strayed(unseen), 2, True, 0.95)
    settled = sum(not review(case.room).unsettled for case in unseen)
    yield Figure(f"Reviews that leave no question open in 30 s, of {len(unseen)}", settled, "")
    shortest = [lolo.solve(case.room, 10, shortest=True) for case in unseen]
    proved = sum(result.proved_shortest for result in shortest)
    yield Figure(f"Wins proved shortest in 10 s, of {len(unseen)}", proved, "")
