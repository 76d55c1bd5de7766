"""What the player's saves hold of a labyrinth, and their TOML."""

from __future__ import annotations

from typing import NamedTuple

from lolo.files.saves.formats import FIRST_RULES, Win, save_text, strings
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
    return UnfinishedJourney(tuple(visits["visits"]), done, cleared, tuple(visits["cut_off"]), rules)


def _write_journey(journey: UnfinishedJourney) -> str:
    def entries(visits: tuple[Visit, ...]) -> list[dict[str, str]]:
        return [
            {"room": room, "side": side, "layout": layout, "moves": format_moves(actions)}
            for room, side, layout, actions in visits
        ]

    return save_text(
        **journey._asdict() | {"visits": entries(journey.visits), "cut_off": entries(journey.cut_off)}
    )


def _read_win(text: str, table: Table) -> tuple[Win, ...]:
    wins = tuple(
        Win(field(entry, "steps", int), field(entry, "waits", int), field(entry, "moves", str))
        for entry in field(table, "wins", list)
    )
    for win in wins:
        parse_moves(win.moves, has_lala=False, can_travel=True)
    return wins


def best_of(ours: tuple[Win, ...], theirs: tuple[Win, ...]) -> tuple[Win, ...]:
    return tuple(sorted(ours + theirs)[:1])


JOURNEY = SaveFormat(UnfinishedJourney(), _read_journey, _write_journey)
JOURNEY_WIN: SaveFormat[tuple[Win, ...]] = SaveFormat(
    (), _read_win, lambda wins: save_text(wins=[win._asdict() for win in wins]), best_of
)
"""The best win, or none."""
