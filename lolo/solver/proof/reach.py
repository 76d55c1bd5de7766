"""The first proof: everywhere that each piece could ever be, found without a search.

Each piece, and each hero, has a set of spots that starts as where it is and only grows. Any move that the
rules might allow, with every other piece wherever in its set suits best, adds the spot that it leads to. When
no set can grow, no real move leads out of them either, so a goal outside the heroes' sets is never reached.

Clocks are left out: a timer may run out at any moment, or never. Touch, fire and being held are left out too,
since they only take moves away, and a forced step is one that he could have walked. With no clocks, the
argument holds just as well for two heroes who move at once.
"""

from __future__ import annotations

from typing import final

from lolo.rules.bodies import AWAY, EGG, GONE, NO_RAFT, RAFT, Body, Monster
from lolo.rules.events import Happening
from lolo.rules.future import is_predictable, may_be_egg, may_walk, shots_to_come
from lolo.rules.geometry import DIRECTIONS, STEP, Direction
from lolo.rules.powers.use import unspent_powers
from lolo.rules.state import State
from lolo.solver.budget import Budget
from lolo.solver.proof.gaze import gaze, roaming_gaze
from lolo.solver.proof.grid import Grid, each, union, without
from lolo.solver.proof.ground import GroundSets, tiles_of


@final
class PieceRange:
    """All that one framer or monster could do."""

    def __init__(self, monster: Monster | None, places: int) -> None:
        self.monster = monster
        self.places = places  # on land
        self.course = 0  # as a raft
        self.pushable = monster is None or monster.form == EGG
        self.leaves = False  # it could be off the floor
        self.hit = False  # a shot could reach it
        self.solid = 0  # the spots that it overlaps wherever it is

    @property
    def is_fixed(self) -> bool:
        return not self.leaves and self.places.bit_count() == 1


@final
class Reach:
    """For a state in which Lolo is free to act, and whose monsters are predictable."""

    def __init__(self, state: State, budget: Budget) -> None:
        self.state = state
        self.budget = budget
        self.grid = grid = Grid(state)
        self.tiles = tiles_of(state, grid)
        setup = state.setup
        self.hearts = self.hearts_in(state)
        self.shot_hearts = self._still_there(state, setup.shot_hearts)
        self.chest = grid.at(setup.chest_x, setup.chest_y)
        self.shots = 0 if setup.fatal is Happening.EGGED else shots_to_come(state)
        self.blasts = setup.fatal is not Happening.BLASTED
        self.rides = setup.fatal is not Happening.RAFT_BOARDED
        self.is_shoved = any(
            monster.form != GONE and monster.species.moves_heroes for monster in state.monsters
        )
        # Only then do the relaxed game and the tour know how many steps a win takes.
        self.counts_steps = not self.is_shoved and len(state.heroes) == 1
        self.powers = unspent_powers(state, state.hearts_taken)
        self.ground = GroundSets(grid, self.tiles, self.powers, True)

        self.starts = [
            self._ends(hero)[0] if hero.raft == NO_RAFT else self.berth(hero.raft) for hero in state.heroes
        ]
        self.start = union(self.starts)
        self.heroes = self.starts.copy()  # each one's set
        self.lolo = self.start  # and all of them together
        self.framers = [PieceRange(None, grid.at(framer.x, framer.y)) for framer in state.framers]
        self.monsters = [self._range(monster) for monster in state.monsters if monster.form != GONE]
        self.ranges = self.framers + self.monsters
        self._grow()

        # The first goal that is out of reach, or 0; and whether that is for want of cover on it.
        self.lost_goal = 0
        self.lost_to_gaze = False
        self.lost_exit = False
        self.exits = self.ground.exits
        for door in setup.doors:
            self.exits |= grid.at(door.inside_x, door.inside_y)
        self.after_jewel = self.framers
        self.lolo_after_jewel = 0
        if not state.has_jewel:
            self._try_hearts_and_chest()
        if not self.lost_goal:
            self._try_exit()

    def hearts_in(self, state: State) -> int:
        return self._still_there(state, state.setup.heart_places)

    def _still_there(self, state: State, places: list[tuple[int, int]]) -> int:
        spots = 0
        for x, y in places:
            if state.board.tile_at(x, y).thing is not None:
                spots |= self.grid.at(x, y)
        return spots

    def _ends(self, body: Body) -> tuple[int, int]:
        return self.grid.at(body.from_x, body.from_y), self.grid.at(body.to_x, body.to_y)

    def berth(self, index: int) -> int:
        """The spot that a raft is on or has last drifted over, or else the one that it is sliding out to."""
        raft = self.state.monsters[index]
        if not raft.adrift or not raft.ticks_left:
            return self._ends(raft)[1]
        gone = raft.heading.along(raft.x - raft.from_x, raft.y - raft.from_y) // STEP
        return self.grid.moved(self._ends(raft)[0], raft.heading, gone)

    def _range(self, monster: Monster) -> PieceRange:
        one, other = self._ends(monster)
        piece = PieceRange(monster, one | other if monster.form <= EGG else 0)
        piece.course = self.berth(monster.index) if monster.form == RAFT else 0
        piece.leaves = monster.form == RAFT or monster.form == AWAY
        return piece

    # Growing the sets

    def _grow(self) -> None:
        before = -1
        while before != (size := self._size()):
            before = size
            self.budget.spend(0, 4 + 2 * len(self.ranges))
            reached = (self.hearts & self.lolo).bit_count()
            powers = unspent_powers(self.state, self.state.hearts_taken + reached)
            if len(powers) > len(self.powers):
                self.powers = powers
                self.ground = GroundSets(self.grid, self.tiles, powers, True)
            solid = shared = 0  # overlapped for certain by one piece, and by two
            for piece in self.ranges:
                piece.solid = self._solid(piece)
                shared |= solid & piece.solid
                solid |= piece.solid
            for index, spots in enumerate(self.heroes):
                free = without(self.grid.inside, solid | self.deadly(self.hearts, self._shields(index)))
                self.heroes[index] = self.ground.travel(spots, free, self.courses(self.ranges))
            self.lolo = union(self.heroes)
            unreached = without(self.hearts, self.lolo)
            room = without(self.grid.inside, self.grid.overlaps(unreached) | shared)
            in_range = self._shot_range(unreached)
            pushes = [self.grid.moved(self.lolo & self.ground.walks[way.index], way, 2) for way in DIRECTIONS]
            for piece in self.ranges:
                if piece.monster is not None:
                    self._shoot(piece, piece.monster, in_range)
                self._move(piece, pushes, without(room, without(solid, piece.solid)), not unreached)

    def _size(self) -> int:
        """Grows whenever anything does."""
        size = sum([spots.bit_count() for spots in self.heroes])
        for piece in self.ranges:
            size += piece.places.bit_count() + piece.course.bit_count()
            size += int(piece.pushable) + int(piece.leaves) + int(piece.hit)
        return size

    def _solid(self, piece: PieceRange) -> int:
        if piece.leaves or piece.places.bit_count() > 9:
            return 0
        solid = self.grid.inside
        for place in each(piece.places):
            solid &= self.grid.overlaps(place)
        return solid

    def courses(self, ranges: list[PieceRange]) -> list[int]:
        return [piece.course for piece in ranges if piece.course and self.rides]

    def gazers(self) -> list[PieceRange]:
        """Those that no shot can stop."""
        return [
            piece
            for piece in self.ranges
            if piece.monster is not None
            and piece.monster.species.gazes
            and not piece.monster.asleep
            and not piece.pushable
            and not piece.leaves
        ]

    def _shields(self, index: int) -> int:
        """Where the other hero could be cover for this one, also on her way to a spot that he shields."""
        if len(self.heroes) == 1:
            return 0
        near = self.grid.overlaps(self.heroes[1 - index])
        return self.grid.overlaps(near) if self.courses(self.ranges) else near

    def deadly(self, hearts: int, shields: int) -> int:
        """Where he dies whatever is placed where, while these hearts are left."""
        tiles = self.ground.may_cover | hearts
        fixed = deadly = 0
        for gazer in self.gazers():
            if gazer.is_fixed:
                fixed |= gazer.places
            else:
                others = shields | places_of([piece for piece in self.ranges if piece is not gazer])
                deadly |= roaming_gaze(self.grid, gazer.places, tiles, others)
                self.budget.spend(0)
        return deadly | gaze(self.grid, fixed, DIRECTIONS, tiles, shields | places_of(self.ranges))

    def _shot_range(self, hearts: int) -> int:
        """Every spot that a shot could pass over. Bodies might be out of its way."""
        grid = self.grid
        state = self.state
        armed = any(hero.shots > 0 for hero in state.heroes) or self.lolo & self.shot_hearts != 0
        # Between two spots he fires along the nearer one, which he may never come to alive.
        carried = self.is_shoved or len(self.courses(self.ranges)) > 0
        origins = 0 if not armed else grid.overlaps(self.lolo) if carried else self.lolo
        in_range = 0
        for way in DIRECTIONS:
            shots = origins
            for hero in state.heroes:
                if hero.shot is not None and hero.shot.heading is way:
                    shots |= grid.overlaps(grid.at(hero.shot.x, hero.shot.y))
            if shots:
                in_range |= grid.slide(shots, self._lets_shots_by(self.ground.stop_shots | hearts, way), way)
        return in_range

    def _lets_shots_by(self, tiles: int, way: Direction) -> int:
        """A shot stops only where both halves of its lane are blocked."""
        grid = self.grid
        in_line = grid.moved(tiles, way, -1) | grid.moved(tiles, way, -2)
        between = grid.moved(in_line, way.clockwise) & grid.moved(in_line, way.anticlockwise)
        return without(grid.inside, in_line | between)

    def _shoot(self, piece: PieceRange, monster: Monster, in_range: int) -> None:
        if piece.places & in_range and may_be_egg(monster, self.shots):
            piece.hit = piece.pushable = True
            piece.leaves = piece.leaves or (self.blasts and self.shots >= (1 if monster.form == EGG else 2))

    def _move(self, piece: PieceRange, pushes: list[int], room: int, awake: bool) -> None:
        grid, ground, monster = self.grid, self.ground, piece.monster
        steps = [pushes[index] & ground.slides[index] if piece.pushable else 0 for index in range(4)]
        if monster is not None:
            if piece.leaves:
                piece.places |= self._returns(piece, monster)
            if may_walk(monster) and (awake or not monster.species.waits_for_last_heart):
                for way in monster.species.ways_to_walk(monster):
                    steps[way.index] |= ground.strolls[way.index]
        piece.places = grid.flood(piece.places, steps, room)
        if monster is not None:
            for way in DIRECTIONS if piece.pushable else []:
                piece.course |= grid.moved(piece.places & pushes[way.index], way, 2) & ground.water
            if piece.course:
                piece.course = ground.course(piece.course)
                piece.leaves = True

    def _returns(self, piece: PieceRange, monster: Monster) -> int:
        """Its home, and every hole if anything could cover that."""
        home = self.home(monster)
        others = places_of([other for other in self.ranges if other is not piece])
        covered = self.grid.overlaps(home) & (others | self.ground.may_stop_returns)
        return home | self.ground.holes if covered else home

    def home(self, monster: Monster) -> int:
        home = self.state.setup.monsters[monster.index]
        return self.grid.at(home.x, home.y)

    # The goals

    def _try_hearts_and_chest(self) -> None:
        """He must come to every heart, then from one of them to the chest with no heart left as cover."""
        missed = without(self.hearts, self.lolo)
        hearts = self.hearts if missed else 0
        deadly = self.grid.inside
        for index in range(len(self.heroes)):
            deadly &= self.deadly(hearts, self._shields(index))
        if not missed:
            # Of two heroes, one may be anywhere when the other takes the last heart.
            last = self.hearts or self.start if len(self.heroes) == 1 else without(self.lolo, deadly)
            reached = self.ground.travel(last, without(self.lolo, deadly), self.courses(self.ranges))
            missed = without(self.chest, reached)
        if missed:
            self.lost_goal = each(missed & deadly or missed)[-1]
            self.lost_to_gaze = self.lost_goal & deadly != 0

    def _try_exit(self) -> None:
        """From the chest, with the monsters gone. The sets from before the jewel are kept as they were."""
        heroes, ranges, hearts = self.heroes, self.ranges, self.hearts
        if not self.state.has_jewel:
            self.heroes, self.hearts = [self.chest] if len(heroes) == 1 else heroes.copy(), 0
            self.ranges = [PieceRange(None, framer.places) for framer in self.framers]
            self._grow()
        self.after_jewel, self.lolo_after_jewel = self.ranges, self.lolo
        if not all(spots & self.exits for spots in self.heroes):
            self.lost_goal = self.exits
            self.lost_exit = True
        self.heroes, self.lolo, self.ranges, self.hearts = heroes, union(heroes), ranges, hearts


def reach_of(state: State, budget: Budget) -> Reach | None:
    """None where no proof applies: the game is over, or a monster might do anything."""
    if not state.is_free:
        state = state.copy()
        while not state.is_free and not state.over:
            state.advance()
    is_at_rest = state.group is None and all(hero.is_free for hero in state.heroes)
    return Reach(state, budget) if is_at_rest and is_predictable(state) and not state.over else None


def is_lost(state: State, budget: Budget) -> bool:
    reach = reach_of(state, budget)
    return reach is not None and reach.lost_goal != 0


def places_of(ranges: list[PieceRange]) -> int:
    return union([piece.places for piece in ranges])
