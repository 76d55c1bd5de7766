import json

import pytest

from lolo.files.replay.checkpoints import add_checkpoint
from lolo.files.replay.reading import ReplayError, load_replay
from lolo.files.toml.positions import comments
from lolo.testing.report import report
from lolo.testing.verify import verify
from tests.rooms import room_text

TWO = """room = "room.toml"

# First the shield.
[[checkpoints]]
name = "shielded"
moves = "L4 U"  # push
expect = { framers.0 = [2, 1.5], tick = { min = 30, max = 40 } }

# Then the rest.
[[checkpoints]]
moves = "R2 U5 L4 R6 L4 U"
expect = { outcome = "won" }
"""
LAYOUTS = [
    TWO,
    '# Why.\nroom = "room.toml"\nMoves = "L4 U R2 U3"  # in\n\n# Safe.\n[Expect] # end\nlolo = [3, 1] # y\n',
    'room = "room.toml"\nmoves = """\nL # a\n4 U # b\nR2 U3"""\nexpect = { tick = 80 }  # c\n',
    'room = "room.toml"\nmoves = "L4 U R2 U3"\nexpect.tick = 80  # a\nexpect.monsters.0.state = "awake"\n',
    'room = "room.toml"\nmoves = "L4 U R2 U3"\n[[expect.monsters]]\nkind = "medusa"\n',
    'room = "room.toml"\ncheckpoints = [\n  { moves = "L4 U R2 U3", expect = { tick = 80 } },  # all\n]\n',
]
WORKSHOP = room_text("@ H # . C/S . . M S", 'powers = [{ kind = "hammer", hearts = 1 }]')


def test_each_checkpoint_plays_on_from_the_last(project):
    path = project.write("a.replay.toml", TWO)
    assert [each[:2] for each in load_replay(path).checkpoints] == [("shielded", 5), ("", 27)]
    assert verify(path).status == "passed"


def test_a_failure_names_its_checkpoint_after_the_change_of_outcome(project):
    path = project.write("a.replay.toml", TWO)
    project.edit(project.room, ". . E . .", ". E . . .")
    assert report(verify(path)).splitlines()[:4] == [
        "Medusa now kills Lolo at [3, 1], on action 10; he should win.",
        'At checkpoint 1 ("shielded"), after action 5:',
        "  framers[0]: expected [2, 1.5], got [1, 2]",
        "Also failing: checkpoint 2.",
    ]
    (replay,) = json.loads(project.lolo("verify", path, "--json").out)["replays"]
    assert [each["name"] for each in replay["failed_checkpoints"]] == ["shielded", ""]
    assert verify(path, update=True).lost_win


def test_a_game_that_ends_right_still_fails_at_an_earlier_checkpoint(project):
    path = project.write("a.replay.toml", TWO.replace("max = 40", "max = 39"))
    assert "tick: expected at least 30 and at most 39, got 40" in report(verify(path))
    assert verify(path, update=True).status == "updated"
    assert path.read_text() == TWO


def test_a_checkpoint_that_expects_nothing_fails_until_it_is_updated(project):
    path = project.write("a.replay.toml", TWO.replace("expect = { framers", "# { framers"))
    assert 'checkpoint 1 ("shielded") expects nothing' in report(verify(path))
    assert [verify(path, update=True).status, verify(path).status] == ["updated", "passed"]


@pytest.mark.parametrize(
    ("right", "wrong", "key"),
    [
        ("steps = { max = 2 }", "steps = { max = 1 }", "steps"),
        ("lolo = [{ min = 1 }, 0]", "lolo = [{ min = 1.5 }, 0]", "lolo"),
        ("monsters.2.at = [4, { max = 1 }]", "monsters.2.at = [4, { max = 0 }]", "monsters[2].at"),
        ('monsters.Medusa.state = "asleep"', 'monsters.Medusa.state = "egg"', "monsters.medusa.state"),
        ('tiles = [{at=[2, 0], kind="floor"}]', 'tiles = [{at=[2, 0], kind="rock"}]', "tiles[0].kind"),
        ('tiles = [{at=[4, 0], kind="chest"}]', 'tiles = [{at=[4, 0], kind="floor"}]', "tiles[0].kind"),
        ("powers = []", 'powers = ["hammer"]', "powers"),
    ],
)
def test_each_kind_of_expectation_passes_fails_and_updates(project, right, wrong, key):
    project.room.write_text(WORKSHOP)
    path = project.by_hand(right, "R2 P")
    passing = path.read_text()
    assert verify(path).ok
    assert [each.key for each in verify(project.by_hand(wrong, "R2 P")).mismatches] == [key]
    assert verify(path, update=True).status == "updated"
    assert path.read_text() == passing


@pytest.mark.parametrize(
    "expect",
    ["monsters.3 = {}", "monsters.gol = {}", "monsters.snakey = {}", 'tiles = [{at=[9, 0], kind="rock"}]'],
)
def test_expecting_what_is_not_there_fails_and_is_not_updated_away(project, expect):
    project.room.write_text(WORKSHOP)
    path = project.by_hand(expect, "R2")
    assert verify(path).status == "failed"
    assert "edit it by hand" in report(verify(path, update=True))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("min = 30", "min = 50", "7:41: this range holds no number"),
        ("min = 30", "mim = 30", "7:43: unknown key 'mim'; did you mean 'min'?"),
        ("framers.0 = [2, 1.5]", "monsters.medussa = {}", "7:21: pick one by its number"),
        ("framers.0 = [2, 1.5]", 'powers = ["hamer"]', "7:22: unknown power 'hamer'; did you mean"),
        ("R2 U5", "R2 Q5", "11:13: 'Q' is not a move"),
        ("R2 U5", "W9999981", "11:9: too many moves"),
        ("\n\n# First", '\nmoves = "R"\n# First', "2:1: with checkpoints, each has its own 'moves'"),
    ],
)
def test_a_mistake_in_a_checkpoint_is_located(project, old, new, message):
    assert message in report(verify(project.write("a.replay.toml", TWO.replace(old, new))))


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
@pytest.mark.parametrize("action", [0, 2, 5, 10])
def test_adding_a_checkpoint_keeps_the_comments_and_the_checks(project, text, action):
    path = project.write("a.replay.toml", text)
    before = load_replay(path)
    add_checkpoint(path, action, 'a "new" one')
    after = load_replay(path)
    assert [each for each in after.checkpoints if each.name != 'a "new" one'] == list(before.expectations)
    assert [each.action for each in after.checkpoints if len(each.expect) == 9] == [action]
    assert sorted(comments(path.read_text())) == sorted(comments(text))
    assert path.read_text().count("#") == text.count("#")
    assert verify(path).status == "passed"


def test_a_recording_with_checkpoints_is_still_compared_and_is_not_recorded_over(project):
    path = project.record()
    for action in (27, 5, 12):
        add_checkpoint(path, action, "")
    assert path.read_text().startswith("format = 2\n")
    assert verify(path).status == "passed"
    with pytest.raises(ReplayError, match="so it is kept"):
        project.record()
    project.edit(project.room, ". H . . C", ". H # . C")
    result = verify(path)
    assert (result.difference.action, [each.number for each in result.checkpoints]) == (13, [3, 4])
    assert [verify(path, update=True).status, verify(path).status] == ["updated", "passed"]


def test_a_checkpoint_past_the_end_is_refused(project):
    with pytest.raises(ReplayError, match="there is no action 28"):
        add_checkpoint(project.record(), 28, "")
