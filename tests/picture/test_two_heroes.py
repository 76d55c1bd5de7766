"""Pictures of a room with Lala: who is drawn, and that neither hero's view leaks what they never saw."""

from random import Random

import pytest

from lolo import run
from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.film import Film, last_scene
from lolo.picture.knowledge import Knowledge
from lolo.picture.vision import explore, woken_by
from lolo.play.sound_effects import SoundChooser
from lolo.rules.geometry import square
from lolo.rules.kinds import CHEST, HEARTS, LALA, LOLO
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from tests.picture.scenes import live, names, pixels, places, room
from tests.random_rooms import random_room, with_lala

SIGHTS = ["dark", "fog"]
ROCKY = (*["rock"] * 8, "tree", "water")


def view(where, moves, hero):
    actions = parse_moves(moves)
    state = run(where, moves)
    return state, Exploration(start(where), hero).look(state, lambda: actions)


def picture(state, vision):
    return pixels(Animation().scene(state, vision, gaze=True, marks_turn=False))


def test_the_mark_follows_the_turn_and_can_be_turned_off():
    both = room("@.$/C.H")
    assert places(Animation().scene(start(both)), "turn") == {(0, -0.5)}
    assert places(Animation().scene(run(both, "T")), "turn") == {(2, -0.5)}
    assert "turn" not in names(Animation().scene(start(both), marks_turn=False))
    assert "turn" not in names(Animation().scene(start(room("@.C"))))


def test_the_death_is_the_victims_and_the_other_stands_by():
    shown = names(last_scene(start(room("@.$/C../HM.")), parse_moves("T L2")))
    assert {"lala.crumble", "lolo.idle.down"} <= shown


def test_one_who_has_left_fades_and_the_win_is_the_last_ones():
    both = room("@$/C.", "door = 0")
    state, animation = live(both, "D2 U3")
    assert "lolo.cheer" in names(animation.scene(state))
    animation.advance(60)
    assert not places(animation.scene(state), "lolo")
    won = last_scene(start(both), parse_moves("D2 U3 L2 U"))
    assert "lala.cheer" in names(won)
    assert not places(won, "lolo")


def test_each_has_their_own_sounds():
    state, heard = start(room("@..$/C..H")), []
    for action in "RTL":
        state.events = []
        state.act(action)
        heard += SoundChooser().of(state.events, state)
    assert heard == ["step", "lala_turn", "lala_step"]


def test_in_a_film_turns_take_no_time_and_a_group_moves_both_at_once():
    both = start(room("@....$/C....H"))
    assert len(Film(both, "RRTTTLL")) == len(Film(both, "RRLL"))
    moments = [(places(scene, "lolo.walk"), places(scene, "lala.walk")) for scene in Film(both, "(RR|LL)")]
    assert len({(*his, *hers) for his, hers in moments if his and hers}) >= 4
    *_, last = Film(both, "TTTLL")
    assert places(last, "lala") == {(4, 0)}


def test_what_she_does_out_of_his_sight_stays_as_he_saw_it_until_he_looks_again():
    maze = room("@.H.E../.####.$/....C#H", 'sight = "fog"')
    away, her_doing = "D4 R4 ", "T U2 L4 T "
    before, after = (view(maze, moves, 0) for moves in (away, away + her_doing))
    assert picture(*before) == picture(*after)
    assert (3, 0) in places(Animation().scene(*view(maze, away + her_doing + "L4 U4", 0)), "framer")
    maze = room("@...H$/.#####/....CH", 'sight = "fog"')
    assert (4, 0) in places(Animation().scene(*view(maze, away + "T L2 T", 0)), "heart")
    assert (4, 0) not in places(Animation().scene(*view(maze, away + "T L2 T L4 U4", 0)), "heart")


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_medusa_once_seen_keeps_her_lane_and_one_never_seen_has_none(sight):
    def lanes(state, vision):
        return [lane for lane in Knowledge(state, vision).lanes if lane.length]

    state, vision = view(room("M...../T####./.@...C/...$.H", f'sight = "{sight}"'), "L R9", 0)
    assert not vision.sees(state.monsters[0].rect)
    assert lanes(state, vision)
    assert not lanes(*view(room("M...../#####./$...C@/.....H", f'sight = "{sight}"'), "", 0))
    assert lanes(*view(room("M...../#####./....C@/.....H", f'sight = "{sight}"'), "", 0))  # alone, he is told


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("hero", [0, 1])
@pytest.mark.parametrize("ground", [ROCKY, (*ROCKY, "lamp")], ids=["unlit", "lamps"])
def test_games_that_differ_only_in_what_a_hero_never_saw_look_the_same(sight, hero, ground):
    """The other hero moves differently in the two games, and all ground that this one never sees differs."""
    compared = shaded = 0
    for seed in range(100):
        chance = Random(seed)
        things = ("medusa", "snakey", "moby", "moby", "framer", "framer", "framer", "framer", "heart")
        first = with_lala(random_room(seed, sides=(8, 8), terrain=ground, things=things, rough=0.4), seed)
        first = first._replace(sight=sight, powers=())
        own, *others = ("".join(chance.choice("UDLR") * 2 for _ in range(3)) for _ in range(3))
        games = ["({}|{})".format(*((other, own) if hero else (own, other))) for other in others]
        if start(first).over:
            continue
        seen = Exploration(start(first), hero).seen(games[0]).tiles
        second = first
        for column, row, swap in random_room(seed + 999, sides=(8, 8), things=things, crowded=0.15).tiles():
            kept = {swap.thing, first.rows[row][column].thing} & {LOLO, LALA, CHEST, *HEARTS}
            # A new lamp would show itself at once, and leave nothing to compare.
            if not seen >> (row + 1) * 10 + column + 1 & 1 and not kept and not swap.terrain.shines:
                second = second.with_tile(column, row, swap)
        for one, two in zip(ticks(first, games[0], hero), ticks(second, games[1], hero), strict=False):
            if senses(*one) != senses(*two):
                break  # he has met a difference
            if one[0].tick % 12 == 1:
                assert picture(*one) == picture(*two), seed
                compared += 1
                shaded += any(lane.length for lane in Knowledge(*one).lanes)
    assert compared > 50
    assert shaded > 10


def ticks(where, group, hero):
    state, exploration = start(where), Exploration(start(where), hero)
    state.play(group[:-1])
    state.advance(")")
    while state.group is not None:
        yield state, exploration.look(state, lambda: group)
        state.advance()


def senses(state, vision):
    """All that reaches a hero at one moment, taken from the true state."""
    hero = state.heroes[vision.hero]
    bodies = [*state.heroes, *state.framers, *state.monsters]
    tiles = [(x, y) for x in range(0, 128, 16) for y in range(0, 128, 16) if vision.sees(square(x, y))]
    return (
        state.hearts_left == 0,
        state.has_jewel,
        [(x, y, state.board.tile_at(x, y)) for x, y in tiles],
        [
            [getattr(each, name, None) for name in ("x", "y", "from_x", "from_y", "facing", "species")]
            + [type(each), each.moving and each.heading, getattr(each, "load", None) is None]
            for each in bodies
            if vision.sees(each.rect) or vision.sees(square(each.from_x, each.from_y))
        ],
        [(each.x, each.y) for each in woken_by(state, hero)],
    )


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("seed", range(4))
def test_memory_follows_the_moves_as_a_group_grows_and_is_undone(sight, seed):
    maze = random_room(seed, sides=(9, 9), terrain=["rock"], things=("framer", "snakey", "heart"))
    maze, chance = with_lala(maze, seed)._replace(sight=sight), Random(seed)
    exploration, sides = Exploration(start(maze), 1), ["", ""]
    for _ in range(25):
        who = chance.randrange(2)
        sides[who] = sides[who][:-3] if chance.random() < 0.2 else sides[who] + chance.choice("UDLRW") * 2
        group = "({}|{})".format(*sides)
        state = start(maze)
        seen = explore(state, hero=1)
        state.play(group[:-1])
        while state.group is not None:
            state.advance(")")
            seen = explore(state, seen, 1)
        assert exploration.seen(group) == seen
