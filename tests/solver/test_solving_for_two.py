"""The solver, its proofs and hints in rooms with Lolo and Lala."""

from collections import Counter

import pytest

import lolo
from lolo.rules.state import start
from lolo.solver.budget import Budget
from lolo.solver.hints import advise
from lolo.solver.proof.prover import Prover
from lolo.solver.review.reviewer import review
from tests.rooms import sketch
from tests.solver import hunter
from tests.solver.sketches import solved

SHIELD = "T T T T H/M . . . ./T . . . ./T $ . @ C"
ROOMS = {
    "a living shield": (SHIELD, "door = 4"),
    "a framer for cover": ("M . . . H/# T . T ./@ E . . ./T T . T X/T T $ . C", ""),
    "one out of the other's way": ("H . $ . @ C/# # # . # X", ""),
}


@pytest.mark.parametrize("idea", ROOMS)
def test_it_wins_by_taking_turns_and_every_hint_leads_there(idea):
    room = sketch(*ROOMS[idea])
    moves = solved(room, 60_000).moves
    assert "T" in moves
    assert "(" not in moves
    actions = ""
    for _ in range(40):
        if part := advise(room._replace(solution=moves), actions).part:
            actions += part.actions
    assert lolo.run(room, actions).won


def test_a_hero_who_cannot_leave_is_a_plain_loss():
    assert lolo.solve(sketch("@ C X # $")).reason == "Lolo and Lala cannot both reach the exit"


def test_the_exhaustive_proof_tries_moves_made_at_once():
    room = sketch("$ @ C X")
    prover = Prover(start(room), Budget(600))
    prover.go_on(400_000)
    assert prover.reason is None
    assert prover.win.startswith("(")
    assert lolo.run(room, prover.win).won


def test_the_review_takes_a_solution_with_turns_and_groups():
    report = review(sketch("$ @ C X", 'solution = "(R4 | W16 R6)"'), 5)
    assert (report.verdict, report.stored.steps, report.slack) == ("solved", 10, 30)


def test_the_hunter_finds_no_false_verdict_with_moves_at_once():
    counts = Counter()
    assert [seed for seed in range(150) if hunter.hunt(seed, hunter.by_the_proofs, counts, pair=True)] == []
    assert counts["wins"] > 30
