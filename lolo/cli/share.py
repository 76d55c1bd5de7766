"""`lolo share`: a room as a short code, or a pack as one zip."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lolo.cli.arguments import room_path
from lolo.cli.console import FINE, CommandError, say, say_file
from lolo.files.mistakes import plural, printable
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.room.share_code import share_code
from lolo.files.room.sources import load_room
from lolo.files.room.writing import room_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", metavar="ROOM|PACK", help="a room's file or share code, or a pack")
    parser.add_argument("-o", "--output", metavar="NAME.zip", help="the zip to make of a pack")
    parser.add_argument("--no-solution", action="store_true", help="leave stored solutions out")
    parser.add_argument(
        "--toml", action="store_true", help="print the room as a file instead, to unpack a code"
    )


def run(arguments: Namespace) -> int:
    path = room_path(arguments.source)
    if path is not None and is_pack(path):
        _share_pack(path, arguments)
    else:
        _share_room(arguments)
    return FINE


def _share_room(arguments: Namespace) -> None:
    room = load_room(arguments.source)
    if arguments.output is not None:
        raise CommandError("-o is for a pack; a room is shared as a code, so leave -o out or name a folder")
    if arguments.no_solution:
        room = room.without_solutions()
    if arguments.toml:
        say_file(room_text(room))
    else:
        say(share_code(room))


def _share_pack(path: Path, arguments: Namespace) -> None:
    # Slow to import, and a room's code needs neither.
    from lolo.files.pack.zipping import save_zip
    from lolo.picture.atlas import themes

    if arguments.toml:
        raise CommandError("--toml prints one room; a pack is shared as a zip, with -o NAME.zip")
    if arguments.output is None:
        raise CommandError("a pack is shared as a zip; name one with -o NAME.zip")
    pack = load_pack(path, themes())
    save_zip(pack, arguments.output, solutions=not arguments.no_solution)
    solutions = "without solutions" if arguments.no_solution else "with any stored solutions"
    say(f"Wrote {printable(arguments.output)}: {plural(len(pack.rooms), 'room')}, {solutions}.")
