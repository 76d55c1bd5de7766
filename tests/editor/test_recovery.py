"""Unsaved work outlives the editor."""

import multiprocessing
import os
import random
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from lolo.editor import edits, paths
from lolo.editor.brushes import Brush
from lolo.editor.document import Document, OverwriteError
from lolo.editor.recovery import Recovery, orphans
from lolo.editor.recovery_format import read_recovery
from lolo.editor.workspace import Workspace
from lolo.files.room.writing import room_text
from lolo.player.autosave import Autosaver
from lolo.solver.background import Background
from tests.random_rooms import random_room

KILLS = int(os.environ.get("LOLO_KILLS", "20"))
SAMPLE = Path(__file__).parents[1] / "samples" / "drafts-1"


@pytest.fixture
def autosaver():
    return Autosaver(pytest.fail)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "room.toml").write_bytes(b'# Mine\r\nmap = "@ . C"\r\n')
    return tmp_path / "room.toml"


def workspace_of(document, autosaver):
    return Workspace(document, Recovery.new(paths.drafts_folder(), autosaver), Background())


def edited(document, autosaver):
    workspace = workspace_of(document, autosaver)
    workspace.toolbox.press((1, 0))
    workspace.keep()
    autosaver.flush()
    return workspace


def offered(autosaver):
    found = list(orphans(paths.drafts_folder(), autosaver))
    for recovery, _ in found:
        recovery.leave()
    autosaver.flush()
    return [document for _, document in found]


def test_a_draft_comes_back_with_its_file_its_comments_and_a_way_back(path, autosaver):
    workspace = edited(Document.open(path), autosaver)
    workspace.close()
    (document,) = offered(autosaver)
    assert (document.room, document.path, document.has_unsaved_work) == (workspace.room, path, True)
    document.save(path)
    assert path.read_bytes() == b'# Mine\r\nmap = "@ # C"\r\n'
    document.undo_stack.undo()
    assert document.room == workspace.document.saved


def test_a_restored_draft_does_not_overwrite_what_was_written_since(path, autosaver):
    edited(Document.open(path), autosaver).close()
    path.write_text('map = "@ H C"')
    with pytest.raises(OverwriteError):
        offered(autosaver)[0].save(path)


def test_the_draft_of_an_editor_that_is_still_open_is_not_offered(autosaver):
    workspace = edited(Document.new(), autosaver)
    assert offered(autosaver) == []
    workspace.close()
    assert [document.room for document in offered(autosaver)] == [workspace.room]


@pytest.mark.parametrize("ending", ["save", "undo", "abandon"])
def test_nothing_is_left_behind_once_nothing_is_unsaved(ending, path, autosaver):
    workspace = edited(Document.open(path), autosaver)
    {
        "save": lambda: workspace.document.save(path),
        "undo": workspace.toolbox.undo,
        "abandon": workspace.abandon,
    }[ending]()
    workspace.close()
    assert list(paths.drafts_folder().iterdir()) == []


@pytest.mark.parametrize("text", ["", "room = [", "format = 3\nroom = 'x'", "format = 1\nroom = 3"])
def test_a_damaged_or_newer_draft_is_left_as_it_is(text, autosaver):
    paths.drafts_folder().mkdir(parents=True)
    (paths.drafts_folder() / "a.toml").write_text(text)
    assert offered(autosaver) == []
    assert (paths.drafts_folder() / "a.toml").read_text() == text


def test_a_draft_of_format_1_still_opens(autosaver):
    shutil.copytree(SAMPLE, paths.drafts_folder())
    (document,) = offered(autosaver)
    assert (document.path.name, document.room.name) == ("été.toml", "Half done")
    assert document.room.rows[0][1].thing.name == "medusa"
    assert document.content.startswith(b"# A comment")


def test_a_packs_draft_of_format_2_still_opens_and_follows_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the sample's path is relative
    for name in ("été", "new"):
        Path(f"{name}.toml").write_text(room_text(edits.blank()), "utf-8")
    Path("pack.toml").write_text('name = "Written since"')
    document = read_recovery((SAMPLE.with_name("drafts-2") / "9a41c07be2d5.toml").read_text("utf-8"))
    pack = document.undo_stack.now
    assert (pack.name, pack.author, pack.description) == ("Garden", "Me", "Short walks.")
    assert [(floor.story, floor.rooms) for floor in pack.floors] == [
        ("It was dawn.", ("été.toml",)),
        ("", ("new.toml",)),
    ]
    with pytest.raises(OverwriteError):
        document.save()


def version(first, number):
    room = edits.paint(first, [(number % 32, number // 32 % 32)], Brush.for_symbol("#"))
    return room._replace(author=str(number))


def edit_and_save_for_ever(path, first, safe):
    autosaver = Autosaver(print)
    workspace = workspace_of(Document.open(path), autosaver)
    for number in count(safe.value + 1):
        workspace.toolbox.change(version(first, number))
        workspace.keep()
        if number % 3:
            workspace.document.save(path)
            workspace.keep()
        else:
            autosaver.flush()
        safe.value = number


@pytest.mark.skipif(os.name != "posix", reason="it forks, to start quickly")
@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_kill_while_saving_loses_nothing(path, autosaver):
    first = random_room(1, sides=(32, 32))._replace(author="0")
    path.write_text("# Mine\n" + room_text(first))
    forks, chance = multiprocessing.get_context("fork"), random.Random(1)
    safe = forks.RawValue("q", 0)
    for _ in range(KILLS):
        before = safe.value
        editor = forks.Process(target=edit_and_save_for_ever, args=(path, first, safe))
        editor.start()
        while safe.value == before:
            assert editor.is_alive()
            time.sleep(0.001)
        time.sleep(chance.random() * 0.05)
        editor.kill()
        editor.join()
        assert path.read_text().startswith("# Mine\n")
        rooms = [document.room for document in (Document.open(path), *offered(autosaver))]
        assert all(room == version(first, int(room.author)) for room in rooms if room != first)
        assert max(int(room.author) for room in rooms) >= safe.value
        with suppress(FileNotFoundError):
            shutil.rmtree(paths.drafts_folder())
