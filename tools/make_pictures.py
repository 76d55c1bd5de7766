"""Draws the games in docs/pictures/ with `lolo render`. Run it as `python -m tools.make_pictures`."""

from pathlib import Path

from lolo.cli.main import main
from lolo.files.built_in import built_in_folder
from lolo.files.folders import REPLAY_SUFFIX

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"

# Each picture's options. Its replay has the same name.
PICTURES = {
    "gaze.gif": "",
    "half-cover.png": "--gaze",
    "two-lines.png": "--gaze",
    "trees-and-water.png": "--gaze",
    "don-medusa.gif": "--gaze --theme mists",
    "gol.gif": "--theme dunes",
    "chasers.gif": "--theme crypt",
    "rocky.gif": "--theme summit",
    "moby.gif": "--theme cistern",
    "basilisk.gif": "--gaze --theme eyrie",
    "eggs.gif": "--theme orchard",
    "rafts.gif": "--theme moat",
    "terrain.png": "",
    "powers.gif": "--theme clockwork",
    "shield.gif": "--gaze --theme orchard",
    "two-fogs.gif": "--theme moat",
    "dark.gif": "--theme cellar",
    "lamp.gif": "--theme cellar",
    "fog.gif": "--theme orchard",
}
# Rooms of the tower, each playing its own solution.
ROOMS = {"the-stare.gif": "01-courtyard/2-the-stare.toml"}


def replay_of(picture: str) -> Path:
    return FOLDER / (Path(picture).stem + REPLAY_SUFFIX)


def make(picture: str, folder: Path = FOLDER) -> int:
    source = built_in_folder() / ROOMS[picture] if picture in ROOMS else replay_of(picture)
    return main(["render", str(source), "-o", str(folder / picture), *PICTURES.get(picture, "").split()])


if __name__ == "__main__":
    raise SystemExit(max([make(picture) for picture in (*PICTURES, *ROOMS)]))
