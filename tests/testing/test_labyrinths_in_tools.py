"""Labyrinths, and rooms entered by a door, in `run`, `verify`, `shrink` and `check`."""

import json
from pathlib import Path

import pytest

import lolo
from lolo.testing.json_report import as_json
from lolo.testing.report import report
from tests.rooms import room_text

MAP = '[labyrinth]\nstart = "gate"\ngoal = "throne"\nlocks = { throne = 2 }\n'
MAP += 'map = """\n. throne\ngate hall\n"""\n'
ROOMS = {
    "gate": room_text("@ C . / . . E", "doors = { right = 0 }"),
    "hall": room_text(". . . C / . . . @ / # S # T", "doors = { left = 0, up = 3 }"),
    "throne": room_text("C . / @ .", "doors = { down = 0 }"),
}
TO_THE_HALL = "R5"
WIN = "R5 R6 U U2"


@pytest.fixture
def maze(project):
    project.room.unlink()
    project.write("maze/pack.toml", MAP)
    for name, text in ROOMS.items():
        project.write(f"maze/{name}.toml", text)
    return project


def record(maze, moves=WIN):
    assert maze.lolo("run", "maze", "--moves", moves, "--record", "game.replay.toml").status == 0
    return maze.folder / "game.replay.toml"


def test_run_takes_a_folder_its_pack_file_or_a_zip(maze):
    maze.write("pack.toml", MAP)
    for name, text in ROOMS.items():
        maze.write(f"{name}.toml", text)
    for source in ("maze", "maze/", ".", "maze/pack.toml", maze.zip("maze.zip").name):
        summary = json.loads(maze.lolo("run", source, "--moves", WIN, "--json").out)
        assert (summary["outcome"], summary["room"], summary["tick"]) == ("won", "throne", 112)
        assert summary["cleared"] == ["gate", "hall", "throne"]
        assert lolo.run(source, WIN).summary() == summary
    assert lolo.run(lolo.load_pack("maze"), WIN).won


def test_a_built_in_labyrinth_goes_by_its_name(maze, monkeypatch):
    folders = {"crypt": maze.folder / "maze"}
    for module in ("files.built_in", "files.replay.saving"):
        monkeypatch.setattr(f"lolo.{module}.built_in_folders", lambda: folders)
    assert maze.lolo("run", "Crypt", "--moves", WIN, "--record", "a.replay.toml").status == 0
    assert 'room = "crypt"' in (maze.folder / "a.replay.toml").read_text()
    assert lolo.verify("a.replay.toml").ok
    assert "Checked 3 rooms" in maze.lolo("check", "crypt").out


def test_the_drawing_shows_which_doors_are_open(maze):
    out = maze.lolo("run", "maze", "--moves", TO_THE_HALL).out
    assert "   + - - - - - - [ ] +\n 0   @ @ . . . . C C |\n     @ @" in out
    assert "room: hall\ncleared: gate\n" in out
    assert "doors: up to throne locked for 1 more room, left to gate open" in out
    assert " 0 | @ @ C C . . =\n" in lolo.draw_state(lolo.run("maze"))
    assert lolo.draw_state(lolo.run("maze/throne.toml")).endswith("+ [ ] - - +")


def test_a_trace_goes_through_doors_and_travels(maze):
    lines = maze.lolo("run", "maze", "--moves", "R5 J", "--trace").out.splitlines()
    assert [json.loads(line)["room"] for line in lines] == [*["gate"] * 4, "hall", "gate"]


def test_a_room_is_entered_by_a_door_and_its_replay_says_so(maze):
    maze.lolo("run", "maze/hall.toml", "--enter", "Left", "--moves", "R6 U", "--record", "a.replay.toml")
    assert 'enter = "left"' in (maze.folder / "a.replay.toml").read_text()
    assert lolo.run("a.replay.toml").won and lolo.run("maze/hall.toml", "R6 U", enter="left").won
    for _ in range(2):  # the second goes over the first
        lolo.save_recording("held.replay.toml", lolo.load_replay("a.replay.toml").room, "R6 U")
    assert lolo.verify("held.replay.toml").ok
    assert (
        "maze/hall.toml"
        not in json.loads(maze.lolo("verify", "a.replay.toml", "--coverage", "--json").out)["coverage"][
            "rooms"
        ]
    )
    maze.edit(maze.folder / "maze/hall.toml", ". . . C", ". # # C")
    assert "The tile at [2, 0] was floor, and is now rock." in report(lolo.verify("a.replay.toml"))


@pytest.mark.parametrize(
    ("lines", "mistake"),
    [
        ('room = "maze/hall.toml"\nenter = "down"', "3:9: the room has no down door, only up, left"),
        ('room = "maze/hall.toml"\nenter = "west"', "3:9: unknown enter 'west'"),
        ('room = "maze"\nenter = "up"', "3:9: a labyrinth begins in its start room"),
        ('room = "maze"\nexpect.lala = [0, 0]', "3:8: 'lala' is for two heroes"),
        ('room = "maze"\nexpect.cleared = [1]', "3:18: expected the names of rooms"),
        ('room = "maze/hall.toml"\nexpect.room = "hall"', "3:8: 'room' can be expected only of a labyrinth"),
        ('room = "."', "there is no file '.'"),
    ],
)
def test_mistakes_in_a_replay_are_located(maze, lines, mistake):
    assert mistake in report(lolo.verify(maze.write("a.replay.toml", f'moves = "R"\n{lines}\n')))


def test_run_refuses_what_it_cannot_play(maze):
    for message, *words in [
        ("no down door", "maze/hall.toml", "--enter", "down"),
        ("begins in its start room", "maze", "--enter", "up"),
        ("--moves:1:2: 'J'", "maze/hall.toml", "--moves", "RJ"),
        ("--moves:1:2: 'T'", "maze", "--moves", "RT"),
    ]:
        result = maze.lolo("run", *words)
        assert (result.status, message in result.err) == (2, True)
    maze.write("maze/pack.toml", "")
    assert "no [labyrinth]" in maze.lolo("run", "maze").err


def test_a_replay_in_the_pack_names_rooms_in_any_spelling_and_works_zipped(maze):
    maze.write("pack.toml", MAP)
    for name, text in ROOMS.items():
        maze.write(f"{name}.toml", text)
    text = 'room = "."\nmoves = "R5"\nexpect = { room = "Hall.toml", cleared = ["GATE"] }\n'
    assert lolo.verify(maze.write("a.replay.toml", text)).ok
    assert "1 passed" in maze.lolo("verify", maze.zip("maze.zip")).out


def test_a_report_names_the_room_and_its_edited_tiles_and_an_update_accepts_them(maze):
    path = record(maze, "R5 J2 R6 U U2")
    assert 'room = "maze"' in path.read_text() and lolo.verify(path).ok
    record(maze)  # over a recording that nobody has touched
    maze.edit(maze.folder / "maze/hall.toml", ". . . C", ". . # C")
    maze.edit(maze.folder / "maze/pack.toml", "throne = 2", "throne = 1")
    result = lolo.verify(path)
    assert report(result).splitlines()[:4] == [
        "The moves now leave Lolo at [1, 0] in 'hall', still playing; he should win.",
        "The lock on 'throne' wanted 2 rooms, and now wants 1.",
        "The tile at [2, 0] in 'hall' was floor, and is now rock.",
        "Action 8 (R), at tick 57 in 'hall', is the first that went differently:",
    ]
    assert [each.key for each in result.difference.pieces] == []  # the gate's framer was left behind
    assert as_json([result])["replays"][0]["edited_tiles"][0]["room"] == "hall"
    assert lolo.verify(path, update=True).lost_win
    assert 'cleared = ["gate"]' in path.read_text() and lolo.verify(path).ok


def test_a_recording_can_hold_the_whole_labyrinth(maze):
    labyrinth = lolo.load_pack("maze").labyrinth()
    for _ in range(2):
        lolo.save_recording("held.replay.toml", labyrinth, "R5 J2 R6 U U2")
    assert lolo.load_replay("held.replay.toml").room == labyrinth
    assert lolo.verify("held.replay.toml").ok and lolo.run("held.replay.toml").won
    maze.edit(maze.folder / "held.replay.toml", "down = 0", "left = 0")
    assert "the left door leads nowhere" in report(lolo.verify("held.replay.toml"))
    with pytest.raises(lolo.ReplayError, match="it is kept"):
        lolo.save_recording("held.replay.toml", labyrinth, WIN)


def test_shrinking_drops_detours_through_other_rooms(maze):
    record(maze, "R5 L L2 W9 R3 J3 D U R6 U U2")
    assert maze.lolo("shrink", "game.replay.toml", "-o", "short.replay.toml").out.endswith("R11 U3\n")
    assert lolo.verify("short.replay.toml").ok


def test_coverage_lists_the_rooms_that_are_never_entered(maze):
    missed = json.loads(maze.lolo("verify", record(maze, TO_THE_HALL), "--coverage", "--json").out)[
        "coverage"
    ]
    assert [Path(room).name for room in missed["rooms"]] == ["throne.toml"]
    assert "snakey" not in missed["kinds"] and "left" not in missed["events"]


def test_check_plays_the_solution_from_each_door(maze):
    maze.write("maze/hall.toml", ROOMS["hall"] + 'solution = "U3"\nsolutions = { left = "R6 U" }\n')
    assert "no mistakes; 2 solutions played" in maze.lolo("check", "maze").out
    maze.edit(maze.folder / "maze/hall.toml", "R6 U", "R2")
    assert "the left door's solution does not win: it leaves Lolo at [1, 0]" in maze.lolo("check", "maze").err
