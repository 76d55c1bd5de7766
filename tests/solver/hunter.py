"""Hunts for false verdicts of "cannot be won", with wins that it finds by random play and not by the solver.

`python -m tests.solver.hunter FIRST LAST` tries the rooms with those seeds and prints each false verdict.
One room in seven has Lala too.
"""

import sys
from collections import Counter
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from lolo.rules.bodies import EGG, HATCHED
from lolo.rules.events import Happening
from lolo.rules.geometry import DIRECTIONS, TILE
from lolo.rules.moves import format_moves
from lolo.rules.registry import KINDS, MONSTERS, SYMBOLS
from lolo.rules.room import Room
from lolo.rules.state import State, start
from lolo.rules.terrain import CRUMBLING_BRIDGE, FLOOR, ROCK, STAIRS, Tile
from tests.random_rooms import EVERY_TERRAIN, EVERY_THING, random_doors, random_room

EVERY_MONSTER = tuple(kind.name for kind in MONSTERS)
WET = ("water", "water", "water", "crumbling_bridge", "hole", "tree", "tree")
# Terrain, things, and how much of the room each takes.
MIXES = (
    (EVERY_TERRAIN, EVERY_THING, 0.4, 0.3),
    (("tree", "tree", "hole", "crumbling_bridge"), ("medusa", "medusa", "framer", *EVERY_MONSTER), 0.4, 0.35),
    (WET, ("snakey", "snakey", "medusa", "framer", "heart", "shot_heart"), 0.5, 0.4),
    (("crumbling_bridge", "hole", "water", "water"), ("snakey",), 0.6, 0.2),
    (WET, ("shot_heart", "heart", "framer", *EVERY_MONSTER), 0.45, 0.35),
    (
        ("tree", "tree", "hole", "hole"),
        ("medusa", "medusa", "snakey", "framer", "framer", "heart"),
        0.4,
        0.45,
    ),
    (
        ("tree", "arrow", "crumbling_bridge", "lava", "rock"),
        ("moby", "rocky", "medusa", "framer", "heart"),
        0.5,
        0.3,
    ),
    (
        ("tree", "flowers", "rock"),
        ("don_medusa", "gol", "skull", "moby", "framer", "framer", "heart"),
        0.3,
        0.35,
    ),
)
STEPPED, RETURNED, AT_A_HOLE = Happening.STEPPED, Happening.RETURNED, "returned at a hole"
LAST_EGG = "launched with no shot left"
TIMED = {
    LAST_EGG,
    AT_A_HOLE,
    Happening.HATCHED,
    Happening.RETURNED,
    Happening.RAFT_SANK,
    Happening.BRIDGE_FELL,
    Happening.ROLLED,
}
HEROES = (KINDS["lolo"], KINDS["lala"])
STEPS = [way * count for way in "UDLR" for count in (1, 1, 2, 2, 3)]
SHOTS = [way + shots for way in ("", "U", "D", "L", "R") for shots in ("S", "SWWWW", "SWWWWSWWWW")]
POWERS = [way + "P" for way in ("", "U", "D", "L", "R")]
SHORT_WAITS = ["W", "WWW", "W" * 8, "W" * 17]
LONG_WAITS = ["W" * ticks for ticks in (60, 130, 250, 361, 506, 513, 780)]


def cramped_room(seed, pair=False):
    """Most have a shot heart next to Lolo."""
    random = Random(seed)
    terrain, things, rough, crowded = MIXES[seed % len(MIXES)]
    room = random_room(
        seed, sides=(3, 6), terrain=terrain, things=things, rough=rough, crowded=crowded, powers=seed % 3 == 0
    )
    for column, row, tile in room.tiles() if "crumbling_bridge" in terrain else []:
        if tile.thing in MONSTERS and random.random() < 0.5:
            room = room.with_tile(column, row, Tile(CRUMBLING_BRIDGE).with_thing(tile.thing, tile.facing))
    lolo = start(room).lolo
    beside = [
        (column, row)
        for column, row, tile in room.tiles()
        if abs(column * TILE - lolo.x) + abs(row * TILE - lolo.y) == TILE and tile.thing is not KINDS["chest"]
    ]
    if beside and random.random() < 0.8:
        room = room.with_tile(*random.choice(beside), Tile(FLOOR, thing=KINDS["shot_heart"]))
    free = [
        (column, row)
        for column, row, tile in room.tiles()
        if tile.thing is None and tile.terrain.bears_things
    ]
    if pair and free:
        room = room.with_tile(*random.choice(free), SYMBOLS["$"])
    return room


def long_room(random):
    """A long winding path under a row of Medusas, each behind a monster, and the walk along it."""
    width, turns = random.randint(26, 32), random.randint(11, 14)
    guards = random.sample([kind.symbol for kind in MONSTERS if not kind.gazes], 2)
    rows = ["M" * width, "".join(random.choices(guards, k=width)), "T" * width, "@" + "." * (width - 1)]
    actions = "R" * (2 * width - 2)
    for turn in range(turns):
        rows += [("T" * (width - 1) + ".")[:: -1 if turn % 2 else 1], "." * width]
        actions += "DDDD" + "LR"[turn % 2] * (2 * width - 2)
    room = Room(tuple(tuple(SYMBOLS[symbol] for symbol in row) for row in rows))
    end = 0 if turns % 2 else width - 1
    return room.with_tile(end, len(rows) - 1, Tile(STAIRS, thing=KINDS["chest"])), actions


class Game(NamedTuple):
    state: State
    actions: str = ""
    happenings: frozenset = frozenset()
    trodden: frozenset = frozenset()  # where he has stood since the last heart
    is_fresh: bool = False  # he is on a tile that is not among them


def explore(state, random, tries):
    """Yields each game of random play that ends somewhere new. Eventful games are played on most."""
    games = [Game(state)]
    seen = set()
    for _ in range(tries):
        game = max(random.choices(games[-60:], k=2), key=lambda game: len(game.happenings))
        game = random.choice(games) if random.random() < 0.3 else game
        before = game.state
        odds = random.random()
        if odds < 0.15 and before.hero.shots:
            more = random.choice(SHOTS)
        elif odds > 0.93 and before.room.powers:
            more = random.choice(POWERS)
        elif 0.15 < odds < 0.3 and any(monster.form != HATCHED for monster in before.monsters):
            more = random.choice(LONG_WAITS)
        else:
            more = random.choice(SHORT_WAITS if 0.3 < odds < 0.37 else STEPS)
        if before.lala is not None and (odds := random.random()) < 0.5:
            lolos, lalas = random.sample([more, "W" * random.randrange(8) + random.choice(STEPS)], 2)
            more = "T" + more if odds < 0.25 else f"({lolos}|{lalas})"
        after = before.copy()
        after.events = []
        after.play(more)
        if after.death is None and (look := _look(after, 4)) not in seen:
            seen.add(look)
            trodden = game.trodden | {(event.x, event.y) for event in after.events if event.what is STEPPED}
            trodden = trodden if after.hearts_left == before.hearts_left else frozenset()
            is_fresh = after.hero.on_tile and (after.hero.x, after.hero.y) not in trodden
            happenings = game.happenings | {event.what for event in after.events}
            if any(
                event.what is RETURNED and (event.x, event.y) in after.setup.holes for event in after.events
            ):
                happenings |= {AT_A_HOLE}
            if not before.hero.shots and any(event.what is Happening.RAFT_LAUNCHED for event in after.events):
                happenings |= {LAST_EGG}
            game = Game(after, game.actions + more, happenings, trodden, is_fresh)
            yield game
            if not after.over:
                games.append(game)


def _look(state, blur):
    """A state without its clocks. Where a hatched monster is counts only to 2 ** blur pixels."""
    look = [state.board.changes, state.has_jewel, *[framer.x << 9 | framer.y for framer in state.framers]]
    for hero in state.heroes:
        look += [hero.x, hero.y, hero.forced, hero.shots, hero.on_weak_bridge]
        look += [hero.shot and (hero.shot.x >> blur, hero.shot.y >> blur)]
    for monster in state.monsters:
        shift = 3 if monster.form == EGG else blur
        look += [monster.form, monster.x >> shift, monster.y >> shift]
    return tuple(look)


def find_win(state, random, tries):
    return next((game.actions for game in explore(state, random, tries) if game.state.won), None)


def won_room(seed, tries=500, pair=False):
    """A cramped room with its chest at the end of an eventful game, and the actions that win it; or None.

    That makes wins which hang on something rare, where a chest put anywhere needs only a walk.
    """
    random = Random(seed)
    empty = room = cramped_room(seed, pair)
    for column, row, tile in room.tiles():
        if tile.thing is KINDS["chest"]:
            empty = room.with_tile(column, row, tile.bare())
    games = [game for game in explore(start(empty), random, tries) if game.is_fresh]
    games.sort(
        key=lambda game: -len(game.happenings) - 3 * len(game.happenings & TIMED) - 2 * random.random()
    )
    for state, actions, *_ in games[:8]:
        column, row = state.hero.x // TILE, state.hero.y // TILE
        tile = empty.rows[row][column]
        if tile.terrain.bears_things and tile.thing not in HEROES:
            made = empty
            for x, y in state.setup.heart_places:
                if state.board.tile_at(x, y).thing is not None:
                    made = made.with_tile(x // TILE, y // TILE, Tile(ROCK))
            made = made.with_tile(column, row, Tile(STAIRS, thing=KINDS["chest"]))
            made = made._replace(
                door=None, powers=tuple(power for power in room.powers if power.hearts <= state.hearts_taken)
            )
            end = start(made).after(actions)
            if end.has_jewel and not end.over:  # the other hero has yet to leave
                more = find_win(end, random, 60)
                return more and (_fenced(made), actions + more)
            if end.won:
                return (random.random() < 0.2 and _with_door(made, actions, random)) or (
                    _fenced(made),
                    actions,
                )
    return None


def _with_door(room, actions, random):
    """The same game in the room without its stairs, played on to a door; or None."""
    column, row = _chest(room)
    room = room.with_tile(column, row, SYMBOLS["C"])._replace(doors=random_doors(room, random))
    more = find_win(start(room).after(actions), random, 150)
    return more and (room, actions + more)


def _chest(room):
    return next((column, row) for column, row, tile in room.tiles() if tile.thing is KINDS["chest"])


def _fenced(room):
    """With trees all round, any of which may become a Medusa."""
    tree = SYMBOLS["T"]
    fence = (tree,) * (room.width + 2)
    return room._replace(rows=(fence, *((tree, *row, tree) for row in room.rows), fence))


def guard_chest(room, actions):
    """Put a Medusa behind a hole by the chest, if a long wait near the end then brings cover."""
    column, row = _chest(room)
    patient = actions if room.has_lala else actions[:-2] + "W" * 800 + actions[-2:]
    for way in DIRECTIONS:
        x, y = column + 2 * way.dx, row + 2 * way.dy
        if 0 <= x < room.width and 0 <= y < room.height:
            guarded = room.with_tile(x, y, SYMBOLS["M"]).with_tile(x - way.dx, y - way.dy, SYMBOLS["O"])
            if _wins(guarded, patient):
                return guarded, patient
    return room, actions


def _wins(room, actions):
    if KINDS["lolo"] not in [tile.thing for row in room.rows for tile in row]:
        return False
    if not room.has_lala and actions.strip("UDLRSPW"):
        return False
    end = start(room).after(actions)
    return end.won and all(power.hearts <= end.hearts_taken for power in room.powers)


def harden(room, actions, random):
    """Put in every tree and Medusa that the win survives, so that a proof has most to go on."""
    places = [
        (column, row)
        for column, row, tile in room.tiles()
        if tile.thing not in (*HEROES, KINDS["chest"]) and tile.terrain is not STAIRS
    ]
    for symbols in ("M", "TTTM~<>^v"):
        for column, row in random.sample(places, len(places)):
            tile = room.rows[row][column]
            if tile.thing is not KINDS["medusa"] and (tile.thing is None or random.random() < 0.3):
                harder = room.with_tile(column, row, SYMBOLS[random.choice(symbols)])
                if _wins(harder, actions):
                    room = harder
    return room


def moments(state, actions):
    """Each count of actions, and its state, that differs from all before it in more than its clocks."""
    state = state.copy()
    seen = set()
    for count, action in enumerate(actions):
        if state.over:
            return
        if (
            state.group is None
            and (count % 8 == 0 or actions[max(count - 24, 0) : count] != "W" * 24)
            and (look := _look(state, 3)) not in seen
        ):
            seen.add(look)
            yield count, state.copy()
        state.act(action)


def hunt(seed, judge, counts, tries=500, pair=False):
    """A false verdict in the room of that seed, as (room, opening, win, reason); or None.

    `judge(state)` gives the reason why a state cannot be won, or None.
    """
    random = Random(seed)
    counts["rooms"] += 1
    if seed % 500 == 0:
        room, actions = long_room(random)
        reason = start(room).after(actions).won and judge(start(room))
        return (room, "", actions, reason) if reason else None
    room, actions = won_room(seed, tries, pair) or (None, "")
    if room is None:
        return None
    counts["wins"] += 1
    room, actions = guard_chest(room, actions)
    room = harden(room, actions, random)
    along = list(moments(start(room), actions))
    for count, state in along:
        counts["verdicts on the way to a win"] += 1
        if reason := judge(state):
            return room, actions[:count], actions[count:], reason
    for count, state in random.choices(along, k=2):
        stray = "".join(random.choices(STEPS + SHOTS + SHORT_WAITS, k=3))
        state = state.after(stray)
        counts["verdicts after straying"] += 1
        if not state.over and (reason := judge(state)):
            counts["of those, lost and searched for a win"] += 1
            if win := find_win(state, random, tries):
                return room, actions[:count] + stray, win, reason
    return None


def by_the_proofs(state):
    from lolo.solver.budget import Budget
    from lolo.solver.proof.prover import Prover

    prover = Prover(state, Budget(600))
    while prover.relaxed is not None and not prover.is_decided and prover.budget.work < 20_000:
        prover.go_on(1)
    if state.tick % 16 == 3:
        prover.go_on(1000)
    return prover.reason


def main(first, last, judge=by_the_proofs):
    from lolo import share_code

    counts = Counter()
    for seed in tqdm(range(first, last), unit=" rooms", disable=None):
        if fault := hunt(seed, judge, counts, pair=seed % 7 == 0):
            counts["false verdicts"] += 1
            room, opening, win, reason = fault
            print(
                seed,
                share_code(room),
                format_moves(opening),
                format_moves(win),
                reason,
                sep=" | ",
                flush=True,
            )
    print(dict(counts))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
