"""Where the player's own files live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home_folder() -> Path:
    """`LOLO_HOME`, or the system's usual folder for a user's data. It may not exist yet."""
    chosen = os.environ.get("LOLO_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("lolo", appauthor=False)
