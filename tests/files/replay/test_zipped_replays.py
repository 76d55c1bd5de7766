import json
import os

import pytest

from lolo.cli import verify as command
from tests.rooms import room_text


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_zip_gives_the_results_of_its_folder(project, jobs, monkeypatch):
    monkeypatch.setattr(command, "SECONDS_ALONE", 0)
    (project.folder / "games").mkdir()
    project.record(name="games/a.replay.toml")
    project.by_hand("tick = 1")
    project.write("other.toml", room_text("@ S C"))
    project.edit(project.room, ". H . . C", ". H # . C")
    project.zip("p.zip")
    zipped = project.lolo("verify", "p.zip", "--coverage", "--jobs", jobs)
    assert zipped.status == 1
    assert zipped.out.replace(f"p.zip{os.sep}", "") == project.lolo("verify", ".", "--coverage").out


def test_a_zipped_replay_reaches_no_room_outside_the_zip(project):
    project.write("a.replay.toml", f"room = '{project.room}'\nmoves = 'L'\nexpect.tick = 8")
    assert project.lolo("verify", "a.replay.toml").status == 0
    assert "there is no file" in project.lolo("verify", project.zip("p.zip")).out


def test_a_zip_is_not_updated(project):
    project.by_hand("tick = 1")
    (replay,) = json.loads(project.lolo("verify", project.zip("p.zip"), "--update", "--json").out)["replays"]
    assert "a replay in a zip cannot be updated" in replay["report"]


def test_a_zip_that_is_damaged_or_has_no_replays_is_unusable(project):
    assert "there are no replays here" in project.lolo("verify", project.zip("p.zip")).err
    result = project.lolo("verify", project.write("bad.zip", "PK"))
    assert (result.status, "this is not a zip" in result.err) == (2, True)
