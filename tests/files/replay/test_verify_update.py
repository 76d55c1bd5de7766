import json

import pytest

from lolo.files.replay.reading import load_replay
from lolo.testing.verify import verify

BY_HAND = """# Why this test exists.
room = "room.toml"
Moves = "L4 U R2 U3"   # half cover is enough

[Expect]   # the end
Lolo = [4, 1]  # beside the framer
outcome = 'Playing'
cause = "medusa"
monsters = [
    # the only one
    { State = "asleep" },  # she sees him
]
# The end.
"""


@pytest.mark.parametrize("save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_only_the_wrong_values_change(project, save):
    path = project.write("a.replay.toml", save(BY_HAND))
    result = project.lolo("verify", path, "--update")
    assert result.status == 0
    assert "lolo: expected [4, 1], got [3, 1]" in result.out
    wanted = BY_HAND.replace("[4, 1]", "[3, 1]").replace("medusa", "none").replace("asleep", "awake")
    assert path.read_bytes() == save(wanted).encode()


@pytest.mark.parametrize(
    "expect",
    [
        "expect = { tick = 1, framers = [] }",
        "expect.tick = 1\nexpect.framers = [[0, 0], [1, 1]]",
        "[expect]\nmonsters = []",
        '[[expect.monsters]]\nkind = "gol"\nat = [9, 9]\n[[expect.monsters]]\nkind = "gol"',
    ],
)
def test_any_layout_keeps_its_keys_and_passes_afterwards(project, expect):
    path = project.write("a.replay.toml", f'room = "room.toml"\nmoves = "L4"\n{expect}\n')
    keys = load_replay(path).expect.keys()
    assert [verify(path, update=True).status, verify(path).status] == ["updated", "passed"]
    assert load_replay(path).expect.keys() == keys


@pytest.mark.parametrize("ending", ["", "\n[expect] # to do\n", "\nexpect = {}"])
def test_a_replay_that_expects_nothing_gets_the_whole_summary(project, ending):
    path = project.write("a.replay.toml", f'room = "room.toml"\nmoves = "U4"{ending}')
    assert verify(path, update=True).status == "updated"
    assert len(load_replay(path).expect) == 10
    assert verify(path).status == "passed"


def test_a_recording_is_made_afresh(project):
    path = project.record()
    project.edit(path, "[recording]", "# Found by a player.\n[recording]")
    project.edit(project.room, ". . E . .", ". . . . .")
    assert verify(path, update=True).status == "updated"
    assert "# Found by a player." in path.read_text()
    assert load_replay(path) == load_replay(project.record(name="afresh.replay.toml"))


def test_passing_and_unreadable_files_are_left_alone(project):
    paths = [project.record(), project.by_hand("tik = 3")]
    before = [(path.read_bytes(), path.stat().st_mtime_ns) for path in paths]
    assert project.lolo("verify", ".", "--update").status == 1
    assert [(path.read_bytes(), path.stat().st_mtime_ns) for path in paths] == before


def test_a_lost_win_has_a_line_and_a_count(project):
    project.record()
    project.by_hand("tick = 1")
    project.edit(project.room, ". . E . .", ". . . . .")
    out = project.lolo("verify", ".", "--update").out
    assert out.startswith("UPDATED game.replay.toml\n  A WIN WAS LOST: ")
    assert out.count("A WIN WAS LOST") == 1
    assert out.endswith("Verified 2 replays: 2 updated; 1 win lost.\n")


def test_a_lost_win_is_in_the_json(project):
    project.by_hand('outcome = "won"', name="a.replay.toml")
    project.by_hand('outcome = "dead"', name="b.replay.toml")
    results = json.loads(project.lolo("verify", ".", "--update", "--json").out)
    assert (results["wins_lost"], [each["lost_win"] for each in results["replays"]]) == (1, [True, False])
