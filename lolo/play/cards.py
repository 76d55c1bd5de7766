"""What the player is told about a room: the rule of each piece in it, and the cause of a death."""

from __future__ import annotations

from typing import Final, NamedTuple

from lolo.picture import atlas
from lolo.picture.knowledge import Knowledge
from lolo.picture.vision import Vision
from lolo.play.input.controls import HERO_NAMES
from lolo.rules.bodies import AWAY
from lolo.rules.events import Death, Happening
from lolo.rules.geometry import TILE, square
from lolo.rules.kinds import FRAMER, LALA, Kind
from lolo.rules.registry import KINDS, MONSTERS, POWERS, TERRAINS, THINGS
from lolo.rules.state import State

_DEATH_MESSAGES: Final = {
    Happening.PETRIFIED: "Turned to stone by {}",
    Happening.CAUGHT: "Caught by {}",
    Happening.SCORCHED: "Scorched by {}'s fire",
    Happening.DROWNED: "Drowned when the raft sank",
    Happening.BURNED: "Burned with the bridge",
}


class Card(NamedTuple):
    """One kind of piece, as the pause screen explains it."""

    sprite: str
    title: str
    rule: str


def death_message(death: Death, names_victim: bool = False) -> str:
    words = _DEATH_MESSAGES[death.how].format(KINDS[death.cause].title if death.cause in KINDS else "")
    return f"{HERO_NAMES[death.victim]} was {words[0].lower()}{words[1:]}" if names_victim else words


def kinds_in_sight(state: State, vision: Vision) -> set[Kind]:
    known = Knowledge(state, vision)
    kinds: set[Kind] = {monster.species for monster in known.monsters}
    # One that has been blasted keeps its card, which says when it returns.
    kinds |= {each.species for each in state.monsters if each.form >= AWAY and vision.sees(each.rect)}
    if state.lala:
        kinds.add(LALA)
    if known.framers:
        kinds.add(FRAMER)
    if state.death and state.death.cause in KINDS:
        kinds.add(KINDS[state.death.cause])
    for column, row, tile in state.room.tiles():
        stays = None if tile.thing is FRAMER or tile.thing in MONSTERS else tile.thing
        new = {kind for kind in (tile.terrain, stays) if kind and kind not in kinds}
        if new and known.has_ground(square(column * TILE, row * TILE)):
            kinds |= new
    return {kind for kind in kinds if kind.name != atlas.terrain_art().background}


def cards(state: State, *visions: Vision) -> list[Card]:
    """Monsters first and Lolo last. A piece that darkness hides has no card, which would give it away."""
    shown = {kind for vision in visions for kind in kinds_in_sight(state, vision)}

    def of(kinds: tuple[Kind, ...]) -> list[Card]:
        return [Card(kind.name, kind.title, kind.rule) for kind in kinds if kind in shown]

    granted = dict.fromkeys(power.kind for power in state.room.powers)
    powers = [Card(f"icon.{kind}", f"{POWERS[kind].title} power", POWERS[kind].rule) for kind in granted]
    things = tuple(kind for kind in reversed(THINGS) if kind not in MONSTERS)
    return [*of(MONSTERS), *powers, *of(TERRAINS[::-1]), *of(things)]
