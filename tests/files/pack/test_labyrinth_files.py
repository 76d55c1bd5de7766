"""A pack's [labyrinth], and the doors and stored wins of its rooms."""

import pytest

import lolo
from lolo.files.pack.saving import save_pack
from lolo.files.pack.zipping import save_zip
from lolo.files.room.layout import layout_of
from lolo.files.room.saving import room_bytes
from lolo.rules.geometry import DOWN, UP
from lolo.testing.check import check
from tests.labyrinths import LITTLE_LOOP, edit
from tests.paths import SAMPLES
from tests.rooms import sketch

LOOP = lolo.load_pack(LITTLE_LOOP).labyrinth()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("well  hall", "\n\t WELL.toml Hall.TOML "),
        ('start = "gate"', 'Start = " Gate.toml"'),
        ("{ throne = 3 }", "{ Throne.toml = 3 }"),
        ("{ throne = 3 }", '{ "throne.toml" = 3 }'),
        ("[labyrinth]", "[Labyrinth]"),
    ],
)
def test_spellings_make_no_difference(loop, old, new):
    edit(loop / "pack.toml", old, new)
    assert lolo.load_pack(loop).labyrinth() == LOOP


@pytest.mark.parametrize(
    ("file", "old", "new", "mistake"),
    [
        ("pack", "well  hall", "wel  hall", "pack.toml:10:1: there is no room 'wel'; did you mean"),
        ("pack", ".     throne", "gate throne", "pack.toml:11:7: 'gate' is on the map twice"),
        ("pack", ".     throne", "throne", "pack.toml:9:1: this row has 1 place"),
        ("pack", ".     throne", ". .", "pack.toml:6:8: 'throne' is not on the map"),
        ("pack", "throne = 3", "throne = 5", "pack.toml:7:20: this lock can never open"),
        ("pack", "throne = 3", "gate = 1", "pack.toml:7:11: the start room cannot be locked"),
        ("pack", "throne = 3", 'throne = "3"', "pack.toml:7:20: a lock is a count"),
        ("pack", ".     throne", ". " * 65, "pack.toml:9:129: the map is too large"),
        ("hall", "up = 1, ", "", "pack.toml:9:7: no door leads from the start to 'throne'"),
        ("hall", "up = 1, ", "", "throne.toml:3:18: the down door leads to 'hall', which has no up door"),
        ("hall", "up = 1", "right = 0, up = 1", "hall.toml:3:19: the right door leads nowhere"),
        ("hall", ". @ .", "@ E .", "hall.toml:7:3: the framer keeps Lolo off the tile inside the down door"),
        ("hall", ". @ .", "@ v .", "hall.toml:7:3: the arrow keeps Lolo off"),
        ("hall", ". @ .", "$ @ .", "hall.toml:7:1: Lolo walks a labyrinth alone"),
        ("hall", ". @ .", "$ @ $", "hall.toml:7:5: a second Lala"),
        ("hall", "left = 0", "left = 3", "hall.toml:3:36: the left door is outside the room: its row"),
        ("hall", "doors", "door = 1\ndoors", "hall.toml:3:8: 'doors' takes the place of 'door'"),
        ("hall", 'left = "', 'right = "', "hall.toml:11:9: no solution can start here"),
        ("hall", "L4 L", "L4", "hall.toml:11:8: the left door's solution does not win"),
        ("hall", "L4 L", "L4 J", "hall.toml:11:15: 'J' is not a move here"),
        ("hall", "L4 L", "L4 T", "hall.toml:11:15: 'T' is for two heroes"),
    ],
)
def test_mistakes_are_located(loop, file, old, new, mistake):
    edit(loop / f"{file}.toml", old, new)
    assert mistake in "\n".join(result.report for result in check(str(loop)))


def test_stairs_are_a_mistake(loop):
    (loop / "throne.toml").write_text('map = "@ C X"')
    with pytest.raises(lolo.PackError, match="toml:1:12: a room in a labyrinth has doors, not stairs"):
        lolo.load_pack(loop).labyrinth()


def test_a_zip_holds_it_with_or_without_its_wins(loop, tmp_path):
    for solutions in (True, False):
        save_zip(lolo.load_pack(loop), tmp_path / "loop.zip", solutions)
        rooms = {name: room if solutions else room.without_solutions() for name, room in LOOP.rooms.items()}
        zipped = lolo.load_pack(tmp_path / "loop.zip").labyrinth()
        assert vars(zipped) == vars(LOOP) | {"rooms": rooms}


def test_saving_a_pack_keeps_its_map_as_typed(loop):
    changed = lolo.load_pack(loop)._replace(author="Me")
    changed = changed._replace(map=changed.map._replace(locks={"throne.toml": 2}))
    text = save_pack(changed).read_text()
    assert lolo.load_pack(loop) == changed
    assert "locks = { throne = 2 }  # shut until" in text


def test_doors_and_wins_survive_saving_and_share_codes():
    original = (LITTLE_LOOP / "hall.toml").read_bytes()
    room = LOOP.rooms["hall"].with_solution("R2 L2 U # back\n", UP)._replace(doors=(("up", 1), ("left", 0)))
    for text in (room_bytes(room, original), room_bytes(room, None)):
        assert lolo.read_room(text.decode()) == room == lolo.load_room(lolo.share_code(room))
    assert b"[solutions]" in room_bytes(room, original)


def test_a_rooms_identity_is_where_its_doors_are():
    one, same = sketch("@ C", "door = 0"), sketch("@ C", "doors = { up = 0 }")
    other = sketch("@ C", "doors = { down = 0 }")
    assert layout_of(one) == layout_of(same)
    assert len({*map(layout_of, (one, other, other.entered(DOWN)))}) == 3


def test_a_replay_that_holds_its_labyrinth_takes_its_names_in_any_case(tmp_path):
    text = (SAMPLES / "replays-2/recorded-labyrinth.replay.toml").read_text()
    assert 'start = "gate"' in text
    path = tmp_path / "typed.replay.toml"
    path.write_text(text.replace('start = "gate"', 'start = "Gate.toml"'))
    assert lolo.verify(path).ok
