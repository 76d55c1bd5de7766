import re
import string
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image, ImageStat

from lolo.picture import atlas
from lolo.rules.registry import KINDS

DIRECTIONS = ("up", "down", "left", "right")
PIECES = [name for name in atlas.names() if atlas.strip(name).sheet == "monsters" and "eyes" not in name]
PIECES += ["lolo", "lala", "heart", "shot_heart", "chest", "framer", "egg", "rock", "tree"]


def frames(name):
    return [atlas.image(name, frame) for frame in range(atlas.frame_count(name))]


def colours(image):
    return {rgba[:3] for _, rgba in image.getcolors(4096) if rgba[3]}


def on_floor(name, theme=atlas.DEFAULT_THEME):
    return Image.alpha_composite(atlas.image("floor", 0, theme), atlas.image(name, 0, theme)).convert("L")


def greys_apart(first, second):
    """How many pixels differ clearly in brightness, which is all that some players can go by."""
    return sum(abs(a - b) > 32 for a, b in zip(first.tobytes(), second.tobytes(), strict=True))


def test_every_kind_has_a_portrait():
    assert [kind for kind in KINDS if not atlas.has(kind)] == []


def test_every_frame_lies_on_its_sheet_and_is_painted():
    for name in atlas.names():
        strip = atlas.strip(name)
        with files("lolo.sprites").joinpath(f"{strip.sheet}.png").open("rb") as file:
            width, height = Image.open(file).size
        assert strip.x + strip.frames * strip.width <= width, name
        assert strip.y + strip.height <= height, name
        assert all(frame.getbbox() for frame in frames(name)), name


def test_every_pixel_is_in_the_palette():
    for name in atlas.names():
        allowed = set(atlas.palette().values())
        assert all(colours(frame) <= allowed for frame in frames(name)), name


def test_no_two_palette_entries_share_a_colour():
    # A shared colour would be swapped by a theme along with its twin.
    assert len(set(atlas.palette().values())) == len(atlas.palette())


def test_every_animation_moves():
    for name in atlas.names():
        if atlas.frame_count(name) > 1:
            assert len({frame.tobytes() for frame in frames(name)}) > 1, name


def test_frames_wrap_and_follow_the_clock():
    count, ticks = atlas.frame_count("water"), atlas.strip("water").ticks
    assert atlas.image("water", count + 1) is atlas.image("water", 1)
    assert [atlas.frame_at("water", tick) for tick in (ticks - 1, ticks, ticks * count)] == [0, 1, 0]


@pytest.mark.parametrize(("name", "theme"), [("dragon", "courtyard"), ("lolo", "attic"), ("rock", "attic")])
def test_an_unknown_name_or_theme_is_refused(name, theme):
    with pytest.raises(KeyError):
        atlas.image(name, theme=theme)


@pytest.mark.parametrize("theme", atlas.themes())
def test_a_theme_recolours_the_scenery_and_nothing_else(theme):
    assert atlas.palette(theme).keys() == atlas.palette().keys()
    for name in ("floor", "rock", "tree"):
        assert atlas.colour(name, theme) in colours(atlas.image(name, 0, theme))
    for name in filter(atlas.is_themed, atlas.names()):
        assert colours(atlas.image(name, 0, theme)) <= set(atlas.palette(theme).values()), name
    assert atlas.image("lolo", 0, theme) is atlas.image("lolo")


def test_each_theme_has_its_own_floor():
    assert len({atlas.colour("floor", theme) for theme in atlas.themes()}) == len(atlas.themes())


@pytest.mark.parametrize("theme", atlas.themes())
def test_pieces_stand_out_from_a_quiet_floor(theme):
    floor = on_floor("floor", theme)
    assert ImageStat.Stat(floor).stddev[0] < 10
    assert [name for name in PIECES if greys_apart(on_floor(name, theme), floor) < 64] == []


def test_a_themes_own_drawing_fits_the_place_of_the_usual_one():
    own = [name for name in atlas.names() if "@" in name]
    assert own
    for name in own:
        usual, theme = name.split("@")
        assert [frame.size for frame in frames(name)] == [frame.size for frame in frames(usual)], name
        assert atlas.image(usual, 0, theme) is atlas.image(name, 0, theme)


@pytest.mark.parametrize("theme", atlas.themes())
def test_a_floor_mark_is_too_faint_to_be_taken_for_a_piece(theme):
    floor = atlas.image("floor", 0, theme)
    for frame in range(atlas.frame_count("floor.mark")):
        marked = Image.alpha_composite(floor, atlas.image("floor.mark", frame, theme))
        assert marked != floor
        assert greys_apart(marked.convert("L"), floor.convert("L")) == 0


@pytest.mark.parametrize(
    "names",
    [
        ("heart", "shot_heart"),
        ("chest.closed", "chest.open", "chest.empty"),
        ("egg", "egg.cracked"),
        ("bridge", "crumbling_bridge", "cracked_bridge"),
        ("door.shut", "door.open", "door.locked"),
        *((f"door.shut.{side}", f"door.open.{side}", f"door.locked.{side}") for side in DIRECTIONS[1:]),
        ("stairs.shut", "stairs.open"),
        ("medusa.asleep", "medusa.awake"),
        ("don_medusa.asleep.up", "don_medusa.asleep.left", "don_medusa.awake.left"),
        *((f"gol.asleep.{way}", f"gol.awake.{way}") for way in DIRECTIONS),
        ("skull.asleep.down", "skull.awake.down"),
        ("leeper.walk.down", "leeper.asleep"),
        *(
            tuple(f"{pose}.{direction}" for direction in DIRECTIONS)
            for pose in (
                "arrow",
                "water.current",
                "lolo.idle",
                "lala.idle",
                "gol.asleep",
                "moby.idle",
                "rocky.walk",
            )
        ),
    ],
    ids=lambda names: names[0],
)
def test_different_meanings_differ_without_colour(names):
    for first, second in combinations(names, 2):
        assert greys_apart(on_floor(first), on_floor(second)) >= 16, (first, second)


def test_the_font_has_a_distinct_glyph_for_each_common_character():
    characters = string.ascii_letters + string.digits + string.punctuation + " àéîõüçñßÉÖÅ×…–’←↑→↓"
    assert all(map(atlas.has_glyph, characters))
    assert len({atlas.glyph(character).tobytes() for character in characters}) == len(characters)


def test_capitals_stand_on_the_baseline_and_descenders_hang_below():
    height, baseline, cap_height = atlas.font_metrics()
    for capital in string.ascii_uppercase:
        assert atlas.glyph(capital).getbbox()[1::2] == (baseline - cap_height, baseline)
    assert {atlas.glyph(letter).getbbox()[3] for letter in "gjpqy"} == {height}


def test_text_is_proportional_and_as_wide_as_measured():
    assert atlas.advance("i") < atlas.advance("m")
    line = atlas.text_image("Half a Shield", atlas.colour("gold"))
    assert line.getbbox()[2] == line.width == atlas.text_width("Half a Shield")
    assert colours(line) == {atlas.colour("gold")}


def test_a_combining_accent_joins_its_letter():
    assert atlas.text_image("e\u0301").tobytes() == atlas.text_image("é").tobytes()


def test_a_character_that_the_font_lacks_shows_as_a_box():
    assert not atlas.has_glyph("塔")
    assert atlas.glyph("塔").tobytes() == atlas.glyph(atlas.MISSING_GLYPH).tobytes()


def test_the_example_in_the_art_page_runs():
    page = (Path(__file__).parents[2] / "docs" / "art.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    made = {}
    exec(example, made)
    assert made["tree"].size == (16, 16)
    assert all(f"`{theme}`" in page for theme in atlas.themes())


@pytest.mark.parametrize("pose", ["don_medusa.asleep", "don_medusa.awake", "gol.asleep", "gol.awake"])
def test_a_heading_shows_in_the_outline_and_not_only_in_colour(pose):
    ways = ("up", "down", "left", "right")
    assert len({atlas.image(f"{pose}.{way}").getchannel("A").tobytes() for way in ways}) == 4


def test_lala_has_every_pose_of_lolos_and_an_outline_of_her_own():
    def outline(name):
        return atlas.image(name).getchannel("A").point(lambda alpha: 255 * (alpha == 255))

    for his in [name for name in atlas.names() if name.split(".")[0] == "lolo"]:
        hers = his.replace("lolo", "lala")
        assert atlas.frame_count(hers) == atlas.frame_count(his)
        assert greys_apart(outline(his), outline(hers)) >= 24, hers
