"""`lolo solve`: find moves that win, or prove that none do."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lolo.cli.arguments import add_room, read_actions, room_path
from lolo.cli.console import FAILED, FINE, OUT_OF_TIME, CommandError, complain, say, say_json
from lolo.cli.searching import add_seconds, progress_bar
from lolo.files.sources import load_room
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.state import run as play
from lolo.solver.solve import Result, solve

_STATUS = {"solved": FINE, "unsolvable": FAILED, "unknown": OUT_OF_TIME}


def add_arguments(parser: ArgumentParser) -> None:
    add_room(parser)
    parser.add_argument("--from", dest="opening", metavar="MOVES", default="", help="solve after these moves")
    add_seconds(parser, 10, "how long to search")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--save", action="store_true", help="store the moves as the room's solution")


def run(arguments: Namespace) -> int:
    room = load_room(arguments.room)
    opening = read_actions(arguments.opening, "--from")
    path = room_path(arguments.room)
    if arguments.save and path is None:
        raise CommandError("--save needs a room's file, not a share code")
    with progress_bar("Solving", arguments.seconds) as progress:
        result = solve(room, arguments.seconds, opening, progress=progress)
    if arguments.json:
        say_json(result._asdict() | {"seconds": round(result.seconds, 3)})
    else:
        _show(result)
    if arguments.save and path is not None and result.moves is not None:
        _save(path, format_moves(opening + parse_moves(result.moves)))
    return _STATUS[result.verdict]


def _show(result: Result) -> None:
    search = f"{result.states:,} states, {result.seconds:.2f} s"
    if result.verdict == "solved":
        say(f"solved ({search})", "green")
        say(result.moves or "It is already won.")
    elif result.verdict == "unsolvable":
        say(f"unsolvable: {result.reason} ({search})", "red")
    else:
        say(f"unknown: time ran out ({search}); give it more --seconds, or an opening with --from", "yellow")


def _save(path: Path, moves: str) -> None:
    from lolo.files.saving import save_room  # most runs save nothing

    room = load_room(path)  # again, so that an edit made during the search is kept
    if not play(room, moves).won:
        raise CommandError(f"{path} changed during the search, so the solution was not saved")
    save_room(path, room._replace(solution=moves))
    complain(f"Saved the solution in {path}.")
