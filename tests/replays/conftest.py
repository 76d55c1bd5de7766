from types import SimpleNamespace

import pytest

from lolo.cli.main import main
from lolo.files.replay.reading import save_recording
from lolo.files.room.sources import load_room
from lolo.rules.moves import parse_moves

HALF_A_SHIELD = '''name = "Half a Shield"
door = 2
map = """
. H . . C
M T . . .
. . E . .
T . . . @
"""
'''


class Desk:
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

    def record(self, moves="L4 U R2 U5 L4 R6 L4 U", name="game.replay.toml"):
        save_recording(self.folder / name, load_room(self.room), parse_moves(moves), self.room)
        return self.folder / name

    def edit(self, path, old, new):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    def lolo(self, *arguments):
        status = main([str(word) for word in arguments])
        out, err = self._capture.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)


@pytest.fixture
def desk(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path, capsys)
