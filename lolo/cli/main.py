"""The `lolo` command: finds the module for a subcommand, and turns what goes wrong into a message.

A command is a line in COMMANDS, and a module of that name here with `add_arguments(parser)` and
`run(arguments) -> int`. Only the chosen one is imported.
"""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from lolo.cli.console import FINE, UNUSABLE, CommandError, complain, say
from lolo.files.mistakes import FileError, did_you_mean, printable, quote
from lolo.files.text import reason
from lolo.rules.moves import MovesError

# What each does, and an example of its arguments.
COMMANDS = {
    "play": ("play a room or a pack at once", "room.toml"),
    "edit": ("draw a room in the editor", "room.toml"),
    "check": ("report every mistake in rooms and packs, and play their solutions", "my-pack/"),
    "run": ("play moves, and print the room and its summary", 'room.toml --moves "L4 U"'),
    "solve": ("search for moves that win a room", "room.toml --seconds 30"),
    "review": ("report on the design of rooms", "my-pack/"),
    "verify": ("check that replays still end as they expect", "tests/ --junit report.xml"),
    "shrink": (
        "cut a replay down to the fewest moves that end the same way",
        "game.replay.toml -o short.replay.toml",
    ),
    "watch": ("show a replay, to pause, seek or take over", "game.replay.toml"),
    "render": ("draw a room or a replay as a PNG or a GIF", "room.toml -o room.png --gaze"),
    "share": ("print a short code that holds a room, or make a zip of a pack", "my-pack/ -o my-pack.zip"),
    "schema": ("print the JSON Schema of rooms, for text editors", "> room.schema.json"),
}
# What a shell reports for a program that these signals end.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    # A program started with no console has no streams.
    sys.stdout, sys.stderr = sys.stdout or io.TextIOWrapper(io.BytesIO()), sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
    try:
        status = _run_reporting(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RuntimeError as error:
        # Python 3.11 wraps a Ctrl-C that lands while a class is being made.
        if isinstance(error.__cause__, KeyboardInterrupt):
            return _INTERRUPTED
        raise
    except OSError as error:
        # Python flushes again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        complain(f"lolo: cannot write the result: {reason(error)}")
        return UNUSABLE
    return status


def _run_reporting(words: list[str]) -> int:
    try:
        return _run(words)
    except SystemExit as stop:  # from argparse, after help or a usage error
        if not isinstance(stop.code, int):
            raise
        return stop.code
    except BrokenPipeError:
        raise
    except FileError as error:
        complain(error)
    except (CommandError, MovesError) as error:
        complain(f"lolo: {printable(str(error))}")
    except OSError as error:
        about = f"{printable(str(error.filename))}: " if error.filename else ""
        complain(f"lolo: {about}{reason(error)}")
    return UNUSABLE


def _run(words: list[str]) -> int:
    name, *rest = words or ["play"]
    if name == "help":
        return _run([*rest[:1], "--help"])
    if name in ("-h", "--help"):
        say(overview())
        return FINE
    if name in ("-V", "--version"):
        say(_version())
        return FINE
    if name not in COMMANDS:
        raise CommandError(_unknown(name))
    summary, example = COMMANDS[name]
    parser = _Parser(
        prog=f"lolo {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"example:\n  lolo {name} {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    command = import_module(f"lolo.cli.{name}")
    command.add_arguments(parser)
    status: int = command.run(
        parser.parse_intermixed_args(rest) if "--" not in rest else parser.parse_args(rest)
    )
    return status


def _version() -> str:
    from importlib.machinery import EXTENSION_SUFFIXES
    from importlib.metadata import version

    from lolo.rules import state

    is_compiled = state.__file__.endswith(tuple(EXTENSION_SUFFIXES))
    build = "compiled" if is_compiled else "not compiled, so hints and the solver are slower"
    return f"lolo {version('lolo')} ({build})"


def _unknown(name: str) -> str:
    from lolo.files.built_in import real_path
    from lolo.files.room.sources import is_share_code

    if is_share_code(name) or os.access(real_path(name), os.F_OK):
        return f"a command comes first; to play {quote(name)}, put 'play' before it"
    if name.startswith("-"):
        return f"unknown option {quote(name)}{did_you_mean(name, ['--help', '--version'])}"
    return f"unknown command {quote(name)}{did_you_mean(name, COMMANDS)}"


def overview() -> str:
    commands = [
        f"  {name:8}{summary}\n{'':12}lolo {name} {example}" for name, (summary, example) in COMMANDS.items()
    ]
    return "\n".join(
        [
            "usage: lolo [COMMAND ...] [--help] [--version]",
            "",
            "A puzzle game of hearts, emerald framers and Medusa's gaze.",
            "With no command, it opens at its title screen.",
            "",
            "commands:",
            *commands,
            "",
            "A share code works wherever a room does, and the name of a built-in pack wherever a pack does.",
            "'lolo COMMAND --help' tells more.",
        ]
    )
