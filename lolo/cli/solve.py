"""`lolo solve`: find moves that win, or prove that none do."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from time import perf_counter

from lolo.api import solve
from lolo.cli.arguments import add_enter, add_room_or_replay, read_actions
from lolo.cli.console import FAILED, FINE, OUT_OF_TIME, CommandError, complain, say, say_json
from lolo.cli.searching import add_seconds, progress_bar
from lolo.files.mistakes import plural, printable
from lolo.files.replay.games import notation_of
from lolo.files.replay.opening import load_opening
from lolo.files.room.sources import load_room
from lolo.rules.doors import SIDES
from lolo.rules.moves import format_moves, parse_moves
from lolo.rules.room import Room
from lolo.solver.deadline import run_until
from lolo.solver.solve import Result

_STATUS = {"solved": FINE, "unsolvable": FAILED, "unknown": OUT_OF_TIME}
_LEAST_SECONDS = 0.001
_SECONDS_TO_SAVE = 0.1  # so that a win found at the last moment is not lost


def add_arguments(parser: ArgumentParser) -> None:
    add_room_or_replay(parser)
    add_enter(parser)
    parser.add_argument("--from", dest="opening", metavar="MOVES", default="", help="solve after these moves")
    add_seconds(parser, 10, "the most time to take")
    parser.add_argument(
        "--shortest", action="store_true", help="use the time to find the win with the fewest steps"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--save",
        action="store_true",
        help="store the moves as the room's solution, unless it has one that wins",
    )
    parser.add_argument("--force", action="store_true", help="with --save, replace even a solution that wins")


def run(arguments: Namespace) -> int:
    deadline = perf_counter() + arguments.seconds
    if arguments.force and not arguments.save:
        raise CommandError("--force goes with --save")
    room, opening, room_file = load_opening(arguments.room, arguments.enter)
    opening += read_actions(arguments.opening, "--from", *notation_of(room))
    if not isinstance(room, Room) and (arguments.save or arguments.shortest):
        raise CommandError("--save and --shortest are for a single room; name one, with --enter SIDE")
    path = None if room_file is None else Path(room_file)
    if arguments.save and path is None:
        raise CommandError("--save needs a room's file, not a share code, a built-in room or one in a replay")
    with progress_bar("Solving", arguments.seconds) as progress:
        result = solve(
            room,
            max(deadline - perf_counter(), _LEAST_SECONDS),
            opening,
            progress=progress,
            shortest=arguments.shortest,
        )
    if arguments.json:
        say_json(
            result._asdict()
            | {"seconds": round(result.seconds, 3), "attempt": result.attempt and result.attempt._asdict()}
        )
    else:
        _show(result, arguments.shortest, isinstance(room, Room))
    if arguments.save and isinstance(room, Room) and path is not None and result.moves is not None:
        moves = format_moves(opening + parse_moves(result.moves))
        _save(path, room, moves, arguments.force, max(deadline, perf_counter() + _SECONDS_TO_SAVE))
    return _STATUS[result.verdict]


def _show(result: Result, shortest: bool, is_room: bool) -> None:
    search = f"{result.states:,} states, {result.seconds:.2f} s"
    if result.verdict == "solved":
        proof = "proved shortest" if result.proved_shortest else "not proved shortest"
        length = f" in {plural(result.steps or 0, 'step')}, {proof}" if shortest else ""
        say(f"solved{length} ({search})", "green")
        say(result.moves or "It is already won.")
    elif result.verdict == "unsolvable":
        say(f"unsolvable: {result.reason} ({search})", "red")
    else:
        help_it = "an opening with --from" if is_room else "a stored win for each hard room"
        say(f"unknown: time ran out ({search}); give it more --seconds, or {help_it}", "yellow")
    if result.attempt is not None:
        say(result.attempt.words + (f" Its moves: {result.attempt.moves}" if result.attempt.moves else ""))


def _save(path: Path, searched: Room, moves: str, force: bool, deadline: float) -> None:
    from lolo.files.room.saving import save_room  # most runs save nothing

    name = printable(str(path))
    saved = load_room(path)  # again, so that an edit made during the search is kept
    side = None if searched.entrance is None else SIDES[searched.entrance[0]]
    try:
        room = saved.entered(side)
    except ValueError as error:
        raise CommandError(f"{path} changed during the search: {error}") from None
    if room != searched and not ((end := run_until(deadline, room, moves)) and end.won):
        raise CommandError(f"{path} changed during the search, so the solution was not saved")
    if not force and ((stored := run_until(deadline, room, room.solution)) is None or stored.won):
        why = "there was no time left to play it" if stored is None else "it still wins"
        complain(f"Kept the solution in {name}, since {why}; --force replaces it.")
        return
    save_room(path, saved.with_solution(moves, side))
    complain(f"Saved the solution in {name}.")
