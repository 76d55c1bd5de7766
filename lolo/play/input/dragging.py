"""Plans the walks and pushes that bring a dragged framer to where it should go."""

from __future__ import annotations

from collections.abc import Generator
from heapq import heappop, heappush
from itertools import count
from typing import Final, NamedTuple

from lolo.play.heroes import called
from lolo.play.input.click_to_walk import Obstacle, Planner, Walk, actions_along, spots_in
from lolo.play.input.routes import Position, find_route
from lolo.play.input.safety import Mishap, harm_in_standing, try_action, try_actions
from lolo.rules import danger
from lolo.rules.arrival import changes_something
from lolo.rules.board import HELD
from lolo.rules.bodies import HATCHED
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction, Rect, square
from lolo.rules.kinds import STOPS_HEROES
from lolo.rules.state import State
from lolo.rules.walking import can_slide

_MOST_PUSHES_TRIED: Final = 2000
_TURN: Final = 6  # steps that it takes to go round to a framer's next side
_DISTURBED: Final = 40  # steps worth walking to spare a heart or a bridge


class Pushes(NamedTuple):
    """A plan: its actions, which of them push, and each place that the framer comes to. Or else why not."""

    actions: str = ""
    pushing: tuple[int, ...] = ()
    track: tuple[Position, ...] = ()
    obstacle: Obstacle | None = None


class DragPlanner(Planner):
    """It moves only the one framer, and searches only what he knows."""

    def search(self, framer: Position, goal: Position) -> Generator[None, None, Pushes]:
        """A* over pushes, each played on the rules. It yields often, so that it can be spread over frames."""
        he = called(self._rest, self._rest.hero.index, "He")
        if framer == goal:
            return Pushes()
        if not self._may_stand(goal, set()) and not any(each.is_in_way(*goal) for each in self._others):
            return Pushes(obstacle=Obstacle(f"{he} cannot see that far", goal))
        pushes_left = yield from self._pushes_to(goal, framer)
        if framer not in pushes_left:
            return Pushes(obstacle=Obstacle("The framer cannot be pushed there", goal))
        unseen, order = self._unseen_lanes(), count()
        frontier: list[tuple[int, int, int, State, Pushes, Position, Direction]] = []

        def offer(cost: int, state: State, plan: Pushes, at: Position, came: Direction) -> None:
            for way in DIRECTIONS:
                if (left := pushes_left.get(_moved(at, way, STEP))) is not None:
                    least = cost + left + _TURN * (way is not came)
                    heappush(frontier, (least, -next(order), cost, state, plan, at, way))

        offer(0, self._believed, Pushes(), framer, NONE)
        done: set[tuple[Position, Direction]] = set()
        danger_met: Mishap | None = None
        while frontier and len(done) < _MOST_PUSHES_TRIED:
            _, _, cost, state, plan, at, way = heappop(frontier)
            if (at, way) in done:
                continue
            yield
            route = self._route_behind(state, _moved(at, way, -TILE), unseen)
            if route is None:
                continue
            actions, to, mishap = actions_along(route) + way.action, _moved(at, way, STEP), None
            cost += len(actions) + _DISTURBED * sum(changes_something(state, *spot) for spot in route[1:])
            for index, action in enumerate(actions):
                state, mishap = try_action(state, action, may_push=index == len(actions) - 1)
                if mishap:
                    break
                yield
            mishap = mishap or (harm_in_standing(state) if to == goal else None)
            if mishap:
                danger_met = danger_met or mishap
            elif not state.over and (state.has_jewel, state.hero.index) == self._as_it_began:
                done.add((at, way))
                actions = plan.actions + actions
                plan = Pushes(actions, (*plan.pushing, len(actions) - 1), (*plan.track, to))
                if to == goal:
                    return plan
                offer(cost, state, plan, to, way)
        if danger_met:
            return Pushes(obstacle=self._explain(danger_met))
        why = "finds no way; try a shorter drag" if frontier else "cannot get behind it to push it there"
        return Pushes(obstacle=Obstacle(f"{he} {why}", goal))

    def walk(self, plan: Pushes) -> Walk:
        """The plan as it turns out in the real room, stopped short of anything that he did not know of."""
        state, actions, surprise = self._rest, plan.actions, None
        for index, action in enumerate(actions):
            state, surprise = try_action(state, action, may_push=index in plan.pushing)
            if surprise:
                actions = actions[:index]
                break
        taken, mishap = try_actions(self._rest, actions) if actions else (0, None)
        mishap = surprise or mishap
        walk = self._from_rest(actions[:taken], self._explain(mishap) if mishap else plan.obstacle)
        walk.beyond = Walk(self._believed, plan.actions).route[taken:] if taken else []
        walk.may_push = True
        return walk

    @property
    def _as_it_began(self) -> tuple[bool, int]:
        return self._believed.has_jewel, self._believed.hero.index

    def _route_behind(self, state: State, spot: Position, unseen: set[Position]) -> list[Position] | None:
        """Round every lane if he can. The lanes move with the framer, which is cover."""
        if (state.hero.x, state.hero.y) == spot:
            return [spot]
        lanes = spots_in(danger.lanes(state)) - {spot}
        route = find_route(state, [spot], lambda at: at not in lanes and self._may_stand(at, unseen))
        if route is None and lanes:
            return find_route(state, [spot], lambda at: self._may_stand(at, unseen))
        return route

    def _pushes_to(self, goal: Position, framer: Position) -> Generator[None, None, dict[Position, int]]:
        """The fewest pushes to the goal from each place, if he could get to any side with room for him."""
        state = self._believed.copy()
        state.heroes = [each for each in state.heroes if each is not state.hero]
        for body in state.framers:
            if (body.x, body.y) == framer:
                state.board.unmark(body.held, HELD)
        for monster in state.monsters:
            if monster.form == HATCHED and monster.species.roams(monster, state):  # it may have walked on
                state.board.unmark(monster.held, HELD)
        inside = Rect(0, 0, state.room.width * TILE, state.room.height * TILE)
        pushes, places = {goal: 0}, [goal] * inside.contains(square(*goal))
        for place in places:
            yield
            for way in DIRECTIONS:
                source = _moved(place, way, -STEP)
                behind = square(*_moved(source, way, -TILE))
                if source in pushes or not inside.contains(behind) or not can_slide(state, *source, way):
                    continue
                if self._may_stand(source, set()) and not state.board.within(behind) & STOPS_HEROES:
                    pushes[source] = pushes[place] + 1
                    places.append(source)
        return pushes


def _moved(spot: Position, way: Direction, pixels: int) -> Position:
    return spot[0] + way.dx * pixels, spot[1] + way.dy * pixels
