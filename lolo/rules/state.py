"""A game at one moment, and the questions that it can answer."""

from __future__ import annotations

from typing import Any, Final, final

from lolo.rules import acting, arrival, tick
from lolo.rules.board import HELD, Board
from lolo.rules.bodies import Body, Hero, Monster
from lolo.rules.doors import Door
from lolo.rules.events import Death, Event, Happening
from lolo.rules.geometry import TILE, Direction, Rect, square
from lolo.rules.group import Group
from lolo.rules.identity import fingerprint, identify
from lolo.rules.kinds import HEARTS, STOPS_GAZE
from lolo.rules.missiles import Missile
from lolo.rules.monsters.species import Species
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.setup import Setup
from lolo.rules.summary import summarise
from lolo.rules.terrain import OPEN_DOOR


def start(
    room: Room,
    banned: str = "",
    enter: Direction | None = None,
    cleared: bool = False,
    locked: tuple[Direction, ...] = (),
) -> State:
    """The room at tick 0. To use what is `banned`, one of `setup.BANS`, is to lose.

    He may `enter` by the door on one side. A `cleared` room has lost its jewel, hearts, monsters and powers.
    The doors on the `locked` sides never open.
    """
    room = room.entered(enter)
    setup = Setup(_emptied(room) if cleared else room, banned, locked)
    if setup.lolo is None:
        raise ValueError("a room needs a Lolo before it can be played")
    state = State(setup, setup.board, setup.lolo, setup.lala, setup.framers, setup.monsters).copy()
    if cleared:
        state.has_jewel = True
        arrival.open_doors(state)
    tick.test_gazes(state)
    if state.over and setup.entrance is not None:
        return state  # death comes before any heart or jewel just inside the door
    for hero in state.heroes:
        arrival.stand(state, hero)
    return state


def _emptied(room: Room) -> Room:
    rows = [
        tuple(
            [tile.bare() if tile.thing in HEARTS or isinstance(tile.thing, Species) else tile for tile in row]
        )
        for row in room.rows
    ]
    return room._replace(rows=tuple(rows), powers=())


def run(room: Room, moves: str = "") -> State:
    """The state that some moves lead to from the start of a room."""
    state = start(room)
    state.play(parse_moves(moves, state.lala is not None))
    return state


@final
class State:
    """`after` and `copy` make new states; `play`, `act` and `advance` change this one."""

    def __init__(
        self,
        setup: Setup,
        board: Board,
        lolo: Hero,
        lala: Hero | None,
        framers: list[Body],
        monsters: list[Monster],
    ) -> None:
        self.setup = setup
        self.board = board
        self.lolo = lolo
        self.lala = lala
        self.heroes = [lolo] if lala is None else [lolo, lala]  # those who have not left before the other
        self.hero = lolo  # whose turn it is
        self.group: Group | None = None  # moves that both make at once, being read or played
        self.framers = framers
        self.monsters = monsters
        self.has_graspers = setup.has_graspers
        self.tick = 0
        self.over = False
        self.death: Death | None = None
        self.hearts_left = setup.hearts
        self.has_jewel = False
        self.spent = 0  # a bit for each of the room's powers
        # These two lists are shared between copies, and replaced rather than changed.
        self.fires: list[Missile] = _NO_FIRES
        self.burning: list[tuple[int, int, int]] = _NO_BURNING  # x, y and due tick of each bridge on lava
        self.events: list[Event] | None = None  # set it to a list to hear what happens; copies do not listen

    def copy(self) -> State:
        monsters = [monster.copy() for monster in self.monsters]
        lala = None if self.lala is None else self.lala.copy()
        twin = State(self.setup, self.board.copy(), self.lolo.copy(), lala, self.framers.copy(), monsters)
        self._copy_load(self.lolo, twin, twin.lolo)
        if lala is not None and self.lala is not None:
            self._copy_load(self.lala, twin, lala)
            twin.hero = lala if self.hero is self.lala else twin.lolo
            twin.heroes = twin.heroes if len(self.heroes) == 2 else [twin.hero]
            twin.group = None if self.group is None else self.group.copy()
        twin.tick = self.tick
        twin.over = self.over
        twin.death = self.death
        twin.hearts_left = self.hearts_left
        twin.has_jewel = self.has_jewel
        twin.spent = self.spent
        twin.fires = self.fires
        twin.burning = self.burning
        return twin

    def _copy_load(self, hero: Hero, twin: State, his_twin: Hero) -> None:
        load = hero.load
        if isinstance(load, Monster):
            his_twin.load = twin.monsters[load.index]
        elif load is not None:
            framer = Body(load.x, load.y)
            framer.take_motion_of(load)
            his_twin.load = twin.framers[self.framers.index(load)] = framer

    # Questions

    @property
    def room(self) -> Room:
        return self.setup.room

    @property
    def current(self) -> State:
        return self

    @property
    def steps(self) -> int:
        """Half tiles really walked."""
        return self.lolo.steps + (0 if self.lala is None else self.lala.steps)

    @property
    def won(self) -> bool:
        return self.over and self.death is None

    @property
    def outcome(self) -> str:
        return "dead" if self.death is not None else "won" if self.over else "playing"

    @property
    def chest(self) -> str:
        return "empty" if self.has_jewel else "closed" if self.hearts_left else "open"

    @property
    def hearts_taken(self) -> int:
        return self.setup.hearts - self.hearts_left

    @property
    def is_free(self) -> bool:
        """Whether the next tick begins an action."""
        return self.hero.is_free and (self.group is None or not self.group.is_playing)

    def is_open(self, door: Door) -> bool:
        """In a labyrinth, one door is open before the jewel, and a locked one stays shut after it."""
        return self.board.tile_at(door.x, door.y).terrain is OPEN_DOOR

    def other(self, hero: Hero) -> Hero | None:
        """The other hero, if there is one in the room."""
        return None if len(self.heroes) == 1 else self.heroes[1 - hero.index]

    def target(self, monster: Monster) -> Hero:
        """The hero that a monster goes for: the nearer, or else Lolo."""
        first = self.heroes[0]
        if len(self.heroes) == 1:
            return first
        second = self.heroes[1]
        is_nearer = abs(second.x - monster.x) + abs(second.y - monster.y) < abs(first.x - monster.x) + abs(
            first.y - monster.y
        )
        return second if is_nearer else first

    def other_in_way(self, hero: Hero, x: int, y: int) -> bool:
        """Whether the other hero would share a sub-cell with a body at (x, y)."""
        return len(self.heroes) == 2 and self.heroes[1 - hero.index].is_in_way(x, y)

    def hero_in_way(self, x: int, y: int) -> Hero | None:
        """The one who would share a sub-cell with a body at (x, y)."""
        for hero in self.heroes:
            if hero.is_in_way(x, y):
                return hero
        return None

    def is_pushed(self, body: Body) -> bool:
        return any(hero.load is body for hero in self.heroes)

    def is_covered(self, area: Rect, besides: Monster) -> bool:
        """Whether anything that provides cover, `besides` one monster, intersects an area."""
        bits = self.board.within(area)
        if bits & STOPS_GAZE:
            return True
        if bits & HELD:
            whole = self.setup.bans_half_cover and besides.species.gazes
            for monster in self.monsters:
                if (
                    monster is not besides
                    and monster.provides_cover
                    and _covers(monster, area, besides, whole)
                ):
                    return True
            for framer in self.framers:
                if _covers(framer, area, besides, whole):
                    return True
        return False

    def is_shielded(self, hero: Hero, area: Rect, source: Monster) -> bool:
        """Whether the other hero reaches into an area of a monster's lane, and so is cover for this one."""
        other = self.other(hero)
        return other is not None and _covers(
            other, area, source, self.setup.bans_half_cover and source.species.gazes
        )

    def summary(self) -> dict[str, Any]:
        return summarise(self)

    def key(self) -> bytes:
        """Equal for two states of one room only if the same actions will go the same way in both."""
        return identify(self)

    def fingerprint(self) -> int:
        return fingerprint(self)

    def __eq__(self, other: object) -> bool:
        """Whether they have the same `key`, in rooms that play alike."""
        if not isinstance(other, State) or self.key() != other.key():
            return False
        one, two = self.setup, other.setup
        return one is two or (
            (one.room.rows, one.room.powers, one.doors) == (two.room.rows, two.room.powers, two.doors)
        )

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return f"<State of {self.room.name!r} at tick {self.tick}: {self.outcome}>"

    # Playing

    def after(self, moves: str) -> State:
        later = self.copy()
        later.play(parse_moves(moves, self.lala is not None))
        return later

    def play(self, actions: str) -> None:
        acting.play(self, actions)

    def act(self, action: str) -> None:
        """Do one whole action. Those of a group are only noted, until its `)` plays them all."""
        if not self.over:
            acting.act(self, ord(action))

    def advance(self, action: str = "W") -> None:
        """Let one tick pass, and begin the action if the state `is_free`.

        `T`, and a group up to its `)`, are taken without a tick. The group then plays on, a tick at a time.
        """
        if not self.over:
            acting.advance(self, ord(action))

    def advance_both(self, lolos: str, lalas: str) -> None:
        """Let one tick pass, and begin each hero's action if that hero `is_free`."""
        if not self.over:
            tick.tick(self, ord(lolos), ord(lalas))

    # For the rules to call

    def report(self, what: Happening, x: int, y: int, hero: Hero | None = None) -> None:
        if self.events is not None:
            self.events.append(Event(what, self.tick, x, y, -1 if hero is None else hero.index))
        if what is self.setup.fatal:
            self.kill(self.hero, Happening.CAUGHT, "banned", square(x, y))

    def kill(self, hero: Hero, how: Happening, cause: str, source: Rect) -> None:
        """The first cause in a tick is the one that counts."""
        if not self.over:
            self.over = True
            self.death = Death(hero.index, how, cause, source)
            self.report(how, hero.x, hero.y, hero)

    def open_entrance(self) -> None:
        """Let him back out by the door that he came in by, as he may in a labyrinth."""
        if self.setup.entrance is not None:
            arrival.open_door(self, self.setup.entrance)

    def leave(self, hero: Hero) -> None:
        """He has reached the exit."""
        other = self.other(hero)
        if other is None:
            self.over = True
        else:
            hero.has_left = True
            hero.shot = None
            self.heroes = [other]
            self.hero = other
        self.report(Happening.WON if self.over else Happening.LEFT, hero.x, hero.y, hero)


def _covers(body: Body, area: Rect, source: Monster, whole: bool) -> bool:
    """Whether it reaches into an area; and if it must be `whole`, is in line with the monster too."""
    x, y = body.x, body.y
    if whole and x != source.x and y != source.y:
        return False
    return x < area.right and area.left < x + TILE and y < area.bottom and area.top < y + TILE


_NO_FIRES: Final[list[Missile]] = []
_NO_BURNING: Final[list[tuple[int, int, int]]] = []
