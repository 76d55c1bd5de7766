"""`lolo render`, as its users run it."""

import shlex
import shutil
import subprocess
import sys
from itertools import islice

import pytest
from PIL import Image, ImageSequence

from lolo import load_room, share_code
from lolo.cli.main import main
from lolo.files.replay.comparing import mismatches
from lolo.files.replay.reading import load_replay
from lolo.picture import atlas
from lolo.picture.film import FRAME_MILLISECONDS, MAX_TICKS, Film, last_scene
from lolo.picture.gif import encode
from lolo.picture.stills import enlarged, paint
from lolo.rules.geometry import LEFT
from lolo.rules.moves import parse_moves
from lolo.rules.state import run, start
from tests.paths import SAMPLES
from tests.picture.scenes import room
from tests.rooms import room_text
from tools import make_pictures

ROWS = "M#.../#.@HC/~~..X"
SOLUTION = "R4 D2"
LOOP = SAMPLES / "labyrinth-2"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "room.toml").write_text(room_text(ROWS, f'solution = "{SOLUTION}"'))
    return tmp_path


def render(*words, output="out.png"):
    assert main(["render", *words, "-o", output]) == 0
    with Image.open(output) as picture:
        return picture.convert("RGB")


def expected(actions="", theme="courtyard", gaze=False, scale=2):
    return enlarged(paint(last_scene(start(room(ROWS)), parse_moves(actions), theme, gaze)), scale).tobytes()


def test_a_png_shows_the_start_and_follows_its_options():
    assert render("room.toml").tobytes() == expected()
    assert render(share_code(load_room("room.toml")), output="OUT.PNG").tobytes() == expected()
    chosen = render("room.toml", "--moves", "r2", "--theme", "Crypt", "--scale", "3", "--gaze")
    assert chosen.tobytes() == expected("R2", "crypt", True, 3)


def test_a_png_of_a_replay_shows_its_end(folder):
    (folder / "game.replay.toml").write_text('room = "room.toml"\nmoves = "R2 U"')
    assert render("game.replay.toml").tobytes() == expected("R2 U")


def test_lit_shows_all_of_a_dark_room(folder):
    (folder / "dark.toml").write_text(room_text(ROWS, 'sight = "dark"'))
    assert render("dark.toml").tobytes() != expected()
    assert render("dark.toml", "--lit").tobytes() == expected()


@pytest.mark.parametrize("sight", ["lit", "dark"])
def test_a_gif_plays_the_solution_with_every_pixel_and_moment_right(folder, sight):
    (folder / "room.toml").write_text(room_text(ROWS, f'solution = "{SOLUTION}"\nsight = "{sight}"'))
    render("room.toml", output="out.gif")
    film = Film(start(load_room("room.toml")), parse_moves(SOLUTION))
    with Image.open("out.gif") as gif:
        assert gif.info["loop"] == 0
        shown = [
            frame.convert("RGB").tobytes()
            for frame in ImageSequence.Iterator(gif)
            for _ in range(frame.info["duration"] // FRAME_MILLISECONDS)
        ]
    assert shown == [enlarged(paint(scene), 2).tobytes() for scene in film]


def test_a_gif_is_written_as_it_is_played_rather_than_gathered():
    film = Film(start(room(ROWS)), "W" * MAX_TICKS)
    scenes = iter(film)
    assert b"".join(islice(encode(scenes), 30)).startswith(b"GIF89a")
    assert sum(1 for _ in scenes) > len(film) - 100


def test_a_room_in_a_pack_takes_the_theme_of_its_floor(folder):
    (folder / "pack.toml").write_text('[[floors]]\ntheme = "forge"\nrooms = ["deep/a.toml"]')
    (folder / "deep").mkdir()
    (folder / "deep" / "a.toml").write_text(room_text(ROWS))
    assert render("deep/a.toml").tobytes() == expected(theme="forge")
    assert render("room.toml").tobytes() == expected()
    assert render("deep").crop((16, 16, 240, 176)).tobytes() == expected(theme="forge")


def test_a_sheet_names_its_rooms_and_goes_on_past_a_broken_one(folder, capsys):
    (folder / "second.toml").write_text(room_text("@.C", 'name = "One"'))
    first = render(".")
    assert first.crop((16, 16, 240, 176)).tobytes() == expected()
    (folder / "second.toml").write_text(room_text("@.C", 'name = "Два\\n\\u001b"'), "utf-8")
    assert render(".").tobytes() != first.tobytes()
    (folder / "second.toml").write_text(room_text("@?C"))
    assert main(["render", ".", "-o", "part.png"]) == 2
    assert "second.toml:2:2" in capsys.readouterr().err
    assert (folder / "part.png").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("room.toml -o out.jpg", "must end in .png or .gif"),
        ("room.toml -o out.png --theme cript", "did you mean 'crypt'"),
        ("room.toml -o out.png --scale 99", "--scale"),
        ("room.toml -o out.png --moves RQ", "--moves:1:2"),
        ("room.toml -o nowhere/out.png", "nowhere"),
        ("missing.toml -o out.png", "cannot read this file"),
        (". -o out.gif", "name a room"),
        (f"room.toml -o out.gif --moves W{MAX_TICKS + 1}", "at most 10 minutes"),
        ("room.toml -o out.gif --moves W10000000", "at most 10 minutes"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(folder, capsys, words, message):
    assert main(["render", *words.split()]) == 2
    assert message in capsys.readouterr().err
    assert [file.name for file in folder.iterdir()] == ["room.toml"]


def test_moves_after_the_end_do_not_count_toward_the_limit(folder):
    render("room.toml", "--moves", f"{SOLUTION} W{MAX_TICKS}", output="long.gif")
    render("room.toml", "--moves", SOLUTION, output="short.gif")
    assert (folder / "long.gif").read_bytes() == (folder / "short.gif").read_bytes()


def test_a_sheet_past_the_limit_is_refused(folder, capsys):
    for number in range(6):
        (folder / f"{number}.toml").write_text(room_text("/".join(["@C" + "." * 30, *["." * 32] * 31])))
    assert main(["render", ".", "-o", "out.png", "--scale", "8"]) == 2
    assert "smaller --scale" in capsys.readouterr().err


def test_the_examples_in_the_docs_work(folder):
    (folder / "game.replay.toml").write_text('room = "room.toml"\nmoves = "R2 U"')
    (folder / "my-pack").mkdir()
    (folder / "my-pack" / "room.toml").write_text(room_text(ROWS))
    shutil.copytree(LOOP, folder / "my-labyrinth")
    page = (make_pictures.FOLDER.parent / "rendering.md").read_text("utf-8")
    examples = [shlex.split(line)[2:] for line in page.splitlines() if line.startswith("$ lolo ")]
    assert examples
    for words in examples:
        assert main(words) == 0
        assert (folder / words[words.index("-o") + 1]).is_file()


def test_it_needs_no_display():
    script = (
        "import sys; from lolo.cli.main import main;"
        "assert main(['render', '.', '-o', 'a.png']) == main(['render', 'room.toml', '-o', 'a.gif']) == 0;"
        "assert not {'arcade', 'pyglet'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("picture", make_pictures.PICTURES)
def test_each_picture_in_the_docs_comes_from_a_game_that_still_goes_as_shown(picture):
    replay = load_replay(make_pictures.replay_of(picture))
    assert not list(mismatches(replay.expect, run(replay.room, replay.actions).summary()))
    assert (make_pictures.FOLDER / picture).is_file()


def test_unused_powers_are_shown(folder):
    pictures = set()
    for kind, hearts in [("hammer", 0), ("hammer", 1), ("bridge", 1)]:
        (folder / "a.toml").write_text(room_text(ROWS, f'powers = [{{kind="{kind}", hearts={hearts}}}]'))
        pictures.add(render("a.toml").tobytes())
        assert render("a.toml", output="out.gif").tobytes() != render("room.toml", output="b.gif").tobytes()
    assert len(pictures - {expected()}) == 3


def test_a_labyrinths_map_holds_each_room_and_a_gif_follows_him_through_a_door(folder):
    def holds(page, name):
        rows = atlas.image(name).convert("RGB").crop((4, 8, 12, 9)).tobytes()
        return rows in page.tobytes()

    page = render(str(LOOP), "--scale", "1")
    assert all(holds(page, name) for name in ("lolo", "heart", "door.shut.left", "door.shut.down"))
    shutil.copytree(LOOP, folder / "loop")
    (folder / "a.replay.toml").write_text('format = 2\nroom = "loop"\nmoves = "U2 R2 L2 U"')
    hall = render("a.replay.toml", "--scale", "1")
    render("a.replay.toml", "--scale", "1", output="a.gif")
    with Image.open("a.gif") as film:
        first = film.convert("RGB")
        film.seek(film.n_frames - 1)
        assert film.size == hall.size
        assert holds(film.convert("RGB"), "door.open.down")
        assert not holds(first, "door.open.down")


def test_enter_begins_a_room_at_a_door(capsys):
    hall = LOOP / "hall.toml"
    entered = paint(last_scene(start(load_room(hall), enter=LEFT)))
    assert render(str(hall), "--enter", "left", "--scale", "1").tobytes() == entered.tobytes()
    assert main(["render", str(hall), "--enter", "right", "-o", "out.png"]) == 2
    assert "no right door" in capsys.readouterr().err
