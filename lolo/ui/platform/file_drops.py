"""Lets files be dropped on the window, which then gets pyglet's `on_file_drop` event."""

from __future__ import annotations

from typing import Any

import arcade

_LISTS_ITS_TYPES = 1  # a flag of XdndEnter: the source offers more than three types, in a property


class FileDropWindow(arcade.Window):
    def _create(self) -> None:
        self._file_drops = True  # arcade does not pass pyglet's `file_drops` option on
        super()._create()

    def _event_drag_enter(self, event: Any) -> None:
        """X11 only. pyglet crashes on a source with three types or fewer, which it names in the event."""
        source, flags, *types = event.xclient.data.l
        self._xdnd_format = None
        if flags & _LISTS_ITS_TYPES:
            super()._event_drag_enter(event)
        else:
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            if self._xdnd_atoms["text/uri-list"] in types:
                self._xdnd_format = self._xdnd_atoms["text/uri-list"]

    def _event_drag_drop(self, event: Any) -> None:
        """X11 only. pyglet crashes on a drop of anything but files."""
        if self._xdnd_format:
            super()._event_drag_drop(event)
