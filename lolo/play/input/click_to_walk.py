"""Click-to-walk: chooses a route on what a hero knows, and plays it on the rules before he sets off."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Final, NamedTuple

from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import box_of
from lolo.picture.vision import LIT, Vision
from lolo.play.heroes import called
from lolo.play.input.routes import Position, find_route, find_route_by_playing
from lolo.play.input.safety import Mishap, harm, try_actions, waits_before_step
from lolo.rules.arrival import changes_something
from lolo.rules.bodies import NO_RAFT, RAFT
from lolo.rules.danger import Lane
from lolo.rules.events import Happening
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction, Rect, dominant_direction, square
from lolo.rules.kinds import STOPS_HEROES
from lolo.rules.registry import KINDS
from lolo.rules.state import State

_EDGE: Final = 3  # a click within this many pixels of a tile's edge means the half step between two tiles
_RAFT_PATIENCE: Final = 64  # ticks that he waits for a raft to come level: it drifts a tile in that time
_WARNINGS: Final = {
    Happening.PETRIFIED: "{monster} would turn {hero} to stone",
    Happening.CAUGHT: "{monster} would catch {hero}",
    Happening.SCORCHED: "{monster} would scorch {hero}",
    Happening.DRAGGED: "{monster} would take hold of {hero}",
    Happening.DROWNED: "The raft would sink under {hero}",
    Happening.BURNED: "The bridge would burn under {hero}",
    Happening.BUMPED: "Something is in the way",
}


class Obstacle(NamedTuple):
    """Why a click cannot be obeyed in full, in a player's words, and the place to mark."""

    words: str
    at: Position


class Walk:
    """What a click leads to. With an `obstacle` he stops short, or does not set off at all."""

    def __init__(self, state: State, actions: str = "", obstacle: Obstacle | None = None) -> None:
        self.actions = actions
        self.obstacle = obstacle
        self.points: deque[Position] = deque()
        """Where each action that is still to come will leave him."""
        state = state.copy()
        hero = state.hero
        self.hero = hero.index
        for action in actions:
            state.act(action)
            self.points.append((hero.x, hero.y))
        self.may_push = len(actions.lstrip("W")) == 1  # of clicks, only one of a single step pushes
        self.beyond: list[Position] = []
        """The rest of the way that he means to go, past something that he has yet to find."""

    @property
    def route(self) -> list[Position]:
        """The way that he believes lies ahead, which is what the player is shown."""
        return [*self.points, *self.beyond]

    def next_action(self) -> str | None:
        """Ask whenever he is free, from the moment of the click on. None once the walk is over."""
        if not self.points:
            return None
        self.points.popleft()
        return self.actions[-len(self.points) - 1]


def plan_walk(state: State, x: int, y: int, vision: Vision = LIT) -> Walk:
    """The walk for a click on the room's pixel (x, y).

    A click on something solid leads up to it; a second click, once he touches it, steps at it.
    """
    free = state.copy()
    while not (free.is_free or free.over):
        free.advance()
    if free.over or not _is_in_room(state, x, y):
        return Walk(free)
    return Planner(free, vision).plan(x, y)


def foresee_walk(state: State, x: int, y: int, vision: Vision = LIT) -> Walk:
    """The walk that he would expect of a click, which gives away nothing that he does not know."""
    if not _is_in_room(state, x, y):
        return Walk(state)
    return Planner(state, vision, trusts_belief=True).plan(x, y)


class Planner:
    """Plans one click, from a state in which the hero is free to act."""

    def __init__(self, state: State, vision: Vision, trusts_belief: bool = False) -> None:
        self._free, self._hides = state, vision.hides and not trusts_belief
        self._rest = state if trusts_belief else _come_to_rest(state)
        self._knowledge = knowledge = Knowledge(self._rest, vision)
        self._believed = knowledge.believed_state()
        if trusts_belief:
            self._free = self._rest = self._believed
        self._here = self._rest.hero.x, self._rest.hero.y
        self._others = [each for each in self._believed.heroes if each is not self._believed.hero]
        self._knows_all = not vision.hides
        self._is_known = cache(lambda x, y: knowledge.has_ground(Rect(x, y, x + STEP, y + STEP)))

    def plan(self, x: int, y: int) -> Walk:
        clicked = x - STEP, y - STEP
        if mishap := harm(self._rest):
            return self._turn_while_held(clicked, mishap)
        solid = self._solid_at(x, y)
        if self._rest.hero.raft != NO_RAFT:
            return self._step(dominant_direction(self._here, clicked), _RAFT_PATIENCE)
        if solid is not None and self._here in _sides_of(solid):
            rafts = [(each.to_x, each.to_y) for each in self._knowledge.monsters if each.form == RAFT]
            return self._step(dominant_direction(self._here, solid), _RAFT_PATIENCE * (solid in rafts))
        choices = [_sides_of(solid)] if solid else [[spot] for spot in self._spots_meant_by(x, y)]
        if walk := self._walk_to(choices):
            return self._as_it_turns_out(walk)
        tile = x & -TILE, y & -TILE
        words = "sees no way there" if self._is_known(x & -STEP, y & -STEP) else "cannot see that far"
        words = f"{called(self._rest, self._rest.hero.index, 'He')} {words}"
        return Walk(self._free, "", Obstacle(words, solid or tile))

    def _solid_at(self, x: int, y: int) -> Position | None:
        """The corner of whatever he cannot walk onto at a pixel."""
        pixel, knowledge = Rect(x, y, x + 1, y + 1), self._knowledge
        for body in [*knowledge.framers, *knowledge.monsters, *self._others]:
            if body.rect.intersects(pixel):
                return body.to_x, body.to_y
        tile = (x & -TILE, y & -TILE)
        is_solid = self._believed.board.within(pixel) & STOPS_HEROES and knowledge.has_ground(square(*tile))
        return tile if is_solid else None

    def _spots_meant_by(self, x: int, y: int) -> list[Position]:
        """Where a click on open ground may mean, likeliest first."""
        left, top = x & -TILE, y & -TILE
        tile = self._believed.board.tile_at(x, y)
        for door in self._believed.setup.doors:
            if (door.x, door.y) == (left, top):
                return [(door.doorway_x, door.doorway_y)]
        if tile.thing is not None or tile.terrain.is_exit:
            return [(left, top)]
        return list(dict.fromkeys([(snapped(x), snapped(y)), (left, top)]))

    def _walk_to(self, choices: list[list[Position]]) -> Walk | None:
        """Round every lane if he can; else by any way that he would live through; else as far as is safe."""
        lanes, goals = self._knowledge.lanes, [goal for choice in choices for goal in choice]
        in_lanes = spots_in(lanes)
        round_lanes = next(filter(None, (self._route(choice, in_lanes) for choice in choices)), None)
        partial = self._tried(actions_along(round_lanes), self._believed) if round_lanes else None
        if partial and partial.obstacle is None:
            return partial
        direct = round_lanes or self._route(goals, in_lanes - {*goals}) or self._route(goals, set())
        if direct is None:
            return None
        unseen = self._unseen_lanes()
        disturbed = sum([changes_something(self._believed, *spot) for spot in direct[1:-1]])
        played = find_route_by_playing(
            self._believed, goals, lambda spot: self._may_stand(spot, unseen), disturbed
        )
        if played and (walk := self._tried(actions_along(played), self._believed)).obstacle is None:
            return walk
        if partial:
            return partial
        walk = self._tried(actions_along(direct), self._believed if unseen.isdisjoint(direct) else self._rest)
        return walk if walk.obstacle is None else Walk(self._free, "", walk.obstacle)

    def _unseen_lanes(self) -> set[Position]:
        """Playing cannot show the lanes of monsters that he does not know of."""
        known = {monster.index for monster in self._knowledge.monsters}
        return spots_in(lane for lane in self._knowledge.lanes if lane.monster.index not in known)

    def _as_it_turns_out(self, planned: Walk) -> Walk:
        """A walk that was planned on what he knows, stopped short of any harm that he does not know of."""
        actions = planned.actions.lstrip("W")
        if not (actions and self._hides):
            return planned
        walk = self._tried(actions, self._rest, may_push=False)
        waits = len(planned.actions) - len(actions)
        if walk.actions:
            ahead = Walk(self._believed, actions).route
            walk.beyond = ahead[len(walk.actions) - waits :]
        walk.obstacle = walk.obstacle or planned.obstacle
        return walk

    def _route(self, goals: list[Position], avoided: set[Position]) -> list[Position] | None:
        goals = [goal for goal in goals if goal not in avoided]
        return find_route(self._believed, goals, lambda spot: self._may_stand(spot, avoided))

    def _may_stand(self, spot: Position, avoided: set[Position]) -> bool:
        if spot in avoided or (self._others and any(other.is_in_way(*spot) for other in self._others)):
            return False
        if self._knows_all:
            return True
        (x, y), known = spot, self._is_known
        return known(x, y) and known(x + STEP, y) and known(x, y + STEP) and known(x + STEP, y + STEP)

    def _step(self, way: Direction, patience: int) -> Walk:
        """One step that way, as soon as it can be taken. If it cannot be, he turns to face that way."""
        if way is NONE:
            return Walk(self._free)
        if (waits := waits_before_step(self._rest, way.action, patience)) is not None:
            return self._tried("W" * waits + way.action, self._rest)
        if self._rest.hero.facing is way:
            return self._tried(way.action, self._rest)
        mishap = harm(self._rest.after(way.action))
        return Walk(self._free, "", self._explain(mishap)) if mishap else self._from_rest(way.action)

    def _turn_while_held(self, clicked: Position, mishap: Mishap) -> Walk:
        """In a monster's power he can only turn, which aims his shot."""
        hero = self._free.hero
        turn = dominant_direction((hero.x, hero.y), clicked).action
        later = self._free.after(turn)
        only_turns = later.death is None and later.steps == self._free.steps
        obstacle = self._explain(mishap)
        if mishap.how is Happening.DRAGGED:
            obstacle = Obstacle(
                f"{self._title(mishap)} has hold of {called(later, hero.index, 'him')}", (hero.x, hero.y)
            )
        return Walk(self._free, turn * only_turns, obstacle)

    def _tried(self, actions: str, state: State, may_push: bool = True) -> Walk:
        """As many of these actions as are safe in a `state`: the real one, or the one that he believes."""
        count, mishap = try_actions(state, actions, may_push)
        obstacle = self._explain(mishap) if mishap else None
        return (
            Walk(self._free, "", obstacle)
            if mishap and not count
            else self._from_rest(actions[:count], obstacle)
        )

    def _from_rest(self, actions: str, obstacle: Obstacle | None = None) -> Walk:
        return Walk(self._free, "W" * (self._rest.tick - self._free.tick) + actions, obstacle)

    def _explain(self, mishap: Mishap) -> Obstacle:
        words = _WARNINGS[mishap.how].format(
            monster=self._title(mishap), hero=called(self._rest, mishap.hero, "him")
        )
        is_his_own = mishap.hero == self._rest.hero.index
        is_known = is_his_own or any(other.index == mishap.hero for other in self._others)
        return Obstacle(words, (mishap.x, mishap.y) if is_known else self._here)

    def _title(self, mishap: Mishap) -> str:
        is_known = any(monster.species.name == mishap.cause for monster in self._knowledge.monsters)
        return KINDS[mishap.cause].title if is_known else "Something unseen"


def _is_in_room(state: State, x: int, y: int) -> bool:
    return box_of(state.room).intersects(Rect(x, y, x + 1, y + 1))


def _come_to_rest(state: State) -> State:
    """The state once he is no longer being moved, and a shot that may free him has landed."""
    state = state.copy()
    for _ in range(TILE * max(state.room.width, state.room.height)):  # two monsters may pass him to and fro
        if state.over or not (state.hero.moving or (state.hero.shot and harm(state))):
            break
        state.act("W")
    return state


def actions_along(route: list[Position]) -> str:
    return "".join([dominant_direction(*step).action for step in pairwise(route)])


def spots_in(lanes: Iterable[Lane]) -> set[Position]:
    return {spot for lane in lanes for spot in lane.spots()}


def _sides_of(spot: Position) -> list[Position]:
    return [(spot[0] + way.dx * TILE, spot[1] + way.dy * TILE) for way in DIRECTIONS]


def snapped(pixel: int) -> int:
    """The corner of the tile that a pixel is in, or of the half step if it is near the tile's edge."""
    within = pixel % TILE
    return pixel - within + (-STEP if within < _EDGE else STEP if within >= TILE - _EDGE else 0)
