import os
import tomllib
import zlib
from base64 import b64encode
from pathlib import Path

import pytest

import lolo
from lolo.files.replay import recording as replay_recording
from lolo.files.replay.expect import SUMMARY_KEYS
from lolo.files.replay.reading import MAX_REPLAY_BYTES, ReplayError, load_replay, read_replay
from lolo.files.replay.saving import recording_text, save_recording
from lolo.rules import RULES_VERSION
from lolo.rules.identity import fingerprints
from lolo.rules.state import start
from lolo.testing.verify import verify
from tests.paths import SAMPLES
from tests.random_rooms import random_actions, random_room
from tests.rooms import sketch


def mistakes(path):
    with pytest.raises(ReplayError) as caught:
        load_replay(path)
    return [
        f"{Path(file).name}:{line}:{column}: {text}" for file, line, column, text, _ in caught.value.mistakes
    ]


def test_every_key_of_the_summary_can_be_expected(project):
    assert tuple(lolo.run(lolo.load_room(project.room)).summary()) == SUMMARY_KEYS


@pytest.mark.parametrize("seed", range(30))
def test_a_recording_reads_back_as_its_room_and_actions_and_verifies(seed, tmp_path):
    room, actions = random_room(seed), random_actions(seed)
    save_recording(tmp_path / "a.replay.toml", room, actions)
    assert load_replay(tmp_path / "a.replay.toml")[:2] == (room, actions)
    assert verify(tmp_path / "a.replay.toml").status == "passed"


def test_a_recording_names_its_room_from_its_own_folder(project):
    (project.folder / "games").mkdir()
    path = project.record(name="games/a.replay.toml")
    assert tomllib.loads(path.read_text())["room"] == "../room.toml"
    assert verify(path).ok


def test_a_recording_never_replaces_its_room(project):
    before = project.room.read_text()
    with pytest.raises(ReplayError, match="this is also an input"):
        project.record(name="room.toml")
    assert project.room.read_text() == before


def test_a_rooms_name_stays_text_in_a_recording():
    room = random_room(1)._replace(name='"""\n[expect]\r\n\x1b[31m\\ é')
    assert read_replay(recording_text(room, "R")).room == room


def test_a_game_past_the_longest_recording_is_still_checked_at_its_end(project, monkeypatch):
    monkeypatch.setattr(replay_recording, "MAX_RECORDED", 5)
    path = project.record()
    assert len(load_replay(path).recording.fingerprints) == 15
    assert verify(path).ok
    project.edit(project.room, ". H . . C", ". H # . C")
    assert verify(path).mismatches[0] == ("outcome", "won", "playing")


def test_walking_back_and_forth_never_repeats_a_fingerprint():
    prints = fingerprints(start(sketch("@ . . . . . . . C")), ("R" * 15 + "L" * 15) * 20)
    assert len({each & 0xFFFFFF for each in prints}) == 600


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "  \n\n\t"),
        lambda text: text.replace('"', "'"),
        lambda text: text.replace("[expect]", "[Expect]").replace("moves =", "MOVES ="),
        lambda text: text.replace('"won"', '"Won"').replace("hearts_left", "Hearts-Left"),
        lambda text: text.replace("L4 U R2", "l 4u rr").replace("[2, -0.5]", "[2.0, -0.50]"),
        lambda text: text.replace('"room.toml"', "'.\\room.toml'"),
    ],
)
def test_a_replay_as_people_save_it_is_the_same_replay(project, retype):
    path = project.record()
    assert load_replay(project.write("typed.replay.toml", retype(path.read_text()))) == load_replay(path)


def test_a_share_code_will_do_for_the_room(project):
    code = lolo.share_code(lolo.load_room(project.room))
    assert verify(
        project.write("a.replay.toml", f'room = "{code}"\nmoves = "U4"\nexpect.cause = "Medusa"')
    ).ok


def test_every_mistake_is_reported_at_once_and_located(project):
    text = """room = "room.toml"
moves = "R4 Q"
[expect]
outcom = "won"
chest = "opened"
lolo = [1, 2, 3]
tick = 1.5
framers = [2, 2]
monsters = [{ kind = "medussa", at = [nan, 1] }]
"""
    assert mistakes(project.write("a.replay.toml", text)) == [
        "a.replay.toml:2:13: 'Q' is not a move; the moves are U D L R S P W",
        "a.replay.toml:4:1: unknown key 'outcom'; did you mean 'outcome'?",
        "a.replay.toml:5:9: unknown chest 'opened'; did you mean 'open'?",
        "a.replay.toml:6:8: a position is two numbers, its column and its row, as in [3, 1.5]",
        "a.replay.toml:7:8: 'tick' must be a whole number, not 1.5",
        "a.replay.toml:8:12: expected a position such as [3, 1.5], not 2",
        "a.replay.toml:8:15: expected a position such as [3, 1.5], not 2",
        "a.replay.toml:9:22: unknown kind 'medussa'; did you mean 'medusa'?",
        "a.replay.toml:9:38: a position is two numbers, its column and its row, as in [3, 1.5]",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('moves = "R"', "1:1: 'room' is missing"),
        ('room = "room.toml"', "1:1: 'moves' is missing"),
        ('room = 3\nmoves = ""', "1:8: expected room = "),
        ('room = "gone.toml"\nmoves = ""', "1:8: there is no file 'gone.toml'"),
        ('room = "."\nmoves = ""', "1:8: there is no file '.'"),
        ('room = "a\\u0000"\nmoves = ""', "1:8: there is no file"),
        (f'room = "{"a" * 999}"\nmoves = ""', "1:8: there is no file"),
        ("format = 3\nnovelty = 1", "1:10: format 3 is newer than 2"),
        ('room = "room.toml"\nmoves = "W9999999 W2"', "2:20: too many moves"),
        ('room = "room.toml"\nmoves = ""\n[expcet]', "3:2: unknown key 'expcet'; did you mean 'expect'?"),
        ('moves = ""\n[room]\nmap = "@ ? C"', "3:10: unknown symbol '?'"),
        (f'room = "room.toml"\nmoves = ""\nexpect.tick = {10**30}', "3:15: this number is too long"),
        ('map = "@ C"', "1:1: this is a room, not a replay"),
    ],
    ids=range(13),
)
def test_one_mistake_gives_one_message(project, text, message):
    (found,) = mistakes(project.write("a.replay.toml", text))
    assert found.startswith(f"a.replay.toml:{message}")


def test_a_mistake_in_the_rooms_file_is_located_there(project):
    project.edit(project.room, "door", "dor")
    assert mistakes(project.by_hand("tick = 1")) == [
        "test.replay.toml:1:8: the room 'room.toml' cannot be used",
        "room.toml:2:1: unknown key 'dor'; did you mean 'door'?",
    ]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_named_as_the_room_is_refused_rather_than_waited_for(project):
    project.room.unlink()
    os.mkfifo(project.room)
    assert "there is no file" in mistakes(project.by_hand("tick = 1"))[0]


def test_a_file_past_the_limit_is_refused(project):
    assert "the limit is 16 MB" in mistakes(project.write("a.replay.toml", "#" * (MAX_REPLAY_BYTES + 1)))[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('fingerprints = """\n', 'fingerprints = """\n!'),
        ('fingerprints = """\n', 'fingerprints = """\nAAAA'),
        (f"rules = {RULES_VERSION}\n", ""),
        ('trail = "', f'trail = "{b64encode(zlib.compress(bytes(10**7))).decode()}" # '),
    ],
    ids=["not base64", "too long", "a key missing", "a trail that unpacks to megabytes"],
)
def test_a_damaged_recording_is_a_mistake(project, old, new):
    path = project.record()
    project.edit(path, old, new)
    assert "the recording is damaged" in mistakes(path)[0]


def test_the_recorded_samples_include_games_from_the_first_rules():
    """pytest verifies them too, so a change of the rules that spoils an old recording fails there."""
    recordings = [load_replay(path).recording for path in SAMPLES.glob("replays-1/recorded-*.replay.toml")]
    assert 1 in {recording.rules for recording in recordings}


def test_a_recording_takes_the_move_notation(tmp_path):
    lolo.save_recording(tmp_path / "a.replay.toml", random_room(1), "r11 # east")
    assert load_replay(tmp_path / "a.replay.toml").actions == "R" * 11
    assert verify(tmp_path / "a.replay.toml").ok
    with pytest.raises(lolo.MovesError):
        lolo.save_recording(tmp_path / "b.replay.toml", random_room(1), "Q")
