"""What the player has won in one pack, and the rooms that they have left unfinished."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from lolo.files.room.layout import layout_of
from lolo.files.saves.formats import (
    HINTS,
    UNFINISHED_GAME,
    WINS,
    HintRecord,
    UnfinishedGame,
    Win,
    WinKey,
    Wins,
    best_wins,
)
from lolo.files.saves.names import file_name, storable
from lolo.play.game import Game, History
from lolo.player.profile import Profile
from lolo.player.save_file import SaveFile
from lolo.rules import RULES_VERSION
from lolo.rules.moves import MovesError, format_moves, parse_moves
from lolo.rules.playable import Playable
from lolo.rules.room import Room
from lolo.rules.state import start

BUILT_IN = "tower"
"""Stands for the built-in pack's folder, which moves with every installation."""
SHARED = "shared"
"""Stands for a pack of all the rooms that are played by themselves. They go by their layouts."""
UNFINISHED_SECONDS = 0.5
"""The most play that a kill can take from an unfinished room. A win is written at once."""

_NAMELESS = "\0"  # begins the stand-in name of a room that is known only by its unfinished game's file


def progress_folder(profile: Profile, label: str, identity: str) -> Path:
    return profile.home / "progress" / file_name(label, identity)


def _play_out(game: Playable, actions: str) -> Win:
    """Plays the actions, and scores those that come before the game is over."""
    done = 0
    while done < len(actions) and not game.over:
        game.act(actions[done])
        done += 1
    return Win(game.steps, actions.count("W", 0, done), format_moves(actions[:done]))


def _unfinished_stem(name: str) -> str:
    return file_name(Path(name).stem, name)


class Progress:
    """What one folder under progress/ holds. A room's `name` is unique within its pack."""

    def __init__(self, profile: Profile, folder: Path) -> None:
        self._profile = profile
        self.folder = folder
        self._wins = profile.file(folder / "wins.toml", WINS)
        self._hints = profile.file(folder / "hints.toml", HINTS)
        self._indexed: Wins | None = None
        self._by_room: dict[str, list[WinKey]] = {}

    @classmethod
    def of(cls, profile: Profile, label: str, identity: str) -> Progress:
        """The progress of the pack with this `identity`. `label` makes its folder's name readable."""
        return cls(profile, progress_folder(profile, label, identity))

    def _keys(self) -> Mapping[str, list[WinKey]]:
        """The keys of each room's wins. The map asks for every room on every frame."""
        if self._indexed is not self._wins.value:
            self._indexed, self._by_room = self._wins.value, {}
            for key in self._indexed:
                self._by_room.setdefault(key.room, []).append(key)
        return self._by_room

    @property
    def solved(self) -> set[str]:
        return set(self._keys())

    def is_solved(self, name: str) -> bool:
        return storable(name) in self._keys()

    def is_begun(self, name: str) -> bool:
        """Whether the room is solved, or has been left part-way."""
        return self.is_solved(name) or any(self._unfinished(name).value.tries)

    def best(self, name: str, room: Room) -> Win | None:
        """The best win of the room as it is now. One made under other rules counts if it still wins."""
        now = WinKey(storable(name), layout_of(room), RULES_VERSION)
        if now not in self._wins.value:
            for key in self._keys().get(now.room, []):
                if key.layout == now.layout:
                    self._play_again(name, room, self._wins.value[key])
        return self._wins.value.get(now)

    def _play_again(self, name: str, room: Room, win: Win) -> None:
        game = start(room)
        try:
            win = _play_out(game, parse_moves(win.moves))
        except MovesError:  # too many of them
            return
        if game.won:
            self._add({WinKey(storable(name), layout_of(room), RULES_VERSION): win})

    def fewest_steps(self, name: str) -> int:
        """The fewest steps in any layout that the room has had, under any rules; 0 if it is unsolved."""
        return min((self._wins.value[key].steps for key in self._keys().get(storable(name), [])), default=0)

    def record_win(self, name: str, room: Room, actions: str) -> Win:
        self.best(name, room)  # so that a better win under earlier rules is not hidden by this one
        win = _play_out(start(room), actions)
        self._add({WinKey(storable(name), layout_of(room), RULES_VERSION): win})
        return win

    def note_hint(self, name: str) -> None:
        """The next win of this room is one with hints, even after a restart or on another day."""
        room = {storable(name)}
        first = set() if self.is_solved(name) else room
        self._change_hints(lambda old: HintRecord(old.since_last_win | room, old.in_every_win | first))

    def settle_hints(self, name: str) -> None:
        """Call it when the room has been won from its start. The next game begins with no hints taken."""
        room = {storable(name)}
        unaided = room - self._hints.value.since_last_win
        self._change_hints(lambda old: HintRecord(old.since_last_win - room, old.in_every_win - unaided))

    def is_solved_without_hints(self, name: str) -> bool:
        return self.is_solved(name) and storable(name) not in self._hints.value.in_every_win

    def _change_hints(self, change: Callable[[HintRecord], HintRecord]) -> None:
        if change(self._hints.value) != self._hints.value:
            self._hints.change(change)

    def _add(self, wins: Wins) -> None:
        if best_wins(self._wins.value, wins) != self._wins.value:
            self._wins.change(lambda saved: best_wins(saved, wins))

    def history(self, name: str, room: Room) -> History | None:
        """Where the player left off, unless the room has been edited since."""
        unfinished = self._unfinished(name).value
        if not any(unfinished.tries):
            return None
        if unfinished.layout != layout_of(room):
            self._profile.tell(f"{room.name} has been changed since you left it, so it starts again.")
            return None
        history = History(unfinished.tries, unfinished.current, unfinished.done, unfinished.sequels)
        if unfinished.rules != RULES_VERSION:
            game = Game(start(room), history)
            if game.state.over and not game.state.won and game.done < history.done:
                game.undo()
                self._profile.tell(f"The rules have changed, so your game of {room.name} goes back a little.")
                return game.history
        return history

    def keep(self, name: str, layout: str, history: History) -> None:
        """Saves an unfinished game. `layout` is `layout_of` the room, which is too slow for every step."""
        file, unfinished = self._unfinished(name), UnfinishedGame(layout, *history, RULES_VERSION)
        if unfinished != file.value and any(unfinished.tries + file.value.tries):
            file.replace(unfinished, UNFINISHED_SECONDS)

    def _unfinished(self, name: str) -> SaveFile[UnfinishedGame]:
        # An unfinished game's file does not say whose it is, so `played` may have named the room after it.
        return self._unfinished_in(_unfinished_stem(name) if not name.startswith(_NAMELESS) else name[1:])

    def _unfinished_in(self, stem: str) -> SaveFile[UnfinishedGame]:
        return self._profile.file(self.folder / "unfinished" / f"{stem}.toml", UNFINISHED_GAME)

    def played(self, names: Iterable[str]) -> dict[str, set[str]]:
        """The layouts in which each room has been won or left unfinished.

        A room that is unsolved, and not among `names`, goes by a name that no file can have.
        """
        played = {name: {key.layout for key in keys} for name, keys in self._keys().items()}
        paths = self._profile.paths_in(self.folder / "unfinished")
        stems = [path.stem for path in paths if path.suffixes == [".toml"]]
        owners = {_unfinished_stem(name): name for name in (*names, *played)} if stems else {}
        for stem in stems:
            unfinished = self._unfinished_in(stem).value
            if any(unfinished.tries):
                played.setdefault(owners.get(stem, _NAMELESS + stem), set()).add(unfinished.layout)
        return played

    def rename(self, new_names: Mapping[str, str]) -> None:
        """Hands the wins and unfinished games of some rooms to others. Rooms may swap names."""
        gone = {key: win for key, win in self._wins.value.items() if key.room in new_names}
        moved = {key._replace(room=new_names[key.room]): win for key, win in gone.items()}
        if gone:
            self._wins.change(
                lambda saved: best_wins({key: win for key, win in saved.items() if key not in gone}, moved)
            )
        hints = HintRecord(
            *(frozenset(new_names.get(room, room) for room in each) for each in self._hints.value)
        )
        self._change_hints(lambda _: hints)
        games = {new: self._unfinished(old).value for old, new in new_names.items()}
        for name in (*games, *(old for old in new_names if old not in games)):
            file, unfinished = self._unfinished(name), games.get(name, UnfinishedGame())
            if any(unfinished.tries) or (name in new_names and any(file.value.tries)):
                file.replace(unfinished)

    def adopt(self, other: Progress, new_names: Mapping[str, str]) -> None:
        """Copies what was done in some rooms of another folder. A game that was played here stays."""
        fresh = {old: new for old, new in new_names.items() if not self.is_solved(new)}
        since, always = ({fresh[room] for room in each if room in fresh} for each in other._hints.value)
        self._change_hints(lambda old: HintRecord(old.since_last_win | since, old.in_every_win | always))
        wins = other._wins.value.items()
        self._add({key._replace(room=new_names[key.room]): win for key, win in wins if key.room in new_names})
        for old, new in new_names.items():
            file, unfinished = self._unfinished(new), other._unfinished(old).value
            if any(unfinished.tries) and not file.value.layout:
                file.replace(unfinished)
