"""The keys of format 2, and that a file claims that format only while it uses one."""

import shutil
import tomllib

import pytest

import lolo
from lolo.files.pack.saving import pack_text, save_pack
from lolo.files.room.saving import room_bytes
from tests.paths import SAMPLES
from tests.rooms import room_text, sketch

NEW = [{"par": 4}, {"requires": ("raft", "gol")}, {"note": 'Mind\nthe "gap".'}]


def test_the_samples_open():
    room = lolo.load_room(SAMPLES / "room-2.toml")
    assert (room.par, room.requires) == (27, ("half_cover", "medusa"))
    assert room.note == "Half a framer is cover enough."
    pack = lolo.load_pack(SAMPLES / "pack-2")
    assert pack.description == "Two short walks, one above the other."
    assert pack.floors[1].story == "Something is brewing upstairs."


@pytest.mark.parametrize("keys", NEW)
@pytest.mark.parametrize("head", ["", "Format = 1 # mine\n"])
def test_a_room_goes_to_format_2_and_back(keys, head):
    original = (head + "# kept\n" + room_text("@ C")).encode()
    plain = lolo.read_room(original.decode())
    room = plain._replace(**keys)
    newer = room_bytes(room, original)
    assert lolo.read_room(newer.decode()) == room == lolo.load_room(lolo.share_code(room))
    assert b"ormat = 2" in newer and b"# kept" in newer
    older = tomllib.loads(room_bytes(plain, newer).decode().lower())
    assert older.keys() == {"format", "map"} and older["format"] == 1
    assert [tomllib.loads(room_bytes(each, None).decode())["format"] for each in (plain, room)] == [1, 2]


def test_ideas_are_words_in_any_case_and_keep_their_comments():
    text = room_text("@ C", 'requires = [\n  "Half Cover", # the point\n  "half-cover",\n]')
    room = lolo.read_room(text)
    assert room.requires == ("half_cover",)
    saved = room_bytes(room._replace(requires=("half_cover", "egg")), text.encode()).decode()
    assert '"Half Cover", # the point' in saved
    assert lolo.read_room(saved).requires == ("half_cover", "egg")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('requires = ["egg", "rafr"]', "4:20: unknown idea 'rafr'; did you mean 'raft'?"),
        ("requires = [1]", "4:13: expected a word in quotes"),
        ('requires = "egg"', "4:12: 'requires' must be a list"),
        ("par = 0", "4:7: 'par' is a count of steps"),
        ("note = 1", "4:8: 'note' must be text"),
    ],
)
def test_mistakes_are_located(line, message):
    with pytest.raises(lolo.RoomError) as caught:
        sketch("@ C", line)
    assert message in str(caught.value)


def test_a_pack_goes_back_to_format_1_and_on_again(tmp_path):
    folder = shutil.copytree(SAMPLES / "pack-2", tmp_path / "pack")
    pack = lolo.load_pack(folder)
    plain = pack._replace(description="", floors=tuple(floor._replace(story="") for floor in pack.floors))
    for each, version in ((plain, 1), (plain._replace(floors=pack.floors), 2), (plain, 1), (pack, 2)):
        text = save_pack(each).read_text(encoding="utf-8")
        assert lolo.load_pack(folder) == each
        assert tomllib.loads(text) == tomllib.loads(pack_text(each))
        assert tomllib.loads(text)["format"] == version


def test_a_wing_is_kept_by_saving_and_needs_format_2(tmp_path):
    folder = shutil.copytree(SAMPLES / "pack-1", tmp_path / "pack")
    pack = lolo.load_pack(folder)
    winged = pack._replace(floors=(pack.floors[0], pack.floors[1]._replace(wing=True)))
    for wanted, version in ((winged, 2), (pack, 1)):
        text = save_pack(wanted).read_text(encoding="utf-8")
        assert lolo.load_pack(folder) == wanted
        assert f"format = {version}" in text
        assert ("wing" in text) == (version == 2)
