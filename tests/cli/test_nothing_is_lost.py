"""An output replaces only an earlier output of its own kind, and saving keeps what a file had."""

import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

import lolo
from lolo.cli.main import main
from lolo.files.atomic import write_atomically
from tests.systems import needs_links

ROOM = 'map = "@ H E C"\n'
WINNABLE = 'map = "@ H C"\n'
COMMANDS = {
    "out.replay.toml": "run room.toml --moves R2 --record",
    "out.xml": "verify test.replay.toml --junit",
    "out.png": "render room.toml -o",
    "out.gif": "render room.toml --moves R -o",
}
REPLAY = 'room = "room.toml"\nmoves = "R"\n[expect]\noutcome = "playing"\n'
WRITTEN = [ROOM, 'map = "@ C', 'name = "Pack"\n', "R2 U", REPLAY, "<testsuites/>"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("room.toml").write_text(ROOM)
    Path("test.replay.toml").write_text(REPLAY)


def write(name):
    return main([*COMMANDS[name].split(), name])


def is_refused(name, command=None):
    before = Path(name).read_bytes()
    return (main(command.split()) if command else write(name)) == 2 and Path(name).read_bytes() == before


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("text", WRITTEN)
@pytest.mark.parametrize("put", [shutil.copy, pytest.param(os.symlink, marks=needs_links), os.link])
def test_what_someone_wrote_is_kept(name, text, put):
    Path("mine").write_text(text)
    put("mine", name)
    assert is_refused(name)


@pytest.mark.parametrize("name", COMMANDS)
def test_an_empty_file_and_an_earlier_output_are_replaced(name):
    Path(name).touch()
    assert write(name) == 0
    first = Path(name).read_bytes()
    Path("room.toml").write_text('map = "@ # C"')
    Path("test.replay.toml").write_text(REPLAY.replace("playing", "won"))
    assert write(name) in (0, 1)
    assert Path(name).read_bytes() != first != b""


@pytest.mark.parametrize("name", COMMANDS)
def test_an_output_of_another_kind_is_kept(name):
    for other in COMMANDS.keys() - {name}:
        write(other)
        Path(other).replace(name)
        assert is_refused(name)


def test_an_input_is_kept_even_if_it_is_empty(capsys):
    Path("moves").touch()
    Path("x.png").write_text(ROOM)
    Path("x").write_text(REPLAY)
    assert is_refused("moves", "run room.toml --moves-file moves --record moves")
    assert is_refused("x.png", "render x.png -o x.png")
    assert is_refused("x", "verify x --junit x")
    assert capsys.readouterr().err.count("also an input") == 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[expect]", "# Found by Ann.\n[expect]"),
        ('"R2"', '"R2 # to the heart"'),
        ('"R2"', '"R2 L"'),
        ("shots = 0\n", ""),
        ("shots = 0", "shots = 2"),
        ("tick = 16", "tick = 17"),
        ("@ H E", "@ H #"),
        ("format = 1", 'note = "mine"'),
    ],
)
def test_a_recording_that_someone_has_edited_is_kept(old, new):
    path, room = Path("a.replay.toml"), lolo.load_room("room.toml")
    lolo.save_recording(path, room, "R")
    lolo.save_recording(path, room, "R2")
    edited = path.read_text().replace(old, new, 1)
    path.write_text(edited)
    with pytest.raises(lolo.ReplayError, match="so it is kept"):
        lolo.save_recording(path, room, "R")
    assert path.read_text() == edited


@pytest.mark.parametrize("name", ["out.png", "out.gif"])
def test_someones_picture_is_kept(name):
    Image.new("RGB", (64, 64), "teal").save(name, loop=0, disposal=1)
    assert is_refused(name)


def test_a_picture_that_someone_has_painted_on_is_kept():
    write("out.png")
    with Image.open("out.png") as picture:
        text = PngImagePlugin.PngInfo()
        text.add_text("Software", picture.info["Software"])
        picture.putpixel((0, 0), (1, 2, 3))
        picture.save("out.png", pnginfo=text)
    assert is_refused("out.png")


def test_an_unsigned_picture_is_replaced_by_the_same_picture():
    write("out.png")
    with Image.open("out.png") as picture:
        picture.copy().save("out.png")
    assert write("out.png") == 0


def test_a_room_is_not_saved_over_another_kind_of_file():
    with pytest.raises(lolo.RoomError, match="so it is kept"):
        lolo.save_room("test.replay.toml", lolo.load_room("room.toml"))
    assert Path("test.replay.toml").read_text() == REPLAY


def test_a_solution_that_wins_is_kept_unless_forced(capsys):
    Path("a.toml").write_text(text := WINNABLE + 'solution = "R L R4 L2 U"\n')
    assert main(["solve", "a.toml", "--save"]) == 0
    assert Path("a.toml").read_text() == text
    assert "it still wins; --force" in capsys.readouterr().err
    assert main(["solve", "a.toml", "--save", "--force"]) == 0
    assert lolo.load_room("a.toml").solution == "R4 L2 U"


def test_a_solution_that_loses_is_replaced_and_its_comments_stay():
    Path("a.toml").write_text(WINNABLE + 'solution = """\nR2 # the heart\n# then rest\nW\n"""\n')
    assert main(["solve", "a.toml", "--save"]) == 0
    assert lolo.run("a.toml", lolo.load_room("a.toml").solution).won
    assert re.findall("#.*", Path("a.toml").read_text()) == ["# the heart", "# then rest"]


@pytest.mark.skipif(os.name != "posix", reason="no file can have this name")
def test_saving_prints_a_files_name_as_text(capsys):
    Path("a\nb\x1b.toml").write_text(WINNABLE)
    main(["solve", "a\nb\x1b.toml", "--save"])
    assert capsys.readouterr().err == "Saved the solution in a\\nb\\x1b.toml.\n"


@pytest.mark.parametrize("text", ["short", "longer than it was " * 9])
def test_a_hard_link_stays(text):
    os.link("room.toml", "twin")
    write_atomically("room.toml", text)
    assert Path("twin").read_text() == text
    assert Path("twin").samefile("room.toml")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("may_chown", [True, False])
def test_the_owner_and_the_mode_stay(may_chown, monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chown("room.toml", 1234, 5678)
    Path("room.toml").chmod(0o660)
    if not may_chown:
        monkeypatch.setattr(os, "chown", refuse)
    write_atomically("room.toml", "new")
    status = Path("room.toml").stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o660)
    assert Path("room.toml").read_text() == "new"
