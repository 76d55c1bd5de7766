"""What holds after any edits at all."""

from random import Random

import pytest

from lolo.editor.clipboard import tiles_from, tiles_text
from lolo.editor.document import Document
from lolo.editor.edits import flipped, rotated
from lolo.editor.shapes import Flip
from lolo.editor.toolbox import Toolbox
from lolo.files.room.flaws import find_flaws
from lolo.files.room.writing import room_text
from lolo.rules.kinds import CHEST, LOLO
from lolo.rules.room import MAX_SIDE
from tests.random_edits import random_edit
from tests.random_rooms import random_room

SEEDS = range(40)


def rooms_along_the_way(document, seed, count=80):
    toolbox, random = Toolbox(document.undo_stack), Random(seed)
    for _ in range(count):
        random_edit(toolbox, random)
        yield toolbox.room


@pytest.mark.parametrize("seed", SEEDS)
def test_any_edits_saved_and_loaded_give_the_same_room(seed, tmp_path):
    path = tmp_path / "room.toml"
    path.write_text("# The first line\n" + room_text(random_room(seed)) + "# The last line\n")
    document = Document.open(path)
    for step, room in enumerate(rooms_along_the_way(document, seed), 1):
        if step % 20 == 0:
            document.save(path)
            loaded = Document.open(path).room  # whose file keeps its own order of doors
            assert loaded._replace(doors=room.doors) == room and dict(loaded.doors) == dict(room.doors)
    assert {"# The first line", "# The last line"} <= set(path.read_text("utf-8").splitlines())


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_every_edit_gives_the_first_room_and_redoing_them_the_last(seed):
    document = Document(random_room(seed))
    draft = document.undo_stack
    assert len(set(rooms_along_the_way(document, seed))) > 5
    while draft.can_redo:
        draft.redo()
    last = draft.now
    while draft.can_undo:
        before = draft.now
        draft.undo()
        assert draft.now != before
    assert draft.now == random_room(seed)
    while draft.can_redo:
        draft.redo()
    assert draft.now == last


@pytest.mark.parametrize("seed", SEEDS)
def test_no_edit_makes_a_second_lolo_a_floating_thing_or_a_door_out_of_place(seed):
    for room in rooms_along_the_way(Document(random_room(seed)), seed, 200):
        things = [tile.thing for _, _, tile in room.tiles()]
        assert things.count(LOLO) <= 1 and things.count(CHEST) <= 1
        assert {len(row) for row in room.rows} == {room.width}
        assert 1 <= room.width <= MAX_SIDE and 1 <= room.height <= MAX_SIDE
        assert [flaw for flaw in find_flaws(room) if flaw.tile or flaw.key in ("door", "doors")] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_tiles_survive_the_clipboard_and_a_full_round_of_turns_and_flips(seed):
    rows = random_room(seed, sides=(2, 5)).rows
    assert tiles_from(tiles_text(rows)) == rows
    assert rotated(rotated(rows)) == flipped(rows, Flip(across=True, down=True))
    assert rotated(rotated(rotated(rotated(rows)))) == rows
