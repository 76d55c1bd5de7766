"""The second process that joins a long search."""

import os
import subprocess
import sys
import time

import pytest

import lolo
from lolo.solver import second_core as second_core
from lolo.solver import solve
from tests.rooms import HALF_COVER, sketch
from tests.solver.sketches import CROWDED


@pytest.fixture
def started(monkeypatch):
    """Partners start at once, on any machine, and are listed here."""
    processes = []
    popen = subprocess.Popen
    monkeypatch.setattr(second_core, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: processes.append(popen(*a, **k)) or processes[-1]
    )
    return processes


def test_its_win_counts_when_the_first_search_has_none(started, monkeypatch):
    def search_in_vain(portfolio):
        while True:
            portfolio.budget.look()
            time.sleep(0.01)

    monkeypatch.setattr(solve.Portfolio, "decide", search_in_vain)
    room = sketch(HALF_COVER)
    result = lolo.solve(room, 120, "L4 U")
    assert lolo.run(room, "L4 U").after(result.moves).won
    assert result.states > 0


def test_it_ends_with_the_search_however_that_ends(started):
    def interrupt(states):
        if started:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lolo.solve(sketch(CROWDED), 600, progress=interrupt)
    assert started[0].returncode is not None


@pytest.mark.parametrize("limit", [{"alone": True}, {"states": 10**6}])
def test_a_repeatable_search_has_none(started, limit):
    assert lolo.solve(sketch(HALF_COVER), 600, **limit).verdict == "solved"
    assert started == []


def test_the_search_goes_on_where_no_process_can_start(started, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    assert lolo.solve(sketch(HALF_COVER), 600).verdict == "solved"
