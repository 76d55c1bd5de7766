"""The walk over a labyrinth's graph: which legs, in which order, clear which rooms.

Travel takes him back to any entrance, so to cross a cleared room or back out of another loses nothing. The
one choice that cannot be undone is the door by which he leaves a room as he clears it: that visit's eggs,
powers and pushed framers may lead to a door that the room, laid out afresh, bars.

Over the legs that are known, a route is a win. Over all that are not ruled out, the lack of one is a proof.
"""

from collections.abc import Callable, Collection, Iterator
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
        waiting = [(origin, True) for origin in reversed(origins)]
        while waiting and wanted:
            self.budget.look()
            position, is_a_choice = waiting.pop()
            position = self._roam(position)
            key = position.cleared, frozenset(position.entrances)
            if key in seen or (is_a_choice and wanted.isdisjoint(self.bound(position).cleared)):
                continue
            seen.add(key)
            choices = []
            for entrance in position.entrances:
                for leg in self.clearings(position.cleared, entrance):
                    if leg.room in wanted:
                        wanted.remove(leg.room)
                        yield leg.room, (*position.route, leg.to_jewel)
                    if leg.room != self.labyrinth.goal:  # whose jewel ends the game
                        choices.append(leg)
            if sure := next((leg for leg in choices if self._loses_nothing(position, leg)), None):
                waiting.append((self.after(position, sure), False))
            else:
                waiting += [(self.after(position, leg), True) for leg in reversed(choices)]

    def bound(self, position: Position) -> Position:
        """All that he could reach if he could clear each room again and again, and leave by each door."""
        cleared, entrances = set(position.cleared), dict.fromkeys(position.entrances)
        spent: set[Entrance] = set()  # which have no more to give
        size = -1
        while size < (size := len(cleared) + len(entrances)):
            self.budget.look()
            roamed = self._roam(Position(frozenset(cleared - {self.labyrinth.goal}), tuple(entrances)))
            entrances = dict.fromkeys(roamed.entrances)
            for entrance in roamed.entrances:
                if entrance[0] not in position.cleared and entrance not in spent:
                    legs = list(self.clearings(roamed.cleared - {entrance[0]}, entrance))
                    cleared.update([leg.room for leg in legs])
                    entrances.update({self.arrival(leg): None for leg in legs if leg.exit is not None})
                    if not legs or len(legs) > len(self.legs.ways_out(entrance[0])):
                        spent.add(entrance)
        return Position(frozenset(cleared), tuple(entrances))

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
        if not self.allows(leg) or self.labyrinth.lock(leg.room, leg.exit) > len(cleared) + (
            leg.what == "clear"
        ):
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

    def _roam(self, position: Position) -> Position:
        """He goes to every entrance that he can without clearing a room."""
        entrances, route = list(position.entrances), list(position.route)
        used = set(entrances)
        for name, side in entrances:  # which grows
            if name in position.cleared:
                legs = [Leg("cross", name, side, way_out) for way_out in self.legs.sides[name]]
            else:
                legs = [] if side is None else [Leg("back out", name, side, side)]
            for leg in legs:
                if (arrival := self.arrival(leg)) not in used and self.can_leave(leg, position.cleared):
                    used.add(arrival)
                    entrances.append(arrival)
                    route.append(leg)
        return Position(position.cleared, tuple(entrances), tuple(route))

    def _loses_nothing(self, position: Position, leg: Leg) -> bool:
        """Whether, after it, he can still go through every door that any win of its room could leave by."""
        name, sides = leg.room, self.legs.sides[leg.room]
        used = [side for room, side in position.entrances if room == name]
        return all(
            way_out is leg.exit
            or any(self.allows(Leg("cross", name, side, way_out)) for side in used)
            or self.arrival(Leg("clear", name, None, way_out)) in position.entrances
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
