"""What Lolo can do in one visit to one room of a labyrinth. Each question is put to the room's solver."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from lolo.rules.geometry import DIRECTIONS, NONE, STEP, Direction
from lolo.rules.kinds import CHEST
from lolo.rules.labyrinth import Entrance, Journey, Labyrinth
from lolo.rules.moves import MovesError, parse_moves
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.rules.terrain import BRIDGE, FLOOR, FLOWERS, STAIRS, Tile
from lolo.solver.budget import Budget
from lolo.solver.solve import Verdict, solve_state

HERE = NONE
"""In place of an entrance's side: wherever he now stands, in a room whose jewel is taken."""

_FIRST_STATES = 500  # for one search; each round allows four times as many
_LEAST_STATES_A_SECOND = 500  # a search that counts slowly must still give way to the others
_LIKE_STAIRS = (FLOOR, BRIDGE, FLOWERS)  # under a chest
_STEPS = [(way, way.dx * STEP, way.dy * STEP) for way in DIRECTIONS]


class Leg(NamedTuple):
    """One visit: to `clear` a room, to `cross` one that is cleared, or to `back out` of one that is not."""

    what: Literal["clear", "cross", "back out"]
    room: str
    entrance: Direction | None
    exit: Direction | None = None  # None ends at the jewel, from where he can travel

    @property
    def to_jewel(self) -> "Leg":
        return Leg("clear", self.room, self.entrance)


class Visit(NamedTuple):
    """How a game came to be where it is in its room."""

    journey: Journey
    actions: str  # since he came in
    was_cleared: bool


def narrowed(room: Room, leg: Leg) -> Room:
    """A room that is won just when a leg is done: it has only that door, or stairs under its chest."""
    if leg.exit is not None:
        doors = tuple([(door.side.name, door.at) for door in room.exits if door.side is leg.exit])
        return room._replace(door=None, doors=doors)
    column, row, _ = _chest(room)
    return room.with_tile(column, row, Tile(STAIRS, thing=CHEST))._replace(door=None, doors=())


def narrows_exactly(room: Room, leg: Leg) -> bool:
    """Whether a proof about the `narrowed` room holds for this one. Stairs are not sand, for instance."""
    return leg.exit is not None or _chest(room)[2].terrain in _LIKE_STAIRS


def _chest(room: Room) -> tuple[int, int, Tile]:
    return next(found for found in room.tiles() if found[2].thing is CHEST)


class Legs:
    """All that has been learnt about the legs of one labyrinth."""

    def __init__(self, labyrinth: Labyrinth) -> None:
        self.labyrinth = labyrinth
        self.sides = {name: [door.side for door in room.exits] for name, room in labyrinth.rooms.items()}
        self.entrances: list[Entrance] = [(labyrinth.start, None)]
        self.entrances += [(name, side) for name, sides in self.sides.items() for side in sides]
        self.actions: dict[Leg, str] = {}  # which the rules have played
        self.reasons: dict[Leg, str] = {}  # why it is proved impossible
        self.visit: Visit | None = None  # the one that HERE means
        self._rounds: dict[Leg, int] = {}  # how many it has had
        self._given_up: set[Leg] = set()  # no search can settle these
        self._starts: dict[tuple[str, Direction | None, bool], State] = {}
        # The last start and opening that were walked from, since each door is asked about in turn.
        self._walks: tuple[State, str, dict[Direction, str]] | None = None

    def set_visit(self, visit: Visit) -> None:
        self.visit = visit
        for known in (self.actions, self.reasons, self._rounds):
            for leg in [leg for leg in known if leg.entrance is HERE]:
                del known[leg]
        self._given_up = {leg for leg in self._given_up if leg.entrance is not HERE}

    def verdict(self, leg: Leg) -> Verdict:
        return "solved" if self.is_known(leg) else "unknown" if self.is_possible(leg) else "unsolvable"

    def is_known(self, leg: Leg) -> bool:
        return leg in self.actions

    def is_possible(self, leg: Leg) -> bool:
        """Whether no proof rules it out."""
        return leg not in self.reasons and (leg.what != "clear" or leg.to_jewel not in self.reasons)

    def is_open(self, leg: Leg) -> bool:
        """Whether more searching could settle it."""
        return leg not in self.actions and self.is_possible(leg) and leg not in self._given_up

    def is_fatal(self, entrance: Entrance) -> bool:
        """Whether he dies the moment that he comes in there, until the room is cleared."""
        return self._start(Leg("clear", *entrance)).over

    def ways_out(self, name: str) -> list[Direction]:
        """The sides by which he might leave once a room is cleared. The goal's jewel ends the game."""
        return [] if name == self.labyrinth.goal else self.sides[name]

    def starting_at(self, entrance: Entrance) -> Iterator[Leg]:
        name, side = entrance
        if side is not HERE:
            yield Leg("clear", name, side)
            if side is not None:
                yield Leg("back out", name, side, side)
        for way_out in self.ways_out(name):
            yield Leg("cross", name, side, way_out)
            if side is not HERE:
                yield Leg("clear", name, side, way_out)

    def ask(self, leg: Leg, round_: int, budget: Budget) -> bool:
        """Give an open leg its turn in a round, and say whether it had one. Raises OutOfBudget.

        Round 0 plays the stored wins and finds the plain walks. Each later one searches for longer.
        """
        if self._rounds.get(leg, -1) >= round_ or not self.is_open(leg):
            return False
        budget.look()
        room = self.labyrinth.rooms[leg.room]
        if leg.what == "back out":
            self._back_out(leg, budget)
        elif leg.what == "cross":
            if not self._walk(leg, "", budget) and round_:
                self._search(leg, "", round_, budget)
        elif leg.exit is None:
            if leg not in self._rounds:
                for actions in _stored_actions(room, leg.entrance):
                    for way_out in (None, *self.sides[leg.room]):
                        self._note(leg._replace(exit=way_out), actions, budget)
            if round_ and self.is_open(leg):
                self._search(leg, "", round_, budget)
            for way_out in self.ways_out(leg.room) if self.is_known(leg) else ():
                if self.is_open(onward := leg._replace(exit=way_out)):
                    self._walk(onward, self.actions[leg], budget)
        elif round_ and not self.is_open(leg.to_jewel):  # else that easier question comes first
            if self.is_known(leg.to_jewel):
                self._search(leg, self.actions[leg.to_jewel], round_, budget)
            if self.is_open(leg):
                self._search(leg, "", round_, budget)
        budget.look()  # a turn that was cut short does not count
        self._rounds[leg] = round_
        return True

    def _back_out(self, leg: Leg, budget: Budget) -> None:
        assert leg.exit is not None
        state = self._start(leg)
        if state.over or (state.has_jewel and leg.room == self.labyrinth.goal):
            self.reasons[leg] = "the game ends as he comes in"
        elif not self._note(leg, leg.exit.action, budget):
            self._given_up.add(leg)  # he is held or caught, but might yet dodge and come back

    def _walk(self, leg: Leg, opening: str, budget: Budget) -> bool:
        """Most ways out after a jewel are plain walks, which cost far less than setting up a search."""
        assert leg.exit is not None
        state = self._start(leg)
        if self._walks is None or self._walks[0] is not state or self._walks[1] != opening:
            after = state.copy()
            budget.play(after, opening)
            self._walks = state, opening, _walks_out(after)
        walk = self._walks[2].get(leg.exit)
        return walk is not None and self._note(leg, opening + walk, budget)

    def _search(self, leg: Leg, opening: str, round_: int, budget: Budget) -> None:
        room = self.labyrinth.rooms[leg.room]
        side, is_cleared, played = leg.entrance, leg.what == "cross", ""
        if side is HERE and self.visit is not None:
            side, is_cleared, played = self.visit.journey.entrance, self.visit.was_cleared, self.visit.actions
        locked = () if self.visit is None or leg.entrance is not HERE else self._start(leg).setup.locked
        state = start(narrowed(room.entered(side), leg), cleared=is_cleared, locked=locked)
        if leg.exit in locked:
            self.reasons[leg] = "the door is locked"
            return
        budget.play(state, played + opening)
        states, before = _FIRST_STATES * 4**round_, budget.states
        if budget.most_states is not None:
            states = min(states, max(budget.most_states - before, 1))
        progress = budget.progress
        result = solve_state(
            state,
            max(min(budget.left, states / _LEAST_STATES_A_SECOND), 1e-9),
            states=states,
            progress=None if progress is None else lambda count: progress(before + count),
            explains=False,
        )
        budget.states += result.states
        if result.moves is not None:
            if not self._note(leg, opening + parse_moves(result.moves), budget) and not opening:
                self._given_up.add(leg)
        elif result.reason is not None and not opening:
            if narrows_exactly(room, leg) or state.over:
                self.reasons[leg] = result.reason
            else:
                self._given_up.add(leg)

    def _note(self, leg: Leg, actions: str, budget: Budget) -> bool:
        """Play actions with the doors as a labyrinth has them, and keep as many as do the leg, if any do."""
        state = self._start(leg).copy()
        hero = state.lolo
        # A room by itself has shut doors here, and a step at one of those is only a wait.
        shut = {
            (door.inside_x, door.inside_y, door.side.action): door
            for door in state.setup.doors
            if door.side is not leg.exit or leg.what == "clear"
        }
        played: list[str] = []
        for action in actions:
            if state.over or (state.has_jewel and leg.exit is None):
                break
            door = shut.get((hero.x, hero.y, action))
            if door and state.is_open(door) and not (state.has_jewel and door.side is leg.exit):
                action = "W"
            state.act(action)
            played.append(action)
            if len(played) % 256 == 0:
                budget.look()
        if leg.exit is None:
            is_done = state.has_jewel and state.death is None
        else:
            door = state.setup.door_at(hero.x, hero.y) if state.won else None
            is_done = door is not None and door.side is leg.exit and (state.has_jewel or leg.what != "clear")
        if is_done and leg not in self.actions:
            self.actions[leg] = "".join(played)
            if leg.what == "clear" and leg.to_jewel not in self.actions:
                self._note(leg.to_jewel, actions, budget)
        return is_done

    def _start(self, leg: Leg) -> State:
        if leg.entrance is HERE and self.visit is not None:
            return self.visit.journey.current
        key = name, side, is_cleared = leg.room, leg.entrance, leg.what == "cross"
        if key not in self._starts:
            self._starts[key] = start(self.labyrinth.rooms[name], enter=side, cleared=is_cleared)
            self._starts[key].open_entrance()
        return self._starts[key]


def _walks_out(state: State) -> dict[Direction, str]:
    """The shortest walk out of each door that has one, by its side. It minds only what stands in his way."""
    if state.over:
        return {}
    doors, bars = state.setup.doors, state.board.bars_hero
    places = [(state.lolo.x, state.lolo.y)]
    walks = dict.fromkeys([(door.doorway_x, door.doorway_y) for door in doors], "") | {places[0]: ""}
    for x, y in places:  # which grows
        for way, dx, dy in _STEPS:
            if (place := (x + dx, y + dy)) not in walks and not bars(x, y, way):
                walks[place] = walks[x, y] + way.action
                places.append(place)
    insides = {door.side: (door.inside_x, door.inside_y) for door in doors}
    return {side: walks[inside] + side.action for side, inside in insides.items() if inside in walks}


def _stored_actions(room: Room, side: Direction | None) -> Iterator[str]:
    """The win stored for an entrance, then the `solution`, whose `@` may be just inside that door."""
    for moves in dict.fromkeys([room.entered(side).solution, room.solution]):
        with suppress(MovesError):  # a draft keeps its solution as it was typed
            yield parse_moves(moves, has_lala=False)
