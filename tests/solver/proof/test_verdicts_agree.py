"""The solver against exhaustive search of the real engine, on seeded random rooms."""

import os
from collections import Counter

import pytest

import lolo
from lolo.rules.state import run
from tests.random_rooms import STILL_TERRAIN, STILL_THINGS, random_actions, random_room
from tests.solver.sketches import can_be_won

ROOMS = int(os.environ.get("LOLO_SOLVER_ROOMS", "100"))  # of each mix
MIXES = {
    "still": {
        "sides": (3, 5),
        "terrain": STILL_TERRAIN,
        "things": STILL_THINGS,
        "crowded": 0.3,
        "powers": False,
    },
    "terrain and powers": {"sides": (3, 4), "things": STILL_THINGS, "rough": 0.6, "crowded": 0.25},
    "moving monsters": {
        "sides": (3, 4),
        "terrain": (*STILL_TERRAIN, "flowers"),
        "things": (
            "medusa",
            "don_medusa",
            "gol",
            "skull",
            "alma",
            "leeper",
            "rocky",
            "moby",
            "heart",
            "framer",
        ),
        "powers": False,
    },
    "eggs": {
        "sides": (2, 4),
        "terrain": ("water", "water", "rock", "hole"),
        "things": ("shot_heart", "shot_heart", "snakey", "snakey", "medusa", "framer"),
        "rough": 0.35,
        "crowded": 0.45,
    },
    "everything": {"sides": (2, 4), "crowded": 0.3, "rough": 0.35},
}


@pytest.mark.parametrize("mix", MIXES)
def test_the_verdict_is_that_of_exhaustive_search(mix):
    truths = Counter()
    for seed in range(ROOMS):
        room = random_room(seed, **MIXES[mix])
        opening = random_actions(seed, 12) if seed % 3 == 0 else ""
        truth = can_be_won(run(room, opening), 6000)
        truths[truth] += 1
        if truth is not None:
            result = lolo.solve(room, 600, opening, states=300_000)
            assert result.verdict == ("solved" if truth else "unsolvable"), seed
            assert not truth or run(room, opening).after(result.moves).won
    assert min(truths[True], truths[False]) >= ROOMS // 10
