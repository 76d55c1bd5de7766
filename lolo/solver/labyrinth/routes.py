"""The walk over a labyrinth's graph: which legs, in which order, clear which rooms.

Travel takes him back to any entrance, so to cross a cleared room or back out of another loses nothing. The
one choice that cannot be undone is the door by which he leaves a room as he clears it: that visit's eggs,
powers and pushed framers may lead to a door that the room, laid out afresh, bars.

Over the legs that are known, a route is a win. Over all that are not ruled out, the lack of one is a proof.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from lolo.rules.geometry import Direction
from lolo.rules.labyrinth import Entrance
from lolo.solver.budget import Budget
from lolo.solver.labyrinth.legs import HERE, Leg, Legs

Route = tuple[Leg, ...]


class Position(NamedTuple):
    """All that lasts between rooms, and the legs that led to it."""

    cleared: frozenset[str]
    entrances: tuple[Entrance, ...]
    route: Route = ()


class Graph:
    """A labyrinth in which he can do just those legs that it `allows`."""

    def __init__(self, legs: Legs, allows: Callable[[Leg], bool], budget: Budget) -> None:
        self.legs = legs
        self.labyrinth = legs.labyrinth
        self.allows = allows
        self.budget = budget

    def route(self, origins: list[Position], room: str) -> Route | None:
        """Legs that end with a room's jewel, if any do. Raises OutOfBudget."""
        return next(((*walk.route, leg) for walk, leg in self._jewels(origins, [room])), None)

    def clearable(self, origins: list[Position], rooms: Collection[str]) -> Iterator[str]:
        """Those of the rooms that can be cleared from one of the origins. Raises OutOfBudget."""
        return (leg.room for _, leg in self._jewels(origins, rooms))

    def _jewels(self, origins: list[Position], rooms: Collection[str]) -> Iterator[tuple["_Walk", Leg]]:
        """For each room that can be cleared, a walk as it comes within reach, and the leg to its jewel."""
        wanted = set(rooms)
        seen = set()
        waiting = origins[::-1]
        while waiting and wanted:
            walk = _Walk(self, waiting.pop())
            for leg in walk.go_on():
                if leg.room in wanted:
                    wanted.remove(leg.room)
                    yield walk, leg
                    if not wanted:
                        return
            position = walk.position
            key = position.cleared, frozenset(position.entrances)
            if walk.choices and key not in seen and not wanted.isdisjoint(Bound(self, position).cleared):
                waiting += [self.after(position, leg) for leg in reversed(walk.choices)]
            seen.add(key)

    def clearings(self, cleared: Collection[str], entrance: Entrance) -> Iterator[Leg]:
        """The ways to clear a room from an entrance. That which stops at the jewel is last."""
        name, side = entrance
        if name not in cleared and self.allows(to_jewel := Leg("clear", name, side)):
            for way_out in self.legs.ways_out(name):
                if self.can_leave(leg := Leg("clear", name, side, way_out), cleared):
                    yield leg
            yield to_jewel

    def can_leave(self, leg: Leg, cleared: Collection[str]) -> bool:
        """Whether he can do a leg, find its door unlocked, and live to stand in the next room."""
        assert leg.exit is not None
        count = len(cleared) + (leg.what == "clear" and leg.room not in cleared)
        if not self.allows(leg) or self.labyrinth.lock(leg.room, leg.exit) > count:
            return False
        arrival = self.arrival(leg)
        return arrival[0] in cleared or not self.legs.is_fatal(arrival)

    def arrival(self, leg: Leg) -> Entrance:
        assert leg.exit is not None
        return self.labyrinth.neighbour(leg.room, leg.exit) or "", leg.exit.opposite

    def after(self, position: Position, leg: Leg) -> Position:
        cleared, entrances, route = position
        if leg.exit is not None and self.arrival(leg) not in entrances:
            entrances += (self.arrival(leg),)
        return Position(cleared | {leg.room} if leg.what == "clear" else cleared, entrances, (*route, leg))

    def trimmed(self, origin: Position, route: Route) -> Route:
        """A route without the legs that its last does not need."""
        clears = {leg.room: index for index, leg in enumerate(route) if leg.what == "clear"}
        leads_to: dict[Entrance, int] = {}
        for index, leg in enumerate(route):
            if leg.exit is not None and self.arrival(leg) not in origin.entrances:
                leads_to.setdefault(self.arrival(leg), index)
        kept: set[int] = set()

        def keep(first: int) -> None:
            waiting: list[int | None] = [first]
            while waiting:
                if (index := waiting.pop()) is not None and index not in kept:
                    kept.add(index)
                    leg = route[index]
                    waiting.append(leads_to.get((leg.room, leg.entrance)))
                    if leg.what == "cross":
                        waiting.append(clears.get(leg.room))
                    if leg.exit is not None and self.legs.is_fatal(self.arrival(leg)):
                        waiting.append(clears.get(self.arrival(leg)[0]))

        def rooms_short() -> int:
            """How many more rooms must be cleared for every lock on the way to open in time."""
            count, short = len(origin.cleared), 0
            for index in sorted(kept):
                leg = route[index]
                count += leg.what == "clear"
                if leg.exit is not None:
                    short = max(short, self.labyrinth.lock(leg.room, leg.exit) - count)
            return short

        keep(len(route) - 1)
        while short := rooms_short():
            self.budget.look()
            for index in sorted(set(clears.values()) - kept)[:short]:
                keep(index)
        return self._joined([route[index] for index in sorted(kept)])

    def _joined(self, route: list[Leg]) -> Route:
        """He walks on from a jewel, rather than leave by a door that he does not need and travel back."""
        starts = {(leg.room, leg.entrance) for leg in route}
        joined: list[Leg] = []
        for leg in route:
            if leg.what == "clear" and leg.exit is not None and self.arrival(leg) not in starts:
                leg = leg.to_jewel
            if (
                leg.what == "cross"
                and joined
                and joined[-1][:2] == ("clear", leg.room)
                and not joined[-1].exit
            ):
                if self.allows(onward := joined[-1]._replace(exit=leg.exit)):
                    joined[-1] = onward
                    continue
            elif leg.what == "cross" and not joined and self.allows(from_here := leg._replace(entrance=HERE)):
                leg = from_here
            joined.append(leg)
        return tuple(joined)


class _Walk:
    """From a position he takes every leg that loses nothing, until only `choices` are left.

    An entrance is looked at again only if something may have changed for it, so that the time grows no faster
    than the labyrinth.
    """

    def __init__(self, graph: Graph, position: Position) -> None:
        self.route = list(position.route)
        self.choices: list[Leg] = []
        self._graph = graph
        self._cleared = set(position.cleared)
        self._entrances = dict.fromkeys(position.entrances)
        self._to_roam_from: deque[Entrance] = deque()
        self._to_clear_from: deque[Entrance] = deque()
        self._put_off = dict(self._entrances)  # each has a choice, or a door that is shut so far

    @property
    def position(self) -> Position:
        return Position(frozenset(self._cleared), tuple(self._entrances), tuple(self.route))

    def go_on(self) -> Iterator[Leg]:
        """Yields the legs to a jewel as they come within reach. Raises OutOfBudget."""
        length = -1
        while length < (length := len(self.route)):
            self._to_roam_from += self._put_off
            self._put_off, self.choices = {}, []
            while self._to_roam_from or self._to_clear_from:
                self._graph.budget.look()
                if not self._to_roam_from:
                    self._clear(self._to_clear_from.popleft())
                    continue
                entrance = self._to_roam_from.popleft()
                if entrance[0] not in self._cleared and self._graph.allows(leg := Leg("clear", *entrance)):
                    yield leg
                    if leg.room != self._graph.labyrinth.goal:  # whose jewel ends the game
                        self._to_clear_from.append(entrance)
                self._roam(entrance)

    def _roam(self, entrance: Entrance) -> None:
        """He goes through every door that he can without clearing the room."""
        graph, (name, side) = self._graph, entrance
        if name in self._cleared:
            legs = [Leg("cross", name, side, way_out) for way_out in graph.legs.sides[name]]
        else:
            legs = [] if side is None else [Leg("back out", name, side, side)]
        for leg in legs:
            if graph.arrival(leg) not in self._entrances and graph.allows(leg):
                if graph.can_leave(leg, self._cleared):
                    self._take(leg)
                else:
                    self._put_off[entrance] = None

    def _clear(self, entrance: Entrance) -> None:
        legs = list(self._graph.clearings(self._cleared, entrance))
        if sure := next(filter(self._loses_nothing, legs), None):
            self._cleared.add(sure.room)
            self._to_roam_from += [(sure.room, side) for side in self._sides_used(sure.room)]
            self._take(sure)
        elif legs:
            self.choices += legs
            self._put_off[entrance] = None

    def _take(self, leg: Leg) -> None:
        self.route.append(leg)
        if leg.exit is not None and (arrival := self._graph.arrival(leg)) not in self._entrances:
            self._entrances[arrival] = None
            self._to_roam_from.append(arrival)

    def _sides_used(self, name: str) -> list[Direction | None]:
        return [side for side in (None, *self._graph.legs.sides[name]) if (name, side) in self._entrances]

    def _loses_nothing(self, leg: Leg) -> bool:
        """Whether, after it, he can still go through every door that any win of its room could leave by."""
        graph, name = self._graph, leg.room
        sides, used = graph.legs.sides[name], self._sides_used(name)
        return all(
            way_out is leg.exit
            or any(graph.allows(Leg("cross", name, side, way_out)) for side in used)
            or graph.arrival(Leg("clear", name, None, way_out)) in self._entrances
            or not any(graph.allows(Leg("clear", name, side, way_out)) for side in {*sides, *used})
            for way_out in sides
        )


class Bound:
    """All that he could reach if he could clear each room again and again, and leave by each door."""

    def __init__(self, graph: Graph, position: Position) -> None:
        self.cleared = set(position.cleared)
        self.entrances = list(dict.fromkeys(position.entrances))  # in the order reached
        self.reached = set(self.entrances)
        self._graph = graph
        self._cleared_before = position.cleared
        self._counted = self.cleared - {graph.labyrinth.goal}  # its jewel ends the game, so opens no lock
        self._shut: dict[Entrance, None] = {}  # with a door that is locked or fatal until more is cleared
        self.spread(self.entrances)

    def spread(self, entrances: Iterable[Entrance]) -> None:
        """Takes in all that follows from these entrances, whose legs may be new. Raises OutOfBudget."""
        waiting = list(entrances)
        while waiting:
            count = len(self.cleared)
            for entrance in waiting:  # which grows
                self._graph.budget.look()
                waiting += self._follow(entrance)
            waiting = list(self._shut) if len(self.cleared) > count else []

    def _follow(self, entrance: Entrance) -> list[Entrance]:
        """The entrances that must be followed because of this one."""
        graph, (name, side) = self._graph, entrance
        found: list[Entrance] = []
        can_clear = name not in self._cleared_before and graph.allows(Leg("clear", name, side))
        if can_clear and name not in self.cleared:
            self.cleared.add(name)
            if name != graph.labyrinth.goal:
                self._counted.add(name)
                ways_in = [(name, way) for way in (None, *graph.legs.sides[name]) if way is not side]
                found += [way_in for way_in in ways_in if way_in in self.reached]
        self._shut.pop(entrance, None)
        for leg in graph.legs.starting_at(entrance):
            can_begin = {
                "clear": can_clear,
                "cross": name in self._counted,
                "back out": name not in self._cleared_before,
            }[leg.what]
            if leg.exit is None or not can_begin or not graph.allows(leg):
                continue
            if (arrival := graph.arrival(leg)) in self.reached:
                continue
            if graph.can_leave(leg, self._counted):
                self.reached.add(arrival)
                self.entrances.append(arrival)
                found.append(arrival)
            else:
                self._shut[entrance] = None
        return found
