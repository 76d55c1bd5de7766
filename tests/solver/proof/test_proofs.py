"""No room that can be won is called lost."""

import os
from collections import Counter
from contextlib import suppress

import pytest

import lolo
from lolo.rules.monsters.species import Species
from lolo.rules.state import start
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.proof.prover import Prover
from tests.rooms import sketch
from tests.solver import hunter

ROOMS = int(os.environ.get("LOLO_HUNTED_ROOMS", "200"))
ON_A_BRIDGE = '\n[legend]\nz = { kind = "snakey", on = "crumbling_bridge" }'
# Each is a room, an opening, and moves that win from there.
EASY_TO_MISS = {
    "a rolling Alma is cover": (".TMTT\n@T.AT\n.TTTT\n....C", "", "W", "D4 R8 L8 U7"),
    "an egg hatches and walks off": (
        "..T\n@+R\nTT.\nTTC",
        "",
        "R2 S W9 L S W9",
        "U L W407 D W30 R4 D4 U4 L2 U2 L2 U",
    ),
    "an egg is made in mid-shove": ("C.T\nTRT\nT.T\nT+T\nT@T", "", "U3 U S", "W8 S W8 U9 L2 U3"),
    "a sunk raft returns as cover": (
        "@+z.~\n.TTTT\n.COTM",
        ON_A_BRIDGE,
        "R2 S W9 U S W9 R2",
        "L2 R3 L3 W800 L2 D4 R2 L2 U5",
    ),
    "a fallen bridge sends a monster to a hole": (
        "@+S.\n.TzT\n.T.T\n.T~T\nCOTM",
        ON_A_BRIDGE,
        "",
        "R2 S W4 R2 D S W4 D2 U2 D3 U3 W800 L4 D8 U9",
    ),
}


@pytest.mark.parametrize("case", EASY_TO_MISS)
def test_it_finds_the_win_where(case):
    drawing, legend, opening, win = EASY_TO_MISS[case]
    room = sketch(drawing, "door = 0" + legend)
    assert lolo.run(room, opening).after(win).won
    assert lolo.solve(room, 600, opening, states=500_000).verdict == "solved"


def test_a_way_past_hundreds_of_gazes_is_not_called_lost():
    room = next(
        room
        for room, actions in (hunter.long_room(hunter.Random(seed)) for seed in range(500))
        if room.width * room.height > 900
        and all(tile.thing.name in ("rocky", "alma", "leeper") for tile in room.rows[1])
        and lolo.run(room, actions).won
    )
    assert lolo.solve(room, 600, states=1).verdict != "unsolvable"


def test_the_hunter_finds_no_false_verdict():
    counts = Counter()
    assert [seed for seed in range(ROOMS) if hunter.hunt(seed, hunter.by_the_proofs, counts)] == []
    assert counts["wins"] > ROOMS // 3


def test_the_hunter_catches_a_proof_that_forgets_eggs():
    def forgetful(state):
        state = state.copy()
        state.lolo.shots = 0
        return hunter.by_the_proofs(state)

    assert any(hunter.hunt(seed, forgetful, Counter()) for seed in range(ROOMS))


def test_a_monster_that_has_not_spoken_for_itself_stops_all_but_the_exhaustive_proof():
    state = start(sketch("H # . S\n# . . .\nC . @ ."))
    assert Prover(state, Budget(600)).reason == "Lolo cannot reach the heart at [0, 0] alive"
    state.monsters[0].species = Species()
    prover = Prover(state, Budget(600))
    assert (prover.reason, prover.relaxed) == (None, None)
    prover.go_on(10_000)
    assert prover.reason == "every way of playing it has been tried"


def test_a_proof_that_is_stopped_at_any_moment_and_resumed_is_still_right():
    room = sketch("M . . . H/# . . # ./# S . # ./@ . + . C", "door = 4")
    for states in range(1, 400, 7):
        prover = Prover(start(room), Budget(600))
        prover.budget.most_states = states
        with suppress(OutOfBudget):
            prover.go_on(5000)
        prover.budget.most_states = None
        prover.go_on(2000)
        assert prover.reason is None
