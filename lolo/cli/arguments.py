"""Arguments that several commands take."""

from __future__ import annotations

from argparse import ArgumentParser
from pathlib import Path

from lolo.files.built_in import real_path
from lolo.files.mistakes import FileError, Mistake
from lolo.files.room.sources import is_share_code
from lolo.files.toml.reading import moves_errors
from lolo.rules.moves import MovesError, parse_moves


def add_room_or_replay(parser: ArgumentParser) -> None:
    """Pass `arguments.room` to `lolo.files.replay.opening.load_opening`."""
    parser.add_argument(
        "room",
        metavar="ROOM",
        help="a room's file or share code, a labyrinth, or a replay to go on from its end",
    )


def add_enter(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--enter",
        metavar="SIDE",
        help="start a single room at its door on that side: up, down, left or right",
    )


def room_path(argument: str) -> Path | None:
    """The file or folder that a ROOM or a PACK names, or None for a share code."""
    return None if is_share_code(argument) else Path(real_path(argument))


def read_actions(moves: str, option: str, has_lala: bool = True, can_travel: bool = False) -> str:
    """Moves from the command line, spelt out as actions. Mistakes are located in the option's value."""
    try:
        return parse_moves(moves, has_lala, can_travel)
    except MovesError:
        from lolo.files.toml.positions import lines_and_columns

        errors = moves_errors(moves, has_lala, can_travel)
        places = lines_and_columns(moves, [error.offset for error in errors])
        raise FileError(
            Mistake(option, *place, error.message) for error, place in zip(errors, places, strict=True)
        ) from None
