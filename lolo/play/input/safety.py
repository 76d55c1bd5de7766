"""Plays steps on the rules, to learn whether a hero can take them and can stand where they end."""

from __future__ import annotations

from typing import Final, NamedTuple

from lolo.picture.vision import hero_at
from lolo.rules.bodies import HATCHED
from lolo.rules.events import Happening
from lolo.rules.geometry import STEP
from lolo.rules.kinds import Kind
from lolo.rules.registry import KINDS
from lolo.rules.state import State

BREATHING_SPACE: Final = 20
"""A moment is safe if he could stand there for this many ticks."""


class Mishap(NamedTuple):
    """A death, a grip (DRAGGED) or a blocked step (BUMPED), with the hero's corner at (x, y)."""

    how: Happening
    cause: str  # a kind's name, or nothing
    x: int
    y: int
    hero: int


def harm(state: State) -> Mishap | None:
    """The death of either hero, or a monster's grip on the one whose turn it is."""
    if state.death is not None:
        victim = hero_at(state, state.death.victim)
        return Mishap(state.death.how, state.death.cause, victim.x, victim.y, victim.index)
    hero = state.hero
    for monster in state.monsters if state.has_graspers else ():
        if monster.form == HATCHED and monster.species.holds(monster, state, hero):
            return Mishap(Happening.DRAGGED, monster.species.name, hero.x, hero.y, hero.index)
    return None


def held_fast_by(state: State) -> Kind | None:
    """The monster that has hold of the hero whose turn it is, and can drag him no further."""
    grip = harm(state)
    if grip is None or grip.how is not Happening.DRAGGED or not state.hero.is_free:
        return None
    return KINDS[grip.cause] if harm(state.after("W" * STEP)) == grip else None


def try_action(state: State, action: str, may_push: bool = True) -> tuple[State, Mishap | None]:
    """The state after a step or a wait, and what went wrong in it."""
    later = state.copy()
    hero = later.hero
    events = later.events = None if may_push else []
    later.act(action)
    later.events = None
    mishap = harm(later)
    pushed = events and any(event.what is Happening.PUSHED for event in events)
    if mishap is None and action != "W" and (pushed or hero.steps == state.hero.steps):
        stood = state.hero if pushed else hero
        x, y = stood.x + hero.facing.dx * STEP, stood.y + hero.facing.dy * STEP
        mishap = Mishap(Happening.BUMPED, "", x, y, hero.index)
    return later, mishap


def waits_before_step(state: State, action: str, patience: int) -> int | None:
    """How many ticks he must wait until he can take a step, if no more than `patience`."""
    state = state.copy()
    for waits in range(patience + 1):
        if state.after(action).steps != state.steps:
            return waits
        state.act("W")
    return None


def harm_in_standing(state: State) -> Mishap | None:
    """The harm of standing still for BREATHING_SPACE ticks, counting any fire that is by then in flight."""
    later = state.after(f"W{BREATHING_SPACE}")
    if mishap := harm(later):
        return mishap
    tick = later.tick
    while not later.over and any(fire.born <= tick for fire in later.fires):
        later.play("W" * STEP)
    return harm(later) if later.death and later.death.how is Happening.SCORCHED else None


class Trial(NamedTuple):
    """How many of some actions he should take, and why no more."""

    taken: int
    mishap: Mishap | None


def try_actions(state: State, actions: str, may_push: bool = True) -> Trial:
    """He goes as far as the last place at which he can stand. If there is none, he flees as far as he can."""
    states, mishap = [state], None
    for action in actions:
        if states[-1].won or states[-1].hero.index != state.hero.index:
            break
        later, mishap = try_action(states[-1], action, may_push)
        if mishap:
            break
        states.append(later)
    for count in reversed(range(len(states))):
        if count and actions[count - 1] == "W":
            continue  # waiting gets him nowhere
        threat = harm_in_standing(states[count])
        if threat is None:
            return Trial(count, mishap)
        mishap = mishap or threat
    return Trial(len(states) - 1, mishap)
