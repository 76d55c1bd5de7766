"""What the player's saves hold of a labyrinth, and their TOML."""

from __future__ import annotations

from typing import NamedTuple

from lolo.files.saves.formats import FIRST_RULES, Win, format_sequels, parse_sequels, save_text, strings
from lolo.files.saves.store import DamagedError, SaveFormat, Table, field
from lolo.rules.moves import MAX_ACTIONS, format_moves, parse_moves


class Visit(NamedTuple):
    """One stay in a room, from coming in to leaving by a door or by travel."""

    room: str
    side: str  # of the door that he came in by; empty for the start room's `@`
    layout: str  # of the room at the time
    actions: str


class UnfinishedJourney(NamedTuple):
    """A game in a labyrinth. It is kept visit by visit, so that an edit to one room spoils no other."""

    visits: tuple[Visit, ...] = ()  # all their actions, in order, are the game; those past `done` were undone
    done: int = 0
    cleared: tuple[str, ...] = ()
    cut_off: tuple[Visit, ...] = ()  # made in rooms that an edit has put out of his reach for now
    rules: int = FIRST_RULES
    sequels: tuple[int, ...] = ()  # the place of each move that goes on with a click
    hinted: frozenset[str] = frozenset()  # rooms in which he took a hint, or may have
    stood_in: frozenset[str] = frozenset()  # rooms whose moves may be the designer's, after an edit


class MedalRecord(NamedTuple):
    """One medal of one room, with the layout that the room had when it was earned."""

    room: str
    layout: str
    medal: str


def _read_journey(text: str, table: Table) -> UnfinishedJourney:
    visits: dict[str, list[Visit]] = {"visits": [], "cut_off": []}
    total = 0
    for key, found in visits.items():
        for entry in field(table, key, list, []):
            room, side, layout, moves = (
                field(entry, each, str) for each in ("room", "side", "layout", "moves")
            )
            found.append(Visit(room, side, layout, parse_moves(moves, has_lala=False, can_travel=True)))
            total += len(found[-1].actions)
            if total > MAX_ACTIONS:
                raise DamagedError(f"it has more than {MAX_ACTIONS:,} actions")
    done, rules = field(table, "done", int), field(table, "rules", int)
    cleared = tuple(strings(table, "cleared"))
    made, cut_off = tuple(visits["visits"]), tuple(visits["cut_off"])
    sequels = tuple(parse_sequels(field(table, "clicks", str, ""), total))
    hinted, stood_in = (frozenset(strings(table, key)) for key in ("hinted", "stood_in"))
    if "hinted" not in table:  # written by a release that did not record hints
        hinted = frozenset(visit.room for visit in made + cut_off if visit.actions)
    return UnfinishedJourney(made, done, cleared, cut_off, rules, sequels, hinted, stood_in)


def _write_journey(journey: UnfinishedJourney) -> str:
    def entries(visits: tuple[Visit, ...]) -> list[dict[str, str]]:
        return [
            {"room": room, "side": side, "layout": layout, "moves": format_moves(actions)}
            for room, side, layout, actions in visits
        ]

    return save_text(
        done=journey.done,
        cleared=journey.cleared,
        hinted=sorted(journey.hinted),
        stood_in=sorted(journey.stood_in),
        clicks=format_sequels(journey.sequels),
        rules=journey.rules,
        visits=entries(journey.visits),
        cut_off=entries(journey.cut_off),
    )


def _read_medals(text: str, table: Table) -> frozenset[MedalRecord]:
    return frozenset(
        MedalRecord(*(field(entry, key, str) for key in MedalRecord._fields))
        for entry in field(table, "medals", list)
    )


def _write_medals(medals: frozenset[MedalRecord]) -> str:
    return save_text(medals=[each._asdict() for each in sorted(medals)])


def _read_wins(text: str, table: Table) -> frozenset[Win]:
    wins = frozenset(
        Win(field(entry, "steps", int), field(entry, "waits", int), field(entry, "moves", str))
        for entry in field(table, "wins", list)
    )
    for win in wins:
        parse_moves(win.moves, has_lala=False, can_travel=True)
    return wins


def _write_wins(wins: frozenset[Win]) -> str:
    return save_text(wins=[win._asdict() for win in sorted(wins)])


JOURNEY = SaveFormat(UnfinishedJourney(), _read_journey, _write_journey)
JOURNEY_MEDALS: SaveFormat[frozenset[MedalRecord]] = SaveFormat(
    frozenset(), _read_medals, _write_medals, frozenset.union
)
JOURNEY_WINS: SaveFormat[frozenset[Win]] = SaveFormat(frozenset(), _read_wins, _write_wins, frozenset.union)
"""The best win, and any that an edit to the labyrinth has spoilt."""
