import json
import os
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from lolo.cli import verify as command
from lolo.files.replay.saving import save_recording
from lolo.files.room import writing
from lolo.rules import RULES_VERSION, walking
from lolo.rules.registry import SYMBOLS
from lolo.rules.state import start
from lolo.testing.report import report
from lolo.testing.verify import verify
from tests.random_rooms import random_actions, random_room
from tests.rooms import facing, room_text


def test_a_room_moves_and_expectations_are_a_test(project):
    project.by_hand('outcome = "playing"\ncause = "none"\nlolo = [3, 1]\nmonsters = [{ state = "awake" }]')
    result = project.lolo("verify", ".")
    assert (result.status, result.out, result.err) == (0, "Verified 1 replay: 1 passed.\n", "")


def test_a_failure_shows_expected_against_actual_and_the_room(project):
    project.by_hand('cause = "none"\nframers = [[2, 1]]\nmonsters = [{ state = "asleep" }]', "U6")
    result = project.lolo("verify", ".")
    assert result.status == 1
    assert result.out.splitlines()[:7] == [
        "FAILED test.replay.toml",
        "  Medusa now kills Lolo at [4, 1], on action 4.",
        '  cause: expected none, got "medusa"',
        "  framers[0]: expected [2, 1], got [2, 2]",
        '  monsters[0].state: expected "asleep", got "awake"',
        "  The room ended on action 4 of 6; the rest were ignored.",
        "  The room at the end:",
    ]
    assert "1 | M M T T . . . . @ @ |" in result.out


@pytest.mark.parametrize("expect", ["", "monsters = []", "framers = []", "monsters = [{}, {}]", "tik = 64"])
def test_expecting_nothing_or_too_few_or_a_misspelt_key_fails(project, expect):
    assert project.lolo("verify", project.by_hand(expect)).status == 1


def test_an_edit_to_the_room_is_traced_to_its_first_action(project):
    path = project.record()
    project.edit(project.room, ". H . . C", ". H # . C")
    lines = report(verify(path)).splitlines()
    assert lines[:5] == [
        "The moves now leave Lolo at [3, 0], still playing; he should win.",
        "The tile at [2, 0] was floor, and is now rock.",
        "Action 13 (L), at tick 97, is the first that went differently:",
        "  tick: recorded 104, got 97",
        "  lolo: recorded [2.5, 0], got [3, 0]",
    ]
    assert (
        f"The room has changed since the recording; the rules are the same (version {RULES_VERSION})."
        in lines
    )
    assert "The room after action 13:" in lines
    assert " 0 | . . H H # # @ @ C C |" in lines


def test_a_new_piece_is_traced_to_the_first_action_that_it_spoils(project):
    path = project.record()
    project.edit(project.room, ". H . . C", ". H S . C")
    assert verify(path).difference[:4] == (13, "L", 97, True)


def test_a_new_piece_that_spoils_nothing_differs_at_the_start(project):
    path = project.record()
    project.edit(project.room, ". H . . C", "S H . . C")
    assert verify(path).difference[:4] == (0, "", 0, True)


def test_a_game_that_strays_and_ends_the_same_still_fails(project):
    project.write("room.toml", room_text("@ : : . C"))
    path = project.record("R2 R2 R2")
    project.write("room.toml", room_text("1 : . . C", 'legend.1 = { kind = "lolo", on = "sand" }'))
    result = verify(path)
    assert (result.status, result.mismatches, result.difference.action) == ("failed", (), 1)


def test_the_first_action_named_is_the_first_whose_state_differs(tmp_path):
    room_file, path, failures = tmp_path / "room.toml", tmp_path / "a.replay.toml", 0
    for seed in range(120):
        random, room, actions = Random(seed), random_room(seed, crowded=0.08), random_actions(seed, 80)
        room_file.write_text(writing.room_text(room))
        save_recording(path, room, actions, room_file)
        column, row = random.choice([(x, y) for x, y, tile in room.tiles() if tile.thing is None])
        edited = room.with_tile(column, row, SYMBOLS[random.choice("#T:*~")])
        room_file.write_text(writing.room_text(edited))
        then, now, first = start(room), start(edited), None
        for count, action in enumerate(actions, 1):
            then.act(action)
            now.act(action)
            if first is None and (then.key(), then.tick) != (now.key(), now.tick):
                first = count, now.tick
        difference = verify(path).difference
        if difference is None or not difference.starts_differently:
            assert (difference and (difference.action, difference.tick)) == first
            failures += first is not None
    assert failures > 20


def test_an_edit_that_changes_no_state_passes_with_a_note(project):
    project.record()
    project.edit(project.room, "Half a Shield", "Renamed")
    assert project.lolo("verify", ".").out == "Verified 1 replay: 1 passed.\n"
    project.edit(project.room, "T . . . @", "# . . . @")
    result = project.lolo("verify", ".")
    assert result.status == 0
    assert "still passes. The room has changed" in result.out


def test_a_change_of_the_rules_is_reported_as_such(project):
    path = project.record()
    project.edit(path, f"rules = {RULES_VERSION}", "rules = 0")
    for options in ([], ["--update"]):
        assert project.lolo("verify", path, *options).out == "Verified 1 replay: 1 passed.\n"
    project.edit(path, "tick = 216", "tick = 200")
    said = f"unchanged since the recording; the rules have changed, from version 0 to {RULES_VERSION}."
    assert said in report(verify(path))


@pytest.mark.parametrize(
    ("moves", "said"),
    [("L4 U W", "the recording ends before it"), ("L4", "this game ends before it"), ("L4 D", "(D)")],
)
def test_edited_moves_are_named_as_the_cause(project, moves, said):
    path = project.record("L4 U")
    project.edit(path, "L4 U", moves)
    text = report(verify(path))
    assert said in text
    assert "the moves have been edited" in text


@pytest.mark.skipif(not walking.__file__.endswith(".py"), reason="compiled rules cannot be made to crash")
def test_a_crash_of_the_rules_leaves_a_replay_that_reproduces_it(project, monkeypatch):
    monkeypatch.setattr(walking, "_push", lambda *_: 1 / 0)
    project.record()
    project.by_hand("tick = 1", "W")
    result = project.lolo("verify", ".")
    assert result.status == 1
    assert "ZeroDivisionError" in result.out
    assert "1 passed, 1 error" in result.out


def test_one_bad_file_does_not_stop_the_others(project):
    (project.folder / "a.replay.toml").write_bytes(b"\xff\xfe")
    project.by_hand("tick = 1", name="b.replay.toml")
    project.record(name="c.REPLAY.TOML")
    result = project.lolo("verify", ".", "b.replay.toml")
    assert result.status == 1
    assert result.out.endswith("Verified 3 replays: 1 passed, 1 failed, 1 error.\n")


@pytest.mark.parametrize("path", ["missing", "empty", ""])
def test_a_path_with_no_replays_is_an_error_even_beside_good_ones(project, path):
    (project.folder / "empty").mkdir()
    assert project.lolo("verify", path).status == 2
    result = project.lolo("verify", path, project.record(), "--json")
    assert (result.status, json.loads(result.out)["ok"]) == (2, False)
    assert result.err.startswith(f"{path}:1:1: ")


def test_json_holds_what_the_text_says(project):
    project.record()
    project.edit(project.room, ". H . . C", ". H # . C")
    results = json.loads(project.lolo("verify", ".", "--json").out)
    (replay,) = results.pop("replays")
    assert results == {"ok": False, "passed": 0, "failed": 1, "errors": 0, "updated": 0, "wins_lost": 0}
    assert replay["changed"] == {"room": True, "rules": False, "moves": False}
    assert replay["mismatches"][0] == {"key": "outcome", "expected": "won", "actual": "playing"}
    assert [replay["first_difference"][key] for key in ("action", "move", "tick")] == [13, "L", 97]


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have this name")
def test_a_users_text_stays_text_in_the_terminal_and_in_junit(project):
    project.by_hand('"]]><b>\\u001b[2J\\uFFFF" = 1', name='<a>&"\x1b[31m\n.replay.toml')
    project.by_hand("tick = 1")
    project.record()
    assert "\x1b" not in project.lolo("verify", ".", "--junit", "out/report.xml").out
    suite = ElementTree.parse("out/report.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    odd, passed, failed = suite
    assert odd.get("name") == '<a>&"\\x1b[31m\\n.replay.toml'
    assert "]]><b>\\x1b[2J" in odd.find("error").text
    assert (len(passed), failed.find("failure").get("message")) == (0, "tick: expected 1, got 80")


def test_junit_never_overwrites_a_replay_that_was_meant_as_a_path(project):
    first, second = project.record(), project.by_hand("tick = 80")
    assert project.lolo("verify", "--junit", first, second).status == 2
    assert verify(first).ok


def test_several_processes_give_the_same_results_in_the_same_order(project, monkeypatch):
    for number in range(40):
        project.by_hand(f"tick = {78 + number % 3}", name=f"{number}.replay.toml")
    monkeypatch.setattr(command, "SECONDS_ALONE", 0)
    assert project.lolo("verify", ".", "--jobs", 3) == project.lolo("verify", ".", "--jobs", 1)


@pytest.mark.parametrize("jobs", ["0", "-1", "many"])
def test_jobs_is_a_positive_number(project, jobs):
    assert project.lolo("verify", project.record(), "--jobs", jobs).status == 2


def test_a_terminal_gets_a_progress_bar(project):
    termios = pytest.importorskip("termios")
    project.record()
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-m", "lolo", "verify", "."], stderr=terminal, check=True)
    os.close(terminal)
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)


def test_a_failure_names_the_piece_that_went_differently_while_lolo_did_not(project):
    project.room.write_text(room_text(". @ . C/# # # #/1 . . .", facing("rocky")))
    project.record("W70")
    project.edit(project.room, "1 . . .", "1 . # .")
    assert 'monsters[0].facing: recorded "right", got "left"' in project.lolo("verify", ".").out
    (replay,) = json.loads(project.lolo("verify", ".", "--json").out)["replays"]
    assert [piece["key"] for piece in replay["first_difference"]["pieces"]] == ["monsters[0].facing"]


def test_a_failure_names_the_piece_that_starts_elsewhere(project):
    project.record("U")
    project.edit(project.room, ". . E . .", ". E . . .")
    assert "framers[0]: recorded [2, 2], got [1, 2]" in project.lolo("verify", ".").out


@pytest.mark.parametrize("pieces", ["", 'pieces = "AAAA"'])
def test_a_recording_without_its_pieces_still_fails_and_can_be_updated(project, pieces):
    path = project.record("U")
    path.write_text(f"{path.read_text().partition('pieces = ')[0]}{pieces}\n")
    assert verify(path).ok
    project.edit(project.room, ". . E . .", ". E . . .")
    result = verify(path)
    assert (result.status, result.difference.pieces) == ("failed", None)
    assert verify(path, update=True).status == "updated" and verify(path).status == "passed"


def test_recording_under_a_name_that_a_search_would_miss_says_so(project):
    assert "only as NAME.replay.toml" in project.lolo("run", "room.toml", "--record", "game.toml").err
    assert project.lolo("run", "room.toml", "--record", "game.replay.toml").err == ""


def test_the_killer_and_the_edited_tile_come_first(project):
    project.room.write_text(room_text("....C/@...H/..#../..M.."))
    path = project.record("R8 U2 L4 U")
    project.edit(project.room, "#", "T")
    assert report(verify(path)).splitlines()[:2] == [
        "Medusa now kills Lolo at [2, 1], on action 4; he should win.",
        "The tile at [2, 2] was rock, and is now tree.",
    ]
