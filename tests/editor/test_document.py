"""The draft and its file."""

import os

import pytest

from lolo.editor import edits, paths
from lolo.editor.brushes import Brush
from lolo.editor.document import Document, OverwriteError, open_argument
from lolo.editor.problems import Problem, find_problems
from lolo.files.folders import is_inside, is_room_name
from lolo.files.mistakes import RoomError
from lolo.files.room.share_code import share_code
from tests.rooms import room_text

TEXT = '''# A room typed by hand
door = 0   # on the left
NAME = 'Hand Made'
map = """
  @ . g
  . h C
"""

[legend]
g = { kind = "gol", facing = "left" }  # the guard
'''


@pytest.fixture
def path(tmp_path):
    (tmp_path / "room.toml").write_bytes(TEXT.encode())
    return tmp_path / "room.toml"


def place(document, symbol, cell):
    document.undo_stack.change(edits.paint(document.room, [cell], Brush.for_symbol(symbol)))


@pytest.mark.parametrize("content", [TEXT.encode(), b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode()])
def test_saving_changes_only_what_was_edited(path, content):
    path.write_bytes(content)
    document = Document.open(path)
    place(document, "#", (1, 0))
    document.undo_stack.undo()
    document.save(path)
    assert path.read_bytes() == content
    document.undo_stack.redo()
    document.save(path)
    assert path.read_bytes() == content.replace(b"@ . g", b"@ # g")
    assert not document.has_unsaved_work


def test_save_as_keeps_the_comments_and_leaves_the_first_file(path):
    document = Document.open(path)
    place(document, "T", (0, 1))
    document.save(path.with_name("other.toml"))
    assert path.read_text() == TEXT
    assert document.path.read_text() == TEXT.replace(". h C", "T h C")


def test_an_unfinished_room_is_saved_and_opened_again(tmp_path):
    document = Document.new()
    place(document, "M", (2, 3))
    document.save(tmp_path / "new" / "half done.toml")
    again = Document.open(document.path)
    assert again.room == document.room and again.room.name == "half done"
    assert find_problems(again) == [Problem("Place Lolo and a chest.")]


def test_a_file_that_changed_meanwhile_is_replaced_only_on_request_and_its_new_comments_stay(path):
    document = Document.open(path)
    place(document, "#", (1, 0))
    before = path.stat()
    theirs = TEXT.replace("by hand", "at home").replace(". h C", "T h C")
    path.write_bytes(theirs.encode())
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time, even
    with pytest.raises(OverwriteError):
        document.save(path)
    assert path.read_text() == theirs and document.has_unsaved_work
    document.save(path, overwrite=True)
    assert path.read_text() == TEXT.replace("by hand", "at home").replace("@ . g", "@ # g")


def test_a_file_that_appears_where_a_new_room_was_to_go_is_not_overwritten(tmp_path):
    document = Document.open(tmp_path / "new")
    assert document.path == tmp_path / "new.toml"
    document.path.write_text(TEXT)
    with pytest.raises(OverwriteError):
        document.save(document.path)


def test_a_change_on_disk_is_noticed_once_and_loading_it_can_be_undone(path):
    document = Document.open(path)
    place(document, "#", (1, 0))
    mine = document.room
    assert not document.notice_change()
    path.write_text(TEXT.replace("Hand Made", "Renamed"))
    assert [document.notice_change(), document.notice_change()] == [True, False]
    assert document.clashes_with_file()
    document.reload()
    assert document.room.name == "Renamed" and not document.has_unsaved_work
    document.undo_stack.undo()
    assert document.room == mine and document.has_unsaved_work


def test_a_new_comment_on_disk_does_not_disturb_unsaved_work(path):
    document = Document.open(path)
    place(document, "#", (1, 0))
    path.write_bytes(b"# More\n" + TEXT.encode())
    assert not document.clashes_with_file()
    document.reload()
    document.save(path)
    assert path.read_text() == "# More\n" + TEXT.replace("@ . g", "@ # g")


def test_a_failed_save_leaves_the_file_and_the_work(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    document = Document.open(path)
    place(document, "#", (1, 0))
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        document.save(path)
    assert path.read_text() == TEXT and document.has_unsaved_work


def test_a_built_in_room_opens_as_a_copy(path, home, monkeypatch):
    monkeypatch.setattr("lolo.editor.document.built_in_folder", lambda: path.parent)
    document = Document.open(path)
    assert (document.path, document.folder, document.room.name) == (None, home / "rooms", "Hand Made")


def test_mistakes_in_the_text_are_marked_on_their_tiles_until_drawn_over(path):
    path.write_text(room_text("@ ? @/. H C"))
    document = Document.open(path)
    assert [problem.cell for problem in find_problems(document)] == [(2, 0), (1, 0)]
    place(document, "T", (1, 0))
    place(document, "@", (0, 1))
    assert find_problems(document) == []


def test_a_start_in_a_gaze_is_marked(path):
    document = Document.open(path)
    place(document, "M", (0, 1))
    assert find_problems(document) == [Problem("Lolo starts in a gaze.", (0, 0), stops_play=False)]


def test_what_is_no_room_is_refused_with_its_place(path):
    path.write_text("name = 'x'\nmap = [")
    with pytest.raises(RoomError, match=r"room\.toml:2:"):
        Document.open(path)
    with pytest.raises(RoomError, match="not a file"):
        Document.open(path.parent)


NAMES = [
    "../../up",
    "/etc/lolo",
    "C:\\x\\y",
    "..",
    "~",
    "a/b",
    "\uff0e\uff0e\uff0fx",
    "a\0b\n",
    ".hidden",
    "CON",
]


@pytest.mark.parametrize("name", [*NAMES, "pack", "x.replay", "", "\U00020000" * 900])
def test_a_name_in_a_pasted_code_never_decides_a_path_outside_the_rooms_folder(name, path, home):
    document = open_argument(share_code(Document.open(path).room._replace(name=name)))
    assert document.path is None
    offered = paths.file_name(document.room.name, document.folder)
    document.save(paths.room_path(offered, document.folder))
    assert document.path.parent == home / "rooms" and is_inside(document.path, home)
    assert is_room_name(offered) and offered != "con.toml"
    assert paths.rooms_in(home / "rooms") == [document.path]


def test_the_name_offered_is_a_free_one(path):
    assert paths.file_name("Room!", path.parent) == "room-2.toml"
    assert paths.file_name("Été à Zürich", path.parent) == "été-à-zürich.toml"


@pytest.mark.parametrize(
    "typed", ["", " ", "rooms/", "..", "~", "/", "pack", "PACK.toml", "a.replay", ".secret"]
)
def test_a_file_name_that_would_hide_the_room_is_refused(typed, tmp_path):
    with pytest.raises(RoomError):
        paths.room_path(typed, tmp_path)
