"""What to tell a player who asks for help in a labyrinth: about this room, or about where to go."""

from contextlib import suppress
from functools import lru_cache
from math import inf

from lolo.rules.geometry import Direction
from lolo.rules.labyrinth import Labyrinth, start_journey
from lolo.rules.moves import TRAVEL
from lolo.solver.budget import Budget, OutOfBudget
from lolo.solver.hints import Advice, NextDeed, advise
from lolo.solver.labyrinth.legs import Leg, Legs, Visit, narrowed, narrows_exactly
from lolo.solver.labyrinth.planner import Planner, last_visit
from lolo.solver.labyrinth.routes import Position, Route

_SHARE_FOR_THE_MAP = 0.5
_LEAST_SECONDS = 0.05
_DOORS = {"up": "top door", "down": "bottom door", "left": "left door", "right": "right door"}


def advise_journey(labyrinth: Labyrinth, actions: str, seconds: float = 4) -> Advice:
    """As `advise`, for all the actions since the start. Asked again, it uses all that it has found.

    Where the way on lies outside this room, the advice has a `target`, and its `part` leads out by a door or
    by travel: play that part's actions on the Journey, not on its room.
    """
    visit = last_visit(labyrinth, actions, Budget(inf))
    journey = visit.journey
    if journey.won:
        return Advice("solved")
    if journey.over and not journey.current.tick:
        return Advice("unsolvable", None, len(actions) - 1 if actions else None, "that way in is deadly")
    budget = Budget(seconds * (1 if journey.current.has_jewel else _SHARE_FOR_THE_MAP))
    planner = Planner(_legs(labyrinth), visit, budget)
    leg = Leg("clear", journey.room, journey.entrance)
    route: Route = ()
    with suppress(OutOfBudget):
        if not journey.over:
            verdict, route = planner.plan(labyrinth.goal)
            if verdict == "unsolvable":
                reason = planner.why_not(labyrinth.goal)
                return Advice(verdict, None, _last_winnable(planner, actions, seconds), reason)
    if journey.current.has_jewel:
        return _way_on(planner, route, "") if route else Advice("unknown")
    with suppress(OutOfBudget):
        round_ = 0
        while planner.legs.is_open(leg) and not journey.over:
            planner.legs.ask(leg, round_, budget)
            round_ += 1
    budget.seconds = seconds
    if not planner.legs.is_possible(leg) and not journey.over:
        return _not_from_this_side(planner, route)
    if route and planner.legs.is_known(leg):
        with suppress(OutOfBudget):
            # Best is a win that leaves the choice of door open, and that comes last.
            for choice in reversed([*planner.known.clearings(planner.position.cleared, leg[1:3])]):
                if _keeps_goal(planner, (choice,)):
                    leg = choice
                    break
            else:
                return _way_on(planner, route, "Leave this room for later. ")
    return _in_room(planner, visit, leg, len(actions) - len(visit.actions))


@lru_cache(maxsize=1)
def _legs(labyrinth: Labyrinth) -> Legs:
    return Legs(labyrinth)


def _keeps_goal(planner: Planner, route: Route) -> bool:
    """Whether a way to the goal is known after a route."""
    position, goal = planner.position, planner.legs.labyrinth.goal
    for leg in route:
        position = planner.known.after(position, leg)
    return goal in position.cleared or planner.known.route([position], goal) is not None


def _in_room(planner: Planner, visit: Visit, leg: Leg, earlier: int) -> Advice:
    """`earlier` counts the actions before he came in."""
    room = planner.legs.labyrinth.rooms[leg.room].entered(leg.entrance)
    alone = narrowed(room, leg)._replace(solution=planner.legs.actions.get(leg, room.solution))
    advice = advise(alone, visit.actions, max(planner.budget.left, _LEAST_SECONDS))
    is_proof = visit.journey.over or (leg.exit is None and narrows_exactly(room, leg))
    if advice.verdict == "unsolvable" and not is_proof:  # he might still take the jewel and go another way
        advice = advice._replace(verdict="unknown", reason=None)
    if advice.rewind_to is not None:
        return advice._replace(rewind_to=earlier + advice.rewind_to)
    return advice._replace(rewind_to=earlier) if visit.journey.over else advice


def _not_from_this_side(planner: Planner, to_goal: Route) -> Advice:
    words, route = "Not from this side. ", to_goal
    with suppress(OutOfBudget):
        _, to_room = planner.plan(planner.journey.room)
        if to_room and (not to_goal or _keeps_goal(planner, to_room)):
            route = to_room
        if to_room:
            words = f"Not from this side: try its {_door(to_room[-1].entrance)}. "
    if not route:
        return Advice("unknown", reason="this room cannot be cleared from this side", wrong_side=True)
    return _way_on(planner, route, words)._replace(wrong_side=True)


def _way_on(planner: Planner, route: Route, words: str) -> Advice:
    """The first leg of a route, or the travel to it."""
    journey, leg = planner.journey, route[0]
    target = next((each.room, each.entrance) for each in route if each.what == "clear")
    actions = planner.actions(journey, leg)
    room = journey.labyrinth.rooms[leg.room]
    door = room.door_on(leg.exit) if leg.exit else None
    is_here = leg[1:3] == (journey.room, journey.entrance) and leg.what == "back out"
    if door is not None and (is_here or not actions.startswith(TRAVEL)):
        x, y, words = door.inside_x, door.inside_y, f"{words}Go out by the {_door(door.side)}"
    else:
        x, y = journey.current.lolo.x, journey.current.lolo.y
        words += f"Travel to the {_door(leg.entrance)} of {room.name}"
        actions = journey.travel_to(leg.room, leg.entrance)
    return Advice("solved", NextDeed(x, y, words, actions, needs_sight=False), target=target)


def _door(side: Direction | None) -> str:
    return "start" if side is None else _DOORS[side.name]


def _last_winnable(planner: Planner, actions: str, seconds: float) -> int | None:
    """The latest count of actions, as he enters a room, from which a way to the goal is known."""
    labyrinth = planner.legs.labyrinth
    journey = start_journey(labyrinth)
    moments = {Position(frozenset(), journey.entrances): 0}
    for done, action in enumerate(actions, 1):
        visits = journey.visits
        journey.act(action)
        if journey.visits != visits:
            moments[Position(frozenset(journey.cleared), journey.entrances)] = done
    budget = Budget(seconds)
    with suppress(OutOfBudget):
        from_start = Planner(planner.legs, Visit(start_journey(labyrinth), "", False), budget)
        from_start.plan(labyrinth.goal)
        for position, done in reversed(moments.items()):
            if from_start.known.route([position], labyrinth.goal):
                return done
    return None
