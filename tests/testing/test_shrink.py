import json
from itertools import count, product
from random import Random

import pytest

import lolo
from lolo.rules.moves import ACTIONS, parse_moves
from lolo.rules.state import run, start
from lolo.testing import shrink as shrinking
from lolo.testing.shrink import shrink
from tests.random_rooms import random_actions, random_room
from tests.rooms import HALF_COVER, HALF_COVER_WIN, facing, sketch


def end(room, actions):
    summary = run(room, actions).summary()
    return summary["outcome"], summary["cause"]


@pytest.mark.parametrize("seed", range(25))
def test_a_shrunk_game_ends_the_same_and_no_one_action_can_go(seed, monkeypatch):
    monkeypatch.setattr(shrinking, "SEARCH_STATES", 50)
    room, actions = random_room(seed), random_actions(seed, 600)
    short = shrink(start(room), actions, 60).actions
    assert end(room, short) == end(room, actions)
    assert all(end(room, short[:at] + short[at + 1 :]) != end(room, short) for at in range(len(short)))


def test_a_near_death_is_found_by_the_shortest_way():
    room = sketch(HALF_COVER)
    found = shrink(start(room), parse_moves("L6 W50 R6 L2 R2 U9"), 60)
    assert found == ("UUUU", "dead", "medusa", None, True)
    assert all(end(room, "".join(moves))[0] == "playing" for moves in product(ACTIONS, repeat=3))


def test_the_cause_is_kept_though_another_death_is_nearer():
    room = sketch("M . . . C/# . # # #/. . . @ ./# # # # T/# # # # 1", facing("don_medusa"))
    assert end(room, "R2") == ("dead", "don_medusa")
    assert shrink(start(room), parse_moves("L6 R2 U4"), 60).actions == "LLLLUUUU"


def test_a_dawdling_win_loses_its_detours(monkeypatch):
    monkeypatch.setattr(shrinking, "SEARCH_STATES", 1)
    dawdling = "".join(Random(1).choices(["LR", "LLRR", "W", "S"], k=500)) + parse_moves(HALF_COVER_WIN)
    assert len(shrink(start(sketch(HALF_COVER)), dawdling, 60).actions) <= len(parse_moves(HALF_COVER_WIN))


@pytest.mark.parametrize(("seconds", "end"), [(10, (None, None)), (500, ("dead", "medusa"))])
def test_it_stops_when_the_time_is_up_even_in_its_first_playing(monkeypatch, seconds, end):
    clock = count()  # a second for each look at it
    monkeypatch.setattr(shrinking, "perf_counter", clock.__next__)
    actions = "LR" * 50_000 + "UUUU"
    assert shrink(start(sketch(HALF_COVER)), actions, seconds) == (actions, *end, None, False)
    assert next(clock) == seconds + 2


def test_the_command_claims_no_end_that_it_had_no_time_to_reach(project):
    result = project.lolo("shrink", project.record(), "--seconds", 1e-9, "-o", "short.replay.toml")
    assert (result.status, result.out, "more --seconds" in result.err) == (3, "", True)
    assert not (project.folder / "short.replay.toml").exists()


def test_the_command_writes_a_recording_that_names_the_same_room(project):
    path = project.record("L2 W99 R2 U6")
    printed = json.loads(project.lolo("shrink", path, "-o", "short.replay.toml", "--json").out)
    assert [printed[key] for key in ("moves", "cause", "actions_before")] == ["U4", "medusa", 109]
    short = lolo.load_replay("short.replay.toml")
    assert (short.actions, short.room_file, lolo.verify("short.replay.toml").ok) == (
        "UUUU",
        "room.toml",
        True,
    )


@pytest.mark.parametrize("output", ["game.replay.toml", "room.toml"])
def test_the_command_never_writes_over_its_inputs(project, output):
    result = project.lolo("shrink", project.record(), "-o", output)
    assert (result.status, "this is also an input" in result.err) == (2, True)
