"""Ordering rooms into floors."""

from random import Random

import pytest

from lolo.editor import pack_edits, paths
from lolo.editor.document import OverwriteError
from lolo.editor.pack_document import PackDocument
from lolo.editor.pack_edits import Entry
from lolo.files.pack.reading import load_pack
from tests.rooms import room_text


@pytest.fixture
def folder(tmp_path):
    for name in "abcd":
        (tmp_path / f"{name}.toml").write_text(room_text("@ C"))
    return tmp_path


def order(pack):
    return ["".join(room[0] for room in floor.rooms) for floor in pack.floors]


def test_rooms_and_floors_move_split_and_join(folder):
    pack, entry = pack_edits.split(PackDocument(folder).saved, Entry(0, "c.toml"))
    assert (order(pack), entry) == (["ab", "cd"], Entry(1))
    pack, entry = pack_edits.moved(pack, entry, -1)
    assert (order(pack), entry) == (["cd", "ab"], Entry(0))
    pack, entry = pack_edits.moved(pack, Entry(0, "c.toml"), 1)
    pack, entry = pack_edits.moved(pack, entry, 1)
    assert (order(pack), entry) == (["d", "cab"], Entry(1, "c.toml"))
    assert order(pack_edits.joined(pack, entry)[0]) == ["dcab"]


@pytest.mark.parametrize("seed", range(10))
def test_any_ordering_keeps_every_room_and_loads_as_it_was_saved(seed, folder):
    document, random = PackDocument(folder), Random(seed)
    for step in range(40):
        pack = document.undo_stack.now
        entry = random.choice(pack_edits.entries(pack))
        edits = [*(pack_edits.moved(pack, entry, way) for way in (-1, 1)), pack_edits.split(pack, entry)]
        pack, entry = random.choice([*edits, pack_edits.joined(pack, entry)])
        assert entry in pack_edits.entries(pack)
        assert sorted("".join(order(pack))) == list("abcd")
        document.undo_stack.change(pack)
        if step % 10 == 9:
            document.save()
            assert load_pack(folder) == pack


def test_a_pack_file_that_changed_meanwhile_is_not_overwritten_unasked(folder):
    document = PackDocument(folder)
    (folder / "pack.toml").write_text('name = "Theirs"\n')
    with pytest.raises(OverwriteError):
        document.save()
    assert load_pack(folder).name == "Theirs"


def test_a_room_on_a_floor_belongs_to_the_pack_above_it(folder):
    assert paths.pack_folder(folder / "floor" / "a.toml") == folder / "floor"
    PackDocument(folder).save()
    assert paths.pack_folder(folder / "floor" / "a.toml") == folder
