"""`lolo render`: a picture of a room or a pack, or an animation of a game."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PIL import Image

from lolo.cli.arguments import read_actions, room_path
from lolo.cli.console import FINE, UNUSABLE, CommandError, complain
from lolo.cli.themes import floor_theme
from lolo.files.folders import is_replay_name
from lolo.files.mistakes import RoomError, did_you_mean, quote
from lolo.files.outputs import Output, write_output
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.replay.reading import load_replay
from lolo.files.room.sources import load_room
from lolo.files.toml.reading import plain_word
from lolo.picture import atlas, png
from lolo.picture.film import MAX_MINUTES, Film, TooLongError, last_scene
from lolo.picture.sheet import SheetTooLargeError, lay_out
from lolo.picture.sprite import Scene, size_of
from lolo.picture.stills import enlarged, paint
from lolo.rules.moves import parse_moves
from lolo.rules.room import Room
from lolo.rules.state import start

MAX_SCALE = 8
MAX_SHEET_ROOMS = 1000
_RENDERED = "a picture as Lolo drew it"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="ROOM|REPLAY|PACK",
        help="a room's file or share code, a NAME.replay.toml, or a pack for a sheet of all its rooms",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="NAME.png shows a room's start or a replay's end; NAME.gif plays the room's solution or the "
        f"replay, up to {MAX_MINUTES} minutes of it",
    )
    parser.add_argument("--gaze", action="store_true", help="shade the deadly floor")
    parser.add_argument("--lit", action="store_true", help="show all of a dark or foggy room")
    parser.add_argument("--moves", help='play these moves instead: "R4 U2 S W30"')
    parser.add_argument(
        "--scale",
        type=int,
        default=2,
        choices=range(1, MAX_SCALE + 1),
        metavar="N",
        help=f"enlarge 1 to {MAX_SCALE} times (default: 2)",
    )
    parser.add_argument(
        "--theme", help=f"{', '.join(atlas.themes())} (default: that of the room's floor in its pack)"
    )


def run(arguments: Namespace) -> int:
    kind = Path(arguments.output).suffix.lower()
    if kind not in (".png", ".gif"):
        raise CommandError(f"the name of the output must end in .png or .gif: {quote(arguments.output)}")
    theme = arguments.theme and plain_word(arguments.theme)
    if theme is not None and theme not in atlas.themes():
        raise CommandError(f"unknown theme {quote(arguments.theme)}{did_you_mean(theme, atlas.themes())}")
    path = room_path(arguments.source)
    if path is not None and is_pack(path):
        if kind == ".gif" or arguments.moves is not None:
            raise CommandError(
                "a pack is drawn as a .png of its rooms at their start; to play moves, name a room"
            )
        return _render_pack(path, theme, arguments)
    room, actions = _game(arguments.source, animated=kind == ".gif")
    if arguments.moves is not None:
        actions = read_actions(arguments.moves, "--moves", room.has_lala)
    room, theme = _lit(room, arguments), theme or floor_theme(path)
    if kind == ".png":
        scene = last_scene(start(room), actions, theme, arguments.gaze)
        _write_png(enlarged(paint(scene), arguments.scale), arguments)
    else:
        _write_gif(room, actions, theme, arguments)
    return FINE


def _game(source: str, animated: bool) -> tuple[Room, str]:
    """The room, and the actions that are shown unless others are asked for."""
    if is_replay_name(source):
        replay = load_replay(source)
        return replay.room, replay.actions
    room = load_room(source)
    return room, parse_moves(room.solution) if animated else ""


def _lit(room: Room, arguments: Namespace) -> Room:
    return room._replace(sight="lit") if arguments.lit else room


def _render_pack(path: Path, theme: str | None, arguments: Namespace) -> int:
    """A room with a mistake is reported and left out, and does not stop the others."""
    pack = load_pack(path, atlas.themes())
    if len(pack.rooms) > MAX_SHEET_ROOMS:
        raise CommandError(f"a sheet holds at most {MAX_SHEET_ROOMS:,} rooms, not {len(pack.rooms):,}")
    rooms: list[tuple[Room, str]] = []
    for floor in pack.floors:
        for name in floor.rooms:
            try:
                room = _lit(pack.load(name), arguments)
                # A pack.toml in a folder round a zip has nothing to do with the zip's rooms.
                file = pack.path(name) if pack.zipped is None else None
                rooms.append((room, theme or floor.theme or floor_theme(file)))
            except RoomError as error:
                complain(error)
    if not rooms:
        raise CommandError("this pack has no room that can be drawn")
    try:
        sheet = lay_out([size_of(room) for room, _ in rooms], arguments.scale)
    except SheetTooLargeError as error:
        raise CommandError(f"{error}; try a smaller --scale, or one floor's folder") from None
    for index, (room, its_theme) in enumerate(rooms):
        picture = paint(last_scene(start(room), "", its_theme, arguments.gaze))
        sheet.place(index, picture, _caption(room.name, picture.width, arguments.scale))
    _write_png(sheet.page, arguments)
    return FINE if len(rooms) == len(pack.rooms) else UNUSABLE


def _caption(name: str, width: int, scale: int) -> Image.Image:
    from lolo.picture import lettering  # it needs no display, and knows the scripts that the pixel font lacks

    name = lettering.shortened(name, width)
    line = lettering.image(name, scale)
    return enlarged(line, scale) if lettering.in_pixel_font(name) else line


def _write_png(picture: Image.Image, arguments: Namespace) -> None:
    kind = Output(_RENDERED, partial(png.is_rendered, replacement=picture))
    write_output(arguments.output, png.encode(picture), kind, [room_path(arguments.source)])


def _write_gif(room: Room, actions: str, theme: str, arguments: Namespace) -> None:
    from lolo.picture import gif

    try:
        film = Film(start(room), actions, theme, arguments.gaze)
    except TooLongError as error:
        raise CommandError(f"{error}; draw its end as a .png, or a part of it with --moves") from None
    if not actions and arguments.moves is None:
        complain("lolo: there is no solution or move to play, so the room only waits; try --moves")
    scenes: Iterable[Scene] = film
    if sys.stderr.isatty():
        from tqdm import tqdm

        scenes = tqdm(film, unit=" frames", delay=1, leave=False)
    kind = Output(_RENDERED, gif.is_rendered)
    write_output(arguments.output, gif.encode(scenes, arguments.scale), kind, [room_path(arguments.source)])
