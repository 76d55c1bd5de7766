"""A built-in pack's name stands for its folder everywhere, and replays outlive its redrawing."""

import json
import shutil

import pytest

import lolo
from lolo.files.built_in import built_in_folders
from lolo.files.pack.reading import built_in_pack
from lolo.player.replays import keep_replay
from tests.paths import SAMPLES

ROOM = f"tower/{built_in_pack().rooms[0]}"


@pytest.fixture
def windows(monkeypatch):
    """The commands that would open a window only say that they would."""
    opened = []
    monkeypatch.setattr("lolo.cli.windows.launch", lambda *arguments: opened.append(arguments))
    return opened


@pytest.mark.parametrize("name", ["tower", "Undercroft", "lolo-and-lala/"])
def test_a_pack_goes_by_its_name(project, windows, name):
    pack = lolo.load_pack(name)
    assert project.lolo("share", name, "-o", "copy.zip").status == 0
    assert lolo.load_pack("copy.zip").floors == pack.floors
    assert json.loads(project.lolo("check", name, "--json").out)["rooms"] == len(pack.files)
    assert project.lolo("render", name, "-o", "all.png", "--scale", 1).status == 0
    assert project.lolo("play", name).status == 0 and len(windows) == 1
    assert json.loads(project.lolo("review", name, "--seconds", 0.001, "--json").out)
    assert "'lolo check' plays" in project.lolo("verify", name).err
    assert "put 'play' before it" in project.lolo(name).err
    assert "to edit a copy" in project.lolo("edit", name).err


def test_a_room_goes_by_its_path_from_that_name(project, windows):
    room = lolo.load_room(ROOM)
    assert lolo.run(ROOM, room.solution).won
    assert lolo.load_room(project.lolo("share", ROOM).out) == room
    for command in (["check"], ["run"], ["render", "-o", "room.png"], ["play"], ["edit"]):
        assert project.lolo(*command, ROOM).status == 0
    project.write("a.replay.toml", f'room = "{ROOM}"\nmoves = ""\nexpect = {{ tick = 0 }}\n')
    assert lolo.verify("a.replay.toml").ok
    assert project.lolo("check", "tower/nothing.toml").status == 2


def test_a_built_in_room_is_never_written_to_and_a_recording_holds_it(project):
    assert "built-in room" in project.lolo("solve", ROOM, "--save", "--force").err
    project.lolo("run", ROOM, "--record", "a.replay.toml")
    assert "\n[room]\n" in (project.folder / "a.replay.toml").read_text()


def test_a_folder_of_that_name_comes_first(project):
    project.write("tower/only.toml", 'map = "@ C"')
    assert lolo.load_pack("tower").rooms == ("only.toml",)
    with pytest.raises(lolo.RoomError):
        lolo.load_room(ROOM)


@pytest.fixture
def undercroft(project, monkeypatch):
    """A copy that stands in for the built-in one."""
    folder = shutil.copytree(built_in_folders()["undercroft"], project.folder / "installed")
    for module in ("built_in", "replay.saving"):
        monkeypatch.setattr(f"lolo.files.{module}.built_in_folders", lambda: {"undercroft": folder})
    return folder


def redraw(folder):
    """It becomes another labyrinth altogether."""
    shutil.rmtree(folder)
    shutil.copytree(SAMPLES / "labyrinth-2", folder)


def test_a_recording_that_names_a_built_in_labyrinth_outlives_its_redrawing(project, undercroft):
    shutil.copy(SAMPLES / "replays-2/recorded-undercroft.replay.toml", "old.replay.toml")
    labyrinth = lolo.load_pack("undercroft").labyrinth()
    new = keep_replay(project.folder, labyrinth, "LLUURR", room_file=undercroft)
    assert 'room = "undercroft"' in new.read_text()
    redraw(undercroft)
    assert lolo.verify("old.replay.toml").ok and lolo.verify(new).ok
    assert project.lolo("run", "old.replay.toml", "--record", "again.replay.toml").status == 0
    assert lolo.verify("again.replay.toml").ok


def test_a_recording_that_names_a_folder_still_tests_its_edits(project):
    folder = shutil.copytree(built_in_folders()["undercroft"], project.folder / "undercroft")
    project.lolo("run", "undercroft", "--moves", "L2", "--record", "a.replay.toml")
    redraw(folder)
    assert not lolo.verify("a.replay.toml").ok
