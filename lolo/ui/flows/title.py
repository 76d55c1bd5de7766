"""Where the title screen or a dropped file leads, and the way back to the title.

Other screens are imported only when they are chosen, so that the title appears quickly.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from lolo.files.mistakes import FileError
from lolo.ui.menus.title import TitleActions, TitleScreen

if TYPE_CHECKING:
    from lolo.files.pack.model import Pack
    from lolo.ui.flows.pack import Flow
    from lolo.ui.toolkit.window import Window


def title_screen(window: Window) -> TitleScreen:
    actions = TitleActions(
        play=partial(_play, window),
        show_map=lambda: window.push(_last_pack_flow(window).map_screen(), "fade"),
        show_packs=partial(_show_packs, window),
        show_story=partial(_show_story, window),
        show_editor=partial(_show_editor, window),
        show_settings=partial(_show_settings, window),
        play_code=partial(_play_code, window),
    )
    return TitleScreen(window, actions, partial(_is_tower_won, window))


def pack_flow(window: Window, pack: Pack) -> Flow:
    """Leaving the pack leads to the screen below it, or to the title if there is none."""
    from lolo.ui.flows.pack import flow_for

    def leave() -> None:
        if len(window.screens) > 1:
            window.pop("fade")
        else:
            window.switch(title_screen(window))

    return flow_for(window, pack, leave)


def open_dropped(window: Window, paths: Sequence[str]) -> None:
    """Shows the map of a pack that was dropped on the window, above whatever was there."""
    from lolo.files.pack.reading import is_pack, load_pack

    if not (paths and window.screens):
        return
    path = next(filter(is_pack, paths), None)
    if path is None:
        window.toast(f"{Path(paths[0]).name} is not a pack. Drop a pack's zip or its folder.", warning=True)
        return
    try:
        pack = load_pack(path)
    except FileError as error:
        window.toast(str(error.mistakes[0]), warning=True)
    else:
        window.push(pack_flow(window, pack).map_screen(), "fade")


def _is_tower_won(window: Window) -> bool:
    if not window.profile.player.pack:
        return False
    from lolo.player.campaign import is_tower_won

    return is_tower_won(window.profile)


def _play(window: Window) -> None:
    """A new player is told the story first."""
    from lolo.ui.menus.pictures import PicturesScreen
    from lolo.ui.menus.tale import OPENING

    if window.profile.player.pack:
        window.push(_last_pack_flow(window).first_screen(), "fade")
    else:
        window.push(
            PicturesScreen(
                window, OPENING, "title", lambda: window.switch(_last_pack_flow(window).first_screen())
            ),
            "fade",
        )


def _show_story(window: Window) -> None:
    from lolo.ui.menus.pictures import PicturesScreen
    from lolo.ui.menus.tale import ENDING, OPENING

    pictures = OPENING + ENDING if _is_tower_won(window) else OPENING
    window.push(PicturesScreen(window, pictures, "title", partial(window.pop, "fade")), "fade")


def _last_pack_flow(window: Window) -> Flow:
    from lolo.player.campaign import last_pack

    return pack_flow(window, last_pack(window.profile))


def _show_packs(window: Window) -> None:
    from lolo.ui.menus.packs import PacksScreen

    window.push(PacksScreen(window, lambda pack: pack_flow(window, pack).show_map()), "fade")


def _show_editor(window: Window) -> None:
    from lolo.ui.editor.screen import EditorScreen

    window.push(EditorScreen(window), "fade")


def _show_settings(window: Window) -> None:
    from lolo.ui.menus.settings import SettingsScreen

    window.push(SettingsScreen(window), "fade")


def _play_code(window: Window, code: str) -> None:
    from lolo.ui.flows.room_code import play_code

    play_code(window, code)
