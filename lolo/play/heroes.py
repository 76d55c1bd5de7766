"""Acting as and naming either hero, so that one hero's code serves for both."""

from __future__ import annotations

from lolo.picture.vision import hero_at
from lolo.rules.state import State


def with_turn(state: State, index: int) -> State:
    """A copy in which it is that hero's turn, unless the hero has left."""
    twin = state.copy()
    if len(twin.heroes) == 2:
        twin.hero = twin.heroes[index]
    return twin


def called(state: State, index: int, alone: str) -> str:
    """A hero's name where there are two, and else the word for Lolo `alone`, such as "him"."""
    return hero_at(state, index).name.title() if state.lala else alone
