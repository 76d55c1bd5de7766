"""Where the title screen leads, and the way back to it.

Other screens are imported only when they are chosen, so that the title appears quickly.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lolo.ui.menus.title import TitleActions, TitleScreen

if TYPE_CHECKING:
    from lolo.files.pack.model import Pack
    from lolo.ui.flows.pack import PackFlow
    from lolo.ui.toolkit.window import Window


def title_screen(window: Window) -> TitleScreen:
    actions = TitleActions(
        play=lambda: window.push(_last_pack_flow(window).first_screen(), "fade"),
        show_map=lambda: window.push(_last_pack_flow(window).map_screen(), "fade"),
        show_packs=partial(_show_packs, window),
        show_editor=partial(_show_editor, window),
        show_settings=partial(_show_settings, window),
        play_code=partial(_play_code, window),
    )
    return TitleScreen(window, actions)


def pack_flow(window: Window, pack: Pack) -> PackFlow:
    """Leaving the pack leads to the screen below it, or to the title if there is none."""
    from lolo.ui.flows.pack import PackFlow

    def leave() -> None:
        if len(window.screens) > 1:
            window.pop("fade")
        else:
            window.switch(title_screen(window))

    return PackFlow(window, pack, leave)


def _last_pack_flow(window: Window) -> PackFlow:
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
