"""What the player's saves hold, and their TOML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import tomli_w

from lolo.files.saves.names import storable
from lolo.files.saves.store import FORMAT, DamagedError, SaveFormat, Table, field
from lolo.rules.moves import MAX_ACTIONS, format_moves, parse_moves


class Win(NamedTuple):
    """A winning game and its score. Better wins sort first."""

    steps: int
    waits: int
    moves: str


class WinKey(NamedTuple):
    """What a win was made in. Only wins of one key compete, so an edit or a new rule discards none."""

    room: str
    layout: str
    rules: int


Wins = Mapping[WinKey, Win]

FIRST_RULES = 1  # of a save that names no version of the rules


class UnfinishedGame(NamedTuple):
    """The actions of each try at a room (a restart begins the next), and how far into which try it is."""

    layout: str = ""
    tries: tuple[str, ...] = ()
    current: int = 0
    done: int = 0
    sequels: tuple[tuple[int, int], ...] = ()  # the try and place of each move that goes on with a click
    rules: int = FIRST_RULES


class HintRecord(NamedTuple):
    """The rooms of a pack in which hints were taken. A win that it says nothing of had none."""

    since_last_win: frozenset[str] = frozenset()
    in_every_win: frozenset[str] = frozenset()


class RoomRecord(NamedTuple):
    """What a room is known by once its file has another name."""

    title: str
    layout: str


class PackRecord(NamedTuple):
    """The pack that some progress belongs to: every folder that it has been in, and how it last looked."""

    folders: tuple[str, ...] = ()
    name: str = ""
    rooms: Mapping[str, RoomRecord] = {}


class PlayerRecord(NamedTuple):
    """The lessons that the player has learned, and the room that they were last in."""

    learned: frozenset[str] = frozenset()
    pack: str = ""
    room: str = ""


def best_wins(ours: Wins, theirs: Wins) -> Wins:
    return {**ours, **{key: min(win, ours.get(key, win)) for key, win in theirs.items()}}


def save_text(**table: object) -> str:
    return tomli_w.dumps({"format": FORMAT, **table})


def strings(table: Table, key: str) -> list[str]:
    return [field({key: each}, key, str) for each in field(table, key, list, [])]


def format_sequels(places: Iterable[int]) -> str:
    """Rising numbers as runs, such as "3-9 14-14"."""
    runs: list[list[int]] = []
    for place in places:
        if runs and runs[-1][1] == place - 1:
            runs[-1][1] = place
        else:
            runs.append([place, place])
    return " ".join([f"{first}-{last}" for first, last in runs])


def parse_sequels(text: str, actions: int) -> list[int]:
    """The places among so many actions. They only group moves for undo, so nonsense is passed over."""
    places: list[int] = []
    for first, last in re.findall(r"\b([0-9]{1,9})-([0-9]{1,9})\b", text):
        places += range(max(int(first), places[-1] + 1 if places else 1), min(int(last) + 1, actions))
    return places


def _read_wins(text: str, table: Table) -> Wins:
    wins = {}
    for entry in field(table, "wins", list):
        moves = field(entry, "moves", str)
        if not re.fullmatch(r"(?:[UDLRSPWT(|)](?:[1-9][0-9]{0,6})? ?)*+", moves):
            raise DamagedError("a win has moves that cannot be played")
        rules = field(entry, "rules", int, FIRST_RULES)
        key = WinKey(field(entry, "room", str), field(entry, "layout", str), rules)
        wins[key] = Win(field(entry, "steps", int), field(entry, "waits", int), moves)
    return wins


def _write_wins(wins: Wins) -> str:
    return save_text(wins=[{**key._asdict(), **win._asdict()} for key, win in sorted(wins.items())])


def _read_unfinished(text: str, table: Table) -> UnfinishedGame:
    tries, actions = [], 0
    for moves in strings(table, "tries"):
        tries.append(parse_moves(moves))
        actions += len(tries[-1])
        if actions > MAX_ACTIONS:
            raise DamagedError(f"it has more than {MAX_ACTIONS:,} actions")
    layout, rules = field(table, "layout", str), field(table, "rules", int, FIRST_RULES)
    current, done = field(table, "current", int), field(table, "done", int)
    sequels = tuple(
        (number, place)
        for number, (runs, tried) in enumerate(zip(strings(table, "clicks"), tries, strict=False))
        for place in parse_sequels(runs, len(tried))
    )
    return UnfinishedGame(layout, tuple(tries), current, done, sequels, rules)


def _write_unfinished(unfinished: UnfinishedGame) -> str:
    table = unfinished._asdict() | {"tries": [format_moves(actions) for actions in unfinished.tries]}
    del table["sequels"]
    if unfinished.sequels:  # earlier releases pass over this key, so the format is still 1
        places: list[list[int]] = [[] for _ in unfinished.tries]
        for number, place in unfinished.sequels:
            places[number].append(place)
        table["clicks"] = list(map(format_sequels, places))
    return save_text(**table)


def _read_hints(text: str, table: Table) -> HintRecord:
    return HintRecord(*(frozenset(strings(table, key)) for key in HintRecord._fields))


def _write_hints(hints: HintRecord) -> str:
    return save_text(**{key: sorted(rooms) for key, rooms in hints._asdict().items()})


def _read_pack(text: str, table: Table) -> PackRecord:
    rooms = {
        field(entry, "room", str): RoomRecord(field(entry, "title", str), field(entry, "layout", str))
        for entry in field(table, "rooms", list)
    }
    return PackRecord(tuple(strings(table, "folders")), field(table, "name", str), rooms)


def _write_pack(pack: PackRecord) -> str:
    rooms = [{"room": name, **room._asdict()} for name, room in pack.rooms.items()]
    return save_text(folders=pack.folders, name=pack.name, rooms=rooms)


def _read_player(text: str, table: Table) -> PlayerRecord:
    return PlayerRecord(
        frozenset(strings(table, "learned")), field(table, "pack", str), field(table, "room", str)
    )


def _write_player(player: PlayerRecord) -> str:
    return save_text(learned=sorted(player.learned), pack=storable(player.pack), room=storable(player.room))


WINS: SaveFormat[Wins] = SaveFormat({}, _read_wins, _write_wins, best_wins)
UNFINISHED_GAME = SaveFormat(UnfinishedGame(), _read_unfinished, _write_unfinished)
HINTS = SaveFormat(HintRecord(), _read_hints, _write_hints)
PACK = SaveFormat(PackRecord(), _read_pack, _write_pack)
PLAYER = SaveFormat(PlayerRecord(), _read_player, _write_player)
