"""Takes the README's screenshot. Run it as `python -m tools.make_screenshot`."""

import os
import tempfile

from lolo.files.built_in import built_in_folder
from tests.ui.drivers import RealGame, virtual_display
from tools.make_pictures import FOLDER

ROOM = "01-courtyard/5-crossroads.toml"


def main() -> None:
    with virtual_display() as display, tempfile.TemporaryDirectory() as home:
        variables = {**os.environ, "DISPLAY": display, "LOLO_HOME": home}
        game = RealGame(["play", built_in_folder() / ROOM], variables, home)
        try:
            game.wait_for("top is not None")
            game.focus()
            game.key("g")
            for _ in range(90):  # the room fades in
                game.ask("None")
            game.screenshot().save(FOLDER / "window.png", optimize=True)
        finally:
            game.stop()


if __name__ == "__main__":
    main()
