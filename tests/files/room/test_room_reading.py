"""Rooms as people type them, and every mistake where it stands."""

import pickle

import pytest

import lolo
from lolo.files.room.flaws import find_flaws
from lolo.files.room.reading import read_draft
from lolo.files.room.writing import room_text
from lolo.rules.geometry import DOWN, LEFT, RIGHT, UP
from lolo.rules.registry import KINDS, SYMBOLS
from lolo.rules.room import Power
from lolo.rules.terrain import ARROW, FLOOR, ROCK, SAND, WATER, Tile
from tests.paths import SAMPLES
from tests.random_rooms import random_room

SAMPLE = SAMPLES / "room-1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")


def mistakes(text):
    with pytest.raises(lolo.RoomError) as caught:
        lolo.read_room(text, "r.toml")
    return str(caught.value).splitlines()


def test_the_format_1_sample_opens():
    room = lolo.load_room(SAMPLE)
    assert (room.name, room.author, room.hint) == (
        "Café Crossing",
        "The Lolo project",
        "Rock is not for ever.",
    )
    assert (room.door, room.sight, room.powers) == (4, "fog", (Power("hammer", 1),))
    assert room.rows[0][:3] == (
        Tile(FLOOR, thing=KINDS["gol"], facing=UP),
        Tile(WATER, RIGHT),
        Tile(SAND, thing=KINDS["framer"]),
    )
    assert lolo.run(room, room.solution).outcome == "won"


def test_only_the_map_is_required(tmp_path):
    path = tmp_path / "Étage 1.5.toml"
    path.write_text('map = "@ . . . C"')
    room = lolo.load_room(path)
    assert (room.name, room.exits[0].at, room.sight, room.powers) == ("Étage 1.5", 2, "lit", ())


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT,
        TEXT.replace("\n", "  \n\n\t "),
        TEXT.replace('"', "'"),
        TEXT.replace("@ H # . C", "@h#.c"),
        TEXT.replace("@ H # . C", "@\tH\u00a0#   . C"),
        TEXT.replace("kind", "KIND").replace("legend", "Legend").replace("door", "Door"),
        TEXT.replace('"gol"', '" Gol"')
        .replace('"up"', '"UP"')
        .replace("fog", "Fog")
        .replace("hammer", "HAMMER"),
        TEXT.replace("1 2 3", "Z 2 3").replace("1 = {", "z = {"),
        TEXT.replace('[{ kind = "hammer", hearts = 1 }]', "[\n{hearts=1,kind='hammer'},\n]").rstrip(),
    ],
)
def test_how_it_is_typed_changes_nothing(typed, tmp_path):
    (tmp_path / "a.toml").write_bytes(typed.encode())
    assert lolo.load_room(tmp_path / "a.toml") == lolo.read_room(typed) == lolo.load_room(SAMPLE)


@pytest.mark.parametrize("word", ["don_medusa", "Don Medusa", "DON-MEDUSA"])
def test_a_kind_may_be_spelt_as_words(word):
    assert lolo.read_room(f'map = "@C1"\nlegend.1 = "{word}"').rows[0][2] == SYMBOLS["D"]


def test_a_legend_symbol_comes_first_only_in_its_exact_case():
    row = lolo.read_room('map = "gG@CV"\nlegend.g = { kind = "gol", facing = "left" }').rows[0]
    assert (row[0].facing, row[1].facing, row[4]) == (LEFT, DOWN, Tile(ARROW, DOWN))


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("", "1:1: 'map' is missing"),
        ('map = "  "', "1:7: the map is empty"),
        ('map = ["@C"]', "1:7: 'map' must be text in quotes, not a list"),
        ('map = "@C"\n  nmae = "x"', "2:3: unknown key 'nmae'; did you mean 'name'?"),
        ('map = "@C"\nMap = "@C"', "2:1: 'map' is given twice"),
        ('map = "@C"\nsight = "drak"', "2:9: unknown sight 'drak'; did you mean 'dark'?"),
        ('map = "@C"\nsight = "x"', "2:9: unknown sight 'x'; choose from lit, dark, fog"),
        ('map = "@C"\ndoor = 2', "2:8: the door is outside the room: its column must be 0 to 1, not 2"),
        ('map = "@C"\ndoor = -1', "2:8: the door is outside"),
        ('map = "@C"\ndoor = true', "2:8: 'door' must be a whole number, not true"),
        ('map = "@CX"\ndoor = 1', "2:8: a room with stairs has no door"),
        ('map = "@C"\nformat = 3', "2:10: format 3 is newer than 2"),
        ('map = "@C"\nformat = 0', "2:10: there is no format 0"),
        ('map = "@ C ?"', "1:12: unknown symbol '?'"),
        ('map = "@ C 0"', "1:12: unknown symbol '0'; did you mean 'O'?"),
        ('map = "\\u0040\\tC\\n\\t. ?"', "1:23: unknown symbol '?'"),
        ('map = """@ \\\n    C ?"""', "2:7: unknown symbol '?'"),
        ("map = '@ C \\'", "1:12: unknown symbol '\\\\'"),
        ('map = """\n@ C\n. . .\n. . .\n"""', "2:3: this row has 2 tiles, but the map is 3 wide"),
        ('map = """\n@ C\n\n . . .\n. .\n"""', "4:6: this row has 3 tiles, but the map is 2 wide"),
        ('map = """\n@ C\n. @\n"""', "3:3: a second Lolo"),
        ('map = "@ ."', "1:7: the map has no chest"),
        ('map = "C ."', "1:7: the map has no Lolo"),
        ('map = "@C"\nsolution = """\nR2\nU Q"""', "4:3: 'Q' is not a move"),
        ('map = "@C"\nsolution = "R W9999999 W9"', "2:24: too many moves"),
        ('map = "@C1"\n[legend]\n1 = { kind = "goll" }', "3:14: unknown kind 'goll'; did you mean 'gol'?"),
        ('map = "@C1"\n[legend]\n1 = "goll"', "3:5: unknown kind 'goll'"),
        ('map = "@C1"\n[legend.1]\nfacing = "up"', "2:9: 'kind' is missing"),
        (
            'map = "@C1"\nlegend.1 = { kind = "water", facing = "up" }',
            "2:30: water has no 'facing'; did you mean 'current'?",
        ),
        (
            'map = "@C1"\nlegend.1 = { kind = "gol", facing = "lfet" }',
            "2:37: unknown facing 'lfet'; did you mean 'left'?",
        ),
        ('map = "@C1"\nlegend.1 = { kind = "gol", on = "water" }', "1:10: gol cannot stand on water"),
        ('map = "@C1"\nlegend.1 = { kind = "gol", on = "heart" }', "2:33: unknown kind 'heart'"),
        ('map = "@C1"\nlegend.1 = { kind = "sand", on = "floor" }', "2:34: sand is ground itself"),
        ('map = "@C"\nlegend.ab = "gol"', "2:8: a symbol is one visible character"),
        ('map = "@C"\n[legend]\nsolution = "R"', "3:1: 'solution' belongs above the [legend] line"),
        ('map = "@C"\npowers = ["hammer"]', "2:11: expected a table such as"),
        ('map = "@C"\npowers = [{ kind = "hammer" }]', "2:11: 'hearts' is missing"),
        (
            'map = "@CH"\n[[powers]]\nkind = "arrow"\nhearts = 1\n[[powers]]\nkind = "arrow"\nhearts = 2',
            "7:10: the map has 1 heart",
        ),
        ('room = "a.toml"\nmoves = "U"', "1:1: this is a replay, not a room"),
        ('map = "@C"\ndoor = "1"', "2:8: 'door' must be a whole number, not '1'; remove the quotes"),
        ('```toml\nmap = "@C"\n```', "1:1: this is not TOML: invalid statement; remove the ``` lines"),
        ('map = "@C"\ndoor = 0x' + "f" * 17, "2:8: this number is too long"),
        ("name = Hall", "1:8: this is not TOML: invalid value; put text in quotes"),
        ("name = \u201cHall\u201d", "1:8: this is not TOML: invalid value; use straight quotes"),
        ('map = """\n@C', "2:3: this is not TOML: unterminated string; a closing quote is missing"),
    ],
)
def test_one_mistake_gets_one_report_at_its_place(text, report):
    [found] = mistakes(text)
    assert found.startswith(f"r.toml:{report}")


def test_every_mistake_is_reported_at_once_in_order():
    text = 'dor = 1\nsolution = "Q R3 left 4"\nmap = """\n@ ? C\n@ . .\n. .\n"""\n[legend]\n1 = "gool"'
    places = [":".join(line.split(":")[1:3]) for line in mistakes(text)]
    assert places == ["1:1", "2:13", "2:19", "2:23", "4:3", "5:1", "6:3", "9:5"]


def test_control_characters_stay_text():
    [found] = mistakes('map = "@C"\n"\\u001b[2J\\n" = 1')
    assert "'\\x1b[2J\\n'" in found


@pytest.mark.parametrize(
    ("encoding", "place"), [("utf-16", "1:1"), ("utf-16-le", "3:23"), ("cp1252", "3:12")]
)
def test_another_encoding_is_named_as_the_cause(encoding, place, tmp_path):
    (tmp_path / "a.toml").write_bytes(TEXT.encode(encoding))
    with pytest.raises(lolo.RoomError, match=r"a\.toml:\d+:\d+: this is not UTF-8") as caught:
        lolo.load_room(tmp_path / "a.toml")
    assert encoding == "utf-16-le" or f":{place}:" in str(caught.value)


@pytest.mark.parametrize("name", ["missing.toml", "", "nul\0", "x" * 5000])
def test_a_file_that_cannot_be_read_is_a_room_error(name, tmp_path):
    with pytest.raises(lolo.RoomError, match=r"cannot read this file|this is a folder"):
        lolo.load_room(tmp_path / name)


def test_an_error_crosses_between_processes():
    error = lolo.RoomError.about("a.toml", "wrong", 2, 3)
    assert str(pickle.loads(pickle.dumps(error))) == "a.toml:2:3: wrong"


def test_a_draft_opens_with_its_mistakes_on_their_tiles():
    room, found = read_draft('map = """\n# ? C\nC .\n"""')
    assert room.rows == ((Tile(ROCK), Tile(FLOOR), SYMBOLS["C"]), (SYMBOLS["C"], Tile(FLOOR), Tile(FLOOR)))
    assert [mistake.tile for mistake in found] == [None, (1, 0), (0, 1), (1, 1)]
    assert [flaw.tile for flaw in find_flaws(room)] == [None, (0, 1)]


@pytest.mark.parametrize("seed", range(20))
def test_a_written_room_reads_back_the_same(seed):
    room = random_room(seed, sides=(2, 32), rough=0.7, crowded=0.7)
    room = room._replace(name='"""\\ \x1b\'', hint="two\r\nlines\n", author='é\n😀"')
    assert lolo.read_room(room_text(room)) == room


@pytest.mark.parametrize("key", ["sign", "shots"])
def test_a_word_that_is_no_slip_gets_no_guess(key):
    with pytest.raises(lolo.RoomError, match="choose from"):
        lolo.read_room(f'map = "@C"\n{key} = 1')


def test_a_door_is_not_taken_for_floor():
    with pytest.raises(lolo.RoomError, match="choose from"):
        lolo.read_room('map = "@C1"\nlegend.1 = "door"')
