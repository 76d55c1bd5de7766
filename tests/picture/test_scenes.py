"""Nothing is hidden in a lit room, and every ending shows its cause."""

from random import Random

import pytest

from lolo import run
from lolo.picture import atlas, game_over, overlays
from lolo.picture.animation import Animation
from lolo.picture.drafts import DraftPicture, tile_sprites
from lolo.picture.film import Film, last_scene
from lolo.picture.knowledge import Knowledge
from lolo.picture.sprite import Fill, Sprite
from lolo.picture.stills import Renderer, paint, thumbnail
from lolo.picture.vision import LIT
from lolo.rules.board import OCCUPIED
from lolo.rules.danger import lanes
from lolo.rules.geometry import DIRECTIONS, LEFT, Rect, square
from lolo.rules.kinds import STOPS_HEROES
from lolo.rules.registry import KINDS, MONSTERS, SYMBOLS
from lolo.rules.room import Room
from lolo.rules.state import start
from lolo.rules.terrain import FLOOR, WATER, Tile
from tests.picture.scenes import live, names, pixels, places, room, sprites
from tests.random_rooms import random_actions, random_room
from tests.rooms import facing, sketch

GAZE = room("M.T.../....@./C....H")
EGG = room("@+S.../C....H")
RAFT = room("@+S~~~/C....H")
LAVA = room("@%%.../C....H", 'powers = [{ kind = "bridge", hearts = 0 }]')


def still(room, moves=""):
    return Animation().scene(run(room, moves))


def alone(tile):
    return pixels(DraftPicture(Room(((tile,),), door=0)).scene())


def test_every_piece_and_current_has_its_own_look():
    tiles = [*SYMBOLS.values(), *(Tile(WATER, way) for way in DIRECTIONS)]
    assert len({alone(tile) for tile in tiles}) == len(tiles)
    assert len({tuple(tile_sprites(tile)) for tile in tiles}) == len(tiles)


@pytest.mark.parametrize("species", [kind for kind in MONSTERS if kind.name not in ("snakey", "medusa")])
def test_a_facing_that_matters_can_be_read(species):
    assert len({alone(Tile(FLOOR, thing=species, facing=way)) for way in DIRECTIONS}) == 4


@pytest.mark.parametrize("seed", range(12))
def test_any_game_can_be_drawn_and_an_easel_keeps_nothing_stale(seed):
    sight = ("lit", "dark", "fog")[seed % 3]
    film = Film(
        start(random_room(seed)._replace(sight=sight)), random_actions(seed, 60), atlas.themes()[seed], True
    )
    renderer = Renderer()
    for number, scene in enumerate(film):
        assert all(atlas.has(name) for name in names(scene))
        if number % 7 == 0:
            assert renderer.paint(scene).tobytes() == pixels(scene)


def test_the_ground_is_kept_until_a_tile_changes():
    state, animation = start(EGG), Animation()
    first = animation.scene(state).ground[0]
    state.act("R")
    animation.advance(100)
    assert animation.scene(state).ground[0] is first
    state.act("R")
    assert "shot_heart" not in names(animation.scene(state))


def test_shores_face_the_land_and_bridges_run_across_the_water():
    scene = still(room("@.~.~~~/..=.~=~/C.~...H"))
    assert places(scene, "bridge.horizontal") == {(2, 1)}
    assert places(scene, "water.edge.left") == {(2, 0), (2, 1), (2, 2), (4, 0), (4, 1)}
    assert places(still(room("@../~=~/C.H")), "bridge.vertical") == {(1, 1)}


@pytest.mark.parametrize(
    ("where", "moves", "shown", "not_shown"),
    [
        (GAZE, "", "medusa.asleep", "medusa.awake"),
        (GAZE, "U", "medusa.awake", "medusa.asleep"),
        (EGG, "R2 S W200", "egg", "egg.cracked"),
        (EGG, "R2 S W250", "egg.cracked", "egg"),
        (EGG, "R2 S W9 S W400", "lolo.idle.right", "return_marker"),
        (EGG, "R2 S W9 S W460", "return_marker", "egg"),
        (RAFT, "R2 S W9 R W100", "raft", "raft.sinking"),
        (RAFT, "R2 S W9 R W200", "raft.sinking", "raft"),
        (LAVA, "R P", "bridge.burning", "water"),
        (LAVA, "R P W256", "lava", "bridge.burning"),
        (room("@-../C..H"), "R4", "cracked_bridge.horizontal", "crumbling_bridge.horizontal"),
        (room("2...@/C...H"), "W9", "suction.left", "moby.idle.right"),
        (room("A....@/C....H"), "W9", "alma.roll.right", "alma.walk.right"),
        (room("L.@/C.H"), "W30", "zzz", "leeper.walk.right"),
        (room("@CX"), "", "chest.open", "stairs.open"),
        (room("@CX"), "R2", "stairs.open", "chest.open"),
    ],
)
def test_what_a_player_must_know_is_shown(where, moves, shown, not_shown):
    assert shown in names(still(where, moves))
    assert not_shown not in names(still(where, moves))


def test_a_blasted_monster_leaves_a_faint_shape_and_a_bar_that_runs_down():
    scenes = [still(EGG, f"R2 S W9 S W{wait}") for wait in (10, 260, 500, 530)]
    bars = [[mark.width for mark in scene.above if isinstance(mark, Fill)] for scene in scenes]
    assert bars == [[14, 12], [14, 6], [14, 1], []]
    faint = [[mark.alpha < 255 for mark in scene.marks if "snakey" in str(mark[0])] for scene in scenes]
    assert faint == [[True], [True], [True], [False]]


def test_an_arrow_points_to_the_exit_once_it_is_open():
    hall = room("...../@C...")
    assert places(still(hall), "pointer") == set()
    assert places(still(hall, "R2"), "pointer.up") == {(2, 0)}
    assert places(still(room("...../@C..X"), "R2"), "pointer.down") == {(4, 0)}


def test_effects_pass_and_undo_drops_them():
    state, animation = live(EGG, "R2")
    key = state.key()
    assert "sparkle" in names(animation.scene(state))
    assert state.key() == key
    animation.forget()
    assert "sparkle" not in names(animation.scene(state))
    state, animation = live(EGG, "R2 W60")
    assert "sparkle" not in names(animation.scene(state))


def test_the_petrify_sequence_is_stone_then_snakes_then_the_crumble():
    state, animation = live(GAZE, "U2")
    first = animation.scene(state)
    assert first.flash > 0
    assert first.shake != (0, 0)
    story, heads = [], []
    while not animation.game_over_shown:
        scene = animation.scene(state)
        story += [name for name in sorted(names(scene)) if name.startswith(("lolo", "snake_wave"))]
        heads += sorted(places(scene, "snake_wave"))[-1:]
        story += animation.advance()
    assert list(dict.fromkeys(story)) == [
        "lolo.stone.up",
        "snakes",
        "snake_wave.right",
        "crumble",
        "lolo.crumble",
    ]
    assert heads == sorted(heads)
    assert (heads[0], heads[-1]) == ((0, 0), (4, 0))
    last = animation.scene(state)
    assert (last.flash, last.shake) == (0, (0, 0))
    assert places(last, "danger.right") == {(1, 0), (2, 0), (3, 0)}


def test_a_slow_frame_misses_no_cue_and_undo_is_silent():
    _, animation = live(GAZE, "U2")
    assert animation.advance(game_over.CRUMBLE_ENDS) == ["snakes", "crumble"]
    assert animation.advance(100) == []
    _, animation = live(GAZE, "U2")
    animation.forget()
    assert animation.game_over_shown
    assert animation.advance(game_over.CRUMBLE_ENDS) == []


@pytest.mark.parametrize(
    ("where", "moves", "lolo", "cause"),
    [
        (room("A#.A..@/##C...H"), "W90", "lolo.hurt", (5, 0)),
        (room("1...../1...@./C....."), "W60", "lolo.burnt", (0, 1)),
        (RAFT, "R2 S W9 R2 W9 R W300", "lolo.drowning", (3, 0)),
        (LAVA, "R P R2 W300", "lolo.burnt", (1, 0)),
    ],
)
def test_every_other_death_marks_its_cause(where, moves, lolo, cause):
    state, animation = live(where, moves)
    assert not animation.game_over_shown
    animation.advance(game_over.length_of(state))
    for scene in (animation.scene(state), still(where, moves)):
        assert lolo in names(scene)
        ((x, y),) = places(scene, "alert")
        assert (round(x), round(y + 1)) == cause


def test_a_win_is_celebrated():
    state, animation = live(room("@CX"), "R4")
    assert {"lolo.cheer", "confetti"} <= names(animation.scene(state))
    animation.advance(game_over.length_of(state))
    assert animation.game_over_shown
    assert "confetti" not in names(animation.scene(state))


@pytest.mark.parametrize("seed", range(60))
def test_the_overlay_covers_every_deadly_spot_that_lolo_could_stand_on(seed):
    state = start(random_room(seed))
    state.play(random_actions(seed, 5))
    shaded = [
        Rect(mark.x, mark.y, mark.x + mark.width, mark.y + mark.height)
        for mark in overlays.dangerous_floor(Knowledge(state, LIT))
        if isinstance(mark, Fill)
    ]
    for x, y in [spot for lane in lanes(state) for spot in lane.spots()]:
        if x % 8 == y % 8 == 0 and not state.board.within(square(x, y)) & (STOPS_HEROES | OCCUPIED):
            assert any(area.contains(square(x, y)) for area in shaded)


def test_the_overlay_has_a_shape_and_stops_at_cover():
    scene = last_scene(start(room("M.T#../#...@./C....H")), gaze=True)
    assert places(scene, "danger") == {(1, 0), (2, 0)}


def test_mobys_line_has_a_colour_and_a_shape_of_its_own_in_play_and_in_a_draft():
    hall = room("2..#./1...#/M..#./.#@.C")
    for scene in (last_scene(start(hall), gaze=True), DraftPicture(hall).scene(danger=True)):
        assert places(scene, "pull") == {(1, 0), (2, 0)}
        assert not places(scene, "danger") & places(scene, "pull")
    fills = [mark for mark in overlays.dangerous_floor(Knowledge(start(hall), LIT)) if isinstance(mark, Fill)]
    assert len({mark.colour for mark in fills if mark.height == 16}) == 3


def test_mobys_line_does_not_hide_a_gaze_along_it():
    scene = last_scene(
        start(room("M..W#/#@.C#").with_tile(3, 0, Tile(FLOOR).with_thing(KINDS["moby"], LEFT))), gaze=True
    )
    over = [mark.name for mark in scene.marks if isinstance(mark, Sprite) and (mark.x, mark.y) == (16, 0)]
    assert over == ["pull.left", "danger.right"]


@pytest.mark.parametrize(("gap", "right", "left"), [(1, [1], []), (2, [1], [2]), (5, [1, 2, 3], [4, 5])])
def test_two_gazes_that_meet_mark_each_tile_once(gap, right, left):
    facing_pair = room(f"M{'.' * gap}M/#{'#' * gap}#/@{'.' * gap}C")
    for scene in last_scene(start(facing_pair), gaze=True), DraftPicture(facing_pair).scene(danger=True):
        assert places(scene, "danger.right") == {(x, 0) for x in right}
        assert places(scene, "danger.left") == {(x, 0) for x in left}
        marks = [*scene.marks, *(mark for layer in scene.ground for mark in layer)]
        assert [mark.width for mark in marks if isinstance(mark, Fill) and mark.colour == "red"] == [16 * gap]


@pytest.mark.parametrize("piece", "CXO;>=-*")
def test_a_lane_leaves_unmarked_what_a_mark_would_hide(piece):
    watched = room(f"M.{piece}./####/@..{'.' if piece == 'C' else 'C'}")
    for scene in last_scene(start(watched), gaze=True), DraftPicture(watched).scene(danger=True):
        assert places(scene, "danger.right") == {(1, 0), (3, 0)}


def test_a_draft_needs_no_lolo_and_shows_patrols_and_sleeping_gols():
    draft = room("#.4.T/1..../@C..H", 'sight = "dark"').with_tile(0, 2, Tile(FLOOR))._replace(door=9)
    scene = DraftPicture(draft).scene(danger=True)
    assert scene.fog_of_war is None
    assert not places(scene, "lolo") | places(scene, "door")
    assert places(scene, "patrol.horizontal") == {(1, 0), (2, 0), (3, 0)}
    assert (4, 1) in places(scene, "danger.right")


@pytest.mark.parametrize("seed", range(8))
def test_a_draft_made_from_the_one_before_is_the_same_picture(seed):
    random, draft = Random(seed), DraftPicture(random_room(seed))
    tiles = [tile for _, _, tile in room("M4D1#/.~HEG/@C...").tiles()]
    for _ in range(60):
        before = draft.room
        draft.scene(danger=random.random() < 0.8)
        column, row = random.randrange(before.width), random.randrange(before.height)
        draft = DraftPicture(before.with_tile(column, row, random.choice(tiles)), earlier=draft)
        assert draft.scene(danger=True) == DraftPicture(draft.room).scene(danger=True)


def test_an_edit_shades_only_its_own_row_and_column_again():
    first = DraftPicture(room("M..../.M.../..M../@...C"))
    kept = set(map(id, first.scene(danger=True).ground))
    second = DraftPicture(first.room.with_tile(0, 1, first.room.rows[3][4]), earlier=first)
    shading = second.scene(danger=True).ground[len(second.scene().ground) :]
    assert (len(shading), sum(id(layer) not in kept for layer in shading)) == (6, 2)


def test_a_hint_marks_a_piece_and_a_ghost_is_translucent():
    state = start(room("@E../C..H"))
    state.advance("R")
    ghost = overlays.ghost(state, 0)
    assert [sprite.name for sprite in ghost] == ["lolo.push.right", "framer"]
    assert all(sprite.alpha < 255 for sprite in ghost)
    scene = Animation().scene(state, extra=overlays.hint_mark(16, 0, 0))
    assert places(scene, "ui.cursor") == {(1, 0)}
    assert sprites(scene)[-1].name == "ui.cursor"


def test_a_thumbnail_fits_and_keeps_a_dark_room_secret():
    dark = room("@#H./.#.C", 'sight = "dark"')
    assert thumbnail(dark, size=48).size == (48, 32)
    assert thumbnail(dark).tobytes() == pixels(still(dark))
    assert thumbnail(dark, lights_on=True).tobytes() == paint(DraftPicture(dark).scene()).tobytes()


@pytest.mark.parametrize("way", [way.name for way in DIRECTIONS])
def test_the_shape_of_a_gol_that_will_return_faces_as_it_will(way):
    blasted = run(sketch("@ + . 1/C . . H", facing("gol", way)), "R2 S W30 S W30")
    [shape] = [mark for mark in Animation().scene(blasted).marks if getattr(mark, "name", "")[:3] == "gol"]
    assert (shape.name, shape.alpha < 255) == (f"gol.asleep.{way}", True)
