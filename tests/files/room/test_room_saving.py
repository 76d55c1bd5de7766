"""Saving over a room's file changes only what changed, and never leaves half a file."""

import os
from pathlib import Path

import pytest

import lolo
from lolo.files.atomic import write_atomically
from lolo.files.room.reading import load_draft, read_draft
from lolo.files.room.saving import room_bytes, save_room
from lolo.rules.geometry import LEFT
from lolo.rules.registry import KINDS, SYMBOLS
from lolo.rules.room import Power
from tests.random_rooms import random_room

TEXT = """\
# My room.
Door = 1   # in the middle
name = 'Mine'
powers = [
  {kind="hammer",hearts=0},  # first
]

# Mind the Gol.
MAP = '''
  @.c
  z.t
'''

[Legend]
z = {kind="Gol", facing="UP"}  # the Gol
q = "sand"
"""
ROOM = lolo.read_room(TEXT)
GOL = SYMBOLS["."].with_thing(KINDS["gol"], LEFT)


def saved(room, text=TEXT):
    return room_bytes(room, text.encode()).decode()


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n", 4), 'map = "? ."', 'Map="@C"'])
def test_an_unchanged_room_saves_byte_for_byte(text):
    assert saved(read_draft(text)[0], text) == text


@pytest.mark.parametrize(
    ("room", "old", "new"),
    [
        (ROOM._replace(door=2), "Door = 1 ", "Door = 2 "),
        (ROOM._replace(solution="R4"), "]\n\n# Mind", ']\nsolution = "R4"\n\n# Mind'),
        (ROOM.with_tile(1, 0, SYMBOLS["#"]), "@.c", "@#c"),
        (ROOM.with_tile(1, 0, ROOM.rows[1][0]), "@.c", "@zc"),
        (ROOM.with_tile(1, 0, SYMBOLS[":"]), "@.c", "@qc"),
        (ROOM._replace(rows=tuple((*row, SYMBOLS["~"]) for row in ROOM.rows)), "c\n  z.t", "c~\n  z.t~"),
        (
            ROOM._replace(powers=(*ROOM.powers, Power("arrow", 0))),
            "# first\n",
            '# first\n  { kind = "arrow", hearts = 0 },\n',
        ),
    ],
)
def test_only_the_change_is_written(room, old, new):
    assert saved(room) == TEXT.replace(old, new)


def test_a_new_sort_of_tile_gets_a_new_symbol():
    expected = TEXT.replace("@.c", "@1c") + '1 = { kind = "gol", facing = "left" }\n'
    assert saved(ROOM.with_tile(1, 0, GOL)) == expected


def test_a_usual_symbol_that_the_legend_has_taken_is_not_misused():
    text = 'map = "@ C T"\nlegend = { T = "rock" }'
    room = lolo.read_room(text).with_tile(2, 0, SYMBOLS["T"])
    assert lolo.read_room(saved(room, text)) == room


def test_line_ends_and_the_byte_order_mark_are_kept():
    def windows(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    room = ROOM.with_tile(1, 0, GOL)._replace(hint="a\nb")
    assert saved(room, windows(TEXT)) == windows(saved(room))


def test_a_removed_key_leaves_its_comment():
    text = saved(ROOM._replace(door=None))
    assert "Door" not in text
    assert "# in the middle" in text


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        '# a\nlegend.1.kind = "gol" # b\nmap = "@\\tC1"',
        'map = "@C1" # a\n[legend.1]\nkind = "gol"\n[[powers]] # b\nkind = "arrow"\nhearts = 0',
    ],
)
def test_any_room_saves_over_any_layout(text, seed):
    room = random_room(seed)
    result = saved(room, text)
    assert lolo.read_room(result) == room
    assert all(line[line.index("#") :] in result for line in text.splitlines() if "#" in line)


def test_an_unfinished_room_is_saved_and_opened_again(tmp_path):
    draft = ROOM.with_tile(0, 0, SYMBOLS["C"])._replace(door=9)
    save_room(tmp_path / "draft.toml", draft)
    room, mistakes = load_draft(tmp_path / "draft.toml")
    assert (room, len(mistakes)) == (draft, 3)


def test_a_room_too_large_to_open_again_is_not_saved(tmp_path):
    save_room(tmp_path / "a.toml", ROOM)
    with pytest.raises(lolo.RoomError, match="too large"):
        save_room(tmp_path / "a.toml", ROOM._replace(hint="é" * 600_000))
    assert lolo.load_room(tmp_path / "a.toml") == ROOM


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"half"
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match=r"No space.*a'$"):
        write_atomically(tmp_path / "a", chunks())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


@pytest.mark.skipif(os.name != "posix", reason="modes, links and devices")
def test_writing_keeps_modes_links_and_devices(tmp_path):
    (tmp_path / "a").touch(0o600)
    (tmp_path / "link").symlink_to("a")
    write_atomically(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert ((tmp_path / "a").read_text(), (tmp_path / "a").stat().st_mode & 0o777) == ("new", 0o600)
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(tmp_path / "pipe", "new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)
    assert Path(tmp_path / "pipe").is_fifo()


def test_a_write_clears_what_a_kill_left_but_no_write_under_way_and_nothing_else(tmp_path):
    left, under_way, mine = ".lolo-0123456789ab.tmp", ".lolo-ba9876543210.tmp", ".lolo-notes.tmp"
    for name in (left, under_way, mine):
        (tmp_path / name).touch()
    for name in (left, mine):
        os.utime(tmp_path / name, (0, 0))
    write_atomically(tmp_path / "room.toml", "new")
    assert {path.name for path in tmp_path.iterdir()} == {under_way, mine, "room.toml"}
