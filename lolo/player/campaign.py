"""One player's way through a pack: which rooms are open, and which comes next."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lolo.files.built_in import built_in_folder, built_in_folders
from lolo.files.folders import is_litter, is_zip_name, name_order
from lolo.files.mistakes import FileError
from lolo.files.pack.model import Floor, Pack
from lolo.files.pack.reading import built_in_pack, load_pack
from lolo.files.saves.names import storable
from lolo.picture.sprite import theme_or_default
from lolo.player.medals import Medals, medals_of
from lolo.player.profile import Profile
from lolo.player.progress import BUILT_IN, Progress
from lolo.player.recognition import built_in_progress, pack_progress
from lolo.rules.room import Room

OPEN_ROOMS = 3
"""So many unsolved rooms are always open, so that a stuck player has somewhere else to go."""

_TUNES = ("tower_1", "tower_2", "tower_3")


class RoomInPack(NamedTuple):
    """Where a room is in its pack. Both numbers count from 1."""

    floor: Floor
    floor_number: int
    room_number: int

    @property
    def theme(self) -> str:
        return theme_or_default(self.floor.theme)

    @property
    def has_story(self) -> bool:
        return bool(self.floor.story.strip())

    @property
    def caption(self) -> str:
        return f"{self.floor_label} · Room {self.room_number}"

    @property
    def floor_label(self) -> str:
        return f"{'Wing' if self.floor.wing else 'Floor'} {self.floor_number}"

    @property
    def tune(self) -> str:
        """The floor's music. Dark and foggy rooms have their own."""
        return _TUNES[(self.floor_number - 1) % len(_TUNES)]


def last_pack(profile: Profile) -> Pack:
    """The pack that was played last, or the built-in one if that is gone."""
    if profile.player.pack not in ("", BUILT_IN):
        try:
            return load_pack(profile.player.pack)
        except FileError as error:
            if pack := _find_last_pack(profile):
                return pack
            profile.tell(f"The pack that you played last cannot be opened. {error.mistakes[0]}")
    return built_in_pack()


def _find_last_pack(profile: Profile) -> Pack | None:
    """Looks for the last pack among the player's own, in case it was renamed or moved there."""
    folders = known_packs(profile)
    for folder in folders[1:]:  # the first is the tower's
        with suppress(FileError):
            pack = load_pack(folder)
            pack_progress(profile, pack, folders)
            if profile.player.pack == storable(str(folder)):
                return pack
    return None


def known_packs(profile: Profile) -> list[Path]:
    """Where the packs are: the built-in ones, those in the player's folder, and the last one played."""
    added = [path for path in profile.home.glob("packs/*") if path.is_dir() or is_zip_name(path.name)]
    added = sorted([path for path in added if not is_litter(path.name)], key=lambda p: name_order(p.name))
    folders = [built_in_folder(), *built_in_folders().values(), profile.home / "rooms", *added]
    if profile.player.pack not in ("", BUILT_IN):
        folders.append(Path(profile.player.pack))
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.exists()))


def main_climb(pack: Pack) -> list[str]:
    """The rooms that the ending needs: all but the wings, or all if there are only wings."""
    return [name for floor in pack.floors if not floor.wing for name in floor.rooms] or list(pack.rooms)


def is_tower_won(profile: Profile) -> bool:
    """Reads no room, so that the title can ask."""
    return all(map(Progress.of(profile, BUILT_IN, BUILT_IN).is_solved, main_climb(built_in_pack())))


class Campaign:
    """A pack with the player's progress in it. A room's name is its path in the pack."""

    def __init__(self, profile: Profile, pack: Pack) -> None:
        self.profile = profile
        self.pack = pack
        folder = pack.folder.resolve()
        self.is_built_in = folder == built_in_folder().resolve()
        self.identity = BUILT_IN if self.is_built_in else str(folder)
        if self.is_built_in:
            self.progress = built_in_progress(profile, pack)
        else:
            self.progress = pack_progress(profile, pack, known_packs(profile))
        self.places = {
            name: RoomInPack(floor, floor_number, room_number)
            for floor_number, floor in enumerate(pack.floors, 1)
            for room_number, name in enumerate(floor.rooms, 1)
        }
        self.climb = main_climb(pack)
        self._stories_told: set[int] = set()  # by floor number
        self.broken_rooms: dict[str, str] = {}
        """The first mistake of each room that could not be read. Such a room holds no one up."""

    def load(self, name: str) -> Room | None:
        """The room as it is on disk now, or None if it has a mistake."""
        try:
            room = self.pack.load(name)
        except FileError as error:
            self.broken_rooms[name] = str(error.mistakes[0])
            return None
        self.broken_rooms.pop(name, None)
        return room

    @property
    def solved_count(self) -> int:
        return sum(map(self.progress.is_solved, self.places))

    @property
    def is_finished(self) -> bool:
        """Whether the main climb is done, whatever is left in the wings."""
        return not any(map(self._is_to_do, self.climb))

    @property
    def rooms_left(self) -> int:
        """How many of the climb he has yet to win."""
        return sum(map(self._is_to_do, self.climb))

    def _is_to_do(self, name: str) -> bool:
        return not (self.progress.is_solved(name) or name in self.broken_rooms)

    def open_unsolved(self) -> list[str]:
        """The first few of the main climb, then those of each wing, which follows the floors before it."""
        climb: list[str] = []
        wings: list[str] = []
        for floor in self.pack.floors:
            if len(climb) == OPEN_ROOMS:
                break
            rooms = list(islice(filter(self._is_to_do, floor.rooms), OPEN_ROOMS - len(climb)))
            (wings if floor.wing else climb).extend(rooms)
        return climb + wings

    def is_open(self, name: str) -> bool:
        return self.progress.is_solved(name) or name in self.open_unsolved()

    def current_room(self) -> str | None:
        """The room that Continue leads to; None once the pack is finished."""
        player = self.profile.player
        if player.pack == storable(self.identity):
            for name in self.places:
                if storable(name) == player.room and name not in self.broken_rooms and self.is_open(name):
                    return name
        return next(iter(self.open_unsolved()), None)

    def enter(self, name: str | None) -> None:
        """Makes Continue lead to this room."""
        self.profile.enter(storable(self.identity), storable(name or ""))

    def has_untold_story(self, name: str) -> bool:
        """Whether the room's floor has a story, and the player has yet to play on that floor."""
        place = self.places[name]
        if not place.has_story or place.floor_number in self._stories_told:
            return False
        return not any(map(self.progress.is_begun, place.floor.rooms))

    def mark_story_told(self, name: str) -> None:
        self._stories_told.add(self.places[name].floor_number)

    def after(self, name: str, *, revisit: bool = False) -> str | None:
        """Where a win or a skip leads: the next open unsolved room, going round to any that were skipped.

        It keeps to the main climb, or to the room's wing. A player who revisits solved rooms goes through
        them in order.
        """
        names = self.climb if name in self.climb else self.places[name].floor.rooms
        later = [each for each in names[names.index(name) + 1 :] if each not in self.broken_rooms]
        if revisit and later and self.is_open(later[0]):
            return later[0]
        choices = [each for each in self.open_unsolved() if each != name and each in names]
        return next((each for each in choices if each in later), choices[0] if choices else None)

    def medals(self, name: str) -> Medals:
        return medals_of(self.progress, name, self.load(name))

    def total_steps(self) -> int:
        """The steps of the best win of every room, added up."""
        return sum(map(self._fewest_steps, self.places))

    def _fewest_steps(self, name: str) -> int:
        room = self.load(name) if self.progress.is_solved(name) else None
        best = self.progress.best(name, room) if room else None
        return best.steps if best else self.progress.fewest_steps(name)
