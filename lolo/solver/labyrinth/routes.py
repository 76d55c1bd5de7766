"""The walk over a labyrinth's graph: which legs, in which order, clear which rooms.

Travel takes him back to any entrance, so to cross a cleared room or back out of another loses nothing. The
one choice that cannot be undone is the door by which he leaves a room as he clears it: that visit's eggs,
powers and pushed framers may lead to a door that the room, laid out afresh, bars.

Over the legs that are known, a route is a win. Over all that are not ruled out, the lack of one is a proof.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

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
        return next((route for _, route in self.routes(origins, [room])), None)

    def routes(self, origins: list[Position], rooms: Collection[str]) -> Iterator[tuple[str, Route]]:
        """Each of the rooms that can be cleared from one of the origins, with a route. Raises OutOfBudget."""
        wanted = set(rooms)
        seen = set()
        waiting = [(origin, origin.entrances, True) for origin in reversed(origins)]
        while waiting and wanted:
            self.budget.look()
            position, frontier, is_a_choice = waiting.pop()
            position, frontier = self._roam(position, frontier)
            if is_a_choice:
                key = position.cleared, frozenset(position.entrances)
                if key in seen or wanted.isdisjoint(Bound(self, position).cleared):
                    continue
                seen.add(key)
            choices = []
            for entrance in frontier:
                for leg in self.clearings(position.cleared, entrance):
                    if leg.room in wanted:
                        wanted.remove(leg.room)
                        yield leg.room, (*position.route, leg.to_jewel)
                    if leg.room != self.labyrinth.goal:  # whose jewel ends the game
                        choices.append(leg)
            used = set(position.entrances)
            sure = next((leg for leg in choices if self._loses_nothing(used, leg)), None)
            for leg in [sure] if sure else reversed(choices):
                later = self.after(position, leg)
                waiting.append((later, frontier + later.entrances[len(position.entrances) :], not sure))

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

    def _roam(
        self, position: Position, frontier: tuple[Entrance, ...]
    ) -> tuple[Position, tuple[Entrance, ...]]:
        """He goes to every entrance that he can without clearing a room.

        The frontier is those of his entrances that may yet lead to something new. It is returned too.
        """
        entrances, route, left = list(frontier), list(position.route), []
        used = set(position.entrances)
        for name, side in entrances:  # which grows
            is_spent = name in position.cleared
            if is_spent:
                legs = [Leg("cross", name, side, way_out) for way_out in self.legs.sides[name]]
            else:
                legs = [] if side is None else [Leg("back out", name, side, side)]
            for leg in legs:
                if (arrival := self.arrival(leg)) in used or not self.allows(leg):
                    continue
                if self.can_leave(leg, position.cleared):
                    used.add(arrival)
                    entrances.append(arrival)
                    route.append(leg)
                else:
                    is_spent = False
            if not is_spent:
                left.append((name, side))
        found = tuple(entrances[len(frontier) :])
        return Position(position.cleared, position.entrances + found, tuple(route)), tuple(left)

    def _loses_nothing(self, entrances: Collection[Entrance], leg: Leg) -> bool:
        """Whether, after it, he can still go through every door that any win of its room could leave by."""
        name, sides = leg.room, self.legs.sides[leg.room]
        used = [side for side in (None, *sides) if (name, side) in entrances]
        return all(
            way_out is leg.exit
            or any(self.allows(Leg("cross", name, side, way_out)) for side in used)
            or self.arrival(Leg("clear", name, None, way_out)) in entrances
            or not any(self.allows(Leg("clear", name, side, way_out)) for side in {*sides, *used})
            for way_out in sides
        )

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

        def first_locked_out() -> int | None:
            count = len(origin.cleared)
            for index in sorted(kept):
                leg = route[index]
                count += leg.what == "clear"
                if leg.exit is not None and self.labyrinth.lock(leg.room, leg.exit) > count:
                    return index
            return None

        keep(len(route) - 1)
        while first_locked_out() is not None:
            self.budget.look()
            keep(min(set(clears.values()) - kept))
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
