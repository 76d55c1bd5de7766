"""Lala in `run`, `verify`, `shrink` and `check`."""

import json

import pytest

import lolo
from lolo.files.replay.checkpoints import add_checkpoint
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.state import start
from lolo.testing.report import report
from lolo.testing.shrink import shrink
from tests.random_rooms import random_actions, random_room, with_lala
from tests.rooms import room_text, sketch

SHIELD = "M . . . . / . . $ . @ / . . . . C"


@pytest.fixture
def two(project):
    project.write("room.toml", room_text(SHIELD))
    return project


def test_run_draws_her_and_prints_her_keys(two):
    out = two.lolo("run", "room.toml", "--moves", "t u").out
    assert " 1 | . . . . $ $ . . @ @ |" in out
    assert "lala: [2, 0.5]\nlala_facing: up\nlala_shots: 0\nturn: lala\nvictim: none" in out


def test_a_group_is_one_line_of_a_trace(two):
    lines = two.lolo("run", "room.toml", "--moves", "T (L2 | L) D", "--trace").out.splitlines()
    assert [json.loads(line)["tick"] for line in lines] == [0, 16, 24]


@pytest.mark.parametrize("moves", ["R2 T U T", "R2 (U | D) (U | D)"])
def test_moves_for_two_in_a_room_for_one_are_one_located_mistake(project, moves):
    project.by_hand("tick = 1", moves)
    project.write("steps.replay.toml", f'room = "room.toml"\n[[checkpoints]]\nmoves = "{moves}"\n')
    project.write("solved.toml", room_text("@ C", f'solution = "{moves}"'))
    project.write("moves.txt", f"U\n{moves}")
    for place, *command in [
        ("--moves:1:4", "run", "room.toml", "--moves", moves),
        ("--moves:1:4", "render", "room.toml", "-o", "a.png", "--moves", moves),
        ("moves.txt:2:4", "run", "room.toml", "--moves-file", "moves.txt"),
        ("--from:1:4", "solve", "room.toml", "--from", moves),
        ("test.replay.toml:2:13", "verify", "test.replay.toml"),
        ("steps.replay.toml:3:13", "verify", "steps.replay.toml"),
        ("solved.toml:4:16", "check", "solved.toml"),
    ]:
        result = project.lolo(*command)
        assert result.status
        assert f"{place}: '{moves[3]}' is for two heroes" in result.out + result.err
        assert (result.out + result.err).count("no Lala") == 1
    with pytest.raises(lolo.MovesError):
        project.record(moves)


def test_a_mistake_in_a_group_does_not_make_its_brackets_mistakes(two):
    assert two.lolo("run", "room.toml", "--moves", "(R X | Q) U").err.count("--moves:") == 2


def test_her_keys_are_a_mistake_in_a_room_without_her(project):
    result = lolo.verify(project.by_hand("lala = [1, 1]"))
    assert "4:1: 'lala' is for two heroes" in report(result)


def test_a_report_names_the_group_and_the_victim_and_an_update_accepts_them(two):
    path = two.record("D (U | L3 D) W")
    assert path.read_text().startswith("format = 2") and lolo.verify(path).ok
    two.record("D (U | L3 D) W")  # over a recording that nobody has touched
    two.edit(two.room, "M . .", ". M .")
    text = report(lolo.verify(path))
    assert "Medusa now kills Lala at [1, 1], on action 9; they should still be playing." in text
    assert "Action 9 (U | L3 D), at tick 24, is the first that went differently for Lolo and Lala" in text
    assert "lala: recorded [0.5, 1.5], got [1, 1]" in text
    assert lolo.verify(path, update=True).status == "updated"
    assert 'victim = "lala"' in path.read_text() and lolo.verify(path).ok


def test_another_victim_is_reported(two):
    result = lolo.verify(two.by_hand('cause = "medusa"\nvictim = "Lolo"', "T U2"))
    assert report(result).startswith("Medusa now kills Lala at [2, 0]")


def test_a_recording_outlives_her_arrival_in_the_room(project):
    path = project.record("L4 U")
    project.edit(project.room, ". H .", ". H $")
    assert "The tile at [2, 0] was floor, and is now lala." in report(lolo.verify(path))


def test_a_group_of_any_length_is_recorded(two):
    path = two.record("(W40000 | L)")
    assert lolo.load_replay(path).recording.point_after(40004).tick == 40000
    assert lolo.verify(path).ok


def test_a_checkpoint_inside_a_group_goes_to_its_end(two):
    path = two.by_hand("tick = 32", "D (L2 | L) T D")
    add_checkpoint(path, 3, "both")
    assert [(each.action, each.expect["tick"]) for each in lolo.load_replay(path).checkpoints] == [
        (7, 24),
        (9, 32),
    ]
    assert lolo.verify(path).ok


def test_check_says_where_a_solution_leaves_each(two):
    two.write("a.toml", room_text(SHIELD, 'solution = "T U2"'))
    two.write("b.toml", room_text(SHIELD, 'solution = "D2"'))
    err = two.lolo("check", "a.toml", "b.toml").err
    assert "Lala is dead (medusa) at [2, 0]" in err
    assert "leaves Lolo at [4, 2] and Lala at [2, 1], short of the exit" in err


def test_shrinking_keeps_the_victim():
    found = shrink(start(sketch(SHIELD)), parse_moves("(D W9 U | L R W40) T D (L | U3)"), 60)
    assert found == ("TUU", "dead", "medusa", "lala", True)


def test_shrinking_never_breaks_a_group(monkeypatch):
    monkeypatch.setattr("lolo.testing.shrink.SEARCH_STATES", 0)
    monkeypatch.setattr("lolo.testing.shrink._Shrinker._without_groups", lambda self: self.best)
    deaths = 0
    for seed in range(60):
        room = with_lala(random_room(seed), seed)
        parts = [random_actions(f"{seed} {part}", 6) for part in range(12)]
        actions = ("({}|{})T{}" * 4).format(*parts)
        found = shrink(start(room), actions, 60)
        end, wanted = lolo.run(room, format_moves(found.actions)).summary(), lolo.run(room, actions).summary()
        assert (end["cause"], end["victim"]) == (wanted["cause"], wanted["victim"])
        deaths += bool(found.actions)
    assert deaths > 10
