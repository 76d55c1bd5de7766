import json

import lolo


def test_run_plays_a_replay_and_then_any_more_moves(project):
    path = project.by_hand("tick = 1", "L4 U")
    assert project.lolo("run", path, "--moves", "R2") == project.lolo(
        "run", "room.toml", "--moves", "L4 U R2"
    )
    assert lolo.run(path, "R2").summary() == lolo.run("room.toml", "L4 U R2").summary()


def test_run_does_not_record_over_the_replay_that_it_plays(project):
    path = project.record("L4")
    assert project.lolo("run", path, "--record", path).status == 2
    assert project.lolo("run", path, "--moves", "U", "--record", "more.replay.toml").status == 0
    assert lolo.load_replay("more.replay.toml").actions == "LLLLU"


def test_a_trace_has_the_summary_after_each_action_until_the_end(project):
    lines = project.lolo("run", "room.toml", "--moves", "U9", "--trace").out.splitlines()
    assert list(map(json.loads, lines)) == [lolo.run("room.toml", "U" * n).summary() for n in range(1, 5)]


def test_solve_goes_on_from_the_end_and_saves_the_whole_win_in_the_room(project):
    path = project.record("L4 U")
    moves = json.loads(project.lolo("solve", path, "--json", "--save").out)["moves"]
    assert lolo.run(path, moves).outcome == "won"
    assert lolo.load_room("room.toml").solution.startswith("L4 U")
    assert lolo.solve(project.record("U4")).verdict == "unsolvable"


def test_solve_cannot_save_in_a_replay_that_holds_its_room(project):
    lolo.save_recording("own.replay.toml", lolo.load_room("room.toml"), "L")
    assert project.lolo("solve", "own.replay.toml", "--save").status == 2
