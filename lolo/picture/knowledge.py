"""What a hero knows is in the room. The picture, the shading and click-to-walk all ask here."""

from __future__ import annotations

from functools import cached_property, lru_cache

from lolo.picture.vision import Vision, hero_at, woken_by
from lolo.rules import danger, eggs
from lolo.rules.board import HELD, HELD_BY_RAFT, Board, lay_board
from lolo.rules.bodies import AWAY, GONE, RAFT, Body, Hero, Monster
from lolo.rules.danger import Lane
from lolo.rules.geometry import TILE, Rect, square
from lolo.rules.missiles import Missile
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import MAX_SIDE
from lolo.rules.setup import Setup
from lolo.rules.state import State
from lolo.rules.terrain import Tile


class Knowledge:
    """The pieces, ground and dangers known to the `hero` whose `vision` it is.

    In a lit room that is everything, in the dark what he sees, and in fog also what he remembers.
    With two heroes nothing else gets in, so plan a route on `believed_state()`, `lanes` and `has_ground`,
    and never on the real state. In a lit room, `hero` is whoever's turn it is.
    """

    def __init__(self, state: State, vision: Vision) -> None:
        self._state = state
        self._sight = vision
        self.hero = hero_at(state, vision.hero)
        self._is_private = vision.hides and state.lala is not None

    def has_ground(self, area: Rect) -> bool:
        """Whether any of an area's ground is on the screen."""
        return self._sight.knows(area)

    @cached_property
    def framers(self) -> list[Body]:
        sees = self._sight.sees
        remembered = [Body(x, y) for x, y in self._sight.memory.framers if not sees(square(x, y))]
        return [framer for framer in self._state.framers if sees(framer.rect)] + remembered

    @cached_property
    def monsters(self) -> list[Monster]:
        """Monsters, eggs and rafts."""
        state, sees = self._state, self._sight.sees
        known = {each.index: each for each in state.monsters if each.form < AWAY and sees(each.rect)}
        if self._is_private:
            known |= {each.index: each for each in woken_by(state, self.hero)}
        for index, x, y, facing, asleep in self._sight.memory.monsters:
            if index not in known and not sees(square(x, y)):
                monster = Monster(state.monsters[index].species, index, x, y, facing)
                monster.asleep = asleep
                if not monster.species.roams(monster, state):  # he knows what the last heart wakes
                    known[index] = monster
        return list(known.values())

    @cached_property
    def heroes(self) -> list[Hero]:
        """Himself, and the other while in sight."""
        return [each for each in self._state.heroes if each is self.hero or self._sight.sees(each.rect)]

    @cached_property
    def tiles(self) -> list[Tile]:
        """The board's tiles for drawing, each as he last saw it. It is the same list until one changes."""
        if not self._is_private:
            return self._state.board.tiles
        return _as_seen(self._state.setup, self._sight.memory.changes).tiles

    @cached_property
    def shown(self) -> State:
        """The state that poses, fire and lanes are drawn from. Do not change it."""
        return self._private_state() if self._is_private else self._state

    @cached_property
    def lanes(self) -> list[Lane]:
        """The lanes that come onto the screen.

        A lone hero is told the true ones, so that nothing kills unseen. Each of two has those of the monsters
        that he knows of, as far as cover that he knows of: the true ones would betray the other's doings.
        """
        return [lane for lane in danger.lanes(self.shown) if self.has_ground(lane.area)]

    def believed_state(self) -> State:
        """A copy of the game with only the pieces that he knows of, each where he believes it is.

        With two heroes it is his turn in it, and ground that he has never seen is bare floor.
        """
        if self._is_private:
            return self.shown.copy()
        real, state = self._state, self._state.copy()
        if not self._sight.hides:
            return state
        for monster in real.monsters:
            if monster.form < AWAY and monster not in self.monsters:
                eggs.remove(state, state.monsters[monster.index])
        for index in reversed(range(len(real.framers))):
            if real.framers[index] not in self.framers:
                state.board.unmark(state.framers.pop(index).held, HELD)
        for framer in self.framers:
            if framer not in real.framers:
                state.framers.append(framer)
                state.board.mark(framer.held, HELD)
        for monster in self.monsters:
            if monster is not real.monsters[monster.index]:
                state.monsters[monster.index] = monster.copy()
                state.board.mark(monster.held, HELD)
        return state

    def _private_state(self) -> State:
        real, memory = self._state, self._sight.memory
        board = _believed_board(real.setup, memory.changes, memory.tiles).copy()
        for door in filter(real.is_open, real.setup.doors):  # the jewel is known to open them
            board.set_tile(door.x, door.y, real.board.tile_at(door.x, door.y))
        known = {monster.index: monster for monster in self.monsters}
        monsters = [known.get(first.index) or _gone(first) for first in real.setup.monsters]
        for body in [*self.framers, *self.monsters]:
            board.mark(body.held, HELD_BY_RAFT if isinstance(body, Monster) and body.form == RAFT else HELD)
        lolo, lala = (self._believed_hero(index) for index in (0, 1))
        state = State(real.setup, board, lolo, lala, self.framers, monsters)
        state.hero = hero_at(state, self.hero.index)
        state.heroes = [hero_at(state, each.index) for each in self.heroes]
        state.tick, state.over, state.death = real.tick, real.over, real.death
        state.hearts_left, state.has_jewel, state.spent = real.hearts_left, real.has_jewel, real.spent
        state.fires = [fire for fire in real.fires if self._sight.sees(fire.rect) or self._is_coming(fire)]
        state.burning = [bridge for bridge in real.burning if self._sight.sees(square(*bridge[:2]))]
        return state

    def _believed_hero(self, index: int) -> Hero:
        real = hero_at(self._state, index)
        if real is not self.hero and real not in self.heroes:
            absent = Hero(0, 0, index)
            absent.has_left = True
            return absent
        hero = real.copy()
        if real.load in self.framers or real.load in self.monsters:
            hero.load = real.load
        return hero

    def _is_coming(self, fire: Missile) -> bool:
        return fire.heading.ahead(fire.rect, MAX_SIDE * TILE).intersects(self.hero.rect)


def _gone(monster: Monster) -> Monster:
    gone = monster.copy()
    gone.form = GONE
    return gone


@lru_cache(maxsize=4)
def _as_seen(setup: Setup, changes: frozenset[tuple[int, Tile]]) -> Board:
    """The first board with the changes that he has seen, and no pieces on it."""
    board = setup.board.copy()
    for body in [*setup.framers, *setup.monsters]:
        board.unmark(body.held, HELD)
    for index, tile in changes:
        row, column = divmod(index, board.columns)
        board.set_tile((column - 1) * TILE, (row - 1) * TILE, tile)
    return board


@lru_cache(maxsize=4)
def _believed_board(setup: Setup, changes: frozenset[tuple[int, Tile]], seen: int) -> Board:
    """Ground never seen is taken for floor, so that no lane is cut short by cover that may not be there."""
    as_seen, room = _as_seen(setup, changes), setup.room
    rows = [
        tuple(
            [as_seen.tiles[at] if seen >> at & 1 else SYMBOLS["."] for at in range(first, first + room.width)]
        )
        for first in range(as_seen.columns + 1, (room.height + 1) * as_seen.columns, as_seen.columns)
    ]
    return lay_board(tuple(rows))
