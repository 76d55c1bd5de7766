"""A folder of rooms and replays, in which tests run the commands."""

from types import SimpleNamespace
from zipfile import ZipFile

from lolo.cli.main import main
from lolo.files.replay.saving import save_recording
from lolo.files.room.sources import load_room
from lolo.rules.moves import parse_moves
from tests.rooms import HALF_COVER, HALF_COVER_WIN, room_text

HALF_A_SHIELD = 'name = "Half a Shield"\ndoor = 2\n' + room_text(HALF_COVER)


class Project:
    """A folder that holds room.toml, and is the current one."""

    def __init__(self, folder, capture):
        self.folder, self._capture = folder, capture
        self.room = self.write("room.toml", HALF_A_SHIELD)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def by_hand(self, expect, moves="L4 U R2 U3", name="test.replay.toml"):
        return self.write(name, f'room = "room.toml"\nmoves = "{moves}"\n[expect]\n{expect}\n')

    def record(self, moves=HALF_COVER_WIN, name="game.replay.toml"):
        save_recording(self.folder / name, load_room(self.room), parse_moves(moves), self.room)
        return self.folder / name

    def zip(self, name):
        """Every TOML file, zipped as a person would: inside a folder."""
        with ZipFile(self.write(name, ""), "w") as archive:
            for file in self.folder.rglob("*.toml"):
                archive.write(file, f"pack/{file.relative_to(self.folder)}")
        return self.folder / name

    def edit(self, path, old, new):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    def lolo(self, *arguments):
        status = main([str(word) for word in arguments])
        out, err = self._capture.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)
