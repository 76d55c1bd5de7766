"""Every piece against everything that can meet it, and the timers that show only as events."""

import pytest

from lolo.rules.events import Happening
from lolo.rules.geometry import RIGHT
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import Room
from lolo.rules.state import run, start

COLUMNS = ("lolo", "monster", "framer", "egg", "gaze", "fire", "shot")
# y: it gets by. n: it does not. -: a replay beside this file shows what happens instead.
TABLE = {
    ".": "yyyyyyy",
    "=": "yyyyyyy",
    "-": "yyyyyyy",
    "X": "yyyyyyy",
    "O": "yyyyyyy",
    "#": "nnnnnnn",
    "T": "nnnnyyn",
    "~": "nnn-yyy",
    "%": "nnnnyyy",
    ":": "yyyyyyy",
    "*": "ynyyyyy",
    ">": "yyyyyyy",
    "<": "nyyyyyy",
    "H": "ynnnn-n",
    "+": "ynnnn-n",
    "C": "ynnnyyy",
    "E": "-nnnnnn",
    "S": "nnnnnnn",
}


def room(*rows):
    """Monsters face right. These rooms need no chest."""
    tiles = [[SYMBOLS[symbol] for symbol in row] for row in rows]
    return Room(tuple(tuple(t.with_thing(t.thing, RIGHT) if t.thing else t for t in row) for row in tiles))


def gets_by(mover, piece):
    if mover == "lolo":
        return run(room(f"@{piece}."), "R4").summary()["lolo"] == [2, 0]
    if mover == "monster":
        return run(room(f"D{piece}..", "####", "...@"), "W32").summary()["monsters"][0]["at"] == [2, 0]
    if mover == "framer":
        return run(room(f"@E{piece}.."), "R2").summary()["framers"][0] == [2, 0]
    if mover == "egg":
        return run(room(f"@+S{piece}.."), "R2 S R2").summary()["monsters"][0]["at"] == [3, 0]
    if mover == "gaze":
        return run(room(f"M{piece}.@")).outcome == "dead"
    if mover == "fire":
        return run(room(f"G.{piece}.@"), "W60").outcome == "dead"
    return run(room(f"@+.{piece}S"), "R2 S W30").summary()["monsters"][-1]["state"] == "egg"


@pytest.mark.parametrize(
    ("piece", "mover", "passes"),
    [
        (piece, mover, mark == "y")
        for piece, marks in TABLE.items()
        for mover, mark in zip(COLUMNS, marks, strict=True)
        if mark != "-"
    ],
)
def test_what_gets_by_a_piece(piece, mover, passes):
    assert gets_by(mover, piece) == passes


def test_an_egg_cracks_120_ticks_before_it_hatches():
    state = start(room("@+S."))
    state.events = []
    state.play("RRS" + "W" * 400)
    ticks = {event.what: event.tick for event in state.events}
    assert [ticks[what] for what in (Happening.EGGED, Happening.EGG_CRACKED, Happening.HATCHED)] == [
        17,
        257,
        377,
    ]
