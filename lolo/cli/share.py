"""`lolo share`: a room as a short code."""

from argparse import ArgumentParser, Namespace

from lolo.cli.arguments import add_room
from lolo.cli.console import FINE, say, say_file
from lolo.files.room.share_code import share_code
from lolo.files.room.sources import load_room
from lolo.files.room.writing import room_text


def add_arguments(parser: ArgumentParser) -> None:
    add_room(parser)
    parser.add_argument("--no-solution", action="store_true", help="leave the stored solution out")
    parser.add_argument(
        "--toml", action="store_true", help="print the room as a file instead, to unpack a code"
    )


def run(arguments: Namespace) -> int:
    room = load_room(arguments.room)
    if arguments.no_solution:
        room = room._replace(solution="")
    if arguments.toml:
        say_file(room_text(room))
    else:
        say(share_code(room))
    return FINE
