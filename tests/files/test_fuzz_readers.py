"""No damage to a room, moves, a pack or a share code gives a traceback or a hang."""

import base64
import zlib
from pathlib import Path

import lolo
from lolo.cli.arguments import read_actions
from lolo.files.mistakes import RoomError
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import read_pack
from lolo.files.room.reading import read_draft
from lolo.files.room.saving import room_bytes
from lolo.files.room.share_code import room_from_code
from lolo.files.room.writing import room_text
from lolo.files.text import plain_lines
from lolo.rules.moves import ACTIONS
from tests.fuzzing import INPUTS, fuzz
from tests.paths import SAMPLES
from tests.random_rooms import random_room

ROOMS = [
    (SAMPLES / "room-1.toml").read_text(encoding="utf-8"),
    "'map' = '''\n  @.z\n  .hc\n'''\n[[powers]]\nkind = \"arrow\"\nhearts = 1\n"
    '[legend.z]\nkind = "Don Medusa"\n',
    'legend.1 = { kind = "gol", on = { kind = "arrow", facing = "up" } }\nmap = "@ \\u0031\\n\\tC X"\n',
    (SAMPLES / "labyrinth-2" / "hall.toml").read_text(encoding="utf-8"),
    'Doors = { Left = 0, down = 1 }\nsolutions.down = "(R|L) T"\nmap = "$ @ C"\n',
    *[room_text(random_room(seed, sides=(3, 4))) for seed in range(3)],
]


def test_fuzz_rooms():
    def read(text):
        lines = plain_lines(text.removeprefix("\ufeff")).split("\n")
        try:
            room = lolo.read_room(text)
        except RoomError as error:
            assert all(each.column <= len(lines[each.line - 1]) + 1 for each in error.mistakes)
            raise
        lolo.draw_state(lolo.run(room, "R U"))
        assert lolo.read_room(room_text(room)) == room

    assert set(fuzz("rooms", read, ROOMS)) == {"read", "refused"}


def test_fuzz_saving_over_a_damaged_room():
    def save(text):
        room, _ = read_draft(text)
        assert room_bytes(room, text.encode()) == text.encode()
        assert lolo.read_room(room_bytes(other, text.encode()).decode()) == other

    other = lolo.read_room(ROOMS[0])
    assert fuzz("saving", save, ROOMS, INPUTS // 10)["read"]


def test_fuzz_moves():
    def read(text):
        assert not read_actions(text, "--moves", has_lala=False).strip(ACTIONS)

    samples = ["R4 U2 S W30 D", "l u # a comment\r\nP\tr12\n", "UDLRSPW"]
    assert set(fuzz("moves", read, samples)) == {"read", "refused"}


def test_fuzz_packs():
    rooms = ["walk.toml", "heart.toml", "cellar/stairs.toml"]

    def read(text):
        pack = read_pack(text, "pack.toml", Pack(Path(), "", ()), rooms, ["courtyard"])
        assert set(pack.rooms) <= set(rooms)

    samples = [(SAMPLES / "pack-1" / "pack.toml").read_text(), 'floors = [{ rooms = ["Walk", "heart"] }]\n']
    assert set(fuzz("packs", read, samples)) == {"read", "refused"}


def test_fuzz_labyrinths():
    folder = SAMPLES / "labyrinth-2"
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    rooms = [name for name in files if name != "pack.toml"]
    for damaged in ("pack.toml", "hall.toml"):

        def read(text, damaged=damaged):
            bare = Pack(Path(), "", (), zipped=files | {damaged: text.encode(errors="replace")})
            labyrinth = read_pack(bare.text("pack.toml"), "pack.toml", bare, rooms).labyrinth()
            if labyrinth is not None:
                lolo.run(labyrinth, "U2 R2 L2 U3 J2 D2 L6")

        outcomes = fuzz(f"labyrinths' {damaged}", read, [files[damaged].decode()], INPUTS // 4)
        assert set(outcomes) == {"read", "refused"}


def test_fuzz_share_codes():
    room = lolo.read_room(ROOMS[0])

    def read(text):
        assert room_from_code(text) == room

    assert set(fuzz("share codes", read, [lolo.share_code(room)])) == {"read", "refused"}


def test_fuzz_share_codes_whose_checksum_is_right():
    def read(text):
        packed = text.encode("latin-1", "replace")
        room_from_code(
            "lolo1:" + base64.b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
        )

    samples = [
        zlib.compress(text.encode(), level, -15).decode("latin-1") for text in ROOMS for level in (0, 9)
    ]
    assert set(fuzz("forged codes", read, samples, INPUTS // 2)) == {"read", "refused"}
