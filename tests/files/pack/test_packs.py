"""Packs: their order, their mistakes, their walls, and saving them."""

import os
import shutil
from pathlib import Path

import pytest

import lolo
from lolo.files.pack.enclosing import theme_of
from lolo.files.pack.model import Floor
from lolo.files.pack.saving import save_pack
from tests.paths import SAMPLES
from tests.rooms import room_text
from tests.systems import needs_links

SAMPLE = SAMPLES / "pack-1"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret.toml").write_text(room_text("@ C", "secret = 1"))
    return Path(shutil.copytree(SAMPLE, tmp_path / "my [pack] é v1.2"))


def test_the_format_1_sample_opens():
    pack = lolo.load_pack(SAMPLE)
    assert (pack.name, pack.author) == ("Two Floors", "The Lolo project")
    assert pack.floors == (
        Floor("Upstairs", "courtyard", ("walk.toml", "heart.toml")),
        Floor("Cellar", "", ("cellar/stairs.toml",)),
    )
    assert [pack.load(room).name for room in pack.rooms] == ["walk", "heart", "stairs"]
    assert lolo.load_pack(SAMPLE / "pack.toml") == pack


def test_without_pack_toml_rooms_go_in_name_order_at_any_depth(tmp_path):
    rooms = [
        "a.toml",
        "B.TOML",
        "room-2.toml",
        "room-10.toml",
        "01-deep-end/x.toml",
        "01-deep-end/more/y.toml",
    ]
    others = ["a.replay.toml", "notes.txt", ".git/c.toml", "._a.toml", "__MACOSX/a.toml", "pyproject.toml"]
    for name in rooms + others:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(room_text("@ C"))
    pack = lolo.load_pack(tmp_path)
    assert list(pack.rooms) == rooms
    assert [floor.name for floor in pack.floors] == [tmp_path.name, "Deep end", "More"]


def test_unlisted_rooms_come_last(folder):
    (folder / "a.toml").write_text(room_text("@ C"))
    assert lolo.load_pack(folder).floors[-1] == Floor("More rooms", "", ("a.toml",))
    assert "a.toml" not in lolo.load_pack(folder, unlisted=False).rooms


@pytest.mark.parametrize("name", ["cellar\\Café.toml", "./Cellar/CAFÉ", "cellar/Cafe\u0301.toml"])
def test_a_room_may_be_listed_as_any_system_would_name_it(name, folder):
    (folder / "cellar/stairs.toml").rename(folder / "cellar/Café.toml")
    (folder / "pack.toml").write_bytes(f"\ufeff[[Floors]]\r\nRooms = ['{name}']\r\n".encode())
    pack = lolo.load_pack(folder)
    assert pack.load(pack.rooms[0]).solution == "R4"
    assert (pack.name, pack.floors[0].name) == ("my [pack] é v1.2", "Floor 1")


def test_every_mistake_is_located(folder):
    text = (
        'nam = "x"\n[[floors]]\ntheme = "cript"\nrooms = ["wlak.toml", 3, "heart", "heart.toml"]\n[[floors]]'
    )
    (folder / "pack.toml").write_text(text)
    with pytest.raises(lolo.PackError) as caught:
        lolo.load_pack(folder, themes=["crypt"])
    assert [(each.line, each.column, each.message) for each in caught.value.mistakes] == [
        (1, 1, "unknown key 'nam'; did you mean 'name'?"),
        (3, 9, "unknown theme 'cript'; did you mean 'crypt'?"),
        (4, 10, "there is no room 'wlak.toml'; did you mean 'walk.toml'?"),
        (4, 23, "expected a room's file name in quotes, not 3"),
        (4, 35, "'heart.toml' is listed twice"),
        (5, 1, '\'rooms\' is missing, as in rooms = ["first.toml", "second.toml"]'),
    ]


def test_an_empty_or_missing_folder_is_refused(tmp_path):
    with pytest.raises(lolo.PackError, match="no rooms here"):
        lolo.load_pack(tmp_path)
    with pytest.raises(lolo.PackError, match="cannot read this folder"):
        lolo.load_pack(tmp_path / "missing")


@pytest.mark.parametrize(
    "name", ["../secret.toml", "cellar/../../secret.toml", "..\\secret", "{}", "C:\\a.toml"]
)
def test_a_listed_path_cannot_leave_the_pack(name, folder):
    (folder / "pack.toml").write_text(f"[[floors]]\nrooms = ['{name.format(folder.parent / 'secret.toml')}']")
    with pytest.raises(lolo.PackError, match="outside the pack"):
        lolo.load_pack(folder)


@needs_links
def test_a_link_cannot_leave_the_pack(folder):
    (folder / "out.toml").symlink_to("../secret.toml")
    (folder / "in.toml").symlink_to("walk.toml")
    (folder / "loop.toml").symlink_to("loop.toml")
    (folder / "up").symlink_to("..")
    pack = lolo.load_pack(folder)
    assert pack.floors[-1].rooms == ("in.toml", "loop.toml", "out.toml")
    assert pack.load("in.toml").solution == "R2 U"
    for room, why in (("out.toml", "outside the pack"), ("loop.toml", "cannot read")):
        with pytest.raises(lolo.RoomError, match=why):
            pack.load(room)
    (folder / "pack.toml").unlink()
    (folder / "pack.toml").symlink_to("../secret.toml")
    for use in (lambda: lolo.load_pack(folder), lambda: save_pack(pack)):
        with pytest.raises(lolo.PackError, match="outside the pack"):
            use()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_no_room(folder):
    os.mkfifo(folder / "pipe.toml")
    assert "pipe.toml" not in lolo.load_pack(folder).rooms


def test_a_new_pack_toml_reads_back(folder):
    pack = lolo.load_pack(folder)._replace(name='"\n\x1b')
    (folder / "pack.toml").unlink()
    save_pack(pack)
    assert lolo.load_pack(folder) == pack


def test_an_unchanged_pack_saves_byte_for_byte(folder):
    original = b"\xef\xbb\xbf" + (SAMPLE / "pack.toml").read_bytes().replace(b"\n", b"\r\n", 5)
    (folder / "pack.toml").write_bytes(original)
    save_pack(lolo.load_pack(folder))
    assert (folder / "pack.toml").read_bytes() == original


def test_floors_move_with_their_comments(folder):
    pack = lolo.load_pack(folder)
    upstairs, cellar = pack.floors
    floors = (cellar._replace(theme="crypt"), upstairs._replace(name="Attic", rooms=("walk.toml",)))
    pack = pack._replace(floors=(*floors, Floor("New", "", ("heart.toml",))))
    text = save_pack(pack).read_text()
    assert lolo.load_pack(folder) == pack
    assert '# Then go down.\n[[floors]]\nname = "Cellar"\ntheme = "crypt"\n' in text
    assert '# Start gently.\n[[floors]]\nname = "Attic"\n' in text
    assert '"walk.toml",  # no hearts at all\n' in text


@pytest.mark.parametrize("text", ['floors = [{ rooms = ["walk"] }] # mine', "# mine\nfloors = 3", "[ # mine"])
def test_any_other_layout_still_saves_and_keeps_its_comments(text, folder):
    pack = lolo.load_pack(folder)
    (folder / "pack.toml").write_text(text)
    assert "# mine" in save_pack(pack).read_text()
    assert lolo.load_pack(folder) == pack


def test_a_rooms_theme_is_found_without_searching_the_pack(tmp_path, monkeypatch):
    (tmp_path / "pack.toml").write_text('[[Floors]]\ntheme = "Crypt"\nrooms = ["Deep\\\\A", "not-made-yet"]')
    monkeypatch.delattr("lolo.files.pack.reading.find_files")
    assert [theme_of(tmp_path / "deep" / name) for name in ("a.toml", "b.toml")] == ["crypt", ""]
