"""Carries a game over into a labyrinth that has been edited, by playing again each visit that still works.

The result is an ordinary list of actions, so the game can still be undone, hinted at and replayed.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from contextlib import suppress

from lolo.files.saves.journeys import Visit
from lolo.rules.doors import SIDES
from lolo.rules.labyrinth import Entrance, Journey, Labyrinth
from lolo.rules.moves import TRAVEL, MovesError, parse_moves


def entrance_of(visit: Visit) -> Entrance:
    return visit.room, SIDES.get(visit.side)


def way_to(journey: Journey, entrance: Entrance) -> str:
    """The actions that leave him fresh at an entrance that he has used."""
    is_there = (journey.room, journey.entrance) == entrance and journey.current.tick == 0
    return "" if is_there else journey.travel_to(*entrance)


def play_again(journey: Journey, visits: Iterable[Visit]) -> tuple[str, Journey, tuple[Visit, ...]]:
    """Plays the visits that clear a room or reach a new entrance, in whatever order lets him get to them.

    Returns the actions, the game after them, and the visits that he could not get to.
    """
    actions, left = [], list(dict.fromkeys(visits))
    failed: list[Visit] = []
    while visit := next((each for each in left if entrance_of(each) in journey.entrances), None):
        left.remove(visit)
        later, played = one_visit(journey, visit)
        gains = (len(later.cleared), len(later.entrances)) != (len(journey.cleared), len(journey.entrances))
        if gains and not later.over:
            if len(later.cleared) > len(journey.cleared):  # a walk across this room may work now
                left[:0] = [each for each in failed if each.room == visit.room]
            journey = later
            actions.append(played)
        else:
            failed.append(visit)
    return "".join(actions), journey, tuple(left)


def one_visit(journey: Journey, visit: Visit) -> tuple[Journey, str]:
    """The game after going to a visit's entrance and playing it until he leaves, and those actions."""
    later, way = journey.copy(), way_to(journey, entrance_of(visit))
    later.play(way)
    visits, done = later.visits, 0
    for action in visit.actions:
        if action == TRAVEL or later.over or later.visits != visits:
            break
        later.act(action)
        done += 1
    return later, way + visit.actions[:done]


def stored_wins(labyrinth: Labyrinth, names: Collection[str]) -> list[Visit]:
    """The designer's own wins of some rooms. They can stand in for a player's that an edit has spoilt."""
    visits = []
    for name in names:
        room = labyrinth.rooms[name]
        for side, moves in (*room.solutions, *[("", room.solution)] * (name == labyrinth.start)):
            with suppress(MovesError):
                visits.append(Visit(name, side, "", parse_moves(moves, has_lala=False)))
    return visits
