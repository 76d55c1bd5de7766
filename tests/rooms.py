"""The one way for a test to make a room from a string, and the maps that many tests use."""

import lolo
from lolo.files.room.reading import read_draft

HALF_COVER = ". H . . C\nM T . . .\n. . E . .\nT . . . @"
HALF_COVER_WIN = "L4 U R2 U5 L4 R6 L4 U"


def room_text(drawing, more=""):
    """A room's file. The map's rows are parted by line ends or `/`, and `more` is any further TOML."""
    rows = drawing.strip("\n").replace("/", "\n")
    return f'map = """\n{rows}\n"""\n{more}\n'


def sketch(drawing, more=""):
    return lolo.read_room(room_text(drawing, more), "sketch.toml")


def unfinished(drawing, more=""):
    """A room that need not be playable, as the editor may hold."""
    return read_draft(room_text(drawing, more))[0]


def facing(kind, way="right", symbol="1"):
    """A legend for one piece that faces some way."""
    return f'\n[legend]\n{symbol} = {{ kind = "{kind}", facing = "{way}" }}'
