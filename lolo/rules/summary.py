"""A state in the words and units of the people who read it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from lolo.rules.bodies import EGG, HATCHED, RAFT, Body, Monster
from lolo.rules.geometry import TILE

if TYPE_CHECKING:
    from lolo.rules.state import State


def in_tiles(x: int, y: int) -> list[object]:
    """A position as [column, row]. Sixteenths are exact as floats, and whole tiles stay integers."""
    position: list[object] = []
    for pixels in (x, y):
        if pixels % TILE:
            position.append(pixels / TILE)
        else:
            position.append(pixels // TILE)
    return position


def status(state: State, monster: Monster) -> str:
    if monster.form == HATCHED:
        return "awake" if monster.species.is_awake(monster, state) else "asleep"
    return "egg" if monster.form == EGG else "raft" if monster.form == RAFT else "gone"


def summarise(state: State) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "outcome": state.outcome,
        "cause": None if state.death is None else state.death.cause,
        "tick": state.tick,
        "lolo": _place(state.lolo),
        "facing": state.lolo.facing.name,
        "hearts_left": state.hearts_left,
        "shots": state.lolo.shots,
        "chest": state.chest,
        "framers": [_place(framer) for framer in state.framers],
        "monsters": [
            {"kind": monster.species.name, "at": _place(monster), "state": status(state, monster)}
            for monster in state.monsters
        ],
    }
    lala = state.lala
    if lala is not None:
        victim = None if state.death is None else (state.lolo, lala)[state.death.victim].name
        summary |= {"lala": _place(lala), "lala_facing": lala.facing.name, "lala_shots": lala.shots}
        summary |= {"turn": state.hero.name, "victim": victim}
    return summary


def _place(body: Body) -> list[object]:
    return in_tiles(body.x, body.y)
