"""Laying out a labyrinth, saving it and recovering it."""

from contextlib import suppress
from random import Random

import pytest

from lolo.editor import map_edits
from lolo.editor.document import OverwriteError
from lolo.editor.map_document import MapDocument
from lolo.editor.map_edits import MapError
from lolo.editor.recovery_format import Work, read_recovery, recovery_text
from lolo.files.pack.reading import load_pack
from lolo.rules.geometry import DIRECTIONS, DOWN, RIGHT
from tests.editor.labyrinths import write_grid


@pytest.fixture
def document(tmp_path):
    write_grid(tmp_path, 2, 2)
    return MapDocument(tmp_path)


def edit(document, change, *arguments):
    document.undo_stack.change(change(document.draft, *arguments))


def add(document, name, place):
    edit(document, map_edits.added, document.file_for(name), map_edits.starter_room(name), place, None)


def test_saving_writes_new_rooms_and_doors_and_keeps_every_comment(document, tmp_path):
    (tmp_path / "r0.toml").write_text("# Mine\n" + (tmp_path / "r0.toml").read_text())
    document = MapDocument(tmp_path)
    add(document, "Porch", (-1, 0))
    edit(document, map_edits.locked, "r3.toml", 2)
    document.save()
    labyrinth = load_pack(tmp_path).labyrinth()
    assert (labyrinth.places["porch"], labyrinth.places["r0"], labyrinth.locks) == ((0, 0), (1, 0), {"r3": 2})
    text = (tmp_path / "pack.toml").read_text()
    assert text.startswith("# My maze\n") and "floors" not in text
    assert '"r0"  # the way in\n' in text and "# North is up.\nmap" in text
    assert (tmp_path / "r0.toml").read_text().startswith("# Mine\n") and not document.has_unsaved_work


def test_a_room_that_changed_on_disk_is_not_replaced_unasked(document, tmp_path):
    edit(document, map_edits.with_door_switched, "r0.toml", RIGHT)
    (tmp_path / "r0.toml").write_text('map = "@ C"')
    with pytest.raises(OverwriteError):
        document.save()
    assert (tmp_path / "r0.toml").read_text() == 'map = "@ C"'


def test_what_a_pack_cannot_hold_is_refused(document):
    edit(document, map_edits.with_door_switched, "r0.toml", RIGHT)
    for change, *arguments in [
        (map_edits.with_door_switched, "r0.toml", DOWN),
        (map_edits.locked, "r0.toml", 1),
        (map_edits.locked, "r1.toml", 4),
        (map_edits.placed, "r1.toml", (64, 0)),
    ]:
        with pytest.raises(MapError):
            edit(document, change, *arguments)


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_are_recovered_and_saved_as_they_were(document, tmp_path, seed):
    random = Random(seed)
    for step in range(40):
        file = random.choice(list(document.draft.map.places))
        place = random.randint(-2, 3), random.randint(-2, 3)
        with suppress(MapError):
            if step % 5 == 0:
                add(document, "New", place)
            edit(
                document,
                *random.choice(
                    [
                        (map_edits.placed, file, place),
                        (map_edits.taken_off, file),
                        (map_edits.locked, file, random.choice([-1, 1, 2])),
                        (map_edits.with_door_switched, file, random.choice(DIRECTIONS)),
                    ]
                ),
            )

    def rooms(each):
        return {
            file: (each.draft.rooms[file].rows, each.draft.rooms[file].exits)
            for file in each.draft.map.places
        }

    recovered = read_recovery(recovery_text(Work.of(document)))
    assert (recovered.draft.map, rooms(recovered)) == (
        map_edits.from_corner(document.draft.map),
        rooms(document),
    )
    recovered.save()
    saved = MapDocument(tmp_path)
    assert rooms(saved) == rooms(document) and saved.draft.map.locks == document.draft.map.locks
    for file in saved.draft.map.places:
        assert all(
            saved.draft.neighbour(file, way) == document.draft.neighbour(file, way) for way in DIRECTIONS
        )
