"""Each stated limit, tried in a process with little memory and time: within it a value, past it a refusal."""

import base64
import subprocess
import sys
import zlib

import pytest

resource = pytest.importorskip("resource")

MEGABYTE = 1 << 20
MEMORY = 300 * MEGABYTE
PROCESSOR_SECONDS = 30
ROOM = 'map = "@ C"\n'


def capped(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    done = subprocess.run(
        [sys.executable, "-m", "lolo", *words], capture_output=True, text=True, preexec_fn=cap
    )
    assert done.returncode in (0, 1, 2)
    assert "Traceback" not in done.stderr
    return done


def square(width, height):
    return 'map = """\n@C' + "." * (width - 2) + ("\n" + "." * width) * (height - 1) + '"""'


def filled(piece, before=ROOM, after=""):
    """A file of just under a megabyte. Any {} in the piece is numbered."""
    count = (MEGABYTE - 100) // len(piece.replace("{}", "000000"))
    return before + "".join([piece.replace("{}", f"{index:06}") for index in range(count)]) + after


CASES = {
    "the largest map": (lambda: square(32, 32), ""),
    "too wide": (lambda: square(33, 32), ":2:33: the map is too large: 33 x 32"),
    "too high": (lambda: square(32, 33), ":34:1: the map is too large: 32 x 33"),
    "a huge map": (lambda: square(1000, 1000), "too large: 1,000 x 1,000"),
    "the largest file": (lambda: ROOM.ljust(MEGABYTE, "#"), ""),
    "a byte more": (lambda: ROOM.ljust(MEGABYTE + 1, "#"), "the limit is 1 MB"),
    "too many actions": (lambda: ROOM + 'solution = "W10000001"', "the limit is 10,000,000 actions"),
    "a huge count": (lambda: filled("9", ROOM + 'solution = "W', '"'), "the limit is 10,000,000 actions"),
    "wrong moves throughout": (lambda: filled("W9999 ? ", ROOM + 'solution = "', '"'), "'?' is not a move"),
    "wrong moves after long ones": (
        lambda: ROOM + 'solution = "' + "W9999999 ? " * 30 + '"',
        "'?' is not a move",
    ),
    "unknown keys throughout": (lambda: filled("nam{} = 1\n"), "too many to list"),
    "wrong powers throughout": (lambda: filled("{ }, ", ROOM + "powers = [", "]"), "too many to list"),
    "too many powers": (lambda: filled('[[powers]]\nkind="arrow"\nhearts=0\n'), "the limit is 32"),
    "deep lists": (lambda: filled("[", "map = "), "nested too deeply"),
    "deep lists in a small file": (lambda: "map = " + "[" * 2000, ":1:23: this is nested too deeply"),
    "deep tables": (lambda: filled("{a=", "map = "), "nested too deeply"),
    "a deep key": (lambda: filled("a.", ROOM, "a = 1"), ":2:1: this is nested too deeply"),
    "a deep header": (lambda: filled("'a' . ", ROOM + "[", "a]"), "nested too deeply"),
    "a huge integer": (lambda: filled("9", ROOM + "door = "), ":2:8: this number is too long"),
    "a huge negative integer": (lambda: filled("9", ROOM + "door = -"), ":2:8: this number is too long"),
    "a huge hexadecimal": (lambda: filled("f", ROOM + "door = 0x"), ":2:8: "),
    "unclosed strings": (lambda: filled('\\"""', 'map = """'), "this is not TOML"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_room_at_or_past_a_limit(case, tmp_path):
    make, refusal = CASES[case]
    (tmp_path / "a.toml").write_text(make())
    done = capped("check", tmp_path / "a.toml")
    assert done.returncode == (1 if refusal else 0)
    assert refusal in done.stderr


def test_a_pack_full_of_mistakes(tmp_path):
    (tmp_path / "room.toml").write_text(ROOM)
    (tmp_path / "pack.toml").write_text(filled('"room{}",', "[[floors]]\nrooms = [", "]"))
    assert "too many to list" in capped("check", tmp_path).stderr


def test_an_endless_file():
    assert "the limit is 1 MB" in capped("check", "/dev/zero").stderr


def test_the_longest_list_of_moves(tmp_path):
    (tmp_path / "a.toml").write_text(ROOM)
    assert '"won"' in capped("run", tmp_path / "a.toml", "--json", "--moves", "R2 U W9999997").stdout


def test_a_code_that_unpacks_to_megabytes():
    packed = zlib.compress(b" " * 9 * MEGABYTE, 9, -15)
    code = "lolo1:" + base64.b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")
    assert "unpacks to too much" in capped("run", code).stderr
