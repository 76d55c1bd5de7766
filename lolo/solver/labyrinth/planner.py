"""Finds a route through a labyrinth, searching its rooms only for as long as it takes to settle that."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from lolo.rules.labyrinth import TRAVELS_OR_ACTION, Entrance, Journey, Labyrinth, start_journey
from lolo.solver.budget import Budget
from lolo.solver.labyrinth.legs import HERE, Leg, Legs, Visit
from lolo.solver.labyrinth.routes import Bound, Graph, Position, Route
from lolo.solver.solve import Verdict


def last_visit(labyrinth: Labyrinth, actions: str, budget: Budget) -> Visit:
    """Plays actions from the start. Raises OutOfBudget."""
    journey = start_journey(labyrinth)
    began, was_cleared = 0, False
    for count, move in enumerate(TRAVELS_OR_ACTION.finditer(actions), 1):
        if journey.over:
            break
        visits, cleared = journey.visits, journey.cleared
        journey.play(move[0])
        if journey.visits != visits:
            began, was_cleared = move.end(), journey.room in cleared
        if count % 64 == 0:
            budget.look()
    return Visit(journey, actions[began:], was_cleared)


class Planner:
    """Plans from where one game stands. Whatever searches raises OutOfBudget."""

    def __init__(self, legs: Legs, visit: Visit, budget: Budget) -> None:
        legs.set_visit(visit)
        self.legs = legs
        self.budget = budget
        self.journey = visit.journey
        self.known = Graph(legs, legs.is_known, budget)
        self.possible = Graph(legs, legs.is_possible, budget)
        self.position = Position(frozenset(self.journey.cleared), self.journey.entrances)
        # Before the jewel, he can do nothing from where he stands that he could not after travelling back.
        self._here: list[Entrance] = [(self.journey.room, HERE)] * self.journey.current.has_jewel

    def origins(self, graph: Graph) -> list[Position]:
        """Where he can be next: through a door of a room that he has cleared, or where travel takes him."""
        legs = [leg for here in self._here for leg in self.legs.starting_at(here)]
        ways_out = [leg for leg in legs if graph.can_leave(leg, self.position.cleared)]
        return [*[graph.after(self.position, leg) for leg in ways_out], self.position]

    def plan(self, room: str, searches: bool = True) -> tuple[Verdict, Route]:
        """Whether a room can be cleared, and if so how. Unless it `searches`, it goes by what is known."""
        proofs = -1
        for _ in self.search(partial(self._worth_asking, room)) if searches else [None]:
            if route := self.known.route(self.origins(self.known), room):
                return "solved", self.known.trimmed(self.position, route)
            has_new_proof = proofs < (proofs := len(self.legs.reasons))
            if has_new_proof and not self.possible.route(self.origins(self.possible), room):
                return "unsolvable", ()
        return "unknown", ()

    def search(self, questions: Callable[[], Iterable[Leg]]) -> Iterator[None]:
        """Searches some legs in ever longer rounds, and pauses when it may have news."""
        # The first round is so cheap that to choose among the legs would cost more.
        for entrance in [*self._here, *self.legs.entrances]:
            for leg in self.legs.starting_at(entrance):
                self.legs.ask(leg, 0, self.budget)
        yield
        round_, has_open = 1, True
        while has_open:
            has_open = has_asked = has_news = False
            for leg in filter(self.legs.is_open, questions()):
                has_open = True
                if self.legs.ask(leg, round_, self.budget):
                    has_asked = True
                    has_news |= not self.legs.is_open(leg)
                    if self.legs.is_known(leg) and round_ > 1:
                        break  # it may have brought easier questions within reach
            if has_news:
                yield
            round_ = 1 if has_news else round_ + (not has_asked)

    def legs_from(self, entrances: Iterable[Entrance]) -> list[Leg]:
        return [leg for entrance in entrances for leg in self.legs.starting_at(entrance)]

    def _bound(self, graph: Graph) -> Bound:
        entrances = [entrance for origin in self.origins(graph) for entrance in origin.entrances]
        return Bound(graph, self.position._replace(entrances=tuple(entrances)))

    def _worth_asking(self, room: str) -> Iterator[Leg]:
        """The legs within reach. While a room is plainly not, only those that would lead anywhere new.

        It goes on through each leg that has just been found, so one pass can cross a large labyrinth.
        """
        bound, has_onward = self._bound(self.known), False
        for entrance in chain(self._here, bound.entrances):  # which grows
            for leg in self.legs.starting_at(entrance):
                if room not in bound.cleared and self._leads_on(leg, bound):
                    has_onward = True
                    yield from dict.fromkeys([leg.to_jewel, leg] if leg.what == "clear" else [leg])
                    if entrance not in self._here:
                        bound.spread([entrance])
                    elif self.legs.is_known(leg):
                        return
        if not has_onward:
            for leg in filter(self.legs.is_open, self.legs_from([*self._here, *bound.entrances])):
                yield leg
                if self.legs.is_known(leg):
                    return  # it may have made the rest needless

    def _leads_on(self, leg: Leg, bound: Bound) -> bool:
        if not self.legs.is_open(leg) or (leg.what == "cross" and leg.room not in bound.cleared):
            return False
        if leg.exit is None:
            return leg.room not in bound.cleared
        return self.known.arrival(leg) not in bound.reached

    def actions(self, journey: Journey, leg: Leg) -> str:
        """Those that do a known leg, travelling to its start if he is not there."""
        is_there = (journey.room, journey.entrance, journey.current.tick) == (leg.room, leg.entrance, 0)
        travel = "" if is_there or leg.entrance is HERE else journey.travel_to(leg.room, leg.entrance)
        return travel + self.legs.actions[leg]

    def play(self, route: Route) -> tuple[Journey, str]:
        """Where a route leads, and its actions."""
        journey, actions = self.journey.copy(), []
        for leg in route:
            if journey.over or (leg.entrance is not HERE and leg[1:3] not in journey.entrances):
                break
            self.budget.look()
            actions.append(self.actions(journey, leg))
            journey.play(actions[-1])
        return journey, "".join(actions)

    def why_not(self, room: str) -> str:
        """The reason why a room is proved never to be cleared."""
        labyrinth = self.legs.labyrinth
        bound = self._bound(self.possible)
        others = len(bound.cleared - {room, labyrinth.goal})
        if room in bound.cleared:
            return f"every order of clearing rooms shuts a way that {room!r} needs"
        if any(name == room for name, _ in bound.entrances):
            return f"{room!r} cannot be cleared from any side that Lolo can reach"
        if labyrinth.locks.get(room, 0) > others:
            return f"the lock on {room!r} wants {labyrinth.locks[room]} cleared, and at most {others} can be"
        return f"Lolo cannot get into {room!r} alive"
