"""`lolo schema`: the JSON Schema of rooms."""

import json
from argparse import ArgumentParser, Namespace

from lolo.cli.console import FINE, say
from lolo.files.room.schema import room_schema


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(arguments: Namespace) -> int:
    say(json.dumps(room_schema(), indent=2))
    return FINE
