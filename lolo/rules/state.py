"""A game at one moment, and the tick that leads to the next."""

from __future__ import annotations

from typing import Any, Final, final

from lolo.rules import arrival, eggs, missiles, rafts, walking
from lolo.rules.board import HELD, Board
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, NO_RAFT, RAFT, Body, Hero, Monster
from lolo.rules.events import Death, Event, Happening
from lolo.rules.geometry import DIRECTIONS, NONE, TILE, Direction, Rect, square
from lolo.rules.identity import fingerprint, identify
from lolo.rules.interrupts import allow_interrupt
from lolo.rules.kinds import STOPS_GAZE
from lolo.rules.missiles import Missile
from lolo.rules.moves import parse_moves
from lolo.rules.powers.use import burn_bridges, use_power
from lolo.rules.room import Room
from lolo.rules.setup import Setup
from lolo.rules.summary import summarise

_SHOOT: Final = 83  # ord("S")
_WAIT: Final = 87  # ord("W")
_POWER: Final = 80  # ord("P")
_WAYS: Final[list[Direction]] = [
    next((way for way in DIRECTIONS if way.action == chr(code)), NONE) for code in range(128)
]


def start(room: Room, banned: str = "") -> State:
    """The room at tick 0. To use what is `banned`, one of `setup.BANS`, is to lose."""
    setup = Setup(room, banned)
    if setup.lolo is None:
        raise ValueError("a room needs a Lolo before it can be played")
    state = State(setup, setup.board, setup.lolo, setup.framers, setup.monsters).copy()
    state.test_gazes()
    for hero in state.heroes:
        arrival.stand(state, hero)
    return state


def run(room: Room, moves: str = "") -> State:
    """The state that some moves lead to from the start of a room."""
    state = start(room)
    state.play(parse_moves(moves))
    return state


@final
class State:
    """`after` and `copy` make new states; `play`, `act` and `advance` change this one."""

    def __init__(
        self, setup: Setup, board: Board, lolo: Hero, framers: list[Body], monsters: list[Monster]
    ) -> None:
        self.setup = setup
        self.board = board
        self.lolo = lolo
        self.heroes = [lolo]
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
        twin = State(self.setup, self.board.copy(), self.lolo.copy(), self.framers.copy(), monsters)
        load = self.lolo.load
        if isinstance(load, Monster):
            twin.lolo.load = monsters[load.index]
        elif load is not None:
            framer = Body(load.x, load.y)
            framer.take_motion_of(load)
            twin.lolo.load = twin.framers[self.framers.index(load)] = framer
        twin.tick = self.tick
        twin.over = self.over
        twin.death = self.death
        twin.hearts_left = self.hearts_left
        twin.has_jewel = self.has_jewel
        twin.spent = self.spent
        twin.fires = self.fires
        twin.burning = self.burning
        return twin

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
        return sum([hero.steps for hero in self.heroes])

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
        return not self.lolo.ticks_left or self.lolo.forced

    def target(self, monster: Monster) -> Hero:
        """The hero that a monster goes for."""
        return self.lolo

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
        later.play(parse_moves(moves))
        return later

    def play(self, actions: str) -> None:
        is_quiet = False
        index = done = 0
        while index < len(actions) and not self.over:
            action = ord(actions[index])
            index += 1
            if done & 7 == 0 and not is_quiet:
                is_quiet = self.is_quiet()
            if is_quiet and action != _SHOOT and action != _POWER:
                is_quiet = self._act_quietly(_WAYS[action])
            else:
                is_quiet = False
                self._act(action)
                if action == _WAIT and done & 7 == 1:
                    index += self._skip_waits(actions, index)
            done += 1
            if done & 63 == 0:
                allow_interrupt()

    def _skip_waits(self, actions: str, index: int) -> int:
        """Do at once the waits from there on in which only timers would run, and count them."""
        ticks = self._idle_ticks()
        waits = 0
        while waits < ticks and index + waits < len(actions) and ord(actions[index + waits]) == _WAIT:
            waits += 1
        self.tick += waits
        return waits

    def _idle_ticks(self) -> int:
        """For how long nothing will happen if he waits."""
        if self.over or self.lolo.ticks_left or self.lolo.shot is not None or self.fires or self.burning:
            return 0
        ticks = eggs.RETURN_TICKS
        for monster in self.monsters:
            if (
                monster.ticks_left
                or monster.form == RAFT
                or (monster.form == HATCHED and monster.species.may_act(monster, self))
            ):
                return 0
            if monster.form == EGG or monster.form == AWAY:
                ticks = min(ticks, eggs.quiet_ticks(self, monster))
        return ticks

    def act(self, action: str) -> None:
        """Do one whole action."""
        if not self.over:
            self._act(ord(action))

    def advance(self, action: str = "W") -> None:
        """Let one tick pass. The action is begun only if Lolo `is_free`."""
        if not self.over:
            self._tick(ord(action) if self.is_free else 0)

    def _act(self, action: int) -> None:
        lolo = self.lolo
        if lolo.ticks_left == 0 or lolo.forced:
            self._tick(action)
            action = 0
            if lolo.ticks_left > 1 and not lolo.forced and not self.over and self._is_calm():
                self.tick += lolo.ticks_left - 1
                self._glide(lolo, lolo.ticks_left - 1)
        while lolo.ticks_left and not lolo.forced and not self.over:
            self._tick(0)
        if action and not self.over:
            self._act(action)  # he was in mid-step, which had to end first

    def is_quiet(self) -> bool:
        """Whether nothing but Lolo and what he pushes will move, until a shot, a power or a heart."""
        lolo = self.lolo
        if lolo.ticks_left or lolo.shot is not None or self.fires or self.burning:
            return False
        for monster in self.monsters:
            if monster.form != GONE and (
                monster.form != HATCHED or monster.ticks_left or monster.species.may_act(monster, self)
            ):
                return False
        return True

    def _act_quietly(self, way: Direction) -> bool:
        """A whole step or a wait at once, in a quiet state. Says whether it is still quiet."""
        lolo = self.lolo
        self.tick += 1
        if way is not NONE:
            walking.walk(self, lolo, way)
        lolo.arrived = lolo.ticks_left > 0
        if not lolo.arrived:
            return True
        self.tick += lolo.ticks_left - 1
        if lolo.load is not None:
            self._glide(lolo, lolo.ticks_left)
            lolo.load = None
        lolo.place(lolo.to_x, lolo.to_y)
        for index in self.setup.gazers:
            gazer = self.monsters[index]
            if gazer.x == lolo.x or gazer.y == lolo.y:
                self._test_gaze(gazer, lolo)
        hearts = self.hearts_left
        if not self.over:
            arrival.arrive(self, lolo)
        return self.hearts_left == hearts

    def _is_calm(self) -> bool:
        """Whether nothing but Lolo and his load can change before the last tick of his step."""
        if self.lolo.shot is not None or self.fires or self.burning:
            return False
        for monster in self.monsters:
            if monster.form == HATCHED:
                if not monster.species.is_inert and not monster.species.is_still(monster, self):
                    return False
            elif monster.form != GONE and not eggs.is_quiet(self, monster, self.lolo.ticks_left):
                return False
        return True

    def _glide(self, hero: Hero, ticks: int) -> None:
        hero.glide(ticks)
        load = hero.load
        if load is not None and load.ticks_left:
            load.glide(ticks)
            if not load.ticks_left:
                load.finish_step(self.board)

    def _move_hero(self, hero: Hero, action: int) -> None:
        hero.remember_place()
        if action:
            way = _WAYS[action]
            if way is not NONE:
                walking.walk(self, hero, way)
            elif action == _SHOOT:
                missiles.shoot(self, hero)
            elif action == _POWER:
                use_power(self, hero)
        hero.arrived = hero.ticks_left == 1
        if hero.ticks_left:
            self._glide(hero, 1)
            if hero.arrived:
                hero.place(hero.x, hero.y)
                hero.forced = False
                hero.load = None

    def _tick(self, action: int) -> None:
        self.tick += 1
        self._move_hero(self.lolo, action)
        for hero in self.heroes:
            if hero.shot is not None:
                missiles.fly_shot(self, hero, hero.shot)
        for index in self.setup.roaming_gazers:
            self.monsters[index].remember_place()
        timers = self._move_monsters() if self.monsters else False
        if self.fires:
            missiles.fly_fires(self)
        if timers:
            self._run_timers()
        if self.burning:
            burn_bridges(self)
        if self.setup.gazers:
            self.test_gazes()
        if self.fires:
            for hero in self.heroes:
                missiles.scorch(self, hero)
        for hero in self.heroes:
            if hero.arrived and not self.over:
                hero.raft_behind = NO_RAFT
                arrival.arrive(self, hero)

    def _move_monsters(self) -> bool:
        """Give each its turn, and say whether any has a timer running."""
        timers = False
        for monster in self.monsters:
            if monster.form == HATCHED:
                if monster.ticks_left == 0 and (
                    monster.species.is_inert or not monster.species.decide(monster, self)
                ):
                    continue
                monster.glide(1)
                if monster.ticks_left == 0:
                    monster.finish_step(self.board)
                    monster.species.arrive(monster, self)
            elif monster.form != GONE:
                timers = True
                if monster.form == RAFT:
                    rafts.drift(self, monster)
                elif monster.ticks_left and not self.is_pushed(monster):
                    monster.glide(1)
                    if monster.ticks_left == 0:
                        monster.finish_step(self.board)
        return timers

    def _run_timers(self) -> None:
        for monster in self.monsters:
            if monster.form == EGG:
                eggs.incubate(self, monster)
            elif monster.form == RAFT and self.tick >= monster.due:
                rafts.sink(self, monster)
            elif monster.form == AWAY and self.tick >= monster.due:
                eggs.come_back(self, monster)

    def test_gazes(self) -> None:
        for index in self.setup.gazers:
            gazer = self.monsters[index]
            for hero in self.heroes:
                if gazer.x == hero.x or gazer.y == hero.y or not gazer.species.is_inert:
                    self._test_gaze(gazer, hero)

    def _test_gaze(self, gazer: Monster, hero: Hero) -> None:
        if gazer.form == HATCHED and gazer.species.petrifies(gazer, self, hero):
            self.kill(hero, Happening.PETRIFIED, gazer.species.name, gazer.rect)

    # For the rules to call

    def report(self, what: Happening, x: int, y: int) -> None:
        if self.events is not None:
            self.events.append(Event(what, self.tick, x, y))
        if what is self.setup.fatal:
            self.kill(self.lolo, Happening.CAUGHT, "banned", square(x, y))

    def kill(self, hero: Hero, how: Happening, cause: str, source: Rect) -> None:
        """The first cause in a tick is the one that counts."""
        if not self.over:
            self.over = True
            self.death = Death(self.heroes.index(hero), how, cause, source)
            self.report(how, hero.x, hero.y)

    def leave(self, hero: Hero) -> None:
        """He has reached the exit."""
        self.over = True
        self.report(Happening.WON, hero.x, hero.y)


def _covers(body: Body, area: Rect, source: Monster, whole: bool) -> bool:
    """Whether it reaches into an area; and if it must be `whole`, is in line with the monster too."""
    x, y = body.x, body.y
    if whole and x != source.x and y != source.y:
        return False
    return x < area.right and area.left < x + TILE and y < area.bottom and area.top < y + TILE


_NO_FIRES: Final[list[Missile]] = []
_NO_BURNING: Final[list[tuple[int, int, int]]] = []
