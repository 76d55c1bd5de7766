"""The search's moves: walk somewhere, then take, push, shoot, use a power, ride or wait.

Each is only a proposal. The real rules play it, and it counts only if it comes off.
"""

from __future__ import annotations

from random import Random
from typing import Final, final

from lolo.rules import rafts, walking
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, NO_RAFT, RAFT, Body, Monster
from lolo.rules.danger import lane_length
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction
from lolo.rules.missiles import stops_shot
from lolo.rules.powers import use as powers
from lolo.rules.powers.power import PowerKind
from lolo.rules.state import State
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import SpotMap, is_settled

# What to do at the end of the walk.
ARRIVE: Final = 0
PUSH: Final = 1
SHOOT: Final = 2
POWER: Final = 3
HOP: Final = 4
WAIT: Final = 5
PASS: Final = 6  # the turn
TOGETHER: Final = 7  # a group of moves that both heroes make at once

_RANDOM_PLACES: Final = 2
_PAST_COVER: Final = 3  # steps; the cover may be a heart, which will go
_LONGEST_HOLD: Final = 200  # ticks of holding a direction while a raft comes by


@final
class Option:
    def __init__(self, spot: Spot, walk: str, deed: int, way: Direction, ticks: int = 0) -> None:
        self.spot = spot
        self.walk = walk
        self.deed = deed
        self.way = way
        self.ticks = ticks
        self.target: Spot | None = None  # of the piece to push or shoot


@final
class Run:
    """A state, and the actions that have led to it from an earlier one."""

    def __init__(self, state: State, actions: str) -> None:
        self.state = state
        self.actions = actions

    def play(self, actions: str) -> None:
        self.state.play(actions)
        self.actions += actions

    def fork(self) -> Run:
        return Run(self.state.copy(), self.actions)

    def face(self, way: Direction) -> None:
        if self.state.hero.facing is not way:
            self.play(way.action)

    def shoot(self) -> None:
        self.play("S")
        self.see_shot_out()

    def see_shot_out(self) -> None:
        while self.state.hero.shot is not None and not self.state.over:
            self.play("W")

    def hop(self, way: Direction, patience: int) -> bool:
        """Hold a direction until he gets on or off a raft."""
        state = self.state
        raft = state.hero.raft
        x, y = state.hero.x, state.hero.y
        for waited in range(patience if raft == NO_RAFT else 1):
            state.act(way.action)
            if state.hero.raft != raft:
                self.actions += "W" * waited + way.action
                return True
            if state.over or state.hero.x != x or state.hero.y != y:
                break
        return False


def list_options(state: State, spot_map: SpotMap) -> list[Option]:
    """What he might do next, by the floor's last survey."""
    options = [Option(spot, spot_map.walk_to(spot), ARRIVE, NONE) for spot in spot_map.halts]
    here = spot_map.at(state.hero.x, state.hero.y)
    for framer in state.framers:
        _add_pushes(options, state, spot_map, framer)
    for monster in state.monsters:
        if monster.form == EGG:
            _add_pushes(options, state, spot_map, monster)
        elif monster.form == RAFT and state.hero.raft == NO_RAFT:
            _add_boardings(options, state, spot_map, monster)
        if state.hero.shots and _is_sitting_target(state, monster):
            for way in DIRECTIONS:
                add_shots(options, state, spot_map, monster, way)
    _add_powers(options, state, spot_map)
    if state.hero.raft != NO_RAFT:
        options += [Option(here, "", HOP, way) for way in DIRECTIONS]
    ticks = ticks_to_next_change(state)
    if ticks:
        options.append(Option(here, "", WAIT, NONE, ticks))
    return options


def list_passes(state: State, spot_map: SpotMap, random: Random) -> list[Option]:
    """Places to stand while the other hero moves: here, half in each lane, and a few at random."""
    if state.other(state.hero) is None:
        return []
    places = [spot_map.at(state.hero.x, state.hero.y)]
    lanes_met: dict[int, int] = {}
    for monster in state.monsters:
        ways = [monster.facing] if monster.species.fires else monster.species.threatens(monster, state)
        for way in ways if monster.form == HATCHED and is_settled(monster, state) else []:
            for side in (way.clockwise, way.anticlockwise):
                spot = spot_map.at(monster.x, monster.y).next(side).next(way)
                is_nearest = True  # which shields the most
                for _ in range(lane_length(state, monster, way) // STEP + _PAST_COVER):
                    spot = spot.next(way)
                    if spot_map.can_act_from(spot):
                        lanes_met[spot.index] = lanes_met.get(spot.index, 0) + 1
                        if is_nearest or lanes_met[spot.index] > 1:
                            places.append(spot)
                        is_nearest = False
    free = [spot for spot in spot_map.inside if (spot.x | spot.y) % TILE == 0 and spot_map.can_act_from(spot)]
    places += random.sample(free, min(len(free), _RANDOM_PLACES))
    return [Option(spot, spot_map.walk_to(spot), PASS, NONE) for spot in places]


def carry_out(state: State, option: Option) -> Run | None:
    """None if the walk is cut short or the deed does not come off."""
    run = Run(state.copy(), "")
    now = run.state
    hero = now.hero
    run.play(option.walk)
    if now.won or (hero.has_left and not now.over):
        return run
    if now.over or hero.x != option.spot.x or hero.y != option.spot.y:
        return None
    run.play("W" * option.ticks)
    return run if finish(run, option.deed, option.way) else None


def finish(run: Run, deed: int, way: Direction) -> bool:
    """Do a deed from where he stands."""
    if deed == PUSH:
        return push_on(run, way)
    if deed == HOP:
        return run.hop(way, _LONGEST_HOLD) and run.state.death is None
    if deed == SHOOT:
        run.face(way)
        run.shoot()
    elif deed == POWER:
        run.face(way)
        run.play("P")
    elif deed == PASS:
        run.play("T")
    return run.state.death is None


def approach(state: State, spot_map: SpotMap, spot: Spot, way: Direction) -> str:
    """A walk to a spot after which he can face that way and stay: head on, unless something will stop him."""
    behind = spot.next(way.opposite)
    facing = spot.came_by if spot.steps else state.hero.facing
    if facing is way or not spot_map.can_act_from(behind):
        return spot_map.walk_to(spot)
    pushes = walking.pushable_at(state, spot.x + way.dx * TILE, spot.y + way.dy * TILE) is not None
    if state.board.bars_hero(spot.x, spot.y, way) and not pushes:
        return spot_map.walk_to(spot)
    return spot_map.walk_to(behind) + way.action


def push_on(run: Run, way: Direction) -> bool:
    """Push one step, if something lined up gives way and he lives."""
    lolo = run.state.hero
    x, y = lolo.x, lolo.y
    if run.state.over or walking.pushable_at(run.state, x + way.dx * TILE, y + way.dy * TILE) is None:
        return False
    run.play(way.action)
    return run.state.death is None and way.along(lolo.x - x, lolo.y - y) > 0


def _add_pushes(options: list[Option], state: State, spot_map: SpotMap, body: Body) -> None:
    spot = spot_map.at(body.to_x, body.to_y)
    for way in DIRECTIONS:
        behind = spot.next(way.opposite).next(way.opposite)
        if spot_map.can_act_from(behind) and (
            isinstance(body, Monster) or walking.can_slide(state, spot.x, spot.y, way)
        ):
            options.append(Option(behind, spot_map.walk_to(behind), PUSH, way))
            options[-1].target = spot


def _is_sitting_target(state: State, monster: Monster) -> bool:
    if monster.form == HATCHED:
        return monster.species.can_be_egged(monster) and is_settled(monster, state)
    return monster.form < AWAY and monster.index != state.hero.raft


def add_shots(
    options: list[Option], state: State, spot_map: SpotMap, target: Monster, way: Direction
) -> None:
    """From the nearest spot in line at which he can come to face that way."""
    back = way.opposite
    spot = spot_map.at(target.to_x, target.to_y).next(back)
    best: Spot | None = None
    while True:
        spot = spot.next(back)
        if spot_map.can_act_from(spot) and (best is None or spot.steps < best.steps):
            steady = (
                spot.came_by is way
                or state.hero.raft != NO_RAFT
                or state.board.bars_hero(spot.x, spot.y, way)
            )
            if steady or spot_map.can_act_from(spot.next(back)):
                best = spot
        # The sub-cells that a shot from one spot further back would cross first.
        if stops_shot(state, state.board.front(spot.x + way.dx * TILE, spot.y + way.dy * TILE, back), way):
            break
    if best is not None:
        options.append(Option(best, approach(state, spot_map, best, way), SHOOT, way))
        options[-1].target = spot_map.at(target.to_x, target.to_y)


def _add_boardings(options: list[Option], state: State, spot_map: SpotMap, raft: Monster) -> None:
    berth = spot_map.at(raft.to_x, raft.to_y)
    for way in DIRECTIONS:
        shore = berth.next(way.opposite).next(way.opposite)
        if spot_map.can_act_from(shore):
            options.append(Option(shore, spot_map.walk_to(shore), HOP, way))


def _add_powers(options: list[Option], state: State, spot_map: SpotMap) -> None:
    kinds = powers.ready_powers(state)
    if not kinds:
        return
    for spot in spot_map.inside:
        if (spot.x | spot.y) % TILE == 0 and spot_map.can_act_from(spot):
            for way in DIRECTIONS:
                if power_fits(state, kinds, spot.x, spot.y, way):
                    options.append(Option(spot, approach(state, spot_map, spot, way), POWER, way))


def power_fits(state: State, kinds: list[PowerKind], x: int, y: int, way: Direction) -> bool:
    for kind in kinds:  # noqa: SIM110
        if powers.effect(state, kind, x + way.dx * TILE, y + way.dy * TILE) is not None:
            return True
    return False


def ticks_to_next_change(state: State) -> int:
    """Until a raft is next on a sub-cell, or a timer runs out; 0 if nothing is pending."""
    soonest = 0
    for monster in state.monsters:
        if monster.form == HATCHED or monster.form == GONE:
            continue
        ticks = max(monster.due - state.tick, 1)
        if monster.form == RAFT:
            ticks = drifting_ticks(state, monster) or ticks
        if not soonest or ticks < soonest:
            soonest = ticks
    return soonest


def drifting_ticks(state: State, raft: Monster) -> int:
    """How long a raft takes to reach its next sub-cell, or 0 if it is going nowhere."""
    if raft.ticks_left:
        return (raft.ticks_left - 1) % (STEP * raft.pace) + 1
    if rafts.current_under(state, raft) is NONE:
        return 0
    settling = 0 if raft.adrift else max(raft.due - state.tick - rafts.SINK_TICKS + rafts.SETTLE_TICKS, 0)
    return settling + STEP * rafts.DRIFT_PACE
