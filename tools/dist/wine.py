"""A Windows for tests: Wine, in a new folder and on a virtual display."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ui.drivers import virtual_display

# Left on, these would fetch .NET and a browser, add to the desktop's menus, and wait for a click after a
# crash. Wine's XInput 1.4 stops pyglet, and its tablet driver refuses a log-out.
_TURNED_OFF = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,wintab32,xinput1_4=d"
_SECONDS_TO_START = 300


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def windows() -> Iterator[dict[str, str]]:
    """Gives the variables with which to run `wine`. Whatever is still running in it is ended afterwards."""
    with TemporaryDirectory() as folder, virtual_display() as display:
        variables = {
            **os.environ,
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",  # or Wine can name only ASCII files
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _TURNED_OFF,
            "WINEPREFIX": folder,
        }

        def run(*command: str, check: bool = True) -> None:
            nowhere = subprocess.DEVNULL
            subprocess.run(command, env=variables, stdin=nowhere, check=check, timeout=_SECONDS_TO_START)

        try:
            run("wineserver", "--persistent")  # or it could be stopping just as the next program starts
            run("wine", "winecfg", "-v", "win10")
            for font in Path("/usr/share/fonts").rglob("DejaVu*.ttf"):  # Wine brings none of Windows' own
                shutil.copy(font, Path(folder, "drive_c", "windows", "Fonts"))
            yield variables
        finally:
            run("wineserver", "--kill", check=False)
            run("wineserver", "--wait")
