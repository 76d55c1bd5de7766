"""The wheel for Linux, which was compiled from the source archive with the system's compiler hidden."""

import subprocess
import sys
from zipfile import ZipFile

from tests.paths import ROOT
from tools.dist.paths import built

WHEEL = built("*manylinux*.whl")


def test_it_holds_every_room_picture_and_sound():
    places = {"lolo": "lolo", "puzzles": "lolo/puzzles", "sprites": "lolo/sprites"}
    wanted = {
        f"{place}/{file.relative_to(ROOT / folder).as_posix()}"
        for folder, place in places.items()
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".toml", ".png", ".wav")
    }
    assert any(name.startswith("lolo/packs/") for name in wanted)
    with ZipFile(WHEEL) as wheel:
        assert wanted - set(wheel.namelist()) == set()


def test_installed_afresh_it_is_compiled_and_plays_the_stored_solutions(tmp_path, check_install):
    def run(*words):
        return subprocess.run(words, cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True).stdout

    python = tmp_path / "venv" / "bin" / "python"
    run(sys.executable, "-m", "uv", "venv", "--quiet", "--python", sys.executable, "venv")
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python, WHEEL)
    check_install(lambda *arguments: run(python, *arguments))
