"""Drawing with no window: `lolo render` through the API and the command, and the cost of a scene."""

import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figure, best_seconds, command
from lolo.files.room.writing import room_text
from lolo.picture import atlas
from lolo.picture.drafts import DraftPicture
from lolo.picture.film import Film, last_scene
from lolo.picture.gif import encode
from lolo.picture.labyrinth_map import draw_map
from lolo.picture.stills import paint
from lolo.rules.geometry import DIRECTIONS
from lolo.rules.labyrinth import Labyrinth
from lolo.rules.moves import format_moves
from lolo.rules.registry import SYMBOLS
from lolo.rules.room import SIGHTS, Room
from lolo.rules.state import start

SIDES = {"small": 5, "usual": 11, "largest": 32}
STEPS = {"small": 10, "usual": 100, "ten-times": 1000}
SHEETS = {"small": 5, "usual": 50, "ten-times": 500}
MAPS = {"usual": (5, 5), "ten-times": (25, 10)}  # columns and rows of rooms


def _room(side: int) -> Room:
    """Scattered pieces, none of them deadly, round a clear cross that Lolo walks."""
    choose = random.Random(side).choice
    middle = side // 2
    rows = [
        ["." if middle in (column, row) else choose("......##T~~:EHSR") for column in range(side)]
        for row in range(side)
    ]
    rows[0][:2], rows[middle][middle] = "CH", "@"
    return Room(tuple(tuple(SYMBOLS[symbol] for symbol in row) for row in rows))


def _walk(steps: int) -> str:
    return ("LLLLRRRRRRRRLLLLUUUUDDDDDDDDUUUU" * steps)[:steps]


def _png(room: Room) -> Callable[[], object]:
    return lambda: paint(last_scene(start(room)))


def _gif(room: Room, steps: int) -> Callable[[], object]:
    return lambda: sum(map(len, encode(Film(start(room), _walk(steps)), 2)))


def _map(room: Room, columns: int, rows: int) -> Callable[[], object]:
    places = {f"{column}-{row}": (column, row) for column in range(columns) for row in range(rows)}
    rooms = {}
    for name, (column, row) in places.items():
        sides = [way for way in DIRECTIONS if f"{column + way.dx}-{row + way.dy}" in places]
        rooms[name] = room._replace(name=name, doors=tuple((side.name, room.width // 2) for side in sides))
    labyrinth = Labyrinth("Grid", rooms, places, "0-0", "1-1")
    themes = dict.fromkeys(rooms, atlas.DEFAULT_THEME)
    return lambda: draw_map(labyrinth, themes, 1, lambda name, width: atlas.text_image(name))


def _scenes(film: Film) -> Callable[[], object]:
    return lambda: sum(1 for _ in film)


def _timed(what: str, jobs: dict[str, Callable[[], object]], rounds: int) -> Iterator[Figure]:
    seconds = dict(zip(jobs, best_seconds(*jobs.values(), rounds=rounds), strict=True))
    for size, taken in seconds.items():
        yield Figure(f"{what}, {size}", taken * 1000, "ms")
    if "ten-times" in seconds:
        yield Figure(
            f"{what}, ten times as much", seconds["ten-times"] / seconds["usual"], "× the time", at_most=12
        )


def figures() -> Iterator[Figure]:
    rooms = {size: _room(side) for size, side in SIDES.items()}
    usual = rooms["usual"]
    yield from _timed("Picture of a room, API", {size: _png(room) for size, room in rooms.items()}, 5)
    yield from _timed("GIF, API", {size: _gif(usual, steps) for size, steps in STEPS.items()}, 1)
    for size in ("usual", "largest"):
        films = [Film(start(rooms[size]._replace(sight=sight)), _walk(64)) for sight in SIGHTS]
        for sight, film, taken in zip(SIGHTS, films, best_seconds(*map(_scenes, films)), strict=True):
            yield Figure(f"Scene of the {size} room, {sight}", taken / len(film) * 1000, "ms")
    (edit,) = best_seconds(lambda: DraftPicture(rooms["largest"]).scene(danger=True))
    yield Figure("Scene of the largest draft after an edit", edit * 1000, "ms")
    yield from _timed("Map of a labyrinth, API", {size: _map(usual, *grid) for size, grid in MAPS.items()}, 3)
    with TemporaryDirectory() as name:
        yield from _commands(Path(name), rooms)


def _commands(folder: Path, rooms: dict[str, Room]) -> Iterator[Figure]:
    def render(source: str, output: str, *options: str) -> Callable[[], object]:
        return command(
            [sys.executable, "-m", "lolo", "render", folder / source, "-o", folder / output, *options]
        )

    for size, room in rooms.items():
        (folder / f"{size}.toml").write_text(room_text(room))
    for size, count in SHEETS.items():
        (folder / size).mkdir()
        for number in range(count):
            (folder / size / f"{number}.toml").write_text(room_text(rooms["usual"]))
    yield from _timed("lolo render to PNG", {size: render(f"{size}.toml", "a.png") for size in rooms}, 3)
    gifs = {
        size: render("usual.toml", "a.gif", "--moves", format_moves(_walk(steps)))
        for size, steps in STEPS.items()
    }
    yield from _timed("lolo render to GIF", gifs, 1)
    yield from _timed(
        "lolo render of a pack", {size: render(size, "a.png", "--scale", "1") for size in SHEETS}, 1
    )
