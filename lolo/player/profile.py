"""All that is kept about the player. Changes take effect at once, and reach the disk moments later."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from lolo.files.home import home_folder
from lolo.files.saves.formats import PLAYER, PlayerRecord
from lolo.files.saves.store import SaveFormat, Store
from lolo.player.autosave import Autosaver
from lolo.player.save_file import SaveFile
from lolo.player.settings import SETTINGS_TEXT, read_settings, with_changes

T = TypeVar("T")

_SLIDER_SECONDS = 0.2  # a dragged slider changes its setting on every frame


class Profile:
    """The settings and saves in one player's folder, and the notices about them."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self._files: dict[Path, SaveFile[Any]] = {}
        self._notices: deque[str] = deque()
        self._told: set[str] = set()
        self.autosaver = Autosaver(self._notices.append)
        self._unsaved_settings: deque[dict[str, Any]] = deque()
        self._settings_store, text = self._load(home / "settings.toml", SETTINGS_TEXT)
        self.settings, mistakes = read_settings(text, self._settings_store.path)
        for mistake in mistakes[:3]:
            self.tell(str(mistake))
        self._player_store, self.player = self._load(home / "player.toml", PLAYER)

    @classmethod
    def open(cls) -> Profile:
        return cls(home_folder())

    def close(self) -> bool:
        """Write what is not yet written, and say whether everything is saved."""
        return self.autosaver.flush()

    def _load(self, path: Path, save_format: SaveFormat[T]) -> tuple[Store[T], T]:
        store = Store(path, save_format, self.tell)
        value = store.load()
        if store.is_damaged:
            self.autosaver.submit(path, lambda: store.update(lambda same: same))
        return store, value

    def file(self, path: Path, save_format: SaveFormat[T]) -> SaveFile[T]:
        """The one SaveFile for a path, shared so that every reader sees changes not yet on disk."""
        if path not in self._files:
            self._files[path] = SaveFile(*self._load(path, save_format), self.autosaver)
        return self._files[path]

    def paths_in(self, folder: Path) -> list[Path]:
        """What a folder holds, or will once everything is written."""
        opened = (path.relative_to(folder) for path in self._files if folder in path.parents)
        return sorted({*folder.glob("*"), *(folder / path.parts[0] for path in opened)})

    def tell(self, notice: str) -> None:
        """Queues a notice for the player, unless they have had it already."""
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about their saves."""
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self._unsaved_settings.append(changes)
        self.autosaver.submit(self._settings_store.path, self._save_settings, _SLIDER_SECONDS)

    def _save_settings(self) -> None:
        """Only what was changed here is written, so an edit by hand or by another copy of the game stays."""
        unsaved = self._unsaved_settings.copy()
        changes = {name: value for each in unsaved for name, value in each.items()}
        self._settings_store.update(lambda text: with_changes(text, changes))
        for _ in unsaved:
            self._unsaved_settings.popleft()

    @property
    def learned(self) -> frozenset[str]:
        return self.player.learned

    def learn(self, lesson: str) -> None:
        self._keep(self.player._replace(learned=self.learned | {lesson}))

    def enter(self, pack: str, room: str) -> None:
        """Note the room that Continue leads to."""
        self._keep(self.player._replace(pack=pack, room=room))

    def _keep(self, player: PlayerRecord) -> None:
        def save() -> None:
            self._player_store.update(lambda saved: player._replace(learned=saved.learned | player.learned))

        if player != self.player:
            self.player = player
            self.autosaver.submit(self._player_store.path, save)
