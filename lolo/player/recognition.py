"""Finds a pack's progress after the pack, or any of its rooms, has been renamed or moved.

Nothing is written in a pack, so both are known by what they hold. Beside its progress is a record of the
folders that the pack has been in, and of the title and layout of its rooms.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import count, islice
from pathlib import Path, PurePosixPath

from lolo.files.mistakes import FileError
from lolo.files.pack.model import Pack
from lolo.files.pack.reading import load_pack
from lolo.files.room.layout import layout_of
from lolo.files.saves.formats import PACK, PackRecord, RoomRecord
from lolo.files.saves.names import storable
from lolo.player.profile import Profile
from lolo.player.progress import BUILT_IN, SHARED, Progress, progress_folder
from lolo.player.save_file import SaveFile

_ROOMS_RECORDED = 100  # enough to know a pack by, and a huge one still opens at once


class PackContents:
    """A pack's rooms as they are now, by the names that saves use. Each is read when first asked for."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.folder = storable(str(pack.folder.resolve()))
        self.names = {storable(name): name for name in pack.rooms}
        self._rooms: dict[str, RoomRecord | None] = {}

    def room(self, name: str) -> RoomRecord | None:
        """None if there is no such room, or it has a mistake."""
        if name in self.names and name not in self._rooms:
            try:
                room = self.pack.load(self.names[name])
                self._rooms[name] = RoomRecord(storable(room.name), layout_of(room))
            except FileError:
                self._rooms[name] = None
        return self._rooms.get(name)

    def rooms(self, most: int | None = None) -> dict[str, RoomRecord]:
        return {name: room for name in islice(self.names, most) if (room := self.room(name))}

    def is_broken(self, name: str) -> bool:
        return name in self.names and self.room(name) is None

    def has(self, name: str, layouts: Iterable[str]) -> bool:
        room = self.room(name)
        return room is not None and room.layout in layouts

    def is_like(self, record: PackRecord) -> bool:
        """Whether most of the rooms of each are in the other."""
        ours, theirs = (
            Counter(room.layout for room in rooms.values())
            for rooms in (self.rooms(_ROOMS_RECORDED), record.rooms)
        )
        return 2 * (ours & theirs).total() > max(ours.total(), theirs.total())


def built_in_progress(profile: Profile, pack: Pack) -> Progress:
    progress = Progress.of(profile, BUILT_IN, BUILT_IN)
    _follow_player(profile, (BUILT_IN,), _follow_rooms(progress, PackContents(pack), {}))
    return progress


def pack_progress(profile: Profile, pack: Pack, others: Iterable[Path]) -> Progress:
    """A pack's progress, gathered from wherever it has been. `others` are the packs known to exist."""
    contents = PackContents(pack)
    reserved = [progress_folder(profile, name, name) for name in (BUILT_IN, SHARED)]
    folders = [each for each in profile.paths_in(profile.home / "progress") if each not in reserved]
    records = {folder: _record_file(profile, folder).value for folder in folders}
    left = [folder for folder, record in records.items() if _has_moved_here(record, contents)]
    own = _own_folder(profile, contents, records, left)
    progress, file = Progress(profile, own), _record_file(profile, own)
    new_names = _follow_rooms(progress, contents, file.value.rooms)

    # Progress with no record may be that of a pack which is still where it was, so it is only copied.
    in_use = {progress_folder(profile, other.name, str(other)) for other in others}
    unrecorded = [folder for folder in folders if not records[folder].folders and folder not in in_use]
    for folder in (*left, *unrecorded):
        if folder != own:
            _adopt(progress, Progress(profile, folder), contents)

    earlier = (folder for folder in file.value.folders if folder != contents.folder)
    # A room that has a mistake for now is still the room that it was.
    rooms = {name: room for name, room in file.value.rooms.items() if contents.is_broken(name)}
    record = PackRecord(
        (*earlier, contents.folder), storable(pack.name), rooms | contents.rooms(_ROOMS_RECORDED)
    )
    if record != file.value:
        file.replace(record)
    copies = [path for folder in left for path in records[folder].folders]
    _follow_player(profile, (*copies, *record.folders), new_names)
    return progress


def _follow_player(profile: Profile, folders: tuple[str, ...], new_names: Mapping[str, str]) -> None:
    """Keeps Continue leading to the same room, if that is in the pack whose latest folder comes last."""
    if profile.player.pack in folders:
        profile.enter(folders[-1], new_names.get(profile.player.room, profile.player.room))


def _record_file(profile: Profile, folder: Path) -> SaveFile[PackRecord]:
    return profile.file(folder / "about.toml", PACK)


def _own_folder(
    profile: Profile, contents: PackContents, records: Mapping[Path, PackRecord], left: list[Path]
) -> Path:
    """The progress of this pack in this folder; else what it left behind elsewhere; else a new folder."""
    here = [folder for folder, record in records.items() if contents.folder in record.folders]
    if alike := [folder for folder in here if contents.is_like(records[folder])]:
        return alike[0]
    if left:
        return max(left, key=lambda folder: len(Progress(profile, folder).solved))
    for folder in here:
        if _has_been_edited(records[folder], Progress(profile, folder), contents):
            return folder
    label = contents.pack.folder.resolve().name
    free = (progress_folder(profile, label, contents.folder + "\n" * taken) for taken in count())
    return next(folder for folder in free if not records.get(folder, PackRecord()).folders)


def _has_moved_here(record: PackRecord, contents: PackContents) -> bool:
    """Whether this is the recorded pack in a new place. A copy is not, while the original is there too."""
    if contents.folder in record.folders or not contents.is_like(record):
        return False
    for folder in record.folders:
        try:
            if PackContents(load_pack(folder)).is_like(record):
                return False
        except FileError:
            continue
    return True


def _has_been_edited(record: PackRecord, progress: Progress, contents: PackContents) -> bool:
    """Whether a folder still holds the pack that was last seen in it, and not another in its place."""
    layouts = {room.layout for room in record.rooms.values()}.union(*progress.played(()).values())
    has_its_name = record.name == storable(contents.pack.name)
    titles = {room.title for room in record.rooms.values() if has_its_name}
    rooms = contents.rooms(_ROOMS_RECORDED).values()
    known = sum(room.layout in layouts or room.title in titles for room in rooms)
    return record.folders[-1] == contents.folder and 2 * known >= min(len(rooms), len(record.rooms))


def _adopt(progress: Progress, other: Progress, contents: PackContents) -> None:
    """Copies `other`'s progress in rooms that match by name and layout, if most of its rooms do."""
    played = other.played(contents.names)
    same = {name: name for name, layouts in played.items() if contents.has(name, layouts)}
    if 2 * len(same) > len(played):
        progress.adopt(other, same)


def _follow_rooms(
    progress: Progress, contents: PackContents, before: Mapping[str, RoomRecord]
) -> dict[str, str]:
    """Moves the progress of each room that is no longer under its name to a room that has newly appeared."""
    played = progress.played((*before, *contents.names))
    for name in played.keys() & before.keys():
        played[name].add(before[name].layout)
    strays = [name for name in played if not (contents.has(name, played[name]) or contents.is_broken(name))]
    if not strays:
        return {}
    arrivals = {
        name: room
        for name, room in contents.rooms().items()
        if room.layout not in played.get(name, [before[name].layout] if name in before else [])
    }
    new_names = {}
    for old in strays:
        title = before[old].title if old in before else None
        same = [name for name, room in arrivals.items() if room.layout in played[old]]
        if not same and old not in contents.names:  # edited as well
            same = [name for name, room in arrivals.items() if room.title == title and name not in before]
        if same:
            file = PurePosixPath(old).name
            new = max(
                same, key=lambda name: (arrivals[name].title == title, PurePosixPath(name).name == file)
            )
            new_names[old] = new
            del arrivals[new]
    progress.rename(new_names)
    return new_names
