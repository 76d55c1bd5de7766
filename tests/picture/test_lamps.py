"""Lamps light what they see, and a piece that light touches is shown whole."""

import pytest

from lolo import read_room, run
from lolo.files.room.writing import format_of
from lolo.picture import atlas
from lolo.picture.animation import Animation
from lolo.picture.film import last_scene
from lolo.picture.shadows import cast
from lolo.picture.sprite import Fill, box_of
from lolo.picture.stills import paint
from lolo.picture.vision import look
from lolo.play.cards import cards
from lolo.rules.geometry import Rect, square
from lolo.rules.state import start
from tests.picture.scenes import room
from tests.random_rooms import random_room

SIGHTS = ['sight = "dark"', 'sight = "fog"']


def sees(state, column, row):
    return look(state).sees(square(column * 16, row * 16))


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_lamp_shows_what_the_hero_cannot_see_and_has_a_card(sight):
    lit, unlit = (start(room(f"@#{piece}.S/C#...", sight)) for piece in ";T")
    assert sees(lit, 4, 0)
    assert not sees(unlit, 4, 0)
    assert {"lamp", "snakey"} <= {card.sprite for card in cards(lit, look(lit))}


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_framer_casts_a_lamps_shadow_until_it_is_pushed_away(sight):
    shutter = room("#@C#####/;E.....S/#.######/#.######", sight)
    assert not sees(start(shutter), 7, 1)
    assert sees(run(shutter, "D4 U4 R2"), 7, 1)
    assert not sees(run(room("#@C#####/TE.....S/#.######/#.######", sight), "D4 U4 R2"), 7, 1)


def test_a_lamp_stops_a_hero_but_not_a_gaze():
    assert run(room("@;C"), "R2").lolo.x == 0
    assert run(room("@.C/.;M"), "D2").death.cause == "medusa"


@pytest.mark.parametrize("seed", range(20))
def test_a_pixel_is_lit_by_the_hero_or_any_lamp_and_is_tinted_once_if_by_a_lamp(seed):
    ground = ("rock", "rock", "rock", "lamp")
    state = start(random_room(seed, sides=(8, 8), terrain=ground, things=("framer",), rough=0.4))
    state = start(state.room._replace(sight="dark"))
    tiles = {(x, y): state.board.tile_at(x, y) for x in range(-16, 144, 16) for y in range(-16, 144, 16)}
    blocks = [place for place, tile in tiles.items() if tile.terrain.provides_cover]
    blocks += [(framer.x, framer.y) for framer in state.framers]
    lamps = [place for place, tile in tiles.items() if tile.terrain.shines]
    lit = set()
    for left, top in [*lamps, (state.lolo.x, state.lolo.y)]:
        by_lamps = lit.copy()
        light = cast(left + 8, top + 8, blocks, box_of(state.room))
        lit |= {(x, y) for y, first, last in light.rows() for x in range(first, last)}
        lit |= {(x + i, y + j) for x, y in (*light.struck, (left, top)) for i in range(16) for j in range(16)}
    vision = look(state)
    places = [(x, y) for x in range(1, 128, 3) for y in range(1, 128, 3)]
    assert [(x, y) for x, y in places if vision.sees(Rect(x, y, x + 1, y + 1)) != ((x, y) in lit)] == []
    tints = [mark for layer in last_scene(state).ground for mark in layer if isinstance(mark, Fill)]
    tinted = [(x + i, y + j) for x, y, wide, high, *_ in tints for i in range(wide) for j in range(high)]
    # The wall's corners are lit only for the look of it.
    corners = {(x + i, y + j) for x in (-16, 128) for y in (-16, 128) for i in range(16) for j in range(16)}
    assert sorted(pixel for pixel in tinted if pixel not in corners) == sorted(by_lamps)


@pytest.mark.parametrize("piece", "SHCTXO>")
def test_a_piece_that_light_only_touches_is_drawn_whole(piece):
    rows = f"@.#../....{piece}/{'.' if piece == 'C' else 'C'}...H"
    dark, lit = start(room(rows, SIGHTS[0])), start(room(rows))
    assert look(dark).sees_part(square(64, 16))
    scene = Animation().scene(dark)
    [sprite] = [mark for mark in scene.above if (mark.x, mark.y) == (64, 16)]
    art, pictures = atlas.image(sprite.name, sprite.frame), (paint(scene), paint(Animation().scene(lit)))
    solid = [(80 + x, 32 + y) for x in range(16) for y in range(16) if art.getpixel((x, y))[3] == 255]
    assert len(solid) > 30
    assert all(pictures[0].getpixel(at) == pictures[1].getpixel(at) for at in solid)


def test_a_framer_half_over_a_hole_at_the_edge_of_the_light_stays_on_top():
    dark = run(room("@.E.O./######/C....H", SIGHTS[0]), "R5")
    assert look(dark).sees_part(square(64, 0))
    assert [mark.name for mark in Animation().scene(dark).above] == ["hole", "framer"]


def test_a_lamp_needs_format_2_but_an_older_legend_keeps_its_symbol():
    assert format_of(room("@;C")) == 2
    older = read_room('map = "@;C"\n[legend]\n";" = "rock"')
    assert (older.rows[0][1].terrain.name, format_of(older)) == ("rock", 1)


def test_no_hairline_is_drawn_where_two_lights_meet():
    vision = look(start(room("..#;C/...../...../@E..H", SIGHTS[0])))
    assert [vision.sees(Rect(x, 32, x + 1, 33)) for x in (30, 31, 32)] == [True, False, True]
    dark = vision.fog_of_war.convert("L").tobytes()
    assert b"\x00\xff\x00" not in dark
