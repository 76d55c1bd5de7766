"""A relaxed game that has no clocks, and allows at least all that the rules do.

Some pieces are tracked: they are in one place at a time, as in the rules. The others are everywhere in their
`PieceRange` at once: cover and rafts wherever they could be, and obstacles only where they must be. Shots are
counted but need no aim, an egg never hatches, a raft lies along its whole course, and a monster returns
whenever that suits. Each real game thus has a match here, deed for deed, so if none here wins, no real one
does. The match takes no more steps than the real game, unless a monster moves Lolo.

A shot can land, or a timer run out, while Lolo is in mid-step. To match that, he may walk off a spot that
has just turned deadly.
"""

from __future__ import annotations

from typing import Final, final

from lolo.rules.arrival import SHOTS_IN_A_HEART
from lolo.rules.bodies import AWAY, EGG, GONE, HATCHED, RAFT
from lolo.rules.future import may_walk
from lolo.rules.geometry import DIRECTIONS, NONE, Direction
from lolo.rules.terrain import Tile
from lolo.solver.budget import Budget
from lolo.solver.proof.gaze import gaze, roaming_gaze
from lolo.solver.proof.grid import each, without
from lolo.solver.proof.ground import GroundSets
from lolo.solver.proof.reach import PieceRange, Reach, places_of

_FORM_BITS: Final = 3
_FORM: Final = 7


def trackable(reach: Reach) -> list[PieceRange]:
    """The pieces that go nowhere unless Lolo sends them, at least until the last heart; the freest first."""
    pieces = []
    for piece in reach.ranges:
        monster = piece.monster
        if not piece.is_fixed and (
            monster is None or not may_walk(monster) or monster.species.waits_for_last_heart
        ):
            pieces.append(piece)
    return sorted(pieces, key=lambda piece: -piece.places.bit_count())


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
        self.layouts: dict[tuple[int, tuple[int, ...], int], Layout] = {}


@final
class Layout:
    """All of a position but where Lolo is. A monster is the number of its spot, above its form."""

    def __init__(self, phase: Phase, framers: int, monsters: tuple[int, ...], shots: int) -> None:
        self.phase = phase
        self.framers = framers
        self.monsters = monsters
        self.shots = shots
        self.visited = 0  # where a search has had Lolo in it

    def places(self) -> int:
        """Of the tracked pieces that are on land."""
        places = self.framers
        for code in self.monsters:
            if code & _FORM <= EGG:
                places |= 1 << (code >> _FORM_BITS)
        return places

    def rafts(self) -> list[int]:
        return [code for code in self.monsters if code & _FORM == RAFT]


@final
class Position:
    """Lolo is on any one of the spots `lolo`. He came by a push or a step that `way`, or by none."""

    def __init__(self, layout: Layout, lolo: int, way: Direction = NONE) -> None:
        self.layout = layout
        self.lolo = lolo
        self.way = way
        self.before: Position | None = None  # where a search came from


@final
class Surroundings:
    """What follows from a layout for Lolo."""

    def __init__(self, bodies: int, courses: list[int], safe: int, halts: int) -> None:
        self.bodies = bodies  # the tracked pieces on land
        self.courses = courses
        self.safe = safe  # where he can stand
        self.plain = without(safe, halts)  # and change nothing


@final
class RelaxedGame:
    """The positions and moves, for one search to use."""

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
        self.sets_kept = 0

    def tracking(self, piece: PieceRange | None) -> RelaxedGame:
        """A fresh game, which tracks that piece too."""
        return RelaxedGame(self.reach, self.tracked + ([] if piece is None else [piece]), self.budget)

    def bytes_for(self, positions: int) -> int:
        """About how much memory it takes, with so many positions in a search's queue."""
        return (self.sets_kept + positions) * (250 + self.grid.inside.bit_length() // 4)

    def start(self) -> Position:
        reach, state, grid = self.reach, self.reach.state, self.grid
        lolo = state.hero
        weak = grid.at(lolo.weak_x, lolo.weak_y) if lolo.on_weak_bridge and self.tracks_wear else 0
        phase = self._phase(self._ground(reach.tiles), reach.hearts, state.spent, weak, state.has_jewel)
        framers = 0
        for piece, framer in zip(reach.framers, state.framers, strict=True):
            framers |= grid.at(framer.x, framer.y) if piece in self.tracked else 0
        monsters = [
            _monster(reach.berth(monster.index) if monster.form < AWAY else 1, monster.form)
            for _, monster in self.monsters
        ]
        shots = lolo.shots + int(lolo.shot is not None)
        return Position(self._layout(phase, framers, self._wake(phase, tuple(monsters)), shots), reach.start)

    def _layout(self, phase: Phase, framers: int, monsters: tuple[int, ...], shots: int) -> Layout:
        key = framers, monsters, shots
        layout = phase.layouts.get(key)
        if layout is None:
            layout = phase.layouts[key] = Layout(phase, framers, monsters, shots)
            self.sets_kept += 1
        return layout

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

    def surroundings(self, layout: Layout) -> Surroundings:
        phase = layout.phase
        bodies = layout.places()
        courses = phase.courses
        if layout.monsters and self.reach.rides:
            courses = courses + [self._course(code) for code in layout.rafts()]
        safe = without(phase.free, self.grid.overlaps(bodies) | self._deadly(phase, bodies))
        return Surroundings(bodies, courses, safe, phase.halts)

    def _course(self, code: int) -> int:
        if code not in self.courses:
            self.courses[code] = self.reach.ground.course(1 << (code >> _FORM_BITS))
        return self.courses[code]

    # Moves that take a step

    def halts(self, layout: Layout, around: Surroundings, lolo: int) -> int:
        """The spots, a step or a hop from these, on which something changes."""
        ground = layout.phase.ground
        halts = ground.hops(lolo, around.courses)
        for way in DIRECTIONS:
            halts |= self.grid.moved(lolo & ground.walks[way.index], way)
        return halts & around.safe & layout.phase.halts

    def arrive(self, layout: Layout, spot: int, way: Direction = NONE) -> Position:
        """He has ended a step there, alive."""
        phase = layout.phase
        if not spot & phase.halts:
            return Position(layout, spot, way)
        ground, weak, shots = phase.ground, phase.weak, layout.shots
        if weak and not weak & self.grid.overlaps(spot):
            tile = _tile_at(ground, weak)
            ground = self._changed(
                ground, weak, tile, tile.with_terrain(tile.terrain.wears_to or tile.terrain)
            )
            weak = 0
        if self.tracks_wear and spot & ground.weak:
            weak = spot
        if spot & phase.hearts & self.reach.shot_hearts and layout.monsters:
            shots += SHOTS_IN_A_HEART
        phase = self._phase(ground, without(phase.hearts, spot), phase.spent, weak, phase.has_jewel)
        return Position(
            self._layout(phase, layout.framers, self._wake(phase, layout.monsters), shots), spot, way
        )

    def pushes(self, layout: Layout, around: Surroundings, lolo: int) -> list[Position]:
        later: list[Position] = []
        for way in DIRECTIONS:
            for load in each(self._loads(layout, around, lolo, way)):
                self._push(layout, around.bodies ^ load, load, way, later)
        return later

    def _loads(self, layout: Layout, around: Surroundings, lolo: int, way: Direction) -> int:
        return self.grid.moved(lolo & layout.phase.ground.walks[way.index], way, 2) & around.bodies

    def _push(self, layout: Layout, others: int, load: int, way: Direction, later: list[Position]) -> None:
        grid, phase = self.grid, layout.phase
        lolo, onto = grid.moved(load, way, -1), grid.moved(load, way)
        slides = (
            load & phase.ground.slides[way.index] != 0
            and onto & phase.free != 0
            and not grid.overlaps(onto) & (others | phase.hearts)
            and not lolo & self._deadly(phase, others | onto)
        )
        if load & layout.framers:
            if slides:
                moved = self._layout(phase, layout.framers ^ load | onto, layout.monsters, layout.shots)
                later.append(self.arrive(moved, lolo, way))
            return
        for index, code in enumerate(layout.monsters):
            shots = layout.shots - int(code & _FORM == HATCHED)
            if code & _FORM <= EGG and 1 << (code >> _FORM_BITS) == load:
                if shots < 0 or not self.monsters[index][0].pushable:
                    return
                if slides:
                    later.append(
                        self.arrive(self._with(layout, index, _monster(onto, EGG), shots), lolo, way)
                    )
                afloat = grid.moved(load, way, 2)
                if afloat & phase.ground.water and not lolo & self._deadly(phase, others):
                    later.append(
                        self.arrive(self._with(layout, index, _monster(afloat, RAFT), shots), lolo, way)
                    )

    def _with(self, layout: Layout, index: int, code: int, shots: int) -> Layout:
        monsters = (*layout.monsters[:index], code, *layout.monsters[index + 1 :])
        return self._layout(layout.phase, layout.framers, monsters, shots)

    # Moves that take no step

    def stepless_moves(self, layout: Layout, around: Surroundings, lolo: int) -> list[Position]:
        """Taking the jewel, which he need not do, blasts, returns and powers."""
        phase, reach = layout.phase, self.reach
        later: list[Position] = []
        if not phase.hearts and not phase.has_jewel and lolo & around.safe & reach.chest:
            cleared = self._phase(phase.ground, 0, phase.spent, phase.weak, True)
            later.append(Position(self._layout(cleared, layout.framers, (), 0), reach.chest))
        for index, code in enumerate(layout.monsters):
            if code & _FORM <= EGG:
                shots = layout.shots - (2 if code & _FORM == HATCHED else 1)
                if shots >= 0 and self.monsters[index][0].hit and reach.blasts:
                    later.append(Position(self._with(layout, index, AWAY, shots), lolo))
            elif code & _FORM != GONE:  # a raft sinks first
                self._return(layout, around, lolo, index, later)
        if reach.powers:
            self._use_powers(layout, around, lolo, later)
        return later

    def _return(
        self, layout: Layout, around: Surroundings, lolo: int, index: int, later: list[Position]
    ) -> None:
        grid, phase = self.grid, layout.phase
        piece, monster = self.monsters[index]
        home = places = self.reach.home(monster)
        if phase.ground.holes:
            held = around.bodies | phase.cover | places_of(self.gazers) | phase.ground.may_stop_returns
            for way in DIRECTIONS:  # or about to be, by a push that is under way
                loads = self._loads(layout, around, lolo, way)
                held |= grid.moved(loads, way) | (grid.moved(loads, way, 2) if around.courses else 0)
            places |= phase.ground.holes if grid.overlaps(home) & held else 0
        for place in each(places & piece.places):
            taken = grid.overlaps(place)
            if not taken & (around.bodies | phase.hearts):
                back = self._with(layout, index, _monster(place, HATCHED), layout.shots)
                later.append(Position(back, without(lolo, taken)))

    def _use_powers(self, layout: Layout, around: Surroundings, lolo: int, later: list[Position]) -> None:
        phase, setup = layout.phase, self.reach.state.setup
        taken = setup.hearts - phase.hearts.bit_count()
        tried = []
        for index, power in enumerate(setup.power_kinds):
            if phase.spent >> index & 1 or taken < setup.power_hearts[index] or power in tried:
                continue
            tried.append(power)
            for tile, spots in phase.ground.tiles.items():
                for made in [power.used_on(future) for future in phase.ground.futures[tile]]:
                    for way in [] if made is None else DIRECTIONS:
                        for spot in each(spots & self.grid.moved(lolo, way, 2)):
                            ground = self._changed(phase.ground, spot, tile, made or tile)
                            used = self._phase(
                                ground, phase.hearts, phase.spent | 1 << index, phase.weak, phase.has_jewel
                            )
                            user = self.grid.moved(spot, way, -2)
                            # If he is being carried, he may be out of the lane before it can kill him.
                            if (
                                self.reach.is_shoved
                                or around.courses
                                or not user & self._deadly(used, around.bodies)
                            ):
                                changed = self._layout(used, layout.framers, layout.monsters, layout.shots)
                                later.append(Position(changed, user, way))


def _is_roaming(piece: PieceRange, phase: Phase) -> bool:
    return not phase.hearts and piece.monster is not None and may_walk(piece.monster)


def _monster(spot: int, form: int) -> int:
    return spot.bit_length() - 1 << _FORM_BITS | form


def _tile_at(ground: GroundSets, spot: int) -> Tile:
    return next(tile for tile, spots in ground.tiles.items() if spots & spot)
