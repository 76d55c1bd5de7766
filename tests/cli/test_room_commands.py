"""`lolo check`, `lolo run` and `lolo share`."""

import json
import shutil
from pathlib import Path

import pytest

import lolo
from lolo.cli.main import main
from lolo.files.replay.reading import load_replay
from tests.systems import needs_links

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    shutil.copy(SAMPLES / "room-1.toml", tmp_path / "room.toml")
    shutil.copytree(SAMPLES / "pack-1", tmp_path / "pack")
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(words), *capsys.readouterr())


def test_check_plays_the_solutions_of_rooms_packs_and_codes(command):
    code = (SAMPLES / "share-code-1.txt").read_text()
    report = "Checked 5 rooms: no mistakes; 5 solutions played to a win.\n"
    assert command("check", "room.toml", "pack", code) == (0, report, "")
    assert command("check", ".")[1].startswith("Checked 4 rooms: no mistakes")
    assert command("check", "pack/pack.toml")[1].startswith("Checked 3 rooms: no mistakes")


@pytest.mark.parametrize(
    ("solution", "why"),
    [
        ("W", "it leaves Lolo at [0, 0], with 1 heart left"),
        ("R2", "it leaves Lolo at [1, 0], without the jewel"),
        ("R4", "it leaves Lolo at [2, 0], short of the exit"),
        ("D2", "Lolo is dead (medusa) at [0, 1] on tick 16"),
    ],
)
def test_check_says_why_a_solution_fails(solution, why, command):
    Path("a.toml").write_text(f'map = "@HC.\\n...M"\nSolution = "{solution}"')
    status, _, err = command("check", "a.toml")
    assert (status, err) == (1, f"a.toml:2:12: the solution does not win: {why}\n")
    assert command("check", lolo.share_code(lolo.load_room("a.toml")))[0] == 1


@needs_links
def test_check_goes_on_after_a_bad_file(command):
    Path("pack/pack.toml").write_text('[[floors]]\ntheme = "courtyrad"\nrooms = []')
    Path("pack/heart.toml").write_text("map = ")
    Path("pack/walk.toml").write_text('map = "@"')
    Path("pack/out.toml").symlink_to("../room.toml")
    status, out, err = command("check", "pack")
    assert (status, out) == (1, "Checked 4 rooms: 4 mistakes; 1 solution played to a win.\n")
    assert "did you mean 'courtyard'?" in err
    assert "out.toml:1:1: this links to a file outside the pack" in err


@pytest.mark.parametrize("paths", [["empty"], ["missing"], ["empty/pack.toml"], ["room.toml", "empty"], [""]])
def test_check_fails_on_a_path_with_nothing_to_check(paths, command):
    Path("empty").mkdir()
    Path("empty/a.replay.toml").touch()
    status, _, err = command("check", *paths)
    assert status == 2
    assert err.startswith(f"{paths[-1]}:1:1: ")


@pytest.mark.parametrize("name", ["check", "run"])
def test_a_forgotten_suffix_is_pointed_out(name, command):
    assert command(name, "room")[2].endswith("did you mean 'room.toml'?\n")


def test_run_gives_the_summary_whatever_became_of_lolo(command):
    Path("a.toml").write_text('map = "@C.\\n..M"')
    status, out, _ = command("run", "a.toml", "--moves", "d2", "--json")
    assert (status, json.loads(out)["cause"]) == (0, "medusa")
    assert json.loads(out) == lolo.run(lolo.load_room("a.toml"), "D2").summary()


def test_run_locates_every_mistake_in_the_moves(command):
    Path("moves.txt").write_bytes(b"\xef\xbb\xbfR2 # x\r\n x U 3 4")
    status, _, err = command("run", "room.toml", "--moves-file", "moves.txt")
    assert (status, [line.split(": ")[0] for line in err.splitlines()]) == (
        2,
        ["moves.txt:2:2", "moves.txt:2:8"],
    )
    assert command("run", "room.toml", "--moves", "R Q")[2].startswith("--moves:1:3: 'Q' is not a move")


def test_run_shows_a_name_as_text(command):
    Path("a.toml").write_text('name = "a\\u001b[2J\\nb\\u202e"\nmap = "@C"')
    assert command("run", "a.toml")[1].startswith("a\\x1b[2J\\nb\\u202e\n")


def test_run_records_a_replay_that_names_the_room(command):
    assert command("run", "room.toml", "--moves", "R2", "--record", "pack/a.replay.toml")[0] == 0
    assert 'room = "../room.toml"' in Path("pack/a.replay.toml").read_text()
    assert load_replay("pack/a.replay.toml").expect["lolo"] == [1, 1]


def test_run_records_the_room_of_a_share_code(command):
    command("run", command("share", "room.toml")[1], "--record", "a.replay.toml")
    assert load_replay("a.replay.toml").room.rows == lolo.load_room("room.toml").rows


@pytest.mark.parametrize("target", ["room.toml", "pack/walk.toml"])
def test_run_never_records_over_a_room(target, command):
    before = Path(target).read_bytes()
    assert command("run", "room.toml", "--record", target)[0] == 2
    assert Path(target).read_bytes() == before


def test_run_says_where_it_cannot_record(command):
    status, _, err = command("run", "room.toml", "--record", "nowhere/a.replay.toml")
    assert (status, err) == (2, "lolo: nowhere/a.replay.toml: no such file or directory\n")


@pytest.mark.parametrize("name", ["Café", "\x1b\x9b\u202e\u2028\U000e0001\t"])
def test_share_packs_and_unpacks(name, command):
    room = lolo.load_room("room.toml")._replace(name=name, hint="a\tb\nc")
    text = command("share", "--toml", lolo.share_code(room))[1]
    assert "".join(text.split()).isprintable()
    assert lolo.read_room(text) == room


def test_share_can_leave_the_solution_out(command):
    assert lolo.load_room(command("share", "--no-solution", "room.toml")[1]).solution == ""


def test_the_drawing_shows_half_steps_eggs_and_the_open_door():
    state = lolo.run(
        lolo.read_room('map = "@+S\\n.C1"\nlegend.1 = { kind = "water", current = "up" }'), "R2 S W9 D"
    )
    assert lolo.draw_state(state).splitlines() == [
        "     0   1   2",
        "   + - - [ ] - - +",
        " 0 | . . . . 0 0 |",
        "   | . . @ @ 0 0 |",
        " 1 | . . @ @ ~ ^ |",
        "   | . . C C ^ ~ |",
        "   + - - - - - - +",
    ]
    assert lolo.draw_state(state.after("D")).splitlines()[1] == "   + - -     - - +"
    assert lolo.draw_state(state.after("D U3")).splitlines()[1] == "   + - - @ @ - - +"


def test_run_shows_the_powers(command):
    Path("a.toml").write_text(
        'map = "@ # H C"\npowers = [{kind="hammer", hearts=0}, {kind="bridge", hearts=1}]'
    )
    assert command("run", "a.toml")[1].endswith("powers: hammer ready, bridge in 1 heart\n")
    assert command("run", "a.toml", "--moves", "R P R4")[1].endswith("powers: hammer used, bridge ready\n")
    assert "powers" not in command("run", "a.toml", "--json")[1]


def test_python_takes_a_room_as_the_commands_do(command):
    Path("a.toml").write_text('map = "@ H C"')
    for source in ("a.toml", Path("a.toml"), lolo.share_code(lolo.load_room("a.toml"))):
        assert lolo.run(source, lolo.solve(source, 60).moves).won
