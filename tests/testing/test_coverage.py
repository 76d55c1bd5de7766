import json
import os

from tests.paths import ROOT
from tests.rooms import room_text


def coverage(project, *paths):
    return json.loads(project.lolo("verify", *paths, "--coverage", "--json").out)["coverage"]


def test_it_lists_what_no_replay_meets(project):
    project.record()
    project.write("deep/other.toml", room_text("@ S C"))
    missed = coverage(project, ".")
    assert missed["rooms"] == [f"deep{os.sep}other.toml"]
    assert {"snakey", "water"} <= set(missed["kinds"]) and not {"medusa", "tree"} & set(missed["kinds"])
    assert "petrified" in missed["events"] and not {"pushed", "won"} & set(missed["events"])
    project.by_hand('cause = "medusa"', "U4")
    assert "petrified" not in coverage(project, ".")["events"]
    result = project.lolo("verify", ".", "--coverage")
    assert (result.status, f"No replay plays 1 room:\n  deep{os.sep}other.toml\n" in result.out) == (0, True)


def test_rooms_beside_one_that_is_played_are_looked_at_too(project):
    (project.folder / "games").mkdir()
    project.record(name="games/a.replay.toml")
    project.write("other.toml", room_text("@ S C"))
    assert coverage(project, "games")["rooms"] == ["other.toml"]


def test_this_projects_rule_replays_meet_every_kind_and_event(project):
    assert coverage(project, ROOT / "tests" / "rules", "--jobs", 1) == {
        "rooms": [],
        "kinds": [],
        "events": [],
    }
