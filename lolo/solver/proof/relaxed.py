"""The second proof: a search of every order of deeds, in a relaxed game that has no clocks.

Some pieces are tracked: they are in one place at a time, as in the rules. The others are everywhere in their
`PieceRange` at once: cover and rafts wherever they could be, and obstacles only where they must be. Shots are
counted but need no aim, an egg never hatches, a raft lies along its whole course, and a monster returns
whenever that suits. Each real game thus has a match here, deed for deed, so if none here wins, no real one
does.

A shot can land, or a timer run out, while Lolo is in mid-step. To match that, he may walk off a spot that
has just turned deadly.
"""

from __future__ import annotations

from collections import deque
from typing import Final, final

from lolo.rules.arrival import SHOTS_IN_A_HEART
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, RAFT
from lolo.rules.future import may_walk
from lolo.rules.geometry import DIRECTIONS, Direction
from lolo.rules.terrain import Tile
from lolo.solver.budget import Budget
from lolo.solver.proof.gaze import gaze, roaming_gaze
from lolo.solver.proof.grid import each, without
from lolo.solver.proof.ground import GroundSets
from lolo.solver.proof.reach import PieceRange, Reach, places_of

_FORM_BITS: Final = 3
_FORM: Final = 7
_WORK_TO_EXPAND: Final = 8
_MOST_BYTES: Final = 200_000_000


def can_be_tracked(piece: PieceRange) -> bool:
    """Whether it goes nowhere unless Lolo sends it, at least until the last heart."""
    monster = piece.monster
    if monster is not None and may_walk(monster) and not monster.species.waits_for_last_heart:
        return False
    return not piece.is_fixed


@final
class Phase:
    """The part of a position that seldom changes, and what follows from it."""

    def __init__(self, ground: GroundSets, hearts: int, spent: int, weak: int, has_jewel: bool) -> None:
        self.ground = ground
        self.hearts = hearts
        self.spent = spent
        self.weak = weak  # the weak bridge that he has stood on and not yet left
        self.has_jewel = has_jewel
        self.free = 0  # of the untracked pieces
        self.halts = 0  # where a step's end changes the phase
        self.cover = 0  # the places of the untracked pieces
        self.courses: list[int] = []  # and their rafts
        self.deadly: dict[int, int] = {}  # by the tracked pieces that are near a lane
        self.visited: dict[tuple[int, tuple[int, ...], int], int] = {}  # Lolo's spots, by all else


@final
class Position:
    """Lolo is on any one of the spots `lolo`. A monster is its spot's number, above its form."""

    def __init__(self, phase: Phase, lolo: int, framers: int, monsters: tuple[int, ...], shots: int) -> None:
        self.phase = phase
        self.lolo = lolo
        self.framers = framers
        self.monsters = monsters
        self.shots = shots


@final
class RelaxedSearch:
    """Resumable. It ends as `won`, which proves nothing, as `full`, or as `exhausted`, which is a proof."""

    def __init__(self, reach: Reach, tracked: list[PieceRange], budget: Budget) -> None:
        self.reach = reach
        self.budget = budget
        self.grid = reach.grid
        self.tracked = tracked
        self.monsters = [(piece, piece.monster) for piece in tracked if piece.monster is not None]
        self.gazers = reach.gazers()
        self.lanes = self._lanes()
        # A step forced on him just as he leaves a bridge can spare it, so then any wear is taken as optional.
        self.tracks_wear = not reach.is_shoved
        self.grounds: dict[frozenset[tuple[Tile, int]], GroundSets] = {}
        self.phases: dict[tuple[GroundSets, int, int, int, bool], Phase] = {}
        self.courses: dict[int, int] = {}
        self.queues: list[deque[Position]] = [deque() for _ in range(reach.hearts.bit_count() + 2)]
        self.sets_kept = 0
        self.won = False
        self._add(self._start())

    @property
    def exhausted(self) -> bool:
        return not self.won and not any(self.queues)

    @property
    def full(self) -> bool:
        return self.sets_kept * (300 + self.grid.inside.bit_length() // 3) > _MOST_BYTES

    def go_on(self, work: int) -> None:
        for _ in range(work // _WORK_TO_EXPAND):
            queue = next((queue for queue in self.queues if queue), None)
            if self.won or queue is None:
                return
            self._expand(queue.popleft())

    def _start(self) -> Position:
        reach, state, grid = self.reach, self.reach.state, self.grid
        weak = (
            grid.at(state.lolo.weak_x, state.lolo.weak_y)
            if state.lolo.on_weak_bridge and self.tracks_wear
            else 0
        )
        phase = self._phase(self._ground(reach.tiles), reach.hearts, state.spent, weak, state.has_jewel)
        framers = 0
        for piece, framer in zip(reach.framers, state.framers, strict=True):
            framers |= grid.at(framer.x, framer.y) if piece in self.tracked else 0
        monsters = [
            _monster(reach.berth(monster.index) if monster.form < AWAY else 1, monster.form)
            for _, monster in self.monsters
        ]
        shots = state.lolo.shots + int(state.lolo.shot is not None)
        return Position(phase, reach.start, framers, self._wake(phase, tuple(monsters)), shots)

    def _lanes(self) -> int:
        """Every spot on which a heart or a body could be cover against a gaze that counts here."""
        grid = self.grid
        lanes = 0
        for gazer in self.gazers:
            monster = gazer.monster
            assert monster is not None
            for way in DIRECTIONS if gazer.is_fixed else monster.species.ways_to_walk(monster):
                lanes |= grid.widened(gaze(grid, gazer.places, [way], self.reach.ground.stop_gazes, 0), way)
            lanes |= 0 if gazer.is_fixed else grid.overlaps(gazer.places)
        return lanes

    # Phases

    def _ground(self, tiles: dict[Tile, int]) -> GroundSets:
        key = frozenset(tiles.items())
        if key not in self.grounds:
            self.budget.spend(0, 40)
            self.sets_kept += 30
            self.grounds[key] = GroundSets(self.grid, tiles, [], not self.tracks_wear)
        return self.grounds[key]

    def _changed(self, ground: GroundSets, spot: int, old: Tile, new: Tile) -> GroundSets:
        tiles = ground.tiles.copy()
        tiles[old] ^= spot
        tiles[new] = tiles.get(new, 0) | spot
        return self._ground({tile: spots for tile, spots in tiles.items() if spots})

    def _phase(self, ground: GroundSets, hearts: int, spent: int, weak: int, has_jewel: bool) -> Phase:
        key = ground, hearts, spent, weak, has_jewel
        phase = self.phases.get(key)
        if phase is None:
            phase = self.phases[key] = Phase(ground, hearts, spent, weak, has_jewel)
            self.sets_kept += 5
            reach, inside = self.reach, self.grid.inside
            untracked = [
                reach.after_jewel[index] if has_jewel else piece
                for index, piece in enumerate(reach.framers if has_jewel else reach.ranges)
                if piece not in self.tracked or _is_roaming(piece, phase)
            ]
            phase.free = inside
            for piece in untracked:
                phase.free = without(phase.free, piece.solid)
            phase.cover = places_of(
                [piece for piece in untracked if piece.is_fixed or piece not in self.gazers]
            )
            phase.courses = reach.courses(untracked)
            phase.halts = hearts | (without(ground.weak, weak) if self.tracks_wear else 0)
            if weak:
                phase.halts |= without(inside, self.grid.overlaps(weak))
        return phase

    def _wake(self, phase: Phase, monsters: tuple[int, ...]) -> tuple[int, ...]:
        """Stop tracking those that now walk."""
        return tuple(
            [
                GONE if _is_roaming(self.monsters[index][0], phase) else monsters[index]
                for index in range(len(monsters))
            ]
        )

    def _deadly(self, phase: Phase, bodies: int) -> int:
        bodies &= self.lanes
        deadly = phase.deadly.get(bodies)
        if deadly is None:
            deadly = fixed = 0
            tiles = phase.ground.may_cover | phase.hearts
            roaming = [gazer for gazer in self.gazers if not gazer.is_fixed]
            for gazer in [] if phase.has_jewel else self.gazers:
                if gazer.is_fixed:
                    fixed |= gazer.places
                else:
                    others = (
                        phase.cover | bodies | places_of([other for other in roaming if other is not gazer])
                    )
                    deadly |= roaming_gaze(self.grid, gazer.places, tiles, others) & self.lanes
            deadly |= gaze(self.grid, fixed, DIRECTIONS, tiles, phase.cover | bodies | places_of(roaming))
            phase.deadly[bodies] = deadly
            self.sets_kept += 1
        return deadly

    # Deeds

    def _add(self, position: Position) -> None:
        phase = position.phase
        visited = phase.visited.get((position.framers, position.monsters, position.shots), 0)
        if visited & position.lolo != position.lolo:
            self.sets_kept += 1
            self.queues[0 if phase.has_jewel else 1 + phase.hearts.bit_count()].append(position)

    def _expand(self, position: Position) -> None:
        phase = position.phase
        key = position.framers, position.monsters, position.shots
        visited = phase.visited.get(key, 0)
        if visited & position.lolo == position.lolo:
            self.sets_kept -= 1
            return
        self.budget.spend(1, _WORK_TO_EXPAND)
        bodies = _bodies(position)
        courses = phase.courses + [self._course(code) for code in position.monsters if code & _FORM == RAFT]
        safe = without(phase.free, self.grid.overlaps(bodies) | self._deadly(phase, bodies))
        region = phase.ground.travel(position.lolo, without(safe, phase.halts), courses)
        phase.visited[key] = visited | region
        region = without(region, visited)  # all that he could do from the rest has been tried

        if phase.has_jewel:
            self.won = self.won or region & self.reach.exits != 0
        elif not phase.hearts and region & safe & self.reach.chest:
            cleared = self._phase(phase.ground, 0, phase.spent, phase.weak, True)
            self._add(Position(cleared, self.reach.chest, position.framers, (), 0))
        halts = phase.ground.hops(region, courses)
        for way in DIRECTIONS:
            halts |= self.grid.moved(region & phase.ground.walks[way.index], way)
        halts &= safe & phase.halts
        if self._take_free_heart(position, halts, safe, courses):
            return
        for halt in each(halts):
            self._arrive(phase, halt, position.framers, position.monsters, position.shots)
        held = bodies  # or about to be, by a push
        for way in DIRECTIONS:
            loads = self.grid.moved(region & phase.ground.walks[way.index], way, 2) & bodies
            if loads:
                held |= self.grid.moved(loads, way) | (self.grid.moved(loads, way, 2) if courses else 0)
            for load in each(loads):
                self._push(position, bodies, load, way)
        for index in range(len(position.monsters)):
            self._blast_or_return(position, region, bodies, held, index)
        self._use_powers(position, region, bodies, courses)

    def _course(self, code: int) -> int:
        if code not in self.courses:
            self.courses[code] = self.reach.ground.course(1 << (code >> _FORM_BITS))
        return self.courses[code]

    def _take_free_heart(self, position: Position, halts: int, safe: int, courses: list[int]) -> bool:
        """A heart that is never cover, and that he can come back from, is better taken than left.

        Without it he can still do all that he could with it, since here the jewel need not be taken.
        """
        phase = position.phase
        if phase.weak:
            return False
        for heart in each(without(halts & phase.hearts, self.lanes | phase.ground.weak)):
            if (
                phase.ground.travel(heart, without(safe, phase.halts), courses) & position.lolo
                == position.lolo
            ):
                self._arrive(phase, heart, position.framers, position.monsters, position.shots)
                return True
        return False

    def _arrive(self, phase: Phase, spot: int, framers: int, monsters: tuple[int, ...], shots: int) -> None:
        """He has ended a step there, alive."""
        if spot & phase.halts:
            ground, weak = phase.ground, phase.weak
            if weak and not weak & self.grid.overlaps(spot):
                tile = _tile_at(ground, weak)
                ground = self._changed(
                    ground, weak, tile, tile.with_terrain(tile.terrain.wears_to or tile.terrain)
                )
                weak = 0
            if self.tracks_wear and spot & ground.weak:
                weak = spot
            shots += SHOTS_IN_A_HEART if spot & phase.hearts & self.reach.shot_hearts and monsters else 0
            phase = self._phase(ground, without(phase.hearts, spot), phase.spent, weak, phase.has_jewel)
            monsters = self._wake(phase, monsters)
        self._add(Position(phase, spot, framers, monsters, shots))

    def _push(self, position: Position, bodies: int, load: int, way: Direction) -> None:
        grid, phase = self.grid, position.phase
        ground = phase.ground
        others = bodies ^ load
        lolo, onto, afloat = grid.moved(load, way, -1), grid.moved(load, way), grid.moved(load, way, 2)
        slides = (
            load & ground.slides[way.index] != 0
            and onto & phase.free != 0
            and not grid.overlaps(onto) & (others | phase.hearts)
            and not lolo & self._deadly(phase, others | onto)
        )
        if load & position.framers:
            if slides:
                self._arrive(phase, lolo, position.framers ^ load | onto, position.monsters, position.shots)
            return
        for index, code in enumerate(position.monsters):
            shots = position.shots - int(code & _FORM == HATCHED)
            if code & _FORM <= EGG and 1 << (code >> _FORM_BITS) == load:
                if shots < 0 or not self.monsters[index][0].pushable:
                    return
                if slides:
                    moved = _replaced(position.monsters, index, _monster(onto, EGG))
                    self._arrive(phase, lolo, position.framers, moved, shots)
                if afloat & ground.water and not lolo & self._deadly(phase, others):
                    launched = _replaced(position.monsters, index, _monster(afloat, RAFT))
                    self._arrive(phase, lolo, position.framers, launched, shots)

    def _blast_or_return(self, position: Position, region: int, bodies: int, held: int, index: int) -> None:
        piece, monster = self.monsters[index]
        phase = position.phase
        form = position.monsters[index] & _FORM
        if form <= EGG:
            shots = position.shots - (2 if form == HATCHED else 1)
            if shots >= 0 and piece.hit:
                self._add(
                    Position(
                        phase, region, position.framers, _replaced(position.monsters, index, AWAY), shots
                    )
                )
        elif form != GONE:  # a raft sinks first
            home = self.reach.home(monster)
            cover = held | phase.cover | places_of(self.gazers) | phase.ground.may_stop_returns
            for place in each(home | phase.ground.holes if self.grid.overlaps(home) & cover else home):
                taken = self.grid.overlaps(place)
                if not taken & (bodies | phase.hearts) and place & piece.places:
                    back = _replaced(position.monsters, index, _monster(place, HATCHED))
                    self._add(Position(phase, without(region, taken), position.framers, back, position.shots))

    def _use_powers(self, position: Position, region: int, bodies: int, courses: list[int]) -> None:
        phase, setup = position.phase, self.reach.state.setup
        taken = setup.hearts - phase.hearts.bit_count()
        tried = []
        for index, power in enumerate(setup.power_kinds):
            if phase.spent >> index & 1 or taken < setup.power_hearts[index] or power in tried:
                continue
            tried.append(power)
            for tile, spots in phase.ground.tiles.items():
                for old in phase.ground.futures[tile]:
                    new = power.used_on(old)
                    for spot in [] if new is None else each(spots & self._next_tiles(region)):
                        ground = self._changed(phase.ground, spot, tile, new or old)
                        later = self._phase(
                            ground, phase.hearts, phase.spent | 1 << index, phase.weak, phase.has_jewel
                        )
                        lolo = region & self._next_tiles(spot)
                        if not self.reach.is_shoved and not courses:  # else he may be moving on already
                            lolo = without(lolo, self._deadly(later, bodies))
                        self._add(Position(later, lolo, position.framers, position.monsters, position.shots))

    def _next_tiles(self, spots: int) -> int:
        nearby = 0
        for way in DIRECTIONS:
            nearby |= self.grid.moved(spots, way, 2)
        return nearby


def _is_roaming(piece: PieceRange, phase: Phase) -> bool:
    return not phase.hearts and piece.monster is not None and may_walk(piece.monster)


def _monster(spot: int, form: int) -> int:
    return spot.bit_length() - 1 << _FORM_BITS | form


def _replaced(monsters: tuple[int, ...], index: int, code: int) -> tuple[int, ...]:
    return (*monsters[:index], code, *monsters[index + 1 :])


def _bodies(position: Position) -> int:
    bodies = position.framers
    for code in position.monsters:
        if code & _FORM <= EGG:
            bodies |= 1 << (code >> _FORM_BITS)
    return bodies


def _tile_at(ground: GroundSets, spot: int) -> Tile:
    return next(tile for tile, spots in ground.tiles.items() if spots & spot)
