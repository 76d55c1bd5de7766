"""`lolo render`: a picture of a room or a pack, or an animation of a game."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from copy import copy
from functools import partial
from pathlib import Path

from PIL import Image

from lolo.cli.arguments import add_enter, read_actions, room_path
from lolo.cli.console import FINE, UNUSABLE, CommandError, complain
from lolo.cli.themes import floor_theme
from lolo.files.folders import is_replay_name
from lolo.files.mistakes import RoomError, did_you_mean, quote
from lolo.files.outputs import Output, write_output
from lolo.files.pack.labyrinth_map import map_name
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import is_pack, load_pack
from lolo.files.replay.games import notation_of, start_game
from lolo.files.replay.opening import load_opening
from lolo.files.toml.reading import plain_word
from lolo.picture import atlas, png
from lolo.picture.film import MAX_MINUTES, Film, Themes, TooLongError, last_scene
from lolo.picture.sheet import SheetTooLargeError, lay_out
from lolo.picture.sprite import Scene, size_of, theme_or_default
from lolo.picture.stills import enlarged, paint
from lolo.rules.labyrinth import Labyrinth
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
        help="a room's file or share code, a NAME.replay.toml, or a pack for a sheet or a map of its rooms",
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="NAME.png shows a room's start or a replay's end; NAME.gif plays the room's solution or the "
        f"replay, up to {MAX_MINUTES} minutes of it",
    )
    add_enter(parser)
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
        pack = load_pack(path, atlas.themes())
        if arguments.enter is not None:
            raise CommandError("--enter is for one room; name the room's file")
        if kind == ".png" and arguments.moves is None:
            labyrinth = pack.labyrinth()
            return (
                _render_map(labyrinth, pack, theme, arguments)
                if labyrinth
                else _render_pack(pack, theme, arguments)
            )
        if pack.map is None:
            raise CommandError(
                "a pack is drawn as a .png of its rooms at their start; to play moves, name a room"
            )
    room, actions, file = load_opening(arguments.source, arguments.enter)
    if arguments.moves is not None:
        actions = read_actions(arguments.moves, "--moves", *notation_of(room))
    elif kind == ".gif" and isinstance(room, Room) and not is_replay_name(arguments.source):
        actions = parse_moves(room.solution)
    themes: Themes
    if isinstance(room, Room):
        room, themes = _lit(room, arguments), theme or floor_theme(path)
    else:
        room = _lit_labyrinth(room, arguments)
        themes = _room_themes(room, load_pack(Path(file), atlas.themes()) if file else None, theme)
    if kind == ".png":
        scene = last_scene(start_game(room), actions, themes, arguments.gaze)
        _write_png(enlarged(paint(scene), arguments.scale), arguments)
    else:
        _write_gif(room, actions, themes, arguments)
    return FINE


def _lit(room: Room, arguments: Namespace) -> Room:
    return room._replace(sight="lit") if arguments.lit else room


def _lit_labyrinth(labyrinth: Labyrinth, arguments: Namespace) -> Labyrinth:
    twin = copy(labyrinth)
    twin.rooms = {name: _lit(room, arguments) for name, room in labyrinth.rooms.items()}
    return twin


def _room_themes(labyrinth: Labyrinth, pack: Pack | None, theme: str | None) -> dict[str, str]:
    """For each room, the `theme` asked for, or else that of its floor."""
    floors = {map_name(file): floor.theme for floor in (pack.floors if pack else ()) for file in floor.rooms}
    return {name: theme or theme_or_default(floors.get(name)) for name in labyrinth.rooms}


def _render_map(labyrinth: Labyrinth, pack: Pack, theme: str | None, arguments: Namespace) -> int:
    from lolo.picture.labyrinth_map import draw_map

    themes, caption = _room_themes(labyrinth, pack, theme), partial(_caption, scale=arguments.scale)
    try:
        page = draw_map(
            _lit_labyrinth(labyrinth, arguments), themes, arguments.scale, caption, arguments.gaze
        )
    except SheetTooLargeError as error:
        raise CommandError(_too_large(error, arguments.scale)) from None
    _write_png(page, arguments)
    return FINE


def _render_pack(pack: Pack, theme: str | None, arguments: Namespace) -> int:
    """A room with a mistake is reported and left out, and does not stop the others."""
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
        raise CommandError(_too_large(error, arguments.scale)) from None
    for index, (room, its_theme) in enumerate(rooms):
        picture = paint(last_scene(start(room), "", its_theme, arguments.gaze))
        sheet.place(index, picture, _caption(room.name, picture.width, arguments.scale))
    _write_png(sheet.page, arguments)
    return FINE if len(rooms) == len(pack.rooms) else UNUSABLE


def _too_large(error: SheetTooLargeError, scale: int) -> str:
    return f"{error}; {'try a smaller --scale, or ' * (scale > 1)}draw fewer rooms"


def _caption(name: str, width: int, scale: int) -> Image.Image:
    from lolo.picture import lettering  # it needs no display, and knows the scripts that the pixel font lacks

    name = lettering.shortened(name, width)
    line = lettering.image(name, scale)
    return enlarged(line, scale) if lettering.in_pixel_font(name) else line


def _write_png(picture: Image.Image, arguments: Namespace) -> None:
    kind = Output(_RENDERED, partial(png.is_rendered, replacement=picture))
    write_output(arguments.output, png.encode(picture), kind, [room_path(arguments.source)])


def _write_gif(room: Room | Labyrinth, actions: str, theme: Themes, arguments: Namespace) -> None:
    from lolo.picture import gif

    try:
        film = Film(start_game(room), actions, theme, arguments.gaze)
    except TooLongError as error:
        raise CommandError(f"{error}; draw its end as a .png, or a part of it with --moves") from None
    if not actions and arguments.moves is None:
        complain("lolo: there is no solution or move to play, so the room only waits; try --moves")
    scenes: Iterable[Scene] = film
    if sys.stderr.isatty():
        from tqdm import tqdm

        scenes = tqdm(film, unit=" frames", delay=1, leave=False)
    kind = Output(_RENDERED, gif.is_rendered)
    write_output(
        arguments.output, gif.encode(scenes, arguments.scale, film.size), kind, [room_path(arguments.source)]
    )
