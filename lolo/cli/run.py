"""`lolo run`: play moves, and show where they lead."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from lolo.cli.arguments import add_enter, add_room_or_replay, read_actions, room_path
from lolo.cli.console import FINE, say, say_json
from lolo.files.mistakes import plural, printable
from lolo.files.replay.games import notation_of, start_game
from lolo.files.replay.opening import load_opening
from lolo.files.text import MEGABYTE, read_text
from lolo.picture.text import draw_state
from lolo.rules.doors import Door
from lolo.rules.labyrinth import Journey
from lolo.rules.playable import Playable
from lolo.rules.powers.use import is_ready
from lolo.rules.state import State

MAX_MOVES_BYTES = 16 * MEGABYTE


def add_arguments(parser: ArgumentParser) -> None:
    add_room_or_replay(parser)
    moves = parser.add_mutually_exclusive_group()
    moves.add_argument(
        "--moves",
        default="",
        help='U D L R S P W, each with an optional count: "R4 U2 S W30"; with Lala, T and ( | )',
    )
    moves.add_argument("--moves-file", metavar="FILE", help="read the moves from a file")
    add_enter(parser)
    parser.add_argument("--json", action="store_true", help="print only the summary, as JSON")
    parser.add_argument(
        "--trace", action="store_true", help="print a JSON summary after each action, one to a line"
    )
    parser.add_argument("--record", metavar="FILE", help="also write the game as NAME.replay.toml")


def run(arguments: Namespace) -> int:
    room, actions, room_file = load_opening(arguments.room, arguments.enter)
    moves = read_text(arguments.moves_file, MAX_MOVES_BYTES) if arguments.moves_file else arguments.moves
    actions += read_actions(moves, arguments.moves_file or "--moves", *notation_of(room))
    if arguments.record:
        from lolo.cli.recording import check_recording, write_recording  # most runs record nothing

        check_recording(arguments.record, [room_path(arguments.room), room_file, arguments.moves_file])
        write_recording(arguments.record, room, actions, room_file)
    game = start_game(room)
    if arguments.trace:
        _trace(game, actions)
        return FINE
    game.play(actions)
    if arguments.json:
        say_json(game.summary())
    else:
        say(printable(room.name), "bold")
        say(draw_state(game))
        say("\n".join(map(printable, _summary_lines(game.summary()))))
        state = game.current
        if powers := state.room.powers:
            say(f"powers: {', '.join(_power(state, index) for index in range(len(powers)))}")
        if isinstance(game, Journey):
            say(printable(f"doors: {', '.join(_door(game, door) for door in state.room.exits)}"))
    return FINE


def _trace(game: Playable, actions: str) -> None:
    for action in actions:
        if game.over:
            break
        game.act(action)
        if game.current.group is None:  # nothing happens in a group until it is whole
            say_json(game.summary())


def _summary_lines(summary: dict[str, Any]) -> list[str]:
    summary["framers"] = " ".join(map(str, summary["framers"]))
    summary["monsters"] = ", ".join(["{kind} {at} {state}".format(**each) for each in summary["monsters"]])
    if "cleared" in summary:
        summary["cleared"] = ", ".join(summary["cleared"])
    return [f"{key}: {'none' if value in (None, '') else value}" for key, value in summary.items()]


def _door(journey: Journey, door: Door) -> str:
    way = f"{door.side.name} to {journey.labyrinth.neighbour(journey.room, door.side)}"
    if journey.current.is_open(door):
        return f"{way} open"
    wanted = journey.rooms_wanted(door.side)
    return f"{way} locked for {plural(wanted, 'more room')}" if wanted else f"{way} shut"


def _power(state: State, index: int) -> str:
    power = state.room.powers[index]
    if (needed := power.hearts - state.hearts_taken) > 0:
        return f"{power.kind} in {plural(needed, 'heart')}"
    return f"{power.kind} {'ready' if is_ready(state, index) else 'used'}"
