"""Turns actions into a list of deeds, and does those deeds again from a slightly different state."""

from __future__ import annotations

from typing import Final, final

from lolo.rules.bodies import EGG, NO_RAFT, Body, Hero, Monster
from lolo.rules.events import Event, Happening
from lolo.rules.future import is_mimicked
from lolo.rules.geometry import DIRECTIONS, NONE, STEP, TILE, Direction
from lolo.rules.state import State
from lolo.solver.budget import Budget
from lolo.solver.search.dodging import DodgeSearch, is_lively
from lolo.solver.search.options import (
    ARRIVE,
    HOP,
    POWER,
    PUSH,
    SHOOT,
    TOGETHER,
    WAIT,
    Option,
    Run,
    add_shots,
    approach,
    carry_out,
    finish,
    push_on,
    ticks_to_next_change,
)
from lolo.solver.search.spot import Spot
from lolo.solver.search.spot_map import SpotMap

NO_PIECE: Final = -1
_ARRIVALS: Final = (
    Happening.HEART_TAKEN,
    Happening.JEWEL_TAKEN,
    Happening.WON,
    Happening.LEFT,
    Happening.TURN_PASSED,
)
_POWERS: Final = (Happening.ROCK_SMASHED, Happening.BRIDGE_BUILT, Happening.ARROW_TURNED)
_LONGEST_RIDE: Final = 4096
_WAITS_FOR_TIMERS: Final = 3
_DODGE_VISITS: Final = 6
_DODGE_GAP: Final = 16


@final
class Deed:
    """One thing done, with the walk before it. WAIT stands for luring a monster to sleep, or to stone.

    Passing the turn is an ARRIVE, at the place where that hero then stands.
    """

    def __init__(self, what: int, x: int, y: int, way: Direction, piece: int, actions: str) -> None:
        self.what = what
        self.x = x  # where Lolo stands to do it
        self.y = y
        self.way = way  # NONE for a shot that may be fired from anywhere
        self.piece = piece  # what he pushes, shoots or lures: see `piece_of`
        self.actions = actions
        self.hero = 0  # the index of the one who does it
        self.steps = 1  # of a push
        self.from_x = x  # where he was when `actions` began
        self.from_y = y

    def with_steps(self, steps: int) -> Deed:
        deed = Deed(self.what, self.x, self.y, self.way, self.piece, "")
        deed.steps = steps
        deed.hero = self.hero
        return deed


def piece_of(state: State, piece: int) -> Body:
    """Pieces are numbered with the framers first, then the monsters."""
    return state.framers[piece] if piece < len(state.framers) else state.monsters[piece - len(state.framers)]


def list_deeds(start: State, actions: str, budget: Budget | None = None) -> list[Deed]:
    """Their actions, joined, are `actions` up to the last deed."""
    state = start.copy()
    events: list[Event] = []
    state.events = events
    deeds: list[Deed] = []
    began = 0
    from_x, from_y = state.hero.x, state.hero.y
    for index in range(len(actions)):
        if state.over:
            break
        if budget is not None and index & 255 == 255:
            budget.look()
        before = state.copy()
        events.clear()
        state.act(actions[index])
        if state.group is not None:
            continue
        for deed in _deeds_in(before, state, events):
            deed.hero = before.hero.index
            last = deeds[-1] if deeds else None
            if (
                last is not None
                and began == index
                and deed.what == PUSH == last.what
                and deed.way is last.way
            ):
                last.steps += 1
                last.actions += actions[index]
            else:
                deed.actions = actions[began : index + 1]
                deed.from_x, deed.from_y = from_x, from_y
                deeds.append(deed)
            began = index + 1
            from_x, from_y = state.hero.x, state.hero.y
    return deeds


def _deeds_in(before: State, after: State, events: list[Event]) -> list[Deed]:
    """What one action did."""
    now = _hero(after, before.hero.index)
    x, y, way = before.hero.x, before.hero.y, now.facing
    if before.group is not None:
        return [Deed(TOGETHER, x, y, way, NO_PIECE, "")]
    deeds: list[Deed] = []
    if now.raft != before.hero.raft:
        deeds.append(Deed(HOP, x, y, way, NO_PIECE, ""))
    arrived = now.on_weak_bridge and now.on_tile and (x != now.x or y != now.y)
    for event in events:
        if event.what in _ARRIVALS:
            arrived = True
        elif event.what in _POWERS:
            deeds.append(Deed(POWER, x, y, way, NO_PIECE, ""))
        elif event.what is Happening.SHOT_FIRED:
            deeds.append(Deed(SHOOT, x, y, way, _victim(before, after), ""))
        elif event.what is Happening.FELL_ASLEEP or event.what is Happening.TURNED_TO_STONE:
            deeds.append(Deed(WAIT, now.x, now.y, way, _piece_at(after, event.x, event.y), ""))
        elif not deeds and (event.what is Happening.PUSHED or event.what is Happening.RAFT_LAUNCHED):
            deeds.append(Deed(PUSH, x, y, way, _piece_at(before, x + way.dx * TILE, y + way.dy * TILE), ""))
    if arrived:
        deeds.append(Deed(ARRIVE, now.x, now.y, way, NO_PIECE, ""))
    return deeds


def _hero(state: State, index: int) -> Hero:
    return state.lala if index and state.lala is not None else state.lolo


def _piece_at(state: State, x: int, y: int) -> int:
    for piece in range(len(state.framers) + len(state.monsters)):
        body = piece_of(state, piece)
        if body.x == x and body.y == y and not (isinstance(body, Monster) and body.form > EGG):
            return piece
    return NO_PIECE


def _victim(before: State, fired: State) -> int:
    later = fired.copy()
    while later.hero.shot is not None and not later.over:
        later.act("W")
    for monster in before.monsters:
        if later.monsters[monster.index].form > monster.form:
            return len(before.framers) + monster.index
    return NO_PIECE


@final
class DeedFollower:
    """Does deeds by the shortest walk that works, as a player who knew the plan would."""

    def __init__(self, spot_map: SpotMap, budget: Budget, dodges: bool) -> None:
        self.spot_map = spot_map
        self.budget = budget
        self.dodges = dodges

    def follow(self, run: Run, deeds: list[Deed], patience: int = 0) -> Run | None:
        """The run carried on to a win. Up to `patience` deeds at a time may be put off until they work."""
        waiting = deeds.copy()
        put_off = 0
        while put_off < len(waiting):
            deed = waiting[put_off]
            done = run if _is_moot(run.state, deed) else self.perform(run, deed)
            if done is None and deed.what != WAIT:  # a lure that fails may not have been needed
                put_off += 1
                if put_off > patience:
                    return None
                continue
            run = done or run
            if run.state.won:
                return run
            waiting.pop(put_off)
            put_off = 0
        return None

    def perform(self, run: Run, deed: Deed) -> Run | None:
        if run.state.hero.index != deed.hero:
            if run.state.other(run.state.hero) is None:
                return None
            run = run.fork()
            run.play("T")
        if deed.what == TOGETHER:
            together = run.fork()
            together.play(deed.actions)
            return together if together.state.death is None else None
        # Another walk would leave a mimic somewhere else.
        done = _by_the_same_walk(run, deed) if is_mimicked(run.state) else None
        done = done or self._directly(run, deed)
        if done is not None or deed.way is NONE or not is_lively(run.state):
            return done
        done = _by_the_same_walk(run, deed)
        if done is not None:
            return done
        waiting = run.fork()
        for _ in range(_WAITS_FOR_TIMERS):
            ticks = ticks_to_next_change(waiting.state)
            waiting.play("W" * ticks)
            if not ticks or waiting.state.over:
                break
            done = self._directly(waiting, deed)
            if done is not None:
                return done
        return self._dodging(run, deed) if self.dodges else None

    def _stand(self, state: State, deed: Deed) -> Spot:
        if deed.what != PUSH:
            return self.spot_map.at(deed.x, deed.y)
        body = piece_of(state, deed.piece)
        return self.spot_map.at(body.to_x - deed.way.dx * TILE, body.to_y - deed.way.dy * TILE)

    def _directly(self, run: Run, deed: Deed) -> Run | None:
        self.budget.spend(1)
        spot_map = self.spot_map
        stand = self._stand(run.state, deed)
        there = run.fork()
        state = there.state
        hero = state.hero
        if state.hero.raft != NO_RAFT:
            ticks = 0
            while (
                (state.hero.x != deed.x or state.hero.y != deed.y)
                and ticks < _LONGEST_RIDE
                and not state.over
            ):
                state.act("W")
                ticks += 1
            there.actions += "W" * ticks
        else:
            spot_map.survey(state)
            if deed.way is NONE:
                return self._shoot_from_nearest(run, deed)
            if not spot_map.reaches(stand):
                return None
            aims = deed.what == SHOOT or deed.what == POWER
            there.play(approach(state, spot_map, stand, deed.way) if aims else spot_map.walk_to(stand))
            if hero.x != stand.x or hero.y != stand.y:
                return None
        return _do(run.state, there, deed)

    def _shoot_from_nearest(self, run: Run, deed: Deed) -> Run | None:
        target = piece_of(run.state, deed.piece)
        options: list[Option] = []
        if isinstance(target, Monster):
            for way in DIRECTIONS:
                add_shots(options, run.state, self.spot_map, target, way)
        options.sort(key=lambda option: len(option.walk))
        shot = carry_out(run.state, options[0]) if options else None
        if shot is None or not _has_come_off(run.state, shot.state, deed):
            return None
        return Run(shot.state, run.actions + shot.actions)

    def _dodging(self, run: Run, deed: Deed) -> Run | None:
        stand = self._stand(run.state, deed)
        flood = DodgeSearch(run, self.spot_map, self.budget, _DODGE_VISITS, _DODGE_GAP, 0, stand)
        while (there := flood.next_visit()) is not None:
            if there.state.hero.x == stand.x and there.state.hero.y == stand.y:
                done = _do(run.state, there.fork(), deed)
                if done is not None:
                    return done
        return None


def _by_the_same_walk(run: Run, deed: Deed) -> Run | None:
    state = run.state
    if not deed.actions or state.hero.x != deed.from_x or state.hero.y != deed.from_y:
        return None
    done = run.fork()
    done.play(deed.actions)
    if deed.what == SHOOT:
        done.see_shot_out()
    return done if _has_come_off(state, done.state, deed) else None


def _is_moot(state: State, deed: Deed) -> bool:
    if deed.piece == NO_PIECE or deed.what == SHOOT:
        return False
    body = piece_of(state, deed.piece)
    if deed.what == WAIT:
        return isinstance(body, Monster) and body.asleep
    return deed.steps == 0 or (isinstance(body, Monster) and body.form != EGG)


def _do(before: State, run: Run, deed: Deed) -> Run | None:
    if not run.state.over:
        if deed.what == HOP:
            run.hop(deed.way, _LONGEST_RIDE // 4)
        elif not finish(run, deed.what, deed.way):
            return None
        for _ in range(deed.steps - 1):
            if not push_on(run, deed.way):
                return None
        if deed.what == WAIT:
            for _ in range(_LONGEST_RIDE // TILE // STEP):
                if not _has_come_off(before, run.state, deed):
                    run.play("W" * STEP)
    return run if _has_come_off(before, run.state, deed) else None


def _has_come_off(before: State, after: State, deed: Deed) -> bool:
    if after.over:
        return after.won
    hero = _hero(after, deed.hero)
    if deed.what == ARRIVE:
        return hero.x == deed.x and hero.y == deed.y
    if deed.what == HOP:
        return hero.raft != before.hero.raft
    if deed.what == POWER:
        return after.spent != before.spent
    if deed.piece == NO_PIECE:
        return hero.shots < before.hero.shots
    was = piece_of(before, deed.piece)
    now = piece_of(after, deed.piece)
    if deed.what == PUSH:
        return deed.way.along(now.to_x - was.to_x, now.to_y - was.to_y) >= deed.steps * STEP
    if not isinstance(now, Monster):
        return False
    return now.asleep if deed.what == WAIT else hero.shots < before.hero.shots and now.due > after.tick
