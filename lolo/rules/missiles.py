"""A hero's magic shot and the Gols' fire."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from lolo.rules import eggs, rafts
from lolo.rules.board import OCCUPIED
from lolo.rules.bodies import AWAY, HATCHED, NO_RAFT, RAFT, Hero, Monster
from lolo.rules.events import Happening
from lolo.rules.geometry import STEP, TILE, Direction, Rect, square
from lolo.rules.kinds import STOPS_SHOTS

if TYPE_CHECKING:
    from lolo.rules.state import State

SHOT_SPEED: Final = 4
FIRE_SPEED: Final = 2
FIRE_REACH: Final = 8  # how far into a hero fire must be to kill
BY_HERO: Final = -1


@final
class Missile:
    """A shot or a fireball at one moment. Never changed, so copies of a state share it."""

    def __init__(self, x: int, y: int, heading: Direction, owner: int, born: int) -> None:
        self.x = x
        self.y = y
        self.heading = heading
        self.owner = owner  # a monster's index, or BY_HERO
        self.born = born

    @property
    def rect(self) -> Rect:
        return square(self.x, self.y)

    def flown(self, distance: int) -> Missile:
        x = self.x + self.heading.dx * distance
        return Missile(x, self.y + self.heading.dy * distance, self.heading, self.owner, self.born)


def shoot(state: State, hero: Hero) -> None:
    if not hero.shots or hero.shot is not None:
        return
    hero.shots -= 1
    # Dragged or adrift, he may be between sub-cells: the shot takes the nearest lane.
    x = hero.x if hero.facing.dx else (hero.x + STEP // 2) & -STEP
    y = hero.y if hero.facing.dy else (hero.y + STEP // 2) & -STEP
    hero.shot = Missile(x, y, hero.facing, BY_HERO, state.tick)
    state.report(Happening.SHOT_FIRED, x, y, hero)


def stops_shot(state: State, cell: int, way: Direction) -> bool:
    """Whether both sub-cells across a lane are blocked."""
    board = state.board
    blockers = STOPS_SHOTS | OCCUPIED
    return board.cells[cell] & blockers != 0 and board.cells[cell + board.beside(way)] & blockers != 0


def fly_shot(state: State, hero: Hero, shot: Missile) -> None:
    hero.shot = shot = shot.flown(SHOT_SPEED)
    if _cancel(state, hero):
        return
    way = shot.heading
    behind = shot.flown(-1)  # the pixel ahead of this is the shot's own front edge
    cell = state.board.front(behind.x, behind.y, way)
    other = state.other(hero)
    meets_other = other is not None and _meets(state, other, way.ahead(behind.rect, 1), cell, way)
    if not meets_other and not stops_shot(state, cell, way):
        return
    front = way.ahead(behind.rect, 1)
    for monster in [] if meets_other else state.monsters:
        if monster.form < AWAY and monster.held.contains(front):
            if monster.form == RAFT and rafts.carries(monster, hero):
                return
            if _hit(state, monster):
                hero.shot = None
                return
    hero.shot = None
    state.report(Happening.SHOT_FIZZLED, shot.x, shot.y)


def _meets(state: State, hero: Hero, front: Rect, cell: int, way: Direction) -> bool:
    """Whether he blocks a shot's lane, by himself or beside something else that blocks half of it."""
    if hero.held.contains(front):
        return True
    cells = state.board.cells
    is_half_blocked = (cells[cell] | cells[cell + state.board.beside(way)]) & (STOPS_SHOTS | OCCUPIED) != 0
    return is_half_blocked and hero.raft == NO_RAFT and hero.held.intersects(front)


def _hit(state: State, monster: Monster) -> bool:
    if monster.form != HATCHED:
        state.report(Happening.BLASTED, monster.x, monster.y)
        eggs.send_away(state, monster)
    elif monster.species.can_be_egged(monster):
        eggs.enclose(state, monster)
    else:
        return False
    return True


def breathe_fire(state: State, monster: Monster) -> None:
    """Start a fireball on a monster, unless it has one in flight."""
    for fire in state.fires:
        if fire.owner == monster.index:
            return
    state.fires = [*state.fires, Missile(monster.x, monster.y, monster.facing, monster.index, state.tick)]
    state.report(Happening.FIRE_BREATHED, monster.x, monster.y)


def fly_fires(state: State) -> None:
    flying: list[Missile] = []
    for before in state.fires:
        fire = before if before.born == state.tick else before.flown(FIRE_SPEED)
        if state.is_covered(fire.rect, state.monsters[fire.owner]):
            state.report(Happening.FIRE_STOPPED, fire.x, fire.y)
        else:
            flying.append(fire)
    state.fires = flying
    for hero in state.heroes:
        _cancel(state, hero)


def scorch(state: State, hero: Hero) -> None:
    for fire in state.fires:
        dx = hero.x - fire.x
        dy = hero.y - fire.y
        if abs(fire.heading.along(dx, dy)) <= TILE - FIRE_REACH and abs(dx) < TILE and abs(dy) < TILE:
            state.kill(hero, Happening.SCORCHED, state.monsters[fire.owner].species.name, fire.rect)


def _cancel(state: State, hero: Hero) -> bool:
    """Put out his shot and the first fireball that it meets."""
    shot = hero.shot
    if shot is not None:
        for fire in state.fires:
            if fire.rect.intersects(shot.rect):
                state.fires = [other for other in state.fires if other is not fire]
                hero.shot = None
                state.report(Happening.FIRE_STOPPED, fire.x, fire.y)
                return True
    return False
