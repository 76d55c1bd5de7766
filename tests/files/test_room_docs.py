"""docs/rooms.md and docs/commands.md say what the code does."""

import re

import lolo
from lolo.cli.main import COMMANDS
from lolo.files.room.flaws import MAX_POWERS
from lolo.files.room.reading import ROOM_KEYS
from lolo.files.room.share_code import MAX_CODE_LENGTH
from lolo.files.toml.reading import MAX_MISTAKES
from lolo.rules.moves import MAX_ACTIONS
from lolo.rules.room import MAX_SIDE
from tests.doc_examples import DOCS, follow
from tools.make_symbol_table import with_symbols

ROOMS = (DOCS / "rooms.md").read_text(encoding="utf-8")
COMMANDS_PAGE = (DOCS / "commands.md").read_text(encoding="utf-8")


def test_the_examples_of_rooms(tmp_path):
    assert follow(DOCS / "rooms.md", tmp_path)
    pack = lolo.load_pack(tmp_path, unlisted=False)
    assert [pack.load(room).name for room in pack.rooms] == ["Ledge", "ferry"]


def test_the_examples_of_labyrinths(tmp_path):
    assert follow(DOCS / "labyrinths.md", tmp_path) == 2


def test_the_examples_of_commands(tmp_path):
    assert follow(DOCS / "commands.md", tmp_path)


def test_the_symbol_table_is_the_registry():
    assert with_symbols(ROOMS) == ROOMS, "run: python -m tools.make_symbol_table"


def test_every_key_and_limit_is_listed():
    assert [key for key in ROOM_KEYS if f"\n| `{key}` |" not in ROOMS] == []
    limits = (MAX_SIDE, MAX_POWERS, MAX_ACTIONS, MAX_CODE_LENGTH, MAX_MISTAKES)
    assert [limit for limit in limits if f"| {limit:,} " not in ROOMS.partition("## Limits")[2]] == []


def test_every_command_and_public_name_is_listed():
    assert [name for name in COMMANDS if f"| `lolo {name}" not in COMMANDS_PAGE] == []
    assert [name for name in lolo.__all__ if not re.search(rf"`{name}[`(]", COMMANDS_PAGE)] == []
