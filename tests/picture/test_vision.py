"""Darkness and fog: the shadows are the true ones, and nothing hidden reaches the picture."""

from fractions import Fraction
from random import Random

import pytest
from PIL import Image

from lolo import run
from lolo.picture.animation import Animation
from lolo.picture.exploration import Exploration
from lolo.picture.film import Film, last_scene
from lolo.picture.knowledge import Knowledge
from lolo.picture.shadows import cast
from lolo.picture.sprite import Fill, Sprite
from lolo.picture.vision import LIT, explore, look
from lolo.rules.bodies import Body
from lolo.rules.danger import lanes
from lolo.rules.geometry import Rect, square
from lolo.rules.kinds import CHEST, LOLO
from lolo.rules.moves import parse_moves
from lolo.rules.state import start
from tests.picture.scenes import pixels, places, room
from tests.random_rooms import EVERY_TERRAIN, STILL_THINGS, random_actions, random_room
from tests.rooms import sketch

DARK, FOG = 'sight = "dark"', 'sight = "fog"'
ROCKY_GROUND = (*EVERY_TERRAIN, *["rock"] * 8)


def tile(column, row):
    return square(column * 16, row * 16)


def touches(eye, target, corner):
    """Whether the line from the eye to a point meets a block, edges included. In exact arithmetic."""
    enter, leave = Fraction(0), Fraction(1)
    for begin, end, low in zip(eye, target, corner, strict=True):
        near, far = sorted(((low - begin) / (end - begin), (low + 16 - begin) / (end - begin)))
        enter, leave = max(enter, near), min(leave, far)
    return enter <= leave


@pytest.mark.parametrize("seed", range(25))
def test_a_pixel_is_lit_exactly_when_no_block_is_in_the_way(seed):
    random = Random(seed)
    bodies = []
    while len(bodies) < 7:  # on half tiles, so that the eye is often level with an edge
        body = square(random.randrange(11) * 8, random.randrange(11) * 8)
        if not any(body.intersects(other) for other in bodies):
            bodies.append(body)
    eye = bodies[0].left + 8, bodies[0].top + 8
    blocks = [(body.left, body.top) for body in bodies[1:]]
    walls = [(x, y) for x in range(-16, 112, 16) for y in range(-16, 112, 16) if {x, y} & {-16, 96}]
    light = cast(*eye, blocks + walls, Rect(-16, -16, 112, 112))
    lit = {(x, y) for y, first, last in light.rows() for x in range(first, last)}
    assert all(0 <= x < 96 and 0 <= y < 96 for x, y in lit)
    diagonals = [(eye[0] + far, y) for far in range(-90, 90, 5) for y in (eye[1] + far, eye[1] - far - 1)]
    for x, y in [*diagonals, *((random.randrange(96), random.randrange(96)) for _ in range(150))]:
        if 0 <= x < 96 and 0 <= y < 96:
            centre = x + Fraction(1, 2), y + Fraction(1, 2)
            assert ((x, y) in lit) == (not any(touches(eye, centre, block) for block in blocks)), (x, y)


@pytest.mark.parametrize("sight", [DARK, FOG])
def test_rocks_and_framers_cast_shadows_but_trees_and_water_do_not(sight):
    for between, seen in {"#": False, "E": False, "T": True, "~": True, "S": True, "H": True}.items():
        view = look(start(room(f"@.{between}.C", sight)))
        assert view.sees(tile(2, 0))
        assert view.sees(tile(4, 0)) == seen


@pytest.mark.parametrize("sight", [DARK, FOG])
def test_no_light_slips_between_rocks_that_meet_at_a_corner(sight):
    stairs = room("@..#./..#../.#.../#...C", sight)
    for moves in ("", "R", "D", "R D", "R2 D2", "R4", "D4"):
        view = look(run(stairs, moves))
        beyond = [(column, row) for column in range(5) for row in range(4) if column + row > 3]
        assert not any(view.sees(tile(*place)) for place in beyond)


def test_pushing_a_framer_aside_lets_light_in():
    door = room("@#./E.C/.#./.#H", DARK)
    assert not look(start(door)).sees(tile(2, 1))
    assert look(run(door, "D2")).sees(tile(2, 1))


def test_shadows_are_one_shade_and_are_the_same_in_a_mirror():
    hall = room(".#.#...../..E..#.../#...@..E./...#...#./C#...#..H", DARK)
    shade = look(start(hall)).fog_of_war
    assert {value for _, value in shade.getcolors()} == {0, 255}
    mirrored = hall._replace(rows=tuple(row[::-1] for row in hall.rows))
    turned = hall._replace(rows=tuple(zip(*hall.rows, strict=True)))
    assert look(start(mirrored)).fog_of_war == shade.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert look(start(turned)).fog_of_war == shade.transpose(Image.Transpose.TRANSPOSE)


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_random_rooms_that_differ_only_in_what_is_hidden_give_the_same_picture(sight):
    compared = 0
    for seed in range(120):
        first = random_room(seed, sides=(7, 7), terrain=ROCKY_GROUND, rough=0.5)._replace(sight=sight)
        other = random_room(seed + 1000, sides=(7, 7), rough=0.6, crowded=0.4)
        view, second = look(start(first)), first
        for column, row, swap in other.tiles():
            kept = {swap.thing, first.rows[row][column].thing} & {LOLO, CHEST}
            if not view.knows(tile(column, row)) and not kept and not swap.terrain.shines:
                second = second.with_tile(column, row, swap)
        states = start(first), start(second)
        # The panel tells whether hearts are left, and waking eyes are meant to show.
        eyes = [
            [mark for mark in Animation().scene(state).above if ".eyes" in getattr(mark, "name", "")]
            for state in states
        ]
        if (
            first != second
            and eyes[0] == eyes[1]
            and all(state.hearts_left and not state.over for state in states)
        ):
            compared += 1
            # So is a hidden monster's lane, where it comes onto the screen.
            gaze = not any(Knowledge(state, view).lanes for state in states)
            assert pixels(last_scene(start(first), gaze=gaze)) == pixels(
                last_scene(start(second), gaze=gaze)
            ), seed
    assert compared > 40


@pytest.mark.parametrize("sight", [DARK, FOG])
def test_a_whole_game_shows_nothing_of_what_goes_on_behind_a_wall(sight):
    actions = parse_moves("R4 W30 L2 D2 W30")
    quiet = room("@.H.#..../....#..../C...#..../#####..../....#...H", sight)
    busy = room("@.H.#A.~~/....#.R.%/C...#L..K/#####.E../S..E#.3.H", sight)
    for one, other in zip(
        Film(start(quiet), actions, gaze=True), Film(start(busy), actions, gaze=True), strict=True
    ):
        assert pixels(one) == pixels(other)


@pytest.mark.parametrize("sight", [DARK, FOG])
def test_waking_eyes_and_fire_show_through(sight):
    def over_the_veil(where, moves):
        return {
            mark.name
            for mark in last_scene(start(where), parse_moves(moves)).above
            if isinstance(mark, Sprite) and "chest" not in mark.name  # which is at the edge of the light
        }

    lair = room("M#.../##..@/C...H", sight)
    assert not look(run(lair, "U")).sees(tile(0, 0))
    assert over_the_veil(lair, "") == set()
    assert over_the_veil(lair, "U") == {"medusa.eyes"}
    assert over_the_veil(room("1..#.@/###..C", sight), "W5") == {"fire.right"}


@pytest.mark.parametrize(("other", "puffs"), [(".", [(1, 0)]), ("$", [])], ids=["alone", "with Lala"])
def test_a_lone_hero_is_shown_where_unseen_fire_ends(other, puffs):
    state, animation = start(room(f"1.S.#.@/#####{other}C", FOG)), Animation()
    state.events = []
    state.play("W" * 12)
    animation.on_events(state.events, look(state))
    above = [mark for mark in animation.scene(state).above if isinstance(mark, Sprite)]
    assert [(mark.x // 16, mark.y // 16) for mark in above if mark.name == "puff"] == puffs


def test_fog_remembers_the_ground_and_still_monsters_but_not_walkers():
    maze = room("@.STL/.####/....C", FOG)
    assert places(last_scene(start(maze)), "leeper") == {(4, 0)}
    actions = parse_moves("D4 R4")
    view = look(run(maze, actions), Exploration(start(maze)).seen(actions))
    assert view.knows(tile(4, 0))
    assert not view.sees(tile(4, 0))
    assert places(last_scene(start(maze), actions), "snakey") == {(2, 0)}
    assert places(last_scene(start(maze), actions), "leeper") == set()
    assert 0 < view.fog_of_war.getpixel((5 * 16 + 8, 24))[3] < 255
    assert look(start(maze)).fog_of_war.getpixel((5 * 16 + 8, 3 * 16 + 8))[3] == 255


def test_fog_keeps_a_framer_where_it_was_last_seen_until_he_sees_the_place_again():
    maze = room("@.E../.####/....C/H....", FOG)
    state = run(maze, "D4 R4")
    seen = Exploration(start(maze)).seen(parse_moves("D4 R4"))
    state.framers[0] = Body(48, 0)
    assert places(Animation().scene(state, look(state, seen)), "framer") == {(2, 0)}
    state.play(parse_moves("L4 U4"))
    assert places(Animation().scene(state, look(state, seen)), "framer") == {(3, 0)}


@pytest.mark.parametrize(
    ("moves", "monsters"), [("D4 R2", {"gol", "skull"}), ("D4 R4", {"gol"}), ("D4 R6", set())]
)
def test_fog_forgets_a_monster_that_the_last_heart_wakes_or_the_jewel_takes(moves, monsters):
    maze = room("@.TK1/.####/..HC.", FOG)
    state = run(maze, moves)
    known = Knowledge(state, look(state, Exploration(start(maze)).seen(parse_moves(moves))))
    assert {monster.species.name for monster in known.monsters} == monsters


def test_fog_remembers_a_monster_that_hatched_while_he_stood_still():
    maze = room("@+S../.####/H...C", FOG)
    for wait, expected in ((20, set()), (400, {(2, 0)})):
        assert places(last_scene(start(maze), parse_moves(f"R2 S W{wait} L2 D4 R4")), "snakey") == expected


@pytest.mark.parametrize("sight", ["dark", "fog"])
def test_all_dangerous_floor_on_the_screen_is_shaded_though_its_monster_is_out_of_sight(sight):
    unseen = 0
    for seed in range(80):
        maze = random_room(seed, sides=(6, 8), terrain=ROCKY_GROUND, rough=0.3)._replace(sight=sight)
        actions = random_actions(seed, 8)
        state = run(maze, actions)
        view = look(state, Exploration(start(maze)).seen(actions))
        fills = [mark for mark in last_scene(start(maze), actions, gaze=True).marks if isinstance(mark, Fill)]
        shaded = [Rect(each.x, each.y, each.x + each.width, each.y + each.height) for each in fills]
        for lane in lanes(state) if not state.over else ():
            for spot in lane.spots()[:-1]:  # the last is on the cover
                if view.knows(square(*spot)) and lane.length >= 16:
                    assert any(area.intersects(square(*spot)) for area in shaded), seed
                    unseen += not view.sees(lane.monster.rect)
    assert unseen > 20


@pytest.mark.parametrize("seed", range(6))
def test_fog_follows_the_moves_whatever_was_undone_on_the_way(seed):
    things = [thing for thing in STILL_THINGS if thing != "medusa"]
    maze = random_room(seed, sides=(12, 12), terrain=["rock"], things=things, crowded=0.05)._replace(
        sight="fog"
    )
    random, exploration, actions = Random(seed), Exploration(start(maze)), ""
    for turn in range(12):
        actions = actions[: random.randint(0, len(actions))] + random_actions(
            turn, random.choice((0, 9, 400))
        )
        state = start(maze)
        seen = explore(state)
        for action in actions:
            state.act(action)
            seen = explore(state, seen)
        assert exploration.seen(actions) == seen


def test_fog_never_closes_again_in_mid_step():
    maze = room("@.E...#./.#.#..../...#.#../C#.....H", FOG)
    covered = None
    for scene in Film(start(maze), parse_moves("R8 D6 R4 L8 U2")):
        middles = [(x, y) for x in range(8, 160, 16) for y in range(8, 96, 16)]
        now = {place for place in middles if scene.fog_of_war.getpixel(place)[3] == 255}
        assert covered is None or now <= covered
        covered = now


def test_a_lit_room_hides_nothing():
    assert look(start(room("@#C"))) is LIT
    assert LIT.sees(tile(2, 0))
    assert LIT.fog_of_war is None


def test_in_the_dark_he_sees_an_area_exactly_when_a_pixel_of_it_is_lit():
    chance = Random(7)
    for _ in range(20):
        tiles = [chance.choices(".#E", (8, 1, 1), k=9) for _ in range(9)]
        tiles[4][4], tiles[0][0] = "@", "C"
        drawing = "\n".join(map(" ".join, tiles))
        view = look(run(sketch(drawing, 'sight = "dark"'), chance.choice("UDLR")))
        lit = view.fog_of_war.convert("L").point(lambda shade: 255 - shade)
        for _ in range(200):
            x, y, wide, tall = (chance.randrange(*span) for span in [(-40, 180)] * 2 + [(1, 30)] * 2)
            shown = lit.crop((x + 16, y + 16, x + 16 + wide, y + 16 + tall)).getbbox()
            assert view.sees(Rect(x, y, x + wide, y + tall)) == (shown is not None)
