"""Walking while other things move: a flood over real states, which visits each spot only a few times."""

from __future__ import annotations

from collections import deque
from typing import Final, final

from lolo.rules.board import HELD, HELD_BY_RAFT
from lolo.rules.bodies import AWAY, HATCHED, NO_RAFT, RAFT
from lolo.rules.future import is_mimicked
from lolo.rules.geometry import DIRECTIONS, STEP, TILE, Direction
from lolo.rules.powers.power import PowerKind
from lolo.rules.rafts import moored_at
from lolo.rules.state import State
from lolo.rules.walking import pushable_at
from lolo.solver.budget import Budget
from lolo.solver.search.options import POWER, SHOOT, Run, finish, power_fits
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import HALT, SpotMap, layout

_VISITS_FOR_A_PASS: Final = 3
_AIM_SLACK: Final = TILE  # a walker this far off the lane may be in it when the shot arrives


def is_lively(state: State) -> bool:
    """Whether anything can happen while Lolo only walks or waits."""
    for monster in state.monsters:
        if monster.form == HATCHED:
            species = monster.species
            if species.roams(monster, state) or species.grasps:
                return True
            if species.fires and species.is_awake(monster, state):
                return True
        elif monster.form <= AWAY:
            return True
    return len(state.burning) > 0


@final
class DodgeSearch:
    """Runs that only walk and wait, soonest first. A spot is entered up to `visits` times, `gap` ticks apart.

    It steps on no heart, open chest or weak bridge but the `goal`.

    Beside a monster that copies his steps, give it the layouts `walked` so far. It then enters each new
    layout once, never waits, and goes no further once that monster has stopped for good.
    """

    def __init__(
        self, run: Run, spot_map: SpotMap, budget: Budget, visits: int, gap: int, turn: int, goal: Spot | None
    ) -> None:
        self.spot_map = spot_map
        self.budget = budget
        self.visits = visits
        self.gap = gap
        self.goal = goal
        self.pause = "W" * gap
        self.ways = [DIRECTIONS[(turn + index * (1 if turn & 4 else 3)) % 4] for index in range(4)]
        self.ground = spot_map.ground(run.state)
        self.counts = bytearray(len(spot_map.spots))
        self.last_ticks = [-gap] * len(spot_map.spots)
        self.queue = deque([run])
        self.size = 0
        self.walked: set[int] | None = None

    def next_visit(self) -> Run | None:
        if not self.queue:
            return None
        run: Run = self.queue.popleft()
        self.size += 1
        self.budget.spend(1)
        state = run.state
        lolo = state.hero
        here = self.spot_map.at(lolo.x, lolo.y)
        if state.over or (here is self.goal and self.is_halt(here) and self.size > 1):
            return run
        if self.walked is not None and not is_mimicked(state):
            return run
        if lolo.forced:
            self._try(run, "W" * lolo.ticks_left)
            return run
        if lolo.raft == NO_RAFT:
            for way in self.ways:
                onto = here.next(way)
                wanted = onto is self.goal or not self.is_halt(onto)
                if (
                    wanted
                    and self._is_due(onto, state.tick + STEP)
                    and not state.board.bars_hero(lolo.x, lolo.y, way)
                ):
                    self._try(run, way.action)
        if self.walked is None and self._is_due(here, state.tick + self.gap):
            self._try(run, self.pause)
        return run

    def is_halt(self, spot: Spot) -> bool:
        return self.ground[spot.index] & HALT != 0

    def _is_due(self, spot: Spot, tick: int) -> bool:
        return self.counts[spot.index] < self.visits and tick >= self.last_ticks[spot.index] + self.gap

    def _try(self, run: Run, actions: str) -> None:
        state = run.state.copy()
        state.play(actions)
        spot = self.spot_map.at(state.hero.x, state.hero.y)
        if state.death is not None:
            return
        if self.walked is not None:
            arrangement = layout(state, self.spot_map)
            if arrangement not in self.walked:
                self.walked.add(arrangement)
                self.queue.append(Run(state, run.actions + actions))
        elif self._is_due(spot, state.tick):
            self.counts[spot.index] += 1
            self.last_ticks[spot.index] = state.tick
            self.queue.append(Run(state, run.actions + actions))


def deeds_at_hand(run: Run, flood: DodgeSearch, powers: list[PowerKind]) -> list[Run]:
    """Each thing that he could do from where he stands, done."""
    state = run.state
    lolo = state.hero
    done: list[Run] = []
    for way in flood.ways:
        x = lolo.x + way.dx * TILE
        y = lolo.y + way.dy * TILE
        if (
            lolo.raft != NO_RAFT
            or flood.is_halt(flood.spot_map.at(lolo.x, lolo.y).next(way))
            or (state.board.ahead(lolo.x, lolo.y, way) & HELD and pushable_at(state, x, y) is not None)
            or (state.board.ahead(lolo.x, lolo.y, way) & HELD_BY_RAFT and moored_at(state, x, y) is not None)
        ):
            step = run.fork()
            step.play(way.action)
            if step.state.tick > state.tick + 1:
                done.append(step)
        if lolo.shots and state.hero.shot is None and _has_target(state, way):
            shot = run.fork()
            if finish(shot, SHOOT, way) and _hit_something(state, shot.state):
                done.append(shot)
        if powers and lolo.on_tile and power_fits(state, powers, lolo.x, lolo.y, way):
            power = run.fork()
            if finish(power, POWER, way):
                done.append(power)
    if state.other(lolo) is not None and lolo.on_tile and flood.size % _VISITS_FOR_A_PASS == 0:
        done.append(run.fork())
        done[-1].play("T")
    return done


def _has_target(state: State, way: Direction) -> bool:
    for monster in state.monsters:
        if monster.form <= RAFT and monster.species.can_be_egged(monster):
            dx = monster.x - state.hero.x
            dy = monster.y - state.hero.y
            slack = _AIM_SLACK if monster.form == HATCHED and monster.species.roams(monster, state) else 0
            if way.along(dx, dy) > 0 and abs(way.clockwise.along(dx, dy)) <= slack:
                return True
    return False


def _hit_something(before: State, after: State) -> bool:
    for monster in before.monsters:  # noqa: SIM110
        if after.monsters[monster.index].form > monster.form:
            return True
    return False
