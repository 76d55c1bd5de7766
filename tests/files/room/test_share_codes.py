"""Share codes hold a whole room, survive being sent, and refuse damage."""

import textwrap
from random import Random

import pytest

import lolo
from lolo.files.room.share_code import room_from_code
from tests.paths import SAMPLES
from tests.random_rooms import random_room

ROOM = lolo.load_room(SAMPLES / "room-1.toml")
CODE = (SAMPLES / "share-code-1.txt").read_text().strip()


def test_the_version_1_sample_opens():
    assert lolo.load_room(CODE) == ROOM


@pytest.mark.parametrize("seed", range(10))
def test_a_code_holds_the_whole_room_in_one_plain_word(seed):
    room = random_room(seed, sides=(2, 32), rough=0.6, crowded=0.6)._replace(hint="😀\n", solution="R2 # on")
    code = lolo.share_code(room)
    assert code.isascii()
    assert code.removeprefix("lolo1:").isalnum()
    assert lolo.load_room(code) == room


@pytest.mark.parametrize(
    "sent",
    [
        "\r\n".join(textwrap.wrap(CODE, 40)),
        textwrap.indent(textwrap.fill(CODE, 60), "> > "),
        CODE.upper(),
        f'  "{CODE}"\n',
        f"```\n{CODE}\n```",
        f"{CODE}.",
    ],
)
def test_a_code_survives_mail_and_chat(sent):
    assert lolo.load_room(sent) == ROOM


def test_any_wrong_missing_or_extra_letter_is_refused():
    for at in range(len("lolo1:"), len(CODE)):
        other = "b" if CODE[at] == "a" else "a"
        for damaged in (CODE[:at], CODE[:at] + other + CODE[at + 1 :], CODE[:at] + other + CODE[at:]):
            with pytest.raises(lolo.RoomError, match="damaged"):
                room_from_code(damaged)


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("hello", "not a share code"),
        (CODE.replace("lolo1", "lolo2"), "upgrade Lolo"),
        (CODE + "é", "damaged"),
        (CODE + "a" * 16_000, "too long"),
    ],
)
def test_a_refusal_says_why(code, why):
    with pytest.raises(lolo.RoomError, match=why):
        room_from_code(code)


@pytest.mark.parametrize("hint", ["a" * 70_000, Random(1).randbytes(12_000).hex()], ids=["long", "dense"])
def test_no_code_is_made_that_could_not_be_read(hint):
    with pytest.raises(lolo.RoomError, match="too much text"):
        lolo.share_code(ROOM._replace(hint=hint))
