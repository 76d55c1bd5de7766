"""`lolo shrink`: cut a replay down to the fewest moves that end the same way."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from time import perf_counter

from lolo.cli.console import FINE, OUT_OF_TIME, complain, say, say_json
from lolo.cli.recording import check_recording, write_recording
from lolo.cli.searching import add_seconds, progress_bar
from lolo.files.mistakes import plural
from lolo.files.replay.games import notation_of
from lolo.files.replay.reading import load_replay
from lolo.rules.moves import format_moves
from lolo.testing.shrink import shrink


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("replay", metavar="REPLAY", help="a .replay.toml file")
    parser.add_argument("-o", "--output", metavar="FILE", help="record the short game as NAME.replay.toml")
    add_seconds(parser, 8, "the most time to take, not counting -o")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: Namespace) -> int:
    deadline = perf_counter() + arguments.seconds
    replay = load_replay(arguments.replay)
    if arguments.output:
        check_recording(arguments.output, [arguments.replay, replay.room_file])
    with progress_bar("Shrinking", arguments.seconds, "actions") as progress:
        actions, outcome, cause, victim, finished = shrink(
            replay.start(), replay.actions, deadline - perf_counter(), progress
        )
    if outcome is None:
        complain("Time ran out before the game had been played once; give it more --seconds.")
        return OUT_OF_TIME
    if arguments.output:
        write_recording(arguments.output, replay.room, actions, replay.room_file)
    before, after, moves = len(replay.actions), len(actions), format_moves(actions)
    if arguments.json:
        counts: dict[str, object] = {"actions_before": before, "actions": after}
        counts |= {"victim": victim} if notation_of(replay.room).has_lala else {}
        say_json({"outcome": outcome, "cause": cause, "moves": moves, **counts, "finished": finished})
        return FINE
    how = f" ({cause}{f', {victim}' * bool(victim)})" * bool(cause)
    say(f"Shrunk {plural(before, 'action')} to {after:,}: {outcome}{how}.", "green")
    if moves:
        say(moves)
    if outcome == "playing":
        complain("This game ends in neither a win nor a death, so it needs no moves at all.")
    if not finished:
        complain("Time ran out; more --seconds may find fewer.")
    return FINE
