"""A monster's life as an egg: hatching, being blasted away, and coming back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from lolo.rules.board import HELD, OCCUPIED
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import square
from lolo.rules.kinds import STOPS_PUSHES

if TYPE_CHECKING:
    from lolo.rules.state import State

HATCH_TICKS: Final = 360
CRACKED_TICKS: Final = 120
RETURN_TICKS: Final = 512
MARKER_TICKS: Final = 64


def enclose(state: State, monster: Monster) -> None:
    monster.form = EGG
    monster.rolling = False
    monster.due = state.tick + HATCH_TICKS
    state.report(Happening.EGGED, monster.x, monster.y)


def incubate(state: State, egg: Monster) -> None:
    if egg.due - state.tick == CRACKED_TICKS:
        state.report(Happening.EGG_CRACKED, egg.x, egg.y)
    elif state.tick >= egg.due and not egg.ticks_left:
        egg.form = HATCHED
        state.report(Happening.HATCHED, egg.x, egg.y)


def quiet_ticks(state: State, monster: Monster) -> int:
    """For how long the timer of an egg, or of a monster that is away, will do nothing."""
    wait = monster.due - state.tick
    return max((wait - CRACKED_TICKS if monster.form == EGG and wait > CRACKED_TICKS else wait) - 1, 0)


def is_quiet(state: State, monster: Monster, ticks: int) -> bool:
    """Whether an egg, or a monster that is away, will do nothing for so many ticks."""
    rests = monster.form == AWAY or (
        monster.form == EGG and (monster.ticks_left == 0 or state.is_pushed(monster))
    )
    return rests and quiet_ticks(state, monster) >= ticks


def remove(state: State, monster: Monster) -> None:
    """Take a monster, its egg or its raft out of the room for good."""
    if monster.form < AWAY:
        state.board.unmark(monster.held, OCCUPIED)
    monster.place(monster.x, monster.y)
    monster.form = GONE
    monster.adrift = False


def send_away(state: State, monster: Monster) -> None:
    remove(state, monster)
    monster.form = AWAY
    monster.due = state.tick + RETURN_TICKS


def return_spot(state: State, monster: Monster) -> tuple[int, int] | None:
    """Where it would come back now: its home, else the first free hole."""
    home = state.setup.monsters[monster.index]
    for x, y in [(home.x, home.y), *state.setup.holes]:
        if not state.board.within(square(x, y)) & (OCCUPIED | STOPS_PUSHES):
            return x, y
    return None


def come_back(state: State, monster: Monster) -> None:
    spot = return_spot(state, monster)
    if spot is None:
        monster.form = GONE
    elif state.hero_in_way(spot[0], spot[1]) is None:
        monster.place(spot[0], spot[1])
        monster.facing = state.setup.monsters[monster.index].facing
        monster.form = HATCHED
        state.board.mark(monster.held, HELD)
        state.report(Happening.RETURNED, monster.x, monster.y)
